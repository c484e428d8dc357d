//! Stopping a spin and holding an attitude. They ask only for torque, so the pilot may push meanwhile.

use periapse_geometry::angle_of;
use periapse_pilot::{CONTROL_PERIOD, Vehicle};

use super::ability::{check_tank, check_turning};
use crate::query::bearing;
use crate::{Attitude, Craft, Object, Refusal};

/// rad/s. A turn in twenty years.
const NO_SPIN: f64 = 1e-8;
/// A speed in m/s, or a distance in metres, too small to have a direction worth holding.
const NO_DIRECTION: f64 = 0.02;
/// Radians that a direction may turn between looks: over so small an arc its rate is steady.
const STEADY_ARC: f64 = 0.1;
/// Seconds between looks, at most.
const LONGEST_LOOK: f64 = 3600.0;

/// A torque, N·m, and how long it may be left as it is.
pub(super) struct Steering {
    pub(super) torque: f64,
    pub(super) seconds: f64,
}

/// None once the spin has stopped.
pub(super) fn stop_spin(craft: Craft<'_>, vehicle: &Vehicle<'_>) -> Result<Option<Steering>, Refusal> {
    if vehicle.motion.spin.abs() < NO_SPIN || craft.resting_on().is_some() {
        return Ok(None);
    }
    check_tank(craft)?;
    let torque = vehicle.torque_to_stop();
    if torque == 0.0 {
        check_turning(craft, vehicle.handling)?;
    }
    Ok(Some(Steering { torque, seconds: CONTROL_PERIOD }))
}

pub(super) fn hold(craft: Craft<'_>, vehicle: &Vehicle<'_>, attitude: Attitude) -> Result<Steering, Refusal> {
    check_tank(craft)?;
    check_turning(craft, vehicle.handling)?;
    let (reference, missing) = match attitude {
        Attitude::Target => (craft.target().map(|target| target.object), Refusal::NoTarget),
        _ => (craft.reference(), Refusal::NothingToPointFrom),
    };
    let reference = reference.and_then(|id| craft.game.object(id));
    let vector = bearing(craft, attitude, reference).ok_or(missing)?;
    let pushing = craft.state.helm.has_manual_input();
    if craft.resting_on().is_some() && !pushing {
        return Ok(Steering { torque: 0.0, seconds: f64::INFINITY });
    }
    let size = vector.position.length();
    let steady =
        if pushing { CONTROL_PERIOD } else { steady_time(craft, reference, size, vector.velocity.length()) };
    let torque = if size < NO_DIRECTION {
        (vehicle.motion.spin.abs() >= NO_SPIN).then(|| vehicle.torque_to_stop())
    } else {
        // The rate is left out under thrust, whose own sideways part would make the nose chase itself.
        let rate = if pushing && attitude != Attitude::Target { 0.0 } else { vector.angular_rate() };
        vehicle.torque_to_hold(angle_of(vector.position) - angle_of(craft.forward()), rate, steady)
    };
    Ok(torque.map_or(Steering { torque: 0.0, seconds: steady }, |torque| Steering {
        torque,
        seconds: CONTROL_PERIOD,
    }))
}

/// Seconds for which a vector of that size and rate of change turns steadily.
fn steady_time(craft: Craft<'_>, reference: Option<Object<'_>>, size: f64, rate: f64) -> f64 {
    // A craft may light its engines at any time, and tides bend the path of anything in orbit.
    let longest = match (reference.and_then(Object::craft), craft.orbit()) {
        (Some(other), _) if !other.class().thrusters.is_empty() => 5.0,
        (_, Some(orbit)) => STEADY_ARC / orbit.conic.state().angular_rate().abs(),
        _ => LONGEST_LOOK,
    };
    (STEADY_ARC * size.max(NO_DIRECTION) / rate).min(longest).clamp(CONTROL_PERIOD, LONGEST_LOOK)
}
