//! Changing the orbit round one primary: by a given plan, to a circle, or up from the ground.

use periapse_orbits::{Burn, Planner};
use periapse_pilot::BurnFlight;

use super::ability::check_turning;
use super::navigator::{Navigator, Next};
use crate::state::{Leg, Purpose};
use crate::{Orbit, query};

/// The radius to climb to, in radii of the ground, when a task that starts there does not name one.
const LOW_ORBIT: f64 = 1.05;
/// Seconds that a transfer waits at most before its first burn, in order to turn slowly.
const MOST_TIME_TO_SPARE: f64 = 120.0;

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

pub(super) fn to_circle(navigator: &mut Navigator, radius: f64) -> Next {
    check_turning(navigator.craft, navigator.vehicle.handling)?;
    let notice = navigator.vehicle.notice().max(time_to_spare(navigator));
    let planner = Planner::staged(query::coast(navigator.craft), &navigator.rocket, notice);
    let next = planner.towards_circle(radius)?;
    if let Some(climb) = lift_off(navigator, Some(radius))? {
        return Ok(Some(climb));
    }
    if navigator.log.legs() == 0 {
        let burns = planner.hohmann(radius)?;
        navigator.check_delta_v(burns.iter().map(Burn::delta_v).sum())?;
    }
    next.map_or(Ok(None), |burn| navigator.burn(Purpose::Transfer, Ok(burn)))
}

/// Seconds that a transfer can spare to turn slowly, which matters to a small one. None if the craft is falling.
fn time_to_spare(navigator: &Navigator) -> f64 {
    let clear = |orbit: &Orbit| {
        orbit.conic.periapsis() > navigator.craft.game.world().ephemeris().clear_radius(orbit.around)
    };
    let period = navigator.craft.orbit().filter(clear).and_then(|orbit| orbit.conic.period());
    period.map_or(0.0, |period| (period / 60.0).min(MOST_TIME_TO_SPARE))
}

/// The climb with which a task starts if the craft is on the ground.
fn lift_off(navigator: &mut Navigator, radius: Option<f64>) -> Next {
    let Some(from) = navigator.craft.resting_on() else { return Ok(None) };
    navigator.check_lift(from, &navigator.rocket)?;
    let ground = navigator.craft.game.world().celestial(from);
    navigator.check_delta_v((ground.gm / ground.radius).sqrt() - ground.motion.spin.abs() * ground.radius)?;
    navigator.note_surface(from);
    let low = LOW_ORBIT * navigator.craft.game.world().ephemeris().clear_radius(from);
    Ok(Some(Leg::Climb { from, radius: radius.unwrap_or(low), since: navigator.now() }))
}

/// The leg towards an orbit that can be waited in, if the craft is on the ground or falling back to it.
pub(super) fn reach_orbit(navigator: &mut Navigator) -> Next {
    let Some(orbit) = navigator.craft.orbit() else { return Ok(None) };
    let surface = navigator.craft.game.world().ephemeris().clear_radius(orbit.around);
    let low = |apoapsis: &f64| orbit.conic.periapsis() < surface && *apoapsis < 2.0 * surface;
    match orbit.conic.apoapsis().filter(low) {
        Some(apoapsis) => to_circle(navigator, apoapsis.max(LOW_ORBIT * surface)),
        None => lift_off(navigator, None),
    }
}
