//! Changing the orbit round one celestial: by a given plan, to a circle, or off a path that meets a surface.

use periapse_orbits::{Burn, Circle, Hazard, PlanError, Sphere};
use periapse_pilot::BurnFlight;

use super::ability::check_turning;
use super::guard::fall_ahead;
use super::launch::{lift_off, parking_radius};
use super::navigator::{Navigator, Next, grounded, local_lap};
use super::spiral;
use crate::state::{Delay, Leg, Purpose};
use crate::{Refusal, seconds_in};

/// Seconds that a transfer waits at most before its first burn, in order to turn slowly.
const MOST_TIME_TO_SPARE: f64 = 120.0;
/// Where a tide or a coarse engine keeps a circle from closing, the tolerance doubles with each trim after this many.
const FREE_TRIMS: u8 = 4;
/// A burn is a trim if it is below this share of the orbit's speed.
const TRIM_SHARE: f64 = 0.02;
/// How near a circle that is only on the way to something else must be.
pub(super) const ROUGHLY: f64 = 0.004;
/// Times that a task waits for a clear way before it gives up.
const MOST_SETBACKS: u8 = 5;

pub(super) fn execute_plan(navigator: &mut Navigator, burns: &[Burn]) -> Next {
    let Some(&burn) = burns.get(navigator.log.legs()) else { return Ok(None) };
    check_turning(navigator.craft, navigator.vehicle.handling)?;
    if navigator.log.legs() == 0 {
        navigator.check_delta_v(burns.iter().map(Burn::delta_v).sum())?;
    }
    let burn = navigator.finite_burn(&navigator.log.previewed().unwrap_or(navigator.rocket), burn);
    navigator.log.set_previewed(&burn.stages_after());
    Ok(Some(Leg::Burn(Purpose::Plan, Box::new(BurnFlight::new(burn)))))
}

/// To a circle round what was the primary when the task began.
pub(super) fn transfer(navigator: &mut Navigator, radius: f64, clockwise: Option<bool>) -> Next {
    let primary = navigator.log.choices.centre.or(navigator.craft.primary()).ok_or(PlanError::NoPrimary)?;
    navigator.log.choices.centre = Some(primary);
    let mut circle = Circle::new(primary, radius);
    circle.clockwise = clockwise;
    to_circle(navigator, circle)
}

pub(super) fn to_circle(navigator: &mut Navigator, mut circle: Circle) -> Next {
    let (orbit, sphere) =
        (navigator.orbit_round(circle.around), Sphere::of(navigator.ephemeris(), circle.around));
    circle.check(navigator.ephemeris())?;
    if let Some(ground) = grounded(navigator.craft) {
        return lift_off(navigator, ground, Some(&circle));
    }
    let extra_trims = navigator.log.choices.trims.saturating_sub(FREE_TRIMS);
    if extra_trims > 2 * FREE_TRIMS {
        return Err(Refusal::NoHeadway);
    }
    circle.tolerance =
        (circle.tolerance * f64::from(1 << extra_trims)).min(circle.tolerance.max(2.0 * ROUGHLY));
    if circle.tolerance >= 0.5 * ROUGHLY {
        circle.tolerance += sphere.wobble(circle.radius);
    }
    circle.was_corrected = navigator.log.choices.was_corrected;
    let is_clear = orbit.periapsis() > sphere.floor;
    if is_clear && circle.is_flown_by(&orbit) {
        (navigator.log.choices.trims, navigator.log.choices.was_corrected) = (0, false);
        return Ok(None);
    }
    if is_clear && let Some(spiral) = spiral::towards(navigator, &circle)? {
        return Ok(Some(spiral));
    }
    // Turning slowly saves propellant, which matters to a small transfer.
    let to_spare =
        orbit.period().filter(|_| is_clear).map_or(0.0, |period| (period / 60.0).min(MOST_TIME_TO_SPARE));
    let step = navigator.planner_with_notice(to_spare * (1 + navigator.tactic()) as f64)?.step_to(&circle);
    let is_low = orbit.state().position.length() < 1.3 * sphere.low && !sphere.is_small();
    match step {
        // Too slow to be saved by one kick, or so slow that a steered climb is cheaper.
        Err(PlanError::NoTransfer) if is_low && !is_clear => {
            lift_off(navigator, circle.around, Some(&circle))
        }
        step => {
            let Some(step) = step? else { return Ok(None) };
            navigator.check_delta_v(step.delta_v)?;
            // Far outside a heavy moon, conics swing with its every lap, and one correction calls for the next.
            let is_repeated = step.is_correction && navigator.log.choices.was_corrected;
            let is_trim = step.delta_v < TRIM_SHARE * sphere.low_speed && step.is_whole || is_repeated;
            navigator.log.choices.trims = navigator.log.choices.trims.saturating_add(is_trim.into());
            navigator.log.choices.was_corrected = step.is_correction;
            navigator.burn(Purpose::Transfer, Ok(step.burn))
        }
    }
}

/// The leg towards an orbit that can be waited in, if the craft is on the ground or on its way to meet one. If it has
/// to climb, it goes the way of `clockwise`.
pub(super) fn make_safe(navigator: &mut Navigator, clockwise: Option<bool>) -> Next {
    let resting_on = grounded(navigator.craft);
    let hazard = if resting_on.is_some() { None } else { fall_ahead(navigator.craft) };
    let Some(ground) = resting_on.or(hazard.map(|hazard| hazard.celestial)) else { return Ok(None) };
    let (sphere, orbit) = (Sphere::of(navigator.ephemeris(), ground), navigator.orbit_round(ground));
    let top = orbit
        .apoapsis()
        .filter(|&apoapsis| apoapsis < (2.0 * sphere.low).min(sphere.room) && !sphere.is_moonlet());
    match (hazard, top) {
        (None, None) => lift_off(navigator, ground, None),
        (Some(hazard), None) => evade(navigator, hazard),
        (_, Some(top)) => {
            let lowest =
                if sphere.is_small() { 1.2 * sphere.low } else { parking_radius(navigator, &sphere) };
            let mut circle = Circle::new(ground, top.max(lowest.min(sphere.room)));
            (circle.clockwise, circle.tolerance) =
                (clockwise.filter(|_| orbit.state().velocity.length() < 0.3 * sphere.low_speed), ROUGHLY);
            to_circle(navigator, circle)
        }
    }
}

/// The leg that gets the path off a surface: one burn if there is time for that, and otherwise a steered climb.
pub(super) fn evade(navigator: &mut Navigator, hazard: Hazard) -> Next {
    let (sphere, orbit) =
        (Sphere::of(navigator.ephemeris(), hazard.celestial), navigator.orbit_round(hazard.celestial));
    match navigator.planner()?.evade(hazard) {
        Some(burn) => navigator.burn(Purpose::Evasion, Ok(burn)),
        None if orbit.state().position.length() < 3.0 * sphere.low => {
            lift_off(navigator, hazard.celestial, None)
        }
        None => Err(Refusal::WouldCrash { seconds: seconds_in(hazard.tick - navigator.now()) }),
    }
}

/// No way was found from here. One may be from a safer orbit, or once the moons have moved on.
pub(super) fn after_setback(navigator: &mut Navigator) -> Next {
    let setbacks = navigator.log.choices.setbacks;
    let sphere = navigator.sphere().filter(|_| setbacks < MOST_SETBACKS).ok_or(PlanError::NoTransfer)?;
    navigator.log.choices.setbacks += 1;
    navigator.log.take_trip();
    navigator.log.choices.window = None;
    if let Some(hazard) = fall_ahead(navigator.craft) {
        return evade(navigator, hazard);
    }
    let orbit = navigator.orbit_round(sphere.celestial);
    let (state, lap) = (orbit.state(), orbit.period().unwrap_or(f64::INFINITY).min(local_lap(&orbit)));
    // A craft that is leaving for good would find each wait longer than the last, without end.
    let is_leaving = orbit.period().is_none() && sphere.parent.is_none() && state.range_rate() > 0.0;
    let lap = if is_leaving { lap.min(state.position.length() / state.velocity.length()) } else { lap };
    let wait = 0.13 * lap * f64::from(1 << setbacks);
    // One that is falling in from outside has one chance to be caught, which may only have been too far off to plan.
    let is_passing =
        orbit.apoapsis().is_none_or(|apoapsis| apoapsis > sphere.edge) && state.range_rate() < 0.0;
    let latest =
        orbit.time_to_periapsis().filter(|_| is_passing).map_or(f64::INFINITY, |seconds| 0.75 * seconds);
    Ok(Some(Leg::Wait { reason: Delay::ClearWay, until: navigator.tick_in(wait.min(latest)) }))
}
