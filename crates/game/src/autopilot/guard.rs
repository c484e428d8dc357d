//! The guard: outside every task, it looks for what the plan did not foresee, and puts keeping clear first.
//!
//! It watches the legs that coast or burn by plan. Those that fly close to the ground or to a port look for themselves.

use periapse_orbits::{Conic, Hazard, Planner, Sphere, StagedRocket};
use periapse_physics::{Ephemeris, Tick};

use super::navigator::{Navigator, grounded, local_lap, sphere_of};
use super::traffic;
use crate::state::{Leg, Purpose};
use crate::{Craft, Task, query, seconds_in, ticks_in};

/// Laps that it follows the path for at one look. It looks again before they are over.
const SURVEYED_LAPS: f64 = 4.0;
/// Laps between looks at an orbit that nothing disturbs: in thin air, and above it.
const QUIET_LAPS: [f64; 2] = [10.0, 200.0];
/// The tide is faint within this share of the room for orbits, and a moon's pull beyond this many apoapsides.
const QUIET_SHARE: f64 = 0.3;
const QUIET_DISTANCE: f64 = 3.0;
/// A target that may manoeuvre is looked at after this share of the wait that is left, and at least so many seconds.
const TARGET_LOOK: (f64, f64) = (0.2, 20.0);

/// Why the present leg must end.
pub(super) enum Alarm {
    /// The path meets a surface.
    Surface(Hazard),
    /// It meets a craft or a rock, which this leg avoids.
    Traffic(Leg),
    /// The craft or its target is no longer on the path that was planned on.
    Changed,
}

pub(super) fn begin_leg(navigator: &mut Navigator, task: &Task) {
    navigator.log.lookout = Default::default();
    navigator.log.lookout.target_mass = target_mass(navigator.craft, task).unwrap_or(0.0);
}

/// Whatever is due to be looked at.
pub(super) fn look(navigator: &mut Navigator, task: &Task, leg: &Leg) -> Option<Alarm> {
    let (craft, now, lookout) = (navigator.craft, navigator.now(), navigator.log.lookout);
    if !is_watched(leg) || grounded(craft).is_some() {
        return None;
    }
    if task.target().is_some_and(|target| craft.game.object(target).is_none())
        && !matches!(leg, Leg::Burn(Purpose::Evasion, _))
    {
        return Some(Alarm::Changed);
    }
    let has_changed =
        lookout.is_disturbed || target_mass(craft, task).is_some_and(|mass| mass != lookout.target_mass);
    // A new plan needs time to turn in. Without that, the burn that is due is still the best that there is.
    let has_time = |until: Tick| seconds_in(until - now) > 2.0 * navigator.vehicle.notice() + TARGET_LOOK.1;
    if has_changed && !matches!(leg, Leg::Wait { .. }) && leg.coasts_until(now).is_some_and(has_time) {
        return Some(Alarm::Changed);
    }
    if now >= lookout.traffic_due || lookout.is_disturbed {
        let (dodge, seconds) = traffic::look(craft, navigator.vehicle, leg);
        let to_target_look =
            target_mass(craft, task).and(leg.coasts_until(now)).map(|until| seconds_in(until - now));
        let to_target_look =
            to_target_look.map_or(f64::INFINITY, |left| (TARGET_LOOK.0 * left).max(TARGET_LOOK.1));
        navigator.log.lookout.traffic_due = navigator.tick_in(seconds.min(to_target_look));
        if let Some(dodge) = dodge {
            return Some(Alarm::Traffic(dodge));
        }
    }
    navigator.log.lookout.is_disturbed = false;
    if now < lookout.surfaces_due && !lookout.is_disturbed {
        return None;
    }
    let (hazard, seconds) = look_for_surfaces(navigator, leg);
    navigator.log.lookout.surfaces_due = navigator.tick_in(seconds);
    hazard.map(Alarm::Surface)
}

/// Seconds until something is next due to be looked at.
pub(super) fn time_to_look(navigator: &Navigator, leg: &Leg) -> f64 {
    let due = navigator.log.lookout.traffic_due.min(navigator.log.lookout.surfaces_due);
    let is_looking = is_watched(leg) && grounded(navigator.craft).is_none() && due < Tick::MAX;
    if is_looking { seconds_in(due.saturating_sub(navigator.now()).max(1)) } else { f64::INFINITY }
}

/// Drops as much of the plan as an alarm has spoilt.
pub(super) fn forget_plan(navigator: &mut Navigator, alarm: &Alarm) {
    let has_left = navigator.log.trip().filter(|trip| trip.checks_made() > 0 || trip.is_check_due());
    match (alarm, has_left) {
        // A craft that is on its way tries a correction first.
        (Alarm::Changed | Alarm::Traffic(_), Some(trip)) => navigator.log.set_trip(trip.awaiting_check()),
        _ => navigator.log.start_over(),
    }
}

/// Where the craft meets a surface within about a lap, if it coasts and is not on the ground already.
pub(super) fn fall_ahead(craft: Craft<'_>) -> Option<Hazard> {
    let (ephemeris, own) = (craft.game.world().ephemeris(), craft.assembly().motion.into());
    let orbit = Conic::around(
        ephemeris,
        sphere_of(craft.object()).filter(|_| grounded(craft).is_none())?.celestial,
        own,
    );
    let seconds = 1.2 * orbit.time_to_periapsis().unwrap_or(0.0)
        + 0.3 * local_lap(&orbit).min(orbit.period().unwrap_or(f64::MAX));
    survey(craft, seconds)
}

/// Where a craft that is on its way out of a celestial's sphere meets a surface, within a lap of that one's parent.
pub(super) fn fall_after_leaving(craft: Craft<'_>) -> Option<Hazard> {
    let (ephemeris, sphere) = (craft.game.world().ephemeris(), sphere_of(craft.object())?);
    let orbit_round = |id| Conic::around(ephemeris, id, craft.assembly().motion.into());
    let parent = sphere.parent?;
    let is_leaving = orbit_round(sphere.celestial).apoapsis().is_none_or(|apoapsis| apoapsis > sphere.edge);
    is_leaving.then(|| survey(craft, local_lap(&orbit_round(parent))))?
}

fn survey(craft: Craft<'_>, seconds: f64) -> Option<Hazard> {
    let until = craft.game.tick().saturating_add(ticks_in(seconds));
    Planner::staged(query::coast(craft), &StagedRocket::default(), 0.0).survey(&[], until).err()
}

fn is_watched(leg: &Leg) -> bool {
    matches!(
        leg,
        Leg::Burn(..)
            | Leg::Coast { .. }
            | Leg::Wait { .. }
            | Leg::Match { .. }
            | Leg::Spiral { .. }
            | Leg::Dodge { .. }
    )
}

fn target_mass(craft: Craft<'_>, task: &Task) -> Option<f64> {
    // Station-keeping and the pulses of a hold burn a little all the time, and move a craft no more than a check mends.
    let target =
        craft.game.craft(task.target()?.craft()?).filter(|target| !target.class().thrusters.is_empty())?;
    let is_holding =
        target.autopilot().is_some_and(|autopilot| autopilot.attitude().is_some()) && target.engines() == 0.0;
    (!is_holding && target.station_keeping().is_none()).then(|| target.assembly().mass)
}

/// A surface that the path meets before the leg could do anything about it, and the seconds until the next look.
fn look_for_surfaces(navigator: &Navigator, leg: &Leg) -> (Option<Hazard>, f64) {
    let (now, ephemeris) = (navigator.now(), navigator.ephemeris());
    let Some(sphere) = navigator.sphere() else { return (None, f64::INFINITY) };
    let orbit = navigator.orbit_round(sphere.celestial);
    let lap = orbit.period().filter(|_| orbit.apoapsis() < Some(sphere.edge)).unwrap_or(local_lap(&orbit));
    let left = match (leg, leg.coasts_until(now)) {
        (Leg::Spiral { .. }, _) => f64::INFINITY,
        // What follows a wait has not been surveyed, so there must be time to act after it.
        (Leg::Wait { .. }, Some(until)) => seconds_in(until - now) + 0.3 * lap,
        (Leg::Burn(Purpose::Deorbit | Purpose::Evasion, _), _) | (_, None) => return (None, f64::INFINITY),
        (_, Some(until)) => seconds_in(until - now),
    };
    if is_quiet(ephemeris, &sphere, &orbit) {
        let top = ephemeris.atmosphere(sphere.celestial).map_or(0.0, |air| air.top());
        let is_above_air = orbit.periapsis() > ephemeris.celestial(sphere.celestial).radius + top;
        return (None, lap * QUIET_LAPS[usize::from(is_above_air)]);
    }
    let seconds = left.min(SURVEYED_LAPS * lap);
    let due = if seconds < left { 0.8 * seconds } else { f64::INFINITY };
    let entry = matches!(leg, Leg::Wait { .. }).then(|| time_to_moons(navigator, &sphere, seconds)).flatten();
    (survey(navigator.craft, seconds), entry.map_or(due, |entry| entry.min(due)))
}

/// Seconds until the path enters the sphere of a planet that has moons, if it does within `seconds`. A long survey
/// merges the moons into their planet, and so cannot tell a near miss of any of them from a hit.
fn time_to_moons(navigator: &Navigator, own: &Sphere, seconds: f64) -> Option<f64> {
    let (ephemeris, until) = (navigator.ephemeris(), navigator.tick_in(seconds));
    let spheres = || ephemeris.celestials().map(|(id, _)| Sphere::of(ephemeris, id));
    let planner = Planner::staged(query::coast(navigator.craft), &StagedRocket::default(), 0.0);
    spheres()
        .filter(|planet| planet.parent == Some(own.celestial))
        .filter(|planet| spheres().any(|moon| moon.parent == Some(planet.celestial)))
        .filter_map(|planet| planner.time_within(planet.celestial, 0.9 * planet.edge, until))
        .filter(|&tick| tick > navigator.now())
        .min()
        .map(|tick| seconds_in(tick - navigator.now()))
}

/// Whether an orbit is clear of the ground, the tide and every moon, and so stays as it is.
fn is_quiet(ephemeris: &Ephemeris, sphere: &Sphere, orbit: &Conic) -> bool {
    let Some(apoapsis) = orbit.apoapsis() else { return false };
    let centre = ephemeris.celestial(sphere.celestial).motion.position;
    let is_far = |(id, other): (_, periapse_physics::Celestial)| {
        let distance = other.motion.position.distance(centre);
        id == sphere.celestial
            || distance > QUIET_DISTANCE * apoapsis
            || QUIET_DISTANCE * distance < orbit.periapsis()
    };
    orbit.periapsis() > 1.005 * ephemeris.clear_radius(sphere.celestial)
        && orbit.eccentricity() < 0.3
        && apoapsis < QUIET_SHARE * sphere.room
        && ephemeris.celestials().all(is_far)
}
