//! Long trips: a departure, a few corrections, and an arrival.

use periapse_orbits::{Burn, Circle, Conic, Goal, PlanError, Planner, Sphere, Target, Window, quickest_lap};
use periapse_physics::{CelestialId, Ephemeris, Tick};

use super::guard::fall_ahead;
use super::launch::{parking_radius, rise_away};
use super::navigator::{Navigator, Next, grounded, local_lap};
use super::transfer::{ROUGHLY, make_safe, to_circle};
use crate::query::display_name;
use crate::state::{Delay, Leg, Purpose, Trip};
use crate::{Refusal, seconds_in, ticks_in};

/// Shares of the time left after which the course is checked: early, when that is cheap, and late, when it is sure.
const CHECKS: [f64; 5] = [0.15, 0.7, 0.85, 0.9, 0.9];
/// m/s. A smaller correction is not worth making.
const LEAST_CORRECTION: f64 = 0.002;
/// A window that is more than so many laps away is waited for first, and its burn worked out so many laps before it.
const FAR_LAPS: f64 = 36.0;
const NEAR_LAPS: f64 = 2.0;
/// A long wait keeps this many of a moon's spheres from its orbit.
const MOON_BERTH: f64 = 3.0;
/// An orbit that reaches this many times as far as a sphere's edge is as good as an escape.
const ESCAPE: f64 = 100.0;
/// The windows that are tried under the true forces, at most.
const MOST_WINDOWS: usize = 4;
/// The orbit that a voyage from the ground to the same airless celestial ends in, in radii of its floor.
const LAUNCH_HEIGHT: f64 = 1.05;
/// Metres from a small celestial, in its goal's distances, within which the craft has come to it.
const BESIDE: f64 = 2.5;

/// What a voyage arrives by: a periapsis and a way round. By default low, and with the ground's spin.
#[derive(Clone, Copy, Default)]
pub(super) struct Arrival {
    pub(super) radius: f64,
    pub(super) clockwise: Option<bool>,
}

/// The next celestial on the way from an orbit round `from` to one round `to`: a child, a sibling, or else the parent.
fn next_hop(ephemeris: &Ephemeris, from: CelestialId, to: CelestialId) -> Option<CelestialId> {
    let parent = |id| Sphere::of(ephemeris, id).parent;
    let mut lineage = std::iter::successors(Some(to), |&id| parent(id));
    let is_ancestor = |id| std::iter::successors(Some(from), |&id| parent(id)).any(|above| above == id);
    let is_next = |id| parent(id).is_some_and(|above| above == from || Some(above) == parent(from));
    lineage.find(|&id| is_next(id) && !is_ancestor(id)).or(parent(from))
}

/// To a low orbit round a celestial. One that the craft is safely in already will do.
pub(super) fn enter_orbit(navigator: &mut Navigator, around: CelestialId) -> Next {
    let sphere = Sphere::of(navigator.ephemeris(), around);
    if sphere.is_moonlet() {
        return Err(Refusal::NoRoomForOrbit { celestial: display_name(navigator.craft.game, around) });
    }
    if let Some(leg) = travel_to(navigator, around, Arrival::default())? {
        return Ok(Some(leg));
    }
    let orbit = navigator.orbit_round(around);
    let is_low = orbit.apoapsis().is_some_and(|apoapsis| apoapsis < 2.0 * sphere.low);
    if navigator.log.legs() == 0 && is_low && sphere.keeps(&orbit) && grounded(navigator.craft).is_none() {
        return Ok(None);
    }
    let mut circle =
        Circle::new(around, if sphere.is_small() { (1.5 * sphere.low).min(sphere.room) } else { sphere.low });
    circle.tolerance = 5.0 * ROUGHLY;
    // A launch has no use for more height than it needs to stay up.
    navigator.log.choices.centre = navigator.log.choices.centre.or(grounded(navigator.craft));
    if navigator.log.choices.centre == Some(around) && !sphere.is_small() {
        let least = if navigator.ephemeris().atmosphere(around).is_some() {
            0.0
        } else {
            LAUNCH_HEIGHT * sphere.floor
        };
        (circle.radius, circle.tolerance) = (parking_radius(navigator, &sphere).max(least), 0.5 * ROUGHLY);
    }
    to_circle(navigator, circle)
}

/// The next leg towards the sphere of `to`; none once there. The craft may then still be passing through it.
pub(super) fn travel_to(navigator: &mut Navigator, to: CelestialId, arrival: Arrival) -> Next {
    let ephemeris = navigator.ephemeris();
    let goal_at = |hop: CelestialId| {
        let mut goal = Goal::new(Target::Celestial(hop), ephemeris);
        goal.clockwise = ephemeris.celestial(hop).motion.spin < 0.0;
        if hop == to && goal.swings_round(ephemeris).is_some() {
            goal.distance = goal.distance.max(arrival.radius.min(0.5 * Sphere::of(ephemeris, hop).room));
            goal.clockwise = arrival.clockwise.unwrap_or(goal.clockwise);
        }
        goal
    };
    if let Some(hop) = navigator.log.trip().and_then(Trip::to)
        && let Some(leg) = continue_trip(navigator, &goal_at(hop))?
    {
        return Ok(Some(leg));
    }
    let sphere = Sphere::of(ephemeris, to);
    let distance = navigator.orbit_round(to).state().position.length();
    let from = navigator.sphere().map(|own| own.celestial);
    let is_beside = sphere.is_small() && distance < BESIDE * goal_at(to).distance;
    if from == Some(to) || is_beside || is_arriving(navigator, &sphere) {
        return Ok(None);
    }
    let own = navigator.sphere().ok_or(PlanError::NoPrimary)?;
    let hop = next_hop(ephemeris, own.celestial, to).ok_or(PlanError::TooRemote)?;
    if Some(hop) != own.parent {
        return depart(navigator, &goal_at(hop), Some(hop));
    }
    let goal = goal_at(hop);
    let is_beyond =
        !std::iter::successors(Some(to), |&id| Sphere::of(ephemeris, id).parent).any(|id| id == hop);
    // On the way to somewhere outside the parent's sphere too, it leaves both at once.
    leave(
        navigator,
        &own,
        &goal,
        if is_beyond { ESCAPE * Sphere::of(ephemeris, hop).edge } else { goal.distance.max(arrival.radius) },
    )
}

/// Whether the craft is so near to passing a celestial that the burn there must be planned now.
fn is_arriving(navigator: &Navigator, sphere: &Sphere) -> bool {
    let orbit = navigator.orbit_round(sphere.celestial);
    let speed = orbit.state().velocity.length();
    let lead = 2.0 * navigator.rocket.burn_time(speed) + 6.0 * navigator.vehicle.notice();
    let is_due =
        orbit.state().range_rate() < 0.0 && orbit.time_to_periapsis().is_some_and(|seconds| seconds < lead);
    is_due && !sphere.is_small() && orbit.periapsis() < sphere.room && sphere.edge.is_finite()
}

/// Out of the craft's sphere, on an orbit round the parent that touches `radius`.
fn leave(navigator: &mut Navigator, own: &Sphere, goal: &Goal, radius: f64) -> Next {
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

/// The legs that come before any departure: off the ground, off a path that meets it, and to a parking circle that an
/// earlier leg has chosen.
fn get_ready(navigator: &mut Navigator, clockwise: Option<bool>) -> Next {
    if let Some((radius, sphere)) = navigator.log.parking_radius().zip(navigator.sphere()) {
        let mut circle = Circle::new(sphere.celestial, radius);
        (circle.clockwise, circle.tolerance) = (navigator.log.choices.parks_clockwise, 0.5 * ROUGHLY);
        if circle.check(navigator.ephemeris()).is_ok()
            && let Some(leg) = to_circle(navigator, circle)?
        {
            return Ok(Some(leg));
        }
        navigator.log.set_parking_radius(None);
    }
    make_safe(navigator, clockwise)
}

/// Goes to a circle first, and plans the rest from there.
pub(super) fn park(navigator: &mut Navigator, radius: f64, clockwise: Option<bool>) -> Next {
    navigator.log.set_parking_radius(Some(radius));
    (navigator.log.choices.parks_clockwise, navigator.log.choices.window) = (clockwise, None);
    get_ready(navigator, clockwise)?.ok_or(PlanError::NoTransfer.into()).map(Some)
}

/// Higher up, a burn has longer before the orbit turns away from it.
fn climb_for_weak_engine(navigator: &mut Navigator, own: &Sphere) -> Next {
    let distance = navigator.orbit_round(own.celestial).state().position.length();
    let radius = (3.0 * distance).min(0.7 * own.room);
    if radius < 1.3 * distance { Err(PlanError::NoEngine.into()) } else { park(navigator, radius, None) }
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

/// A circle beside the target's orbit and going its way, if getting there costs less than `least` m/s: as when the
/// craft goes the other way round, or is only passing. Also if no window holds from so far away.
fn better_start(
    navigator: &Navigator,
    planner: &Planner,
    own: &Sphere,
    theirs: &Conic,
    least: f64,
) -> Option<f64> {
    let orbit = navigator.orbit_round(own.celestial);
    let is_stuck =
        navigator.log.choices.setbacks > 0 && (orbit.periapsis() / theirs.periapsis() - 0.95).abs() > 0.2;
    let least = if is_stuck { f64::INFINITY } else { least };
    if orbit.sense() == theirs.sense() && own.keeps(&orbit) && !is_stuck {
        return None;
    }
    let below = 0.95 * theirs.periapsis();
    let radius = if below > 0.93 * own.low { below } else { (1.05 * theirs.periapsis()).max(own.low) }
        .min(0.8 * own.room);
    let mut circle = Circle::new(own.celestial, radius);
    circle.clockwise = Some(theirs.sense() < 0.0);
    let speed = theirs.angular_momentum().abs() / theirs.periapsis();
    let rest = (speed - periapse_orbits::circular_speed(theirs.gm(), radius)).abs();
    let step = planner.step_to(&circle).ok().flatten()?;
    // Turning round takes long, and is worth it only for much.
    let worth = if orbit.sense() == theirs.sense() { 1.03 } else { 1.15 };
    (worth * (step.delta_v + rest) < least).then_some(radius)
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

/// If an orbit crosses that of a moon which is heavy enough to throw it about, the widest circle inside them all.
fn radius_clear_of_moons(ephemeris: &Ephemeris, own: &Sphere, orbit: &Conic) -> Option<f64> {
    let moons = ephemeris.celestials().map(|(id, _)| Sphere::of(ephemeris, id));
    let bands =
        moons.filter(|moon| moon.parent == Some(own.celestial) && !moon.is_small()).filter_map(|moon| {
            let path = moon.orbit(ephemeris)?;
            Some((path.periapsis() - MOON_BERTH * moon.edge, path.apoapsis()? + MOON_BERTH * moon.edge))
        });
    let bands: Vec<_> = bands.collect();
    let crosses =
        bands.iter().any(|&(inner, outer)| orbit.periapsis() < outer && orbit.apoapsis() > Some(inner));
    let widest = bands.iter().fold(orbit.periapsis(), |widest, &(inner, _)| widest.min(0.8 * inner));
    (crosses && own.edge.is_finite() && orbit.eccentricity() > ROUGHLY).then(|| widest.max(own.low))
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
