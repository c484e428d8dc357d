//! Whether the ship is about to dock, which turns on the instrument and draws the camera in.

use periapse_game::{Approach, Berthing};

use crate::context::DrawContext;

/// How many corridor lengths from a berth the docking instrument comes on.
const INSTRUMENT_RANGE: f64 = 4.0;
/// The same in metres, for a short corridor.
const LEAST_INSTRUMENT_RANGE: f64 = 400.0;

/// The berth that the player's ship is approaching, once it is near.
pub(crate) fn docking(context: &DrawContext<'_>) -> Option<(Berthing, Approach)> {
    let berthing = context.ship?.likely_berth()?;
    let (approach, corridor) =
        (context.game.approach(berthing)?, context.game.port(berthing.berth)?.spec().approach());
    let range = (INSTRUMENT_RANGE * corridor.length).max(LEAST_INSTRUMENT_RANGE);
    let is_peaceful = || !context.game.fleet().any(|craft| context.is_hostile(craft.object()));
    let is_meant =
        context.target.map_or_else(is_peaceful, |target| target.object == berthing.berth.craft.into());
    (approach.offset.length() < range && (is_meant || approach.in_corridor)).then_some((berthing, approach))
}
