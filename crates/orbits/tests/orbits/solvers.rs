use std::f64::consts::{PI, SQRT_2, TAU};

use glam::{DVec2, dvec2};
use periapse_orbits::{Conic, ConicKind, Hohmann, Lambert, circular_speed};
use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::Rng;

use crate::{EARTH_GM, EARTH_RADIUS, earth, heading, ticks};

pub(crate) fn between(random: &mut Pcg64Mcg, low: f64, high: f64) -> f64 {
    low + (high - low) * (f64::from(random.next_u32()) / f64::from(u32::MAX))
}

/// A tiny amount of either sign, of any size down to rounding error.
fn hair(random: &mut Pcg64Mcg) -> f64 {
    libm::pow(10.0, between(random, -16.0, -3.0)).copysign(between(random, -1.0, 1.0))
}

/// One in three is within a hair of a parabola.
fn random_conic(random: &mut Pcg64Mcg) -> Conic {
    let (radius, angle) = (between(random, 7e6, 5e7), between(random, 0.0, TAU));
    let speed =
        if random.next_u32().is_multiple_of(3) { SQRT_2 + hair(random) } else { between(random, 0.4, 3.0) };
    let course = angle + between(random, 0.3, PI - 0.3).copysign(between(random, -1.0, 1.0));
    Conic::new(EARTH_GM, heading(angle) * radius, heading(course) * speed * circular_speed(EARTH_GM, radius))
}

#[test]
fn degenerate_states_have_a_kind_and_no_nan() {
    let (here, circular) = (dvec2(7e6, 0.0), circular_speed(EARTH_GM, 7e6));
    for (position, velocity, kind, bound) in [
        (here, dvec2(0.0, circular), ConicKind::Circular, true),
        (here, dvec2(0.0, -1.2 * circular), ConicKind::Elliptic, true),
        (here, dvec2(0.0, (SQRT_2 + 1e-12) * circular), ConicKind::Parabolic, false),
        (here, dvec2(0.0, 2.0 * circular), ConicKind::Hyperbolic, false),
        (here, dvec2(circular, 0.0), ConicKind::Parabolic, true),
        (here, dvec2(-2.0 * circular, 0.0), ConicKind::Parabolic, false),
        (here, DVec2::ZERO, ConicKind::Parabolic, true),
        (DVec2::ZERO, DVec2::ZERO, ConicKind::Parabolic, true),
    ] {
        let conic = Conic::new(EARTH_GM, position, velocity);
        assert_eq!(
            (conic.kind(), conic.period().is_some(), conic.apoapsis().is_some()),
            (kind, bound, bound)
        );
        let figures = [conic.apoapsis(), conic.period(), conic.time_to_periapsis(), conic.time_to_apoapsis()];
        assert!(
            figures
                .into_iter()
                .flatten()
                .chain([conic.periapsis(), conic.eccentricity()])
                .all(f64::is_finite)
        );
        assert!(conic.state_after(100.0).position.is_finite() && conic.periapsis_direction().is_normalized());
    }
}

#[test]
fn kepler_goes_there_and_back() {
    let random = &mut Pcg64Mcg::new(1);
    for _ in 0..5000 {
        let (conic, seconds) = (random_conic(random), between(random, -2e5, 2e5));
        let there = conic.state_after(seconds);
        let back = Conic::new(EARTH_GM, there.position, there.velocity).state_after(-seconds) - conic.state();
        assert!(
            back.position.length() < 0.01 && back.velocity.length() < 1e-5,
            "{conic:?} {seconds}: {back:?}"
        );
    }
}

#[test]
fn kepler_agrees_with_strides_and_comes_to_its_apsides() {
    let random = &mut Pcg64Mcg::new(2);
    for conic in (0..500).map(|_| random_conic(random)).filter(|conic| conic.periapsis() > EARTH_RADIUS) {
        let mut coast = periapse_physics::Coast::new(earth(), conic.state().position, conic.state().velocity);
        coast.advance_to(ticks(5000.0));
        assert!(coast.position().distance(conic.state_after(5000.0).position) < 0.01, "{conic:?}");
        if let Some(seconds) = conic.time_to_periapsis().filter(|&seconds| seconds < 1e7) {
            assert!((conic.state_after(seconds).position.length() / conic.periapsis() - 1.0).abs() < 1e-9);
        }
    }
}

#[test]
fn lambert_finds_the_orbit_that_kepler_flew() {
    let random = &mut Pcg64Mcg::new(3);
    for _ in 0..5000 {
        let (conic, seconds) = (random_conic(random), between(random, 100.0, 1e5));
        let (start, end) = (conic.state(), conic.state_after(seconds));
        let problem = Lambert {
            gm: EARTH_GM,
            from: start.position,
            to: end.position,
            seconds,
            clockwise: conic.sense() < 0.0,
        };
        let arcs = match conic.period().map_or(0, |period| (seconds / period) as u32) {
            0 => vec![problem.direct().unwrap()],
            turns => problem.after_revolutions(turns).unwrap().to_vec(),
        };
        let errors = arcs
            .iter()
            .map(|arc| arc.departure.distance(start.velocity) + arc.arrival.distance(end.velocity));
        assert!(errors.fold(f64::MAX, f64::min) < 1e-4, "{conic:?} {seconds}");
    }
}

#[test]
fn lambert_is_smooth_through_half_a_turn() {
    let random = &mut Pcg64Mcg::new(4);
    for _ in 0..2000 {
        let (near, far) = (between(random, 7e6, 1e7), between(random, 7e6, 4e8));
        let (hohmann, off) = (Hohmann::new(EARTH_GM, near, far), hair(random));
        let problem = Lambert {
            gm: EARTH_GM,
            from: dvec2(near, 0.0),
            to: -heading(off) * far,
            seconds: hohmann.seconds,
            clockwise: false,
        };
        let departure = problem.direct().unwrap().departure;
        let textbook = dvec2(0.0, circular_speed(EARTH_GM, near) + hohmann.departure);
        assert!(departure.distance(textbook) < 1e-6 + 1e4 * off.abs());
        assert!(
            Conic::new(EARTH_GM, problem.from, departure)
                .state_after(problem.seconds)
                .position
                .distance(problem.to)
                < 0.01
        );
    }
}

#[test]
fn lambert_refuses_what_has_no_answer() {
    let problem = Lambert {
        gm: EARTH_GM,
        from: dvec2(7e6, 0.0),
        to: dvec2(0.0, 7e6),
        seconds: 2000.0,
        clockwise: false,
    };
    assert_eq!(problem.after_revolutions(1), None);
    assert_eq!(Lambert { seconds: 0.0, ..problem }.direct(), None);
    assert_eq!(Lambert { to: problem.from, ..problem }.direct(), None);
    assert_eq!(Lambert { to: DVec2::ZERO, ..problem }.direct(), None);
}
