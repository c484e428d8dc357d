//! A tour: a route with gravity assists, flown with corrections before and after each flyby.
//!
//! ```text
//! departure → checks → pass → checks → pass → checks → capture
//! ```

use periapse_orbits::{Burn, Circle, Goal, PlanError, Route, Target};
use periapse_physics::Tick;

use super::navigator::{Navigator, Next};
use super::transfer::{ROUGHLY, make_safe, to_circle};
use crate::state::{Delay, LONGEST_PLAN, Leg, Purpose, Touring};
use crate::{Refusal, Tour, seconds_in, ticks_in};

/// Shares of a leg at which the course is checked. The first mends what the last pass left, while that is cheap. The
/// others are ever nearer the next, because a flyby magnifies an error some thousand times.
const CHECKS: [f64; 5] = [0.02, 0.5, 0.85, 0.97, 0.995];
/// m/s. A smaller burn is not worth making.
const LEAST_BURN: f64 = 0.002;
/// The share of a route's Δv that the tank must hold besides, for the corrections.
const RESERVE_SHARE: f64 = 0.03;
/// A departure that is more laps away than this is waited for first, and its burn worked out afresh then.
const NEAR_LAPS: f64 = 3.0;
/// Air denser than this would bring an orbit down in the months of such a wait, kg/m³.
const DRAGGING_DENSITY: f64 = 1e-13;

pub(super) fn fly(navigator: &mut Navigator, tour: &Tour) -> Next {
    let (mut touring, is_new) = match navigator.log.touring.take() {
        Some(touring) => (*touring, false),
        None => match get_ready(navigator)? {
            Some(leg) => return Ok(Some(leg)),
            None => (Touring { route: choose_route(navigator, tour)?, steps: 0, done_at: None }, true),
        },
    };
    touring.steps += usize::from(touring.done_at.take().is_some_and(|tick| tick <= navigator.now()));
    let next = loop {
        let Some(on_the_way) = touring.steps.checked_sub(1) else {
            break depart(navigator, &mut touring, is_new);
        };
        let (leg, step) = (on_the_way / (CHECKS.len() + 1), on_the_way % (CHECKS.len() + 1));
        let next = match CHECKS.get(step) {
            _ if leg >= touring.route.legs.len() => break Ok(None),
            Some(&share) => check(navigator, &mut touring, leg, share),
            None => pass(navigator, &mut touring, leg),
        };
        match next {
            Ok(None) => touring.steps += 1,
            next => break next,
        }
    };
    navigator.log.touring = Some(Box::new(touring));
    next
}

/// The leg towards an orbit in which the craft can wait for years, if it is not in one.
fn get_ready(navigator: &mut Navigator) -> Next {
    if let Some(leg) = make_safe(navigator, None)? {
        return Ok(Some(leg));
    }
    let (own, ephemeris) = (navigator.sphere().ok_or(PlanError::NoPrimary)?, navigator.ephemeris());
    let (orbit, radius) = (navigator.orbit_round(own.celestial), ephemeris.celestial(own.celestial).radius);
    let top = ephemeris.atmosphere(own.celestial).map_or(0.0, |air| radius + air.height_of(DRAGGING_DENSITY));
    if !own.keeps(&orbit) || orbit.periapsis() >= top.min(0.98 * own.low) {
        return Ok(None);
    }
    let mut circle = Circle::new(own.celestial, own.low);
    circle.tolerance = ROUGHLY;
    to_circle(navigator, circle)
}

fn choose_route(navigator: &Navigator, tour: &Tour) -> Result<Route, Refusal> {
    let route = match tour {
        Tour::Along(route) => Route::clone(route),
        Tour::ByWayOf { via, to } => {
            let mut goal = Goal::new(Target::Celestial(*to), navigator.ephemeris());
            goal.clockwise = navigator.ephemeris().celestial(*to).motion.spin < 0.0;
            navigator.planner()?.route(&goal, via)?
        }
    };
    let wait = route.departure.checked_sub(navigator.now()).ok_or(Refusal::BurnInThePast)?;
    if seconds_in(wait) > LONGEST_PLAN || seconds_in(route.arrival() - route.departure) > 10.0 * LONGEST_PLAN
    {
        return Err(Refusal::PlanTooLong);
    }
    navigator.check_delta_v((1.0 + RESERVE_SHARE) * route.delta_v())?;
    Ok(route)
}

fn depart(navigator: &mut Navigator, touring: &mut Touring, is_new: bool) -> Next {
    let (planner, route) = (navigator.planner()?, &touring.route);
    let parked = navigator.sphere().filter(|own| own.celestial != route.centre);
    let lap = parked.and_then(|own| {
        Some(navigator.orbit_round(own.celestial)).filter(|orbit| own.keeps(orbit))?.period()
    });
    let lead =
        lap.map(|lap| ticks_in(NEAR_LAPS * lap + 3.0 * navigator.rocket.burn_time(route.departure_delta_v)));
    let Some(until) =
        lead.and_then(|lead| route.departure.checked_sub(lead)).filter(|&until| until > navigator.now())
    else {
        let burn = planner.depart_on(route)?;
        return make(navigator, touring, Purpose::Departure, burn);
    };
    // A burn that cannot be found is to be heard of now, and not after the wait.
    if is_new {
        planner.depart_on(route)?;
    }
    Ok(Some(Leg::Wait { reason: Delay::Window, until }))
}

/// The coast to a check of the course, or the correction that it calls for.
fn check(navigator: &mut Navigator, touring: &mut Touring, leg: usize, share: f64) -> Next {
    let (start, end) = (touring.route.start_of(leg), touring.route.legs[leg].arrival);
    let until = start + (share * (end - start) as f64) as Tick;
    // There must be time to turn twice, and for the burn at the pass.
    let needed =
        4.0 * navigator.vehicle.notice() + navigator.rocket.burn_time(touring.route.legs[leg].delta_v);
    if seconds_in(end.saturating_sub(until.max(navigator.now()))) < needed {
        return Ok(None);
    } else if until > navigator.now() {
        return Ok(Some(Leg::Coast { until }));
    }
    match navigator.planner()?.correct_on(&touring.route, leg) {
        Ok((burn, route)) => {
            touring.route = route;
            make(navigator, touring, Purpose::Correction, burn)
        }
        // At some places in an orbit no small burn moves the arrival the way that is needed. At the next check one may.
        Err(_) if share < CHECKS[2] => Ok(None),
        Err(error) => Err(error.into()),
    }
}

fn pass(navigator: &mut Navigator, touring: &mut Touring, leg: usize) -> Next {
    let purpose = if leg + 1 == touring.route.legs.len() { Purpose::Arrival } else { Purpose::Transfer };
    match navigator.planner()?.pass_on(&touring.route, leg)? {
        Some(burn) => make(navigator, touring, purpose, burn),
        None => Ok(None),
    }
}

/// The leg that makes the burn of the step in hand, unless it is too small to matter.
fn make(navigator: &Navigator, touring: &mut Touring, purpose: Purpose, burn: Burn) -> Next {
    if burn.delta_v() < LEAST_BURN && purpose != Purpose::Departure {
        return Ok(None);
    }
    let leg = navigator.burn(purpose, Ok(burn))?;
    touring.done_at = leg.as_ref().map(|leg| leg.coasts_until(navigator.now()).unwrap_or(navigator.now()));
    Ok(leg)
}
