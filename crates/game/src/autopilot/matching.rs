//! Matching a body's velocity.

use periapse_pilot::{CONTROL_PERIOD, Command, Vehicle};

use super::traffic::reach;
use crate::query::acceleration;
use crate::{Craft, DVec2, Object};

/// m/s within which velocities match: for a craft that can slide every way, and for one that must turn to each burn.
const MATCHED: [f64; 2] = [0.002, 0.05];
/// A host is near within this many times the two radii.
const NEAR_HOST: f64 = 6.0;
/// Beside one, it slides though that take up to so many seconds.
const LONGEST_SLIDE: f64 = 120.0;

/// The next period of reaching `offset` m/s relative to a body; none once it has.
pub(super) fn match_velocity(
    craft: Craft<'_>,
    vehicle: &Vehicle<'_>,
    target: Object<'_>,
    offset: DVec2,
) -> Option<Command> {
    let change = target.motion().velocity + offset - vehicle.motion.velocity;
    let drift = acceleration(target) - acceleration(craft.object()) + craft.thrust_acceleration();
    let matched = MATCHED[usize::from(vehicle.handling.slide <= 0.0)] + 2.0 * CONTROL_PERIOD * drift.length();
    (change.length() > matched).then(|| match should_slide(craft, vehicle, target, change) {
        true => vehicle.slide_by(change),
        false => vehicle.change_velocity(change),
    })
}

/// Near a host, turning to the engines swings the hull broadside while the gap closes. It is worth that only if the
/// thrusters which already point the right way cannot stop the craft in time, and the engines can.
fn should_slide(craft: Craft<'_>, vehicle: &Vehicle<'_>, target: Object<'_>, change: DVec2) -> bool {
    let (towards, speed) = (target.motion().position - vehicle.motion.position, change.length());
    let room = craft.vessel_radius() + target.craft().map_or(target.radius(), Craft::vessel_radius);
    if target.body().is_none() || towards.length() > NEAR_HOST * room + speed * vehicle.notice() {
        return false;
    }
    let (gap, sliding) =
        (towards.length() - reach(craft) - target.radius(), vehicle.acceleration_along(change));
    let by_sliding = 0.5 * speed * speed / sliding;
    let by_turning = speed * (0.5 * vehicle.notice() + 0.5 * speed / vehicle.rocket().acceleration());
    let is_closing = change.dot(towards) < 0.0;
    let must_turn = is_closing && by_sliding > gap && by_turning < by_sliding && gap > 0.0;
    speed < LONGEST_SLIDE * sliding && !must_turn
}
