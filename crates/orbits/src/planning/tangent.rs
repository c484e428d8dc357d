//! Orbits through a given place that touch a given radius.

use std::f64::consts::{PI, TAU};

use crate::{Conic, Sphere, State, circular_speed, minimise};

/// A way that takes e times as long counts as this share dearer.
pub(super) const TIME_PRICE: f64 = 0.004;

/// The speed at an apsis of radius `here` whose opposite is at `there`, by the vis-viva equation.
pub(super) fn apsis_speed(gm: f64, here: f64, there: f64) -> f64 {
    (2.0 * gm * there / (here * (here + there))).sqrt()
}

/// The square of an orbit's radial speed at `radius`, which is 0 if it touches there. Unlike an apoapsis, it is smooth
/// through escape.
pub(super) fn touching(conic: &Conic, radius: f64) -> f64 {
    let across = conic.angular_momentum() / radius;
    2.0 * (conic.energy() + conic.gm() / radius) - across * across
}

/// The orbit through a body's place that has the radial speed `climb` there and touches `radius`, if it gets there
/// safely; and the seconds until it does.
///
/// With the radial speed u at the distance r, equal energy and angular momentum at both places give the speed across:
/// w² (r²/R² − 1) = u² + 2GM (1/R − 1/r).
pub(super) fn touching_with_climb(
    orbit: &Conic,
    sphere: &Sphere,
    radius: f64,
    sense: f64,
    climb: f64,
) -> Option<(Conic, f64)> {
    let (gm, position) = (orbit.gm(), orbit.state().position);
    let (distance, up) = (position.length(), position.normalize());
    let (ratio, level) = (distance / radius, apsis_speed(gm, distance, radius));
    let extra = if climb == 0.0 { 0.0 } else { climb * climb / (ratio * ratio - 1.0) };
    let across = Some((level * level + extra).sqrt()).filter(|across| across.is_finite())?;
    let after = Conic::new(gm, position, up * climb + up.perp() * (sense * across));
    let (flight, is_safe) = if climb == 0.0 {
        let axis = 0.5 * (distance + radius);
        (PI * axis / circular_speed(gm, axis), true)
    } else if radius < distance {
        (after.time_to_periapsis()?, climb < 0.0 || after.apoapsis()? < sphere.room.max(1.01 * distance))
    } else {
        (after.time_to_apoapsis()?, climb > 0.0 || after.periapsis() > 1.01 * sphere.floor)
    };
    is_safe.then_some((after, flight))
}

/// Of those orbits, the one for which the change to it and the `rest` cost least, with time priced in.
pub(super) fn cheapest_touching(
    orbit: &Conic,
    sphere: &Sphere,
    radius: f64,
    sense: f64,
    rest: impl Fn(&Conic) -> f64,
) -> Option<(Conic, f64)> {
    let State { velocity, .. } = orbit.state();
    let with_climb = |climb: f64| touching_with_climb(orbit, sphere, radius, sense, climb);
    let lap = TAU * radius / circular_speed(orbit.gm(), radius);
    let cost = |climb: f64| {
        with_climb(climb).map_or(f64::INFINITY, |(after, flight)| {
            (after.state().velocity.distance(velocity) + rest(&after))
                * (1.0 + TIME_PRICE * libm::log1p(flight / lap))
        })
    };
    let present = orbit.state().range_rate();
    let found = minimise(-1.2 * present.abs(), 1.2 * present.abs(), cost);
    with_climb([0.0, present, found].into_iter().min_by(|&a, &b| cost(a).total_cmp(&cost(b)))?)
}
