//! The catalogue of worlds, and a scene's use of it.

use std::sync::OnceLock;

use periapse_assets::WORLDS;
use periapse_game::{CelestialSpec, Place};

use super::celestial::{CELESTIAL, read_celestial};
use super::placement::has_place;
use crate::diagnostic::{Diagnostic, quoted, suggest};
use crate::toml_file::{Document, Form, Key, Kind, Result, Table};

/// What `without` may name, besides sites and structures.
const PARTS: [&str; 6] = ["atmosphere", "terrain", "structure", "site", "ring", "art"];

/// A file of the catalogue. Its table is written as in a scene, so that it can be pasted into one.
const WORLD: Form = Form {
    name: "world",
    keys: &[&[
        Key::required("description", Kind::Text, "A sentence for lists."),
        Key::required("celestial", Kind::List(&Kind::Table(&CELESTIAL), 1), "The world."),
    ]],
};

pub(crate) struct World {
    pub(crate) description: String,
    pub(crate) celestial: CelestialSpec,
}

/// The world at that place in [`WORLDS`]. It is read once, so that every scene shares one copy of its art.
pub(crate) fn world(index: usize) -> Result<&'static World> {
    static READ: [OnceLock<Result<World>>; WORLDS.len()] = [const { OnceLock::new() }; WORLDS.len()];
    let read = || {
        let document = Document::decode(WORLDS[index].name, None, WORLDS[index].text.as_bytes())?;
        let root = document.parse()?.into_inner();
        Table::read_root(&document, &root, &WORLD, |table| {
            let celestial = table.tables("celestial", |celestial| read_celestial(celestial, None))?.pop();
            let celestial = celestial.ok_or_else(|| table.fault_at("celestial", "it is empty"))?;
            Ok(World { description: table.need("description")?, celestial })
        })
    };
    READ[index].get_or_init(read).as_ref().map_err(Diagnostic::clone)
}

/// A celestial of a scene, and what it still owes to the catalogue.
struct Taken {
    celestial: CelestialSpec,
    /// The name that its world has in the catalogue.
    world: Option<&'static str>,
    keeps_orbit: bool,
}

/// Every `[[celestial]]` of a scene.
pub(super) fn read_celestials(scene: &Table) -> Result<Vec<CelestialSpec>> {
    let all = scene.tables("celestial", |table| {
        let world = table.get::<String>("world")?.map(|name| find_world(table, &name)).transpose()?;
        let base = world.map(|world| stripped(table, world.clone())).transpose()?;
        Ok(Taken {
            celestial: read_celestial(table, base)?,
            world: world.map(|world| &*world.name),
            keeps_orbit: world.is_some() && !has_place(table),
        })
    })?;
    let mut celestials: Vec<_> = all.iter().map(|taken| taken.celestial.clone()).collect();
    for (celestial, _) in celestials.iter_mut().zip(&all).filter(|(_, taken)| taken.keeps_orbit) {
        let Place::OnEllipse { around, .. } = &mut celestial.placement.place else { continue };
        // The scene may have renamed the parent, or written out one of its own.
        let renamed = all.iter().find(|other| other.world == Some(around));
        match renamed
            .or_else(|| all.iter().find(|other| other.world.is_none() && other.celestial.name == *around))
        {
            Some(parent) => around.clone_from(&parent.celestial.name),
            None => celestial.placement.place = Place::default(),
        }
    }
    Ok(celestials)
}

/// The world that the key `world` of `table` names.
pub(super) fn find_world(table: &Table, name: &str) -> Result<&'static CelestialSpec> {
    let index = WORLDS.iter().position(|asset| asset.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
        let help = suggest(name, WORLDS.iter().map(|asset| asset.name));
        table.fault_at("world", "the catalogue has no such world").with_help(help)
    })?;
    Ok(&world(index)?.celestial)
}

/// A world less what `without` names, and less whatever stood on that.
fn stripped(table: &Table, mut world: CelestialSpec) -> Result<CelestialSpec> {
    let unwanted: Vec<String> = table.get("without")?.unwrap_or_default();
    let sites = world.appearance.sites.iter().map(|site| &*site.name);
    let structures = world.structures.iter().filter_map(|structure| structure.name.as_deref());
    let known: Vec<&str> = PARTS.into_iter().chain(sites).chain(structures).collect();
    if let Some(name) = unwanted.iter().find(|name| !known.contains(&name.as_str())) {
        let cause = format!("{} has no part, site or structure {}", world.name, quoted(name));
        return Err(table.fault_at("without", cause).with_help(suggest(name, known)));
    }
    let keeps = |part: &str| unwanted.iter().all(|name| name != part);
    let keeps_site = |name: &str| keeps("site") && keeps(name);
    world.atmosphere.take_if(|_| !keeps("atmosphere"));
    world.terrain.take_if(|_| !keeps("terrain"));
    world.appearance.art.take_if(|_| !keeps("art"));
    world.appearance.rings.retain(|_| keeps("ring"));
    world.appearance.sites.retain(|site| keeps_site(&site.name));
    world.structures.retain(|structure| {
        let has_ground = keeps("terrain") && structure.site.as_deref().is_none_or(keeps_site);
        has_ground && keeps("structure") && structure.name.as_deref().is_none_or(keeps)
    });
    Ok(world)
}
