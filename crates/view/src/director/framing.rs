//! How the camera frames a docking or a fight.

use glam::DVec2;
use periapse_game::{Craft, Object};

use crate::context::DrawContext;
use crate::course;
use crate::docking::docking;
use crate::vessel::Extent;
use crate::viewport::ramp;

/// The span, as a multiple of the distance to the berth.
const ROOM: f64 = 3.4;
/// The span, as a multiple of the distance to a locked enemy.
const FIGHTING_ROOM: f64 = 2.4;
/// The least span, in radii of the ship.
const CLOSEST: f64 = 11.0;
/// The same in radii of a whole vessel, which is slender and would look lost in so much room.
const CLOSEST_TO_VESSEL: f64 = 7.0;
/// How far the ship may be from the middle of the view, in spans.
const MOST_LEAN: f64 = 0.22;

/// The same for a steady view, along the scene's two axes, and the seconds by which that looks ahead.
const STEADY_LEAN: DVec2 = DVec2::new(0.42, 0.2);
const LOOK_AHEAD: f64 = 3.0;

/// The enemy that the ship's weapons are locked on.
pub(super) fn quarry<'a>(context: &DrawContext<'a>, ship: Craft<'_>) -> Option<Object<'a>> {
    context.target_object().filter(|&target| context.is_hostile(target) && ship.can_lock(target))
}

/// The least span that suits a ship.
pub(super) fn closest(ship: Craft<'_>) -> f64 {
    (CLOSEST * ship.radius()).max(CLOSEST_TO_VESSEL * Extent::of(ship.object()).radius)
}

/// The span that keeps the berth in sight, closing in from `resting` as the ship does,
/// or that widens from it to hold a locked enemy.
pub(super) fn span(context: &DrawContext<'_>, ship: Craft<'_>, resting: f64) -> f64 {
    if let Some(enemy) = quarry(context, ship) {
        return resting.max(FIGHTING_ROOM * ship.gap_to(enemy));
    }
    let reference = context.frame.origin().and_then(|id| context.game.object(id));
    let is_friend = |body: &Object<'_>| body.craft().is_some_and(|craft| !craft.is_enemy_of(ship.id()));
    let gap = match docking(context) {
        Some((_, approach)) => Some(approach.offset.length() + ship.radius()),
        None => reference.filter(is_friend).map(|body| ship.gap_to(body)),
    };
    let closest = closest(ship);
    gap.map_or(resting, |gap| (ROOM * gap).max(closest).min(resting.max(closest)))
}

/// From a body to the middle of its vessel, in spans. Zoomed far in, the view stays on the body itself.
pub(super) fn to_middle(context: &DrawContext<'_>, body: Object<'_>, span: f64) -> DVec2 {
    (context.motion(body).pose().transform_vector(Extent::of(body).middle) / span).clamp_length_max(MOST_LEAN)
}

/// How far the view should lean from the ship towards the craft that it is docking with, in spans, so that the
/// panels do not hide it.
pub(super) fn lean(context: &DrawContext<'_>, ship: Craft<'_>, span: f64) -> DVec2 {
    let host = docking(context).and_then(|(berthing, _)| context.game.object(berthing.berth.craft));
    let towards = host.map_or(DVec2::ZERO, |host| {
        (context.motion(host).position - context.motion(ship.object()).position) / span
    });
    (towards / 2.0).clamp_length_max(MOST_LEAN) * ramp(towards.length(), 3.0, 1.5)
}

/// How far a steady view should lean from the ship, in spans: towards its enemy or the next goal, and the way that it is
/// going. It never leaps, as the goal does at each gate, since the ship's own motion has half the say.
pub(super) fn lean_ahead(context: &DrawContext<'_>, ship: Craft<'_>, span: f64) -> DVec2 {
    let enemy = context.target_object().filter(|&target| context.is_hostile(target));
    let to_enemy = enemy.map(|enemy| context.motion(enemy).position - context.motion(ship.object()).position);
    let towards = to_enemy.or_else(|| course::way_on(context)).unwrap_or_default() / (2.0 * span);
    let onward =
        if enemy.is_some() { towards } else { context.velocity(ship.object()) * (LOOK_AHEAD / span) };
    let lean = towards.clamp_length_max(STEADY_LEAN.x).midpoint(onward.clamp_length_max(STEADY_LEAN.x));
    lean.clamp(-STEADY_LEAN, STEADY_LEAN)
}
