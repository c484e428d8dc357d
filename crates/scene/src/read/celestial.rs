//! A star, planet or moon, written out or taken from the catalogue.

use periapse_game::limits::{MAX_FEATURES, Range};
use periapse_game::{CelestialSpec, Placement};

use super::envelope::{ENVELOPE, read_envelope};
use super::kinds::{DISTANCE, number};
use super::placement::{PLACEMENT, has_place, read_placement};
use super::presentation::{APPEARANCE, read_appearance};
use crate::quantity::Dimension;
use crate::toml_file::{Form, Key, Kind, Measure, Result, Table};

/// G is 6.7e-11, so this is a round figure that keeps `gm` within its range.
const CELESTIAL_MASS: Kind =
    Kind::Number(Measure { dimension: Dimension::Mass, min: 0.0, max: Range::GM.max * 1e10 });

pub(super) const CELESTIAL: Form = Form {
    name: "celestial",
    keys: &[
        &[
            Key::optional(
                "world",
                Kind::Name,
                "A world of the catalogue to start from. Other keys replace its own; sites and structures add by name.",
            ),
            Key::optional(
                "without",
                Kind::List(&Kind::Name, MAX_FEATURES),
                "With `world`: what to leave out, of `atmosphere`, `terrain`, `structure`, `site`, `ring` and `art`, or \
                 a site or structure by its name.",
            ),
            Key::optional("name", Kind::Name, "Unique among all bodies. Needed unless there is a `world`."),
            Key::optional("gm", number(Dimension::Gm, Range::GM), "G times its mass. Give this or `mass`."),
            Key::optional("mass", CELESTIAL_MASS, "In place of `gm`."),
            Key::optional("radius", DISTANCE, "Of its solid disc. Needed unless there is a `world`."),
        ],
        APPEARANCE,
        ENVELOPE,
        PLACEMENT,
    ],
};

/// Reads every key but `world` and `without`, whose result the caller passes as `base`.
pub(super) fn read_celestial(table: &Table, base: Option<CelestialSpec>) -> Result<CelestialSpec> {
    let mut celestial = match base {
        Some(base) => base,
        None => {
            let (name, radius): (String, f64) = (table.need("name")?, table.need("radius")?);
            table.need_one_of(&["gm", "mass"])?;
            CelestialSpec::new(name, 0.0, radius, Placement::default())
        }
    };
    table.set("name", &mut celestial.name)?;
    table.set("radius", &mut celestial.radius)?;
    match table.one_of(&["gm", "mass"])? {
        Some("mass") => celestial.gm = CelestialSpec::G * table.need::<f64>("mass")?,
        _ => table.set("gm", &mut celestial.gm)?,
    }
    let own = read_placement(table)?;
    if has_place(table) {
        celestial.placement.place = own.place;
    }
    table.set("heading_deg", &mut celestial.placement.heading_deg)?;
    table.set("spin_deg_s", &mut celestial.placement.spin_deg_s)?;

    let sites = std::mem::take(&mut celestial.appearance.sites);
    let structures = std::mem::take(&mut celestial.structures);
    read_appearance(table, &mut celestial.appearance)?;
    read_envelope(table, &mut celestial)?;
    inherit(&mut celestial.appearance.sites, sites, |site| Some(&site.name));
    inherit(&mut celestial.structures, structures, |structure| structure.name.as_deref());
    Ok(celestial)
}

/// Adds the inherited entries whose names the file has not used. Its own stay first, so that the game's faults
/// count them as the file does.
fn inherit<T>(own: &mut Vec<T>, mut inherited: Vec<T>, name: fn(&T) -> Option<&str>) {
    inherited.retain(|old| name(old).is_none() || own.iter().all(|new| name(new) != name(old)));
    own.append(&mut inherited);
}
