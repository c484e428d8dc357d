//! Setting out for a goal: in the best window that holds under the true forces, or first out of the present sphere.

use periapse_orbits::{Conic, Goal, PlanError, Planner, Sphere, Window, quickest_lap};
use periapse_physics::{CelestialId, Tick};

use super::guard::fall_ahead;
use super::launch::rise_away;
use super::navigator::{Navigator, Next, grounded, local_lap};
use super::parking::{better_start, climb_for_weak_engine, get_ready, park, radius_clear_of_moons};
use crate::state::{Delay, Leg, Purpose, Trip};
use crate::{Refusal, ticks_in};

/// A window that is more than so many laps away is waited for first, and its burn worked out so many laps before it.
const FAR_LAPS: f64 = 36.0;
const NEAR_LAPS: f64 = 2.0;
/// The windows that are tried under the true forces, at most.
const MOST_WINDOWS: usize = 4;

/// Out of the craft's sphere, on an orbit round the parent that touches `radius`.
pub(super) fn leave(navigator: &mut Navigator, own: &Sphere, goal: &Goal, radius: f64) -> Next {
    let is_low = grounded(navigator.craft).or(fall_ahead(navigator.craft).map(|hazard| hazard.celestial))
        == Some(own.celestial);
    if own.is_small() && is_low {
        return rise_away(navigator, own.celestial);
    }
    if let Some(leg) = get_ready(navigator, None)? {
        return Ok(Some(leg));
    }
    let (planner, orbit) = (navigator.planner()?, navigator.orbit_round(own.celestial));
    let within = own.orbit(navigator.ephemeris()).map_or(0.0, |orbit| local_lap(&orbit));
    if !own.keeps(&orbit)
        && let Some(out) = planner.time_beyond(own.celestial, 1.3 * own.edge, navigator.tick_in(0.5 * within))
    {
        return Ok(Some(Leg::Coast { until: out.max(navigator.now() + 1) }));
    }
    if own.is_small() {
        return rise_away(navigator, own.celestial);
    }
    let is_twin = own.edge
        > 0.25 * navigator.orbit_round(own.parent.unwrap_or(own.celestial)).state().position.length();
    let parent = goal.swings_round(navigator.ephemeris()).filter(|&id| is_twin && Some(id) == own.parent);
    if let Some((burn, arrival)) = parent.and_then(|_| planner.shoot(goal).ok()) {
        navigator.log.set_trip(Trip::new(arrival, navigator.rocket.burn_time(burn.delta_v()), parent));
        return navigator.burn(Purpose::Departure, Ok(burn));
    }
    match planner.leave(radius) {
        Err(PlanError::NoEngine) => climb_for_weak_engine(navigator, own),
        burn => navigator.burn(Purpose::Departure, burn.map(|(burn, _)| burn)),
    }
}

/// Leaves for `goal` in the best window that holds under the true forces. `to` is the celestial that it names.
pub(super) fn depart(navigator: &mut Navigator, goal: &Goal, to: Option<CelestialId>) -> Next {
    let own = navigator.sphere().ok_or(PlanError::NoPrimary)?;
    let (centre, theirs) = goal.orbit(navigator.ephemeris())?;
    let is_leaving = centre.celestial != own.celestial;
    if is_leaving && own.is_small() {
        return leave(navigator, &own, goal, theirs.state().position.length());
    }
    if let Some(leg) = get_ready(navigator, (!is_leaving).then_some(theirs.sense() < 0.0))? {
        return Ok(Some(leg));
    }
    let (planner, orbit) = (navigator.planner()?, navigator.orbit_round(own.celestial));
    if is_leaving && !own.keeps(&orbit) {
        return leave(navigator, &own, goal, theirs.state().position.length());
    }
    if let Some(leg) = keep_course(navigator, &planner, goal, to) {
        return leg;
    }
    let awaited = navigator.log.choices.window.take().filter(|window| window.departure > navigator.now());
    if let Some(leg) = awaited.and_then(|window| set_out(navigator, &planner, goal, to, window).ok()) {
        return Ok(leg);
    }
    let mut windows = planner.windows(goal)?;
    let least = windows.first().map_or(f64::INFINITY, Window::delta_v);
    let meets_at_rest = goal.swings_round(navigator.ephemeris()).is_none();
    if !is_leaving
        && (meets_at_rest || !least.is_finite())
        && let Some(radius) = better_start(navigator, &planner, &own, &theirs, least)
    {
        return park(navigator, radius, Some(theirs.sense() < 0.0));
    }
    // Its thrusters outdo its engine, so it plans on those; and a spiral is no way to be caught by a moon.
    let is_feeble = navigator.craft.delta_v() > 2.0 * navigator.rocket.delta_v();
    if is_feeble && !meets_at_rest && least > navigator.rocket.delta_v() {
        return Err(PlanError::NoEngine.into());
    }
    if let Some(radius) = windows.first().and_then(|best| planner.staging_radius(goal, best)) {
        return park(navigator, radius, None);
    }
    if least.is_finite() {
        navigator.check_delta_v(least + navigator.reserve)?;
    }
    // Having waited for one window in vain, it does not wait for the next, which may fail in the same way.
    if let Some(missed) = awaited.filter(|_| is_leaving) {
        windows
            .retain(|window| window.departure < missed.departure + (missed.arrival - missed.departure) / 4);
    }
    let turn = navigator.tactic() % windows.len().max(1);
    windows.rotate_left(turn);
    let mut failure = PlanError::NoTransfer;
    for window in windows.into_iter().take(MOST_WINDOWS) {
        match set_out(navigator, &planner, goal, to, window) {
            Err(Refusal::NoManoeuvre(PlanError::NoEngine)) => failure = PlanError::NoEngine,
            Err(_) => {}
            leg => return leg,
        }
    }
    if let Some((burn, arrival)) = goal
        .swings_round(navigator.ephemeris())
        .filter(|_| !is_leaving)
        .and_then(|_| planner.shoot(goal).ok())
    {
        navigator.log.set_trip(Trip::new(arrival, navigator.rocket.burn_time(0.5 * burn.delta_v()), to));
        return navigator.burn(Purpose::Departure, Ok(burn));
    }
    match failure {
        PlanError::NoEngine if is_leaving => climb_for_weak_engine(navigator, &own),
        // Once out of this sphere, there is one pull fewer to aim through.
        _ if is_leaving => leave(navigator, &own, goal, theirs.state().position.length()),
        _ => Err(PlanError::NoTransfer.into()),
    }
}

/// If the path already leads into the sphere of the goal's celestial within a lap, a correction is all that it needs.
fn keep_course(
    navigator: &mut Navigator,
    planner: &Planner,
    goal: &Goal,
    to: Option<CelestialId>,
) -> Option<Next> {
    let sphere = Sphere::of(navigator.ephemeris(), goal.swings_round(navigator.ephemeris())?);
    let own = navigator.sphere().filter(|own| sphere.parent == Some(own.celestial))?;
    let orbit = navigator.orbit_round(own.celestial);
    let lap = orbit.period().unwrap_or(f64::INFINITY).min(local_lap(&sphere.orbit(navigator.ephemeris())?));
    let inside = planner.time_within(sphere.celestial, sphere.edge, navigator.tick_in(lap))?;
    let pass = Conic::around(
        planner.until(inside).coast().ephemeris(),
        sphere.celestial,
        planner.until(inside).coast().into(),
    );
    let arrival = inside.saturating_add(ticks_in(pass.time_to_periapsis()?));
    let burn = planner
        .aim(goal, arrival)
        .ok()
        .filter(|burn| burn.delta_v() < 0.1 * orbit.state().velocity.length())?;
    let trip = Trip::new(arrival, navigator.rocket.burn_time(sphere.low_speed), to);
    navigator.log.set_trip(trip);
    Some(navigator.burn(Purpose::Correction, Ok(burn)))
}

/// Waits for a window that is far off, and otherwise burns in it.
fn set_out(
    navigator: &mut Navigator,
    planner: &Planner,
    goal: &Goal,
    to: Option<CelestialId>,
    window: Window,
) -> Next {
    navigator.check_delta_v(window.delta_v())?;
    let own = navigator.sphere().ok_or(PlanError::NoPrimary)?;
    let orbit = navigator.orbit_round(own.celestial);
    let lap = orbit.period().unwrap_or(f64::INFINITY).min(quickest_lap(navigator.ephemeris()));
    let parked = if goal.orbit(navigator.ephemeris())?.0.celestial == own.celestial {
        lap
    } else {
        local_lap(&orbit).max(orbit.period().unwrap_or(0.0))
    };
    let lead = ticks_in(
        NEAR_LAPS * parked
            + 3.0 * navigator.rocket.burn_time(window.departure_delta_v)
            + 3.0 * navigator.vehicle.notice(),
    );
    let is_far = |until: &Tick| *until > navigator.tick_in(FAR_LAPS * lap);
    if let Some(until) = window.departure.checked_sub(lead).filter(is_far) {
        let (ephemeris, id) = (navigator.ephemeris(), own.celestial);
        // Months in thin air would bring the orbit down.
        let air = ephemeris.atmosphere(id).map(|air| ephemeris.celestial(id).radius + air.height_of(1e-13));
        if air.is_some_and(|top| orbit.periapsis() < top.min(0.98 * own.low)) {
            return park(navigator, own.low, None);
        }
        // So would months of crossing a moon's orbit, in the end.
        if let Some(radius) = radius_clear_of_moons(ephemeris, &own, &orbit) {
            return park(navigator, radius, None);
        }
        navigator.log.choices.window = Some(window);
        return Ok(Some(Leg::Wait { reason: Delay::Window, until }));
    }
    let leg = navigator.burn(Purpose::Departure, planner.intercept(goal, &window))?;
    navigator.log.set_trip(Trip::new(window.arrival, navigator.rocket.burn_time(window.arrival_delta_v), to));
    Ok(leg)
}
