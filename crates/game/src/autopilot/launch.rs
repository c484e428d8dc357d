//! Leaving the ground: now, or at the time that meets a target.

use std::f64::consts::{PI, TAU};

use periapse_geometry::angle_of;
use periapse_orbits::{Circle, Conic, Hohmann, Sphere, circular_speed};
use periapse_physics::CelestialId;
use periapse_pilot::{Aerodynamics, Ascent, AscentForecast};

use super::ability::check_turning;
use super::navigator::{Navigator, Next, grounded};
use super::traffic::reach;
use crate::query::{Drive, display_name};
use crate::state::{Delay, Leg};
use crate::{Craft, Refusal};

/// A parking orbit is this share of the radius above what is clear of ground and air.
const PARKING_SHARE: f64 = 0.01;
/// It keeps this share of the radius from a target's orbit, so that the two come into phase.
const PHASING_SHARE: f64 = 0.008;
/// Laps in the parking orbit, between reaching it and leaving for the target.
const PARKED_LAPS: f64 = 0.3;
/// An estimate is refused at once only if it is this many times what the tanks hold. The rehearsal settles the rest.
const HOPELESS: f64 = 1.03;

/// The radius of the lowest orbit that is worth waiting in, m.
pub(super) fn parking_radius(navigator: &Navigator, sphere: &Sphere) -> f64 {
    let clear = navigator.ephemeris().clear_radius(sphere.celestial).max(sphere.floor);
    (1.0 + PARKING_SHARE + 2.0 * sphere.wobble(clear)) * clear
}

/// The leg that leaves the ground of `from`, or stops a fall to it, on the way to `circle` or to any orbit.
pub(super) fn lift_off(navigator: &mut Navigator, from: CelestialId, circle: Option<&Circle>) -> Next {
    navigator.check_engines()?;
    navigator.check_lift(from, &navigator.rocket)?;
    check_turning(navigator.craft, navigator.vehicle.handling)?;
    let (sphere, since) = (Sphere::of(navigator.ephemeris(), from), navigator.now());
    let circle = circle.filter(|circle| circle.around == from);
    if sphere.is_small() {
        let height = 1.0 + 0.3 * (1 + navigator.tactic()) as f64;
        let radius =
            circle.map_or(0.0, |circle| circle.radius).max((height * sphere.low).min(0.8 * sphere.room));
        return Ok(Some(Leg::Rise {
            from,
            radius: if sphere.is_moonlet() { f64::MAX } else { radius },
            since,
        }));
    }
    let radius = circle.map(|circle| circle.radius).filter(|&radius| radius < sphere.low);
    let clockwise = circle.and_then(|circle| circle.clockwise);
    let (ascent, forecast) =
        plan(navigator, from, radius.unwrap_or(parking_radius(navigator, &sphere)), clockwise)?;
    if forecast.delta_v.is_finite() && forecast.delta_v > HOPELESS * navigator.craft.staged_rocket().delta_v()
    {
        return Err(Refusal::NotEnoughDeltaV { needed: forecast.delta_v, left: navigator.craft.delta_v() });
    }
    Ok(Some(Leg::Ascend { from, ascent: Box::new(ascent), since }))
}

/// Straight up and away from a small celestial, with no orbit round it first.
pub(super) fn rise_away(navigator: &Navigator, from: CelestialId) -> Next {
    navigator.check_engines()?;
    navigator.check_lift(from, &navigator.rocket)?;
    Ok(Some(Leg::Rise { from, radius: f64::MAX, since: navigator.now() }))
}

/// The circle to launch into for a target on `orbit` round the same celestial: its way round, and a little below it if
/// there is room.
pub(super) fn circle_for(navigator: &Navigator, sphere: &Sphere, orbit: &Conic) -> Circle {
    let lowest = if sphere.is_small() { 1.2 * sphere.low } else { parking_radius(navigator, sphere) };
    let above = orbit.apoapsis().filter(|&apoapsis| apoapsis < (1.0 + 2.0 * PHASING_SHARE) * lowest);
    let mut circle =
        Circle::new(sphere.celestial, above.map_or(lowest, |top| lowest.max((1.0 + PHASING_SHARE) * top)));
    circle.clockwise = Some(orbit.sense() < 0.0);
    circle
}

/// The wait on the ground after which a launch into `circle` ends just short of the window to a target on `orbit`.
pub(super) fn wait_for(navigator: &mut Navigator, circle: &Circle, orbit: &Conic) -> Next {
    let sphere = Sphere::of(navigator.ephemeris(), circle.around);
    let (Some(size), Some(period)) = (orbit.semi_major_axis(), orbit.period()) else { return Ok(None) };
    // A far target comes into phase on each lap of the parking orbit, whenever that began.
    let is_near = size < 1.5 * circle.radius && orbit.eccentricity() < 0.2 && !sphere.is_small();
    if std::mem::replace(&mut navigator.log.choices.is_cleared_to_launch, true) || !is_near {
        return Ok(None);
    }
    navigator.check_lift(circle.around, &navigator.rocket)?;
    let (_, forecast) = plan(navigator, circle.around, circle.radius, circle.clockwise)?;
    let (rate, own_rate) = (TAU / period, circular_speed(orbit.gm(), circle.radius) / circle.radius);
    let parked = PARKED_LAPS * TAU / own_rate;
    let flight = Hohmann::new(orbit.gm(), circle.radius, size).seconds;
    // By the meeting, the craft has gone this much farther round than the target.
    let gain = forecast.arc + own_rate * parked + PI - rate * (forecast.seconds + parked + flight);
    let own = navigator.orbit_round(circle.around).state().position;
    let lead = orbit.sense() * (angle_of(orbit.state().position) - angle_of(own));
    let closing = rate - orbit.sense() * navigator.ephemeris().celestial(circle.around).motion.spin;
    let seconds = ((gain - lead) * closing.signum()).rem_euclid(TAU) / closing.abs();
    Ok((seconds < 10.0 * period)
        .then(|| Leg::Wait { reason: Delay::Window, until: navigator.tick_in(seconds) }))
}

/// With no way round named, it goes the way that the craft does, or the ground turns.
fn plan(
    navigator: &Navigator,
    from: CelestialId,
    radius: f64,
    clockwise: Option<bool>,
) -> Result<(Ascent, AscentForecast), Refusal> {
    let (craft, vehicle) = (navigator.craft, navigator.vehicle);
    let clockwise = clockwise.unwrap_or(navigator.orbit_round(from).state().angular_rate() < -1e-12);
    let design =
        (&craft.staged_rocket(), aerodynamics(craft, from, vehicle.handling.axis), 2.0 * reach(craft));
    let caution = navigator.tactic() as f64;
    let (ascent, forecast) =
        Ascent::plan(vehicle, design, (navigator.ephemeris(), from), (radius, clockwise), caution);
    // A craft that is falling has nothing to lose by trying.
    match forecast.delta_v.is_finite() || grounded(craft).is_none() {
        true => Ok((ascent, forecast)),
        false if navigator.ephemeris().atmosphere(from).is_none() => {
            Err(Refusal::TooWeakForGravity { celestial: display_name(craft.game, from) })
        }
        false => Err(Refusal::NoAscent { celestial: display_name(craft.game, from) }),
    }
}

fn aerodynamics(craft: Craft<'_>, from: CelestialId, axis: crate::DVec2) -> Aerodynamics {
    let constant = craft.game.world().ephemeris().atmosphere(from).map_or(0.0, |air| air.heating());
    let heating = |part: Craft<'_>| {
        constant / (part.heat_limit() * part.class().aero.unwrap_or_default().nose_radius.sqrt())
    };
    let parts = craft.stack().into_iter().filter_map(|id| craft.game.craft(id));
    let drag_area = craft.game.world().drag_area(craft.body(), axis);
    Aerodynamics::new(
        drag_area,
        1.0 / Drive::of(craft).stall_pressure(),
        parts.map(heating).fold(0.0, f64::max),
    )
}
