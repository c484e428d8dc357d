//! Whether the ship is about to dock, which turns on the instrument and draws the camera in.

use periapse_game::{Approach, Berthing, Craft};

use crate::context::DrawContext;
use crate::vessel::leads;

/// How many corridor lengths from a berth the docking instrument comes on.
const INSTRUMENT_RANGE: f64 = 4.0;
/// The same in metres, for a short corridor.
const LEAST_INSTRUMENT_RANGE: f64 = 400.0;

/// The berth that the player's ship is approaching, once it is near.
pub(crate) fn docking(context: &DrawContext<'_>) -> Option<(Berthing, Approach)> {
    let berthing =
        context.ship.and_then(|ship| berth_for_docked_port(context, ship).or_else(|| ship.likely_berth()))?;
    let (approach, corridor) =
        (context.game.approach(berthing)?, context.game.port(berthing.berth)?.spec().approach());
    let range = (INSTRUMENT_RANGE * corridor.length).max(LEAST_INSTRUMENT_RANGE);
    let is_peaceful = || !context.game.fleet().any(|craft| context.is_hostile(craft.object()));
    let is_meant =
        context.target.map_or_else(is_peaceful, |target| target.object == berthing.berth.craft.into());
    (approach.offset.length() < range && (is_meant || approach.in_corridor)).then_some((berthing, approach))
}

/// If the ship steers from a free port of a craft that is docked with it: the berth selected, or else the nearest,
/// that this port would meet.
fn berth_for_docked_port(context: &DrawContext<'_>, ship: Craft<'_>) -> Option<Berthing> {
    let own = context.game.port(ship.steering_port()?)?;
    if own.craft().id() == ship.id() || own.mate().is_some() {
        return None;
    }
    let stack = ship.stack();
    let hosts =
        leads(context.game).filter(|host| !stack.contains(&host.id()) && !host.is_enemy_of(ship.id()));
    let berths = hosts.flat_map(Craft::ports).filter(|berth| berth.offer_to(own.craft()).is_some());
    let ranked = berths.map(|berth| {
        let target = context.target.filter(|target| target.object == berth.craft().id().into());
        let is_selected = target.is_some_and(|target| target.port == Some(berth.id().index));
        ((!is_selected, target.is_none()), berth.position().distance(own.position()), berth.id())
    });
    let (.., berth) = ranked.min_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)))?;
    Some(Berthing { own: own.id(), berth })
}
