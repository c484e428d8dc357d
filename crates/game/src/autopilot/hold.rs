//! Stopping a spin and holding an attitude. They ask only for torque, so the pilot may push meanwhile.

use periapse_geometry::{angle_of, wrap_angle};
use periapse_orbits::State;
use periapse_pilot::{CONTROL_PERIOD, Vehicle};

use super::ability::{check_tank, check_turning};
use super::follow::time_to_follow;
use crate::query::{Drive, aim_of, bearing, time_above_thick_air};
use crate::state::Guidance;
use crate::{Attitude, CanopyState, Craft, DVec2, Object, Refusal, helm};

/// rad/s. A turn in twenty years.
const NO_SPIN: f64 = 1e-8;
/// A speed in m/s, or a distance in metres, too small to have a direction worth holding.
const NO_DIRECTION: f64 = 0.02;
/// Radians that a direction may turn between looks: over so small an arc its rate is steady.
const STEADY_ARC: f64 = 0.1;
/// Radians by which thrust may bend the line to a target between looks, at most, doubled.
const THRUST_ARC: f64 = 0.004;
/// Seconds between looks, at most.
const LONGEST_LOOK: f64 = 3600.0;

/// Seconds between looks while the ground or a parachute bears the craft, and the speed over the ground below which a
/// craft that is within its own reach of that is taken to be on it, m/s.
const BORNE_LOOK: f64 = 1.0;
const GROUNDED_SPEED: f64 = 0.1;

/// What to ask of the helm, and for how many seconds it may be left as it is.
pub(super) struct Holding {
    pub(super) guidance: Guidance,
    pub(super) seconds: f64,
}

impl Holding {
    /// A torque for one period, N·m; or with none, a drift of so many seconds.
    fn torque_or_drift(torque: Option<f64>, seconds: f64) -> Self {
        let seconds = if torque.is_some() { CONTROL_PERIOD } else { seconds };
        Self { guidance: Guidance::Torque(torque.unwrap_or(0.0)), seconds }
    }
}

/// None once the spin has stopped.
pub(super) fn stop_spin(craft: Craft<'_>, vehicle: &Vehicle<'_>) -> Result<Option<Holding>, Refusal> {
    if vehicle.motion.spin.abs() < NO_SPIN || craft.resting_on().is_some() {
        return Ok(None);
    }
    check_tank(craft)?;
    let torque = vehicle.torque_to_stop();
    if torque == 0.0 {
        check_turning(craft, vehicle.handling)?;
    }
    Ok(Some(Holding::torque_or_drift(Some(torque), CONTROL_PERIOD)))
}

/// `offset` is in radians, counter-clockwise from the attitude's bearing.
pub(super) fn hold(
    drive: &Drive<'_>,
    vehicle: &Vehicle<'_>,
    attitude: Attitude,
    offset: f64,
) -> Result<Holding, Refusal> {
    let craft = drive.craft();
    check_tank(craft)?;
    // Between a burnout and the next stage, a vessel may have nothing to turn with. Staging wakes the hold.
    if vehicle.handling.cannot_turn().is_some() && craft.stage_orders_left() > 0 {
        return Ok(Holding::torque_or_drift(None, f64::INFINITY));
    }
    check_turning(craft, vehicle.handling)?;
    let (reference, missing) = match attitude {
        Attitude::Target => (craft.target().map(|target| target.object), Refusal::NoTarget),
        _ => (craft.reference(), Refusal::NothingToPointFrom),
    };
    let reference = reference.and_then(|id| craft.game.object(id));
    hold_against(drive, vehicle, attitude, offset, reference).ok_or(missing)
}

/// The same, told against `reference`. None if the attitude needs a body to point from and has none.
pub(super) fn hold_against(
    drive: &Drive<'_>,
    vehicle: &Vehicle<'_>,
    attitude: Attitude,
    offset: f64,
    reference: Option<Object<'_>>,
) -> Option<Holding> {
    let craft = drive.craft();
    let vector = bearing(craft, attitude, reference)?;
    let pushing = helm::is_pushing(drive);
    if craft.resting_on().is_some() && !pushing {
        return Some(Holding::torque_or_drift(None, f64::INFINITY));
    }
    if !pushing && is_borne(craft) {
        return Some(Holding::torque_or_drift(None, BORNE_LOOK));
    }
    let (size, heading) =
        (vector.position.length(), angle_of(vector.position) + offset - angle_of(craft.forward()));
    let (aim, push) = (aim_of(craft, attitude, reference), craft.thrust_acceleration());
    if let Some(aim) = aim.filter(|_| pushing && size >= NO_DIRECTION)
        && let Some(seconds) =
            time_to_follow(drive, vehicle, aim, wrap_angle(heading - vehicle.motion.heading))
    {
        return Some(Holding { guidance: Guidance::Follow(aim), seconds });
    }
    let is_velocity = matches!(attitude, Attitude::Prograde | Attitude::Retrograde);
    let mut steady = steady_time(craft, reference, size, vector.velocity.length());
    if craft.has_lift() {
        steady = steady.min(time_above_thick_air(craft).max(CONTROL_PERIOD));
    }
    if pushing {
        // The world cannot follow another body, so towards one a steady burn drifts for as long as it safely can.
        let can_drift = aim.is_none() && push != DVec2::ZERO && !craft.state.helm.has_direct_input();
        let bends_in = if is_velocity || attitude == Attitude::Heading {
            steady
        } else {
            (THRUST_ARC * size / push.length()).sqrt()
        };
        steady = if can_drift { steady.min(bends_in).max(CONTROL_PERIOD) } else { CONTROL_PERIOD };
    }
    let torque = if size < NO_DIRECTION {
        (vehicle.motion.spin.abs() >= NO_SPIN).then(|| vehicle.torque_to_stop())
    } else {
        // Thrust is left out of the rate: its own sideways part would make the nose chase itself.
        let own = match attitude {
            Attitude::Prograde => push,
            Attitude::Retrograde => -push,
            _ => DVec2::ZERO,
        };
        vehicle.torque_to_hold(
            heading,
            State::new(vector.position, vector.velocity - own).angular_rate(),
            steady,
        )
    };
    Some(Holding::torque_or_drift(torque, steady))
}

/// Whether it hangs from a parachute, or lies on the ground. Pulses would only fight either, and keep it from resting.
fn is_borne(craft: Craft<'_>) -> bool {
    let is_open = |(_, state)| matches!(state, CanopyState::Open(_));
    let is_grounded = || {
        let (ground, own) = (craft.game.world().celestial(craft.primary()?).motion, craft.motion());
        let is_still = own.velocity.distance(ground.velocity_at(own.position)) < GROUNDED_SPEED;
        Some(is_still && craft.altitude()? <= craft.vessel_radius())
    };
    craft.parachutes().any(is_open) || is_grounded() == Some(true)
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
