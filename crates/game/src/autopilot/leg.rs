//! Flying one leg, by the guidance law that belongs to it.

use periapse_orbits::{Sphere, StagedRocket, State};
use periapse_physics::CelestialId;
use periapse_pilot::{CONTROL_PERIOD, Command, LandingPhase, Pointing, Vehicle, ascend};

use super::apply::Step;
use super::matching::match_velocity;
use super::{entry, ground, spiral, traffic};
use crate::query::{Drive, find_object, legs};
use crate::state::Leg;
use crate::{Craft, DVec2, Refusal, seconds_in, ticks_in};

/// Seconds. A leg that steers all the time and has not ended by then is stuck. Where gravity is faint, everything is slow.
const TIMEOUT: f64 = 4.0 * 3600.0;
const SLOW_TIMEOUT: f64 = 48.0 * 3600.0;
/// Between the two, a flight over the ground gets as long as hovering would take to spend this, m/s.
const MOST_HOVERING: f64 = 5000.0;

/// A craft that leaves a small celestial is clear of it at this many times the radius of a low orbit.
const RISEN: f64 = 2.5;

/// What to do now; none once the leg is over.
pub(super) fn fly(
    leg: &mut Leg,
    drive: &Drive<'_>,
    vehicle: &Vehicle<'_>,
    rocket: &StagedRocket,
    tactic: usize,
) -> Result<Option<Step>, Refusal> {
    let (craft, game, now) = (drive.craft(), drive.craft().game, drive.craft().game.tick());
    let find = |id| find_object(game, id);
    let coast_until = |until| (now < until).then(|| vehicle.coast(seconds_in(until - now)));
    let timeout = match *leg {
        Leg::Traverse { on, .. } => {
            let ground = game.world().celestial(on);
            (MOST_HOVERING * ground.radius * ground.radius / ground.gm).clamp(TIMEOUT, SLOW_TIMEOUT)
        }
        _ => TIMEOUT,
    };
    let (command, since) = match leg {
        Leg::Burn(_, flight) => (flight.step(vehicle, now), flight.burn().end),
        Leg::Coast { until } | Leg::Wait { until, .. } => (coast_until(*until), now),
        Leg::Match { target, since } => (match_velocity(craft, vehicle, find(*target)?, DVec2::ZERO), *since),
        Leg::Dodge { from, velocity, until } => {
            let other = game.object(*from).filter(|_| now < *until);
            let is_off = |other: &crate::Object<'_>| {
                (vehicle.motion.velocity - other.motion().velocity).distance(*velocity) > 0.05
            };
            let push =
                other.filter(is_off).and_then(|other| match_velocity(craft, vehicle, other, *velocity));
            (push.or_else(|| other.and(coast_until(*until))), now)
        }
        Leg::Climb { from, radius, since } => {
            (ascend(vehicle, ground::to_climb_from(craft, vehicle, *from, 0.0), *radius), *since)
        }
        Leg::Ascend { from, ascent, since } => {
            let ridge = ground::to_climb_from(craft, vehicle, *from, ascent.sense()).radius;
            (ascent.step(vehicle, rocket, (game.world().ephemeris(), *from), ridge), *since)
        }
        Leg::Rise { from, radius, since } => (rise(craft, vehicle, *from, *radius), *since),
        Leg::Approach { host, docking, since, .. }
            if game.state.docking.is_parting_from(&craft.stack(), *host) =>
        {
            (Some(docking.back_out(vehicle, find((*host).into())?.motion())), *since)
        }
        Leg::Approach { host, members, docking, since } => {
            let host = find((*host).into())?;
            let obstacles = traffic::obstacles(craft, host, docking.look_ahead(vehicle));
            let unchanged = host.craft().is_some_and(|host| host.stack().len() == *members);
            (unchanged.then(|| docking.step(vehicle, host.motion(), &obstacles)), *since)
        }
        Leg::Land { .. } | Leg::Enter { .. } if craft.resting_on().is_some() => (None, now),
        Leg::Land { on, landing, since, hands_over } => {
            landing.set_legs(legs(craft, vehicle.handling.axis));
            let command = landing.step_staged(
                vehicle,
                rocket,
                ground::to_land_on(craft, vehicle, *on, landing.phase()),
            );
            if landing.phase() == LandingPhase::Falling {
                *since = now;
            }
            (command.filter(|_| !(*hands_over && landing.phase() == LandingPhase::Descending)), *since)
        }
        Leg::Traverse { on, angle, may_drift, traverse, since } => {
            if *may_drift {
                *angle = ground::smooth_spot_below(craft, vehicle, *on).unwrap_or(*angle);
            }
            let course = ground::course(craft, vehicle, *on, *angle);
            let has_arrived = craft.resting_on().is_some()
                && (traverse.is_settling() || course.angle.abs() * course.under < 20.0);
            let command = (!has_arrived).then(|| traverse.step(vehicle, &course));
            if traverse.time_to_ignition().is_some() {
                *since = now;
            }
            (command, *since)
        }
        Leg::Enter { on, brakes, pointing, next_check } => {
            let entry = entry::Entry { drive, vehicle, rocket, on: *on, tactic };
            return Ok(entry.fly(*brakes, pointing, next_check));
        }
        &mut Leg::Spiral { around, radius, outward, .. } => {
            return Ok(spiral::fly(drive, vehicle, around, radius, outward));
        }
    };
    if now.saturating_sub(since) > ticks_in(timeout) {
        return Err(Refusal::NoHeadway);
    }
    Ok(command.map(Step::from))
}

/// Whether a leg goes on with a dry tank.
pub(super) fn needs_no_propellant(leg: &Leg) -> bool {
    match leg {
        Leg::Enter { brakes, .. } => !brakes,
        Leg::Land { landing, .. } => landing.phase() == LandingPhase::Settling,
        Leg::Traverse { traverse, .. } => traverse.is_settling(),
        _ => false,
    }
}

/// The next period of going straight up; none once the craft would coast to `radius`, or away if that is `f64::MAX`.
fn rise(craft: Craft<'_>, vehicle: &Vehicle<'_>, from: CelestialId, radius: f64) -> Option<Command> {
    let ground = craft.game.world().celestial(from);
    let State { position, velocity } = State::from(vehicle.motion) - ground.motion.into();
    let (distance, up) = (position.length(), position.normalize_or(DVec2::Y));
    let (gravity, across) = (ground.gm / (distance * distance), up.perp_dot(velocity));
    let to_radius = 2.0 * ground.gm * (1.0 / distance - 1.0 / radius)
        - across * across * (1.0 - distance * distance / (radius * radius));
    // To leave, it needs some to spare against the parent's tide. To orbit, it must at least get off the ground.
    let wanted = if radius < f64::MAX {
        to_radius.max(0.2 * gravity * distance).sqrt()
    } else {
        2.0 * (gravity * distance).sqrt() + 0.5
    };
    let lacking = wanted - up.dot(velocity);
    let sphere = Sphere::of(craft.game.world().ephemeris(), from);
    let clear = if radius < f64::MAX { sphere.floor } else { RISEN * sphere.low };
    let is_fast_enough = lacking < 0.02 * wanted && craft.resting_on().is_none();
    if is_fast_enough && distance > clear || distance > radius.max(clear) {
        return None;
    } else if is_fast_enough {
        return Some(vehicle.coast((0.3 * (clear - distance) / wanted).max(1.0)));
    }
    let push = lacking / CONTROL_PERIOD + gravity;
    Some(match vehicle.acceleration_along(up) > (3.0 * gravity).max(0.05 * wanted) {
        true => vehicle.slide_by(up * (push * CONTROL_PERIOD)),
        false if craft.resting_on().is_none() && distance > sphere.floor => {
            vehicle.change_velocity(up * lacking)
        }
        false => {
            Pointing::default().step(vehicle, 0.0, up, (push / vehicle.rocket().acceleration()).min(1.0))
        }
    })
}
