//! The orbit that a trip starts from, where the present one will not do.

use periapse_orbits::{Circle, Conic, PlanError, Planner, Sphere};
use periapse_physics::Ephemeris;

use super::navigator::{Navigator, Next};
use super::transfer::{ROUGHLY, make_safe, to_circle};
use crate::Refusal;

/// A long wait keeps this many of a moon's spheres from its orbit.
const MOON_BERTH: f64 = 3.0;

/// The legs that come before any departure: off the ground, off a path that meets it, and to a parking circle that an
/// earlier leg has chosen.
pub(super) fn get_ready(navigator: &mut Navigator, clockwise: Option<bool>) -> Next {
    if let Some((radius, sphere)) = navigator.log.parking_radius().zip(navigator.sphere()) {
        let mut circle = Circle::new(sphere.celestial, radius);
        (circle.clockwise, circle.tolerance) = (navigator.log.choices.parks_clockwise, 0.5 * ROUGHLY);
        if circle.check(navigator.ephemeris()).is_ok() {
            match to_circle(navigator, circle) {
                Ok(None) => {}
                // A moon's pull can keep it from closing, and a trip can start from an ellipse too.
                Err(Refusal::NoHeadway) => navigator.log.choices.trims = 0,
                leg => return leg,
            }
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
pub(super) fn climb_for_weak_engine(navigator: &mut Navigator, own: &Sphere) -> Next {
    let distance = navigator.orbit_round(own.celestial).state().position.length();
    let radius = (3.0 * distance).min(0.7 * own.room);
    if radius < 1.3 * distance { Err(PlanError::NoEngine.into()) } else { park(navigator, radius, None) }
}

/// A circle beside the target's orbit and going its way, if getting there costs less than `least` m/s: as when the
/// craft goes the other way round, or is only passing. Also if no window holds from so far away.
pub(super) fn better_start(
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

/// If an orbit crosses that of a moon which is heavy enough to throw it about, the widest circle inside them all.
pub(super) fn radius_clear_of_moons(ephemeris: &Ephemeris, own: &Sphere, orbit: &Conic) -> Option<f64> {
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
