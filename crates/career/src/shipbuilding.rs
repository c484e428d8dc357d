//! Building a ship, and putting it on the pad or at a station.

use periapse_game::{Class, Craft, CraftId, CraftSpec, DVec2, Place, Placement};

use crate::books::Asset;
use crate::desk::Desk;
use crate::{Bill, Blueprint, Owner, Ship, Yard, disposal, fuelling};

/// The characters of a design's title that go into a ship's name.
const LONGEST_TITLE: usize = 24;
/// A ship with no berth is left this far from the station, or a few times as far, m.
const STANDOFF: f64 = 300.0;
const STANDOFFS: u32 = 12;

/// Makes a ship ready, and pays its bill.
pub(crate) fn provide(desk: &mut Desk<'_>, ship: &Ship, bill: Bill) -> Result<CraftId, String> {
    match *ship {
        Ship::Flying(id) => Ok(id),
        Ship::Refilled(id) => fuelling::buy(desk, id, None).map(|()| id),
        _ => {
            let (blueprint, yard) = desk.career().blueprint(ship).ok_or("there is no such design")?;
            build(desk, &blueprint.clone(), yard, bill)
        }
    }
}

fn build(desk: &mut Desk<'_>, blueprint: &Blueprint, yard: Yard, bill: Bill) -> Result<CraftId, String> {
    let (assets, name) = (desk.career().assets_of(blueprint)?, next_name(desk, blueprint.title()));
    let id = match yard {
        Yard::Pad => stand(desk, &name, &blueprint.class)?,
        Yard::Station(host) => berth(desk, &name, &blueprint.class, host)?,
    };
    for (member, mut asset) in desk.members(id).into_iter().zip(assets) {
        desk.overseer().load(member, -asset.hold, 0.0);
        if bill.is_lent {
            asset = Asset { value: Default::default(), is_lent: true, ..asset };
        }
        desk.books.assets.insert(member, asset);
    }
    if let Yard::Station(depot) = yard
        && desk.career().is_own(depot)
    {
        let held = |id| desk.game.craft(id).map_or(0.0, Craft::vessel_propellant);
        let (wanted, stocked) = (held(id), held(depot));
        fuelling::drain(desk, depot, wanted);
        fuelling::drain(desk, id, wanted - stocked);
    }
    if !bill.is_lent {
        desk.enter(format!("{name} built"), -bill.price);
    }
    Ok(id)
}

fn next_name(desk: &mut Desk<'_>, title: &str) -> String {
    let title: String = title.chars().filter(|letter| !letter.is_control()).take(LONGEST_TITLE).collect();
    let count = desk.books.built.entry(title.clone()).or_default();
    loop {
        *count = count.wrapping_add(1);
        let name = format!("{} {count}", title.trim());
        if desk.game.find(&name).is_none() {
            return name;
        }
    }
}

/// Whatever stands idle on the pad is recovered to make room.
fn stand(desk: &mut Desk<'_>, name: &str, class: &Class) -> Result<CraftId, String> {
    let career = desk.career();
    let standing = desk.game.fleet().filter(|&craft| craft.stage_of().is_none() && career.is_on_pad(craft));
    for (id, owner) in standing.map(|craft| (craft.id(), career.owner(craft))).collect::<Vec<_>>() {
        match owner {
            Owner::Client => disposal::remove(desk, id),
            _ => disposal::recover(desk, id).map_err(|_| format!("{} is on the pad", desk.name(id)))?,
        }
    }
    let place = Place::AtSite { on: desk.charter.home.world.clone(), site: desk.charter.home.site.clone() };
    add(desk, name, class, place.into()).map_err(|_| "it is too wide to stand beside the tower".into())
}

/// At the smallest free port that takes it, or else a little ahead of the station.
pub(crate) fn berth(
    desk: &mut Desk<'_>,
    name: &str,
    class: &Class,
    host: CraftId,
) -> Result<CraftId, String> {
    let host = desk.game.craft(host).ok_or("the station is gone")?;
    let mut ports: Vec<_> = host.class().ports.iter().collect();
    ports.sort_by_key(|port| port.size);
    let ahead = host.orbit().map_or(DVec2::X, |orbit| orbit.conic.state().velocity.normalize_or(DVec2::X));
    let beside = |steps: u32| {
        Placement::beside(
            host.name(),
            ahead * (host.vessel_radius() + STANDOFF * f64::from(steps)),
            DVec2::ZERO,
        )
    };
    let docked = ports.into_iter().map(|port| Placement::docked(host.name(), &port.name));
    let mut outcome = Err(String::new());
    for place in docked.chain((1..=STANDOFFS).map(beside)).collect::<Vec<_>>() {
        outcome = outcome.or_else(|_| add(desk, name, class, place));
    }
    outcome
}

fn add(desk: &mut Desk<'_>, name: &str, class: &Class, place: Placement) -> Result<CraftId, String> {
    let spec = CraftSpec::new(name, class.title.as_deref().unwrap_or(name), place);
    desk.overseer().add(spec, class).map_err(|refusal| refusal.to_string())
}
