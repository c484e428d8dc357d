//! Long trips: a departure, a few corrections, and an arrival.

use periapse_orbits::{Conic, Goal, PlanError, Target};
use periapse_physics::{CelestialId, Ephemeris, Tick};

use super::navigator::{Navigator, Next};
use super::transfer::{reach_orbit, to_circle};
use crate::state::{Leg, Purpose, Trip};
use crate::{seconds_in, ticks_in};

/// Shares of the time left after which a voyage corrects its course: early, when it is cheap, and late, when it is sure.
const VOYAGE_CHECKS: [f64; 3] = [0.15, 0.7, 0.85];
/// The same for a trip to a craft, unless that is over a quarter lap before arrival: whole laps make aiming ill-posed.
const MEETING_CHECK: f64 = 0.7;
/// m/s. A smaller correction is not worth making.
const LEAST_CORRECTION: f64 = 0.002;

/// The next celestial on the way from an orbit round `from` to one round `to`: a child, a sibling, or else the parent.
fn next_hop(ephemeris: &Ephemeris, from: CelestialId, to: CelestialId) -> Option<CelestialId> {
    let above = ephemeris.parent_of(from);
    let mut lineage = std::iter::successors(Some(to), |&id| ephemeris.parent_of(id));
    lineage
        .find(|&id| ephemeris.parent_of(id).is_some_and(|parent| parent == from || Some(parent) == above))
        .or(above)
}

pub(super) fn enter_orbit(navigator: &mut Navigator, around: CelestialId) -> Next {
    if let Some(leg) = orbit_round(navigator, around, None)? {
        return Ok(Some(leg));
    }
    // Only a craft that was already passing the celestial still has to be caught by it.
    let ephemeris = navigator.craft.game.world().ephemeris();
    let low = Goal::new(Target::Celestial(around), ephemeris).distance;
    let stays = |conic: &Conic| {
        conic.periapsis() > ephemeris.clear_radius(around)
            && conic.apoapsis().is_some_and(|apoapsis| apoapsis < 0.5 * ephemeris.sphere_of_influence(around))
    };
    match navigator.craft.orbit().map(|orbit| orbit.conic).filter(|conic| !stays(conic)) {
        Some(conic) => to_circle(navigator, conic.periapsis().max(low)),
        None => Ok(None),
    }
}

/// Like [`travel_to`], and once there off the ground too.
pub(super) fn orbit_round(navigator: &mut Navigator, to: CelestialId, like: Option<Conic>) -> Next {
    match travel_to(navigator, to, like)? {
        None => reach_orbit(navigator),
        leg => Ok(leg),
    }
}

/// The next leg towards the sphere of `to`; none once there.
///
/// It arrives a little below the orbit `like`, and going the same way round.
pub(super) fn travel_to(navigator: &mut Navigator, to: CelestialId, like: Option<Conic>) -> Next {
    let ephemeris = navigator.craft.game.world().ephemeris();
    let goal_at = |hop: CelestialId| {
        let mut goal = Goal::new(Target::Celestial(hop), ephemeris);
        goal.clockwise = ephemeris.celestial(hop).motion.spin < 0.0;
        if let Some(orbit) = like.filter(|_| hop == to) {
            (goal.distance, goal.clockwise) =
                (goal.distance.max(0.9 * orbit.periapsis()), orbit.sense() < 0.0);
        }
        goal
    };
    if let Some(hop) = navigator.log.trip().and_then(Trip::to) {
        return continue_trip(navigator, &goal_at(hop));
    }
    let from = navigator.craft.primary().ok_or(PlanError::NoPrimary)?;
    if from == to {
        return Ok(None);
    }
    if let Some(leg) = reach_orbit(navigator)? {
        return Ok(Some(leg));
    }
    let hop = next_hop(ephemeris, from, to).ok_or(PlanError::TooRemote)?;
    if Some(hop) != ephemeris.parent_of(from) {
        return depart(navigator, &goal_at(hop), Some(hop));
    }
    let (burn, arrival) = navigator.planner()?.return_to_parent(&goal_at(hop))?;
    let rocket = navigator.rocket;
    navigator.log.set_trip(Trip::new(arrival, rocket.burn_time(rocket.delta_v()), Some(hop)));
    navigator.burn(Purpose::Departure, Ok(burn))
}

/// Leaves for `goal` in the best window, or with a weak engine for a circle from which that can be done.
pub(super) fn depart(navigator: &mut Navigator, goal: &Goal, to: Option<CelestialId>) -> Next {
    let planner = navigator.planner()?;
    let window = planner.best_window(goal)?;
    navigator.check_delta_v(window.delta_v())?;
    if let Some(radius) = planner.staging_radius(goal, &window) {
        navigator.log.set_parking_radius(Some(radius));
        return to_circle(navigator, radius);
    }
    let braking_time = navigator.rocket.burn_time(window.arrival_delta_v);
    navigator.log.set_trip(Trip::new(window.arrival, braking_time, to));
    navigator.burn(Purpose::Departure, planner.intercept(goal, &window))
}

pub(super) fn continue_trip(navigator: &mut Navigator, goal: &Goal) -> Next {
    let (planner, Some(mut trip)) = (navigator.planner()?, navigator.log.take_trip()) else {
        return Ok(None);
    };
    if trip.take_due_check() {
        let correction = planner.aim(goal, trip.arrival());
        if correction.is_ok_and(|burn| burn.delta_v() > LEAST_CORRECTION) {
            navigator.log.set_trip(trip);
            return navigator.burn(Purpose::Correction, correction);
        }
    }
    if let Some(until) = next_check(navigator, trip) {
        navigator.log.set_trip(trip.awaiting_check());
        return Ok(Some(Leg::Coast { until }));
    }
    let arrival = if trip.is_voyage() {
        planner.match_velocity(&goal.target)
    } else {
        planner.match_velocity_at(&goal.target, trip.arrival())
    };
    navigator.burn(Purpose::Arrival, arrival)
}

/// When to correct the course next, if that leaves time to turn twice and to start braking.
fn next_check(navigator: &Navigator, trip: Trip) -> Option<Tick> {
    let left = seconds_in(trip.arrival().saturating_sub(navigator.now()));
    let before_arrival = if trip.is_voyage() {
        left * (1.0 - VOYAGE_CHECKS.get(trip.checks_made())?)
    } else {
        let lap = navigator.craft.orbit().and_then(|orbit| orbit.conic.period()).unwrap_or(f64::INFINITY);
        (trip.checks_made() == 0).then_some((left * (1.0 - MEETING_CHECK)).min(0.25 * lap))?
    };
    let has_time = before_arrival > 4.0 * navigator.vehicle.notice() + trip.braking_time();
    has_time.then(|| trip.arrival() - ticks_in(before_arrival))
}
