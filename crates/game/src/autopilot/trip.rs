//! On the way to a goal: checks of the course, corrections, and the burn that ends a trip to a body.

use periapse_orbits::{Burn, Goal, Planner, Sphere, Window};
use periapse_physics::Tick;

use super::navigator::{Navigator, Next};
use crate::state::{Leg, Purpose, Trip};
use crate::{seconds_in, ticks_in};

/// Shares of the time left after which the course is checked: early, when that is cheap, and late, when it is sure.
const CHECKS: [f64; 5] = [0.15, 0.7, 0.85, 0.9, 0.9];
/// m/s. A smaller correction is not worth making.
const LEAST_CORRECTION: f64 = 0.002;

/// Whether the craft is so near to passing a celestial that the burn there must be planned now.
pub(super) fn is_arriving(navigator: &Navigator, sphere: &Sphere) -> bool {
    let orbit = navigator.orbit_round(sphere.celestial);
    let speed = orbit.state().velocity.length();
    let lead = 2.0 * navigator.rocket.burn_time(speed) + 6.0 * navigator.vehicle.notice();
    let is_due =
        orbit.state().range_rate() < 0.0 && orbit.time_to_periapsis().is_some_and(|seconds| seconds < lead);
    is_due && !sphere.is_small() && orbit.periapsis() < sphere.room && sphere.edge.is_finite()
}

/// The next leg of a trip that has been begun. None once it is over, or has to be planned afresh.
pub(super) fn continue_trip(navigator: &mut Navigator, goal: &Goal) -> Next {
    let (planner, Some(mut trip)) = (navigator.planner()?, navigator.log.take_trip()) else {
        return Ok(None);
    };
    let passed = goal.swings_round(navigator.ephemeris()).map(|id| Sphere::of(navigator.ephemeris(), id));
    if passed.is_some_and(|sphere| {
        navigator.sphere().is_some_and(|own| own.celestial == sphere.celestial)
            || is_arriving(navigator, &sphere)
    }) {
        return Ok(None);
    }
    if trip.take_due_check() {
        match planner.aim(goal, trip.arrival()) {
            Ok(burn) if is_too_dear(navigator, &planner, goal, burn, trip) => return plan_afresh(navigator),
            Ok(burn) if burn.delta_v() > LEAST_CORRECTION => {
                navigator.log.set_trip(trip);
                return navigator.burn(Purpose::Correction, Ok(burn));
            }
            Ok(_) => {}
            Err(_) => return plan_afresh(navigator),
        }
    }
    let check = next_check(navigator, trip, passed.is_some());
    if let Some(sphere) = passed {
        let inside = planner.time_within(
            sphere.celestial,
            0.9 * sphere.edge,
            trip.arrival().saturating_add(trip.arrival().saturating_sub(navigator.now())),
        );
        let lead = ticks_in(1.5 * trip.braking_time() + 5.0 * navigator.vehicle.notice());
        let until = check
            .into_iter()
            .chain(inside)
            .chain([trip.arrival().saturating_sub(lead)])
            .filter(|&tick| tick > navigator.now())
            .min();
        until.into_iter().for_each(|_| navigator.log.set_trip(trip.awaiting_check()));
        return Ok(until.map(|until| Leg::Coast { until }));
    }
    if let Some(until) = check {
        navigator.log.set_trip(trip.awaiting_check());
        return Ok(Some(Leg::Coast { until }));
    }
    navigator.burn(Purpose::Arrival, planner.match_velocity_at(&goal.target, trip.arrival()))
}

fn plan_afresh(navigator: &mut Navigator) -> Next {
    navigator.log.start_over();
    Ok(None)
}

/// Whether a correction is so large that the target must have moved, and a new trip would cost less.
fn is_too_dear(navigator: &Navigator, planner: &Planner, goal: &Goal, burn: Burn, trip: Trip) -> bool {
    let braking = trip.braking_time() * navigator.rocket.acceleration();
    let is_cheaper = |window: Window| window.delta_v() < 0.8 * (2.0 * burn.delta_v() + braking);
    burn.delta_v() > 5.0 + 0.2 * braking && planner.best_window(goal).is_ok_and(is_cheaper)
}

/// When to correct the course next, if that leaves time to turn twice and to start braking.
fn next_check(navigator: &Navigator, trip: Trip, is_pass: bool) -> Option<Tick> {
    let left = seconds_in(trip.arrival().saturating_sub(navigator.now()));
    let orbit = navigator.sphere().map(|own| (own, navigator.orbit_round(own.celestial)));
    let lap =
        orbit.filter(|(own, orbit)| orbit.apoapsis() < Some(own.edge)).and_then(|(_, orbit)| orbit.period());
    let mut before_arrival = left * (1.0 - CHECKS.get(trip.checks_made())?);
    // Whole laps make aiming at a body ill-posed: after one, every path is back where it began.
    if let Some(lap) = lap.filter(|lap| !is_pass && before_arrival > 0.7 * lap) {
        before_arrival = 0.25 * lap;
    }
    let has_time = before_arrival > 4.0 * navigator.vehicle.notice() + trip.braking_time();
    has_time.then(|| trip.arrival() - ticks_in(before_arrival))
}
