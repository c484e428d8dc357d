//! The public stations, and the ships that a first gives at one.

use periapse_game::{CraftSpec, Placement};

use crate::books::Asset;
use crate::charter::Listing;
use crate::desk::Desk;
use crate::shipbuilding::berth;

/// Seconds until a station whose place was taken is tried again.
const RETRY: f64 = 60.0;

/// Puts up each that should be there and is not. The ladder leads through them, so none may be lost for good.
pub(crate) fn establish(desk: &mut Desk<'_>) {
    let charter = desk.charter;
    for station in &charter.stations {
        let is_due = !station.is_unbuilt || desk.career().has_reached(&station.opens_with);
        let class =
            charter.classes.get(&station.class).filter(|_| is_due && desk.game.find(&station.name).is_none());
        let Some(class) = class else { continue };
        let place = Placement::circling(&station.around, 1e3 * station.radius_km, station.angle_deg);
        match desk.overseer().add(CraftSpec::new(&station.name, &station.class, place), class) {
            Ok(_) if desk.game.tick() == 0 => {}
            Ok(_) => desk.tell(format!("{} has been built", station.name)),
            Err(_) => desk.look_within(RETRY),
        }
    }
}

/// They cost nothing, and so fetch nothing.
pub(crate) fn grant(desk: &mut Desk<'_>, first: &Listing) {
    for grant in &first.grants {
        let host = desk.game.find(&grant.at).and_then(|station| station.id().craft());
        let Some((class, host)) = desk.charter.classes.get(&grant.class).zip(host) else { continue };
        match berth(desk, &grant.name, class, host) {
            Ok(id) => _ = desk.books.assets.insert(id, Asset { commands: true, ..Asset::default() }),
            Err(cause) => desk.tell(format!("{} cannot join the company: {cause}", grant.name)),
        }
    }
}
