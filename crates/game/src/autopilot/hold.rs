//! Stopping a spin and holding an attitude. They ask only for torque, so the pilot may push meanwhile.

use glam::DVec2;
use periapse_geometry::angle_of;
use periapse_orbits::State;
use periapse_physics::Tick;
use periapse_pilot::{CONTROL_PERIOD, Vehicle};

use super::{Step, check_tank, check_turning};
use crate::orders::Outcome;
use crate::{Attitude, Craft, Object, ObjectId, ticks_in};

/// rad/s. A turn in twenty years.
const NO_SPIN: f64 = 1e-8;
/// A speed in m/s, or a distance in metres, too small to have a direction worth holding.
const NO_DIRECTION: f64 = 0.02;
/// Radians that a direction may turn between looks: over so small an arc its rate is steady.
const STEADY_ARC: f64 = 0.1;
/// In a celestial's radii. Within it, prograde is over the ground, as the screen's markers have it.
const NEAR_GROUND: f64 = 1.025;
/// Seconds between looks, at most.
const LONGEST_LOOK: f64 = 3600.0;

/// The vector along which an attitude points, as a position, and its rate of change as a velocity.
///
/// `reference` is the target, or what velocities are told against; with none, the scene's frame.
pub(crate) fn bearing(craft: Craft<'_>, attitude: Attitude, reference: Option<Object<'_>>) -> Option<State> {
    let from = |other: Object<'_>| State::from(craft.motion()) - other.motion().into();
    let reversed = |vector: State| State::default() - vector;
    let course = || {
        let velocity =
            reference.map_or(craft.motion().velocity, |reference| velocity_over(reference, from(reference)));
        State::new(velocity, craft.acceleration() - reference.map_or(DVec2::ZERO, Object::acceleration))
    };
    let up = || Some(from(craft.game.object(craft.primary()?)?));
    match attitude {
        Attitude::Prograde => Some(course()),
        Attitude::Retrograde => Some(reversed(course())),
        Attitude::RadialOut => up(),
        Attitude::RadialIn => up().map(reversed),
        Attitude::Target => reference.map(from).map(reversed),
    }
}

/// The velocity relative to a body, or to its turning surface when that is close below.
fn velocity_over(body: Object<'_>, relative: State) -> DVec2 {
    let is_low = body.id().celestial().is_some() && relative.position.length() < NEAR_GROUND * body.radius();
    relative.velocity - relative.position.perp() * if is_low { body.motion().spin } else { 0.0 }
}

impl Object<'_> {
    /// By gravity and by its own engines, m/s².
    pub(crate) fn acceleration(self) -> DVec2 {
        let (world, position) = (self.game.world(), self.motion().position);
        let others = world.celestials().filter(|&(id, _)| ObjectId::from(id) != self.id());
        others.fold(self.thrust_acceleration(), |sum, (_, celestial)| {
            let towards = celestial.motion.position - position;
            sum + towards.normalize_or_zero() * (celestial.gm / towards.length_squared().max(1e-6))
        })
    }
}

pub(super) fn stop_spin(craft: Craft<'_>, vehicle: &Vehicle<'_>) -> Outcome<Step> {
    if vehicle.motion.spin.abs() < NO_SPIN || craft.resting_on().is_some() {
        return Ok(Step::Done);
    }
    check_tank(craft)?;
    let torque = vehicle.torque_to_stop();
    if torque == 0.0 {
        check_turning(craft, vehicle.handling)?;
    }
    Ok(steer(craft, torque, CONTROL_PERIOD))
}

pub(super) fn hold(craft: Craft<'_>, vehicle: &Vehicle<'_>, attitude: Attitude) -> Outcome<Step> {
    check_tank(craft)?;
    check_turning(craft, vehicle.handling)?;
    let (reference, missing) = match attitude {
        Attitude::Target => (craft.target().map(|target| target.object), "no target is selected"),
        _ => (craft.reference(), "there is no planet or moon to point from"),
    };
    let reference = reference.and_then(|id| craft.game.object(id));
    let vector = bearing(craft, attitude, reference).ok_or(missing)?;
    let helm = &craft.state.helm;
    let pushing =
        !helm.controls.is_neutral() || helm.engines > 0.0 || helm.direct.iter().any(|&level| level != 0.0);
    if craft.resting_on().is_some() && !pushing {
        return Ok(Step::Steer { torque: 0.0, wake: Tick::MAX });
    }
    let size = vector.position.length();
    let steady =
        if pushing { CONTROL_PERIOD } else { steady_time(craft, reference, size, vector.velocity.length()) };
    let torque = if size < NO_DIRECTION {
        (vehicle.motion.spin.abs() >= NO_SPIN).then(|| vehicle.torque_to_stop())
    } else {
        // The rate is left out under thrust, whose own sideways part would make the nose chase itself.
        let rate = if pushing && attitude != Attitude::Target { 0.0 } else { vector.angular_rate() };
        vehicle.torque_to_hold(angle_of(vector.position), rate, steady)
    };
    Ok(torque.map_or_else(|| steer(craft, 0.0, steady), |torque| steer(craft, torque, CONTROL_PERIOD)))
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

fn steer(craft: Craft<'_>, torque: f64, seconds: f64) -> Step {
    Step::Steer { torque, wake: craft.game.tick() + ticks_in(seconds) }
}
