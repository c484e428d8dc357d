use glam::{DVec2, dvec2};
use periapse_orbits::{Burn, Conic, Frame, Horizon, MarkerKind, Predictor, Target};
use periapse_physics::{Coast, Ephemeris};

use crate::{EARTH_RADIUS, TICKS_PER_SECOND, TUG, earth, earth_and_moon, id, orbiting, ticks};

const ONE_TURN: Horizon = Horizon { ticks: 1 << 32, revolutions: 1.05 };

#[test]
fn the_path_is_the_coast_and_marks_its_apsides() {
    let (earth, mut coast) = (id(&earth(), 0), orbiting(&earth(), 0, 7e6, 0.3, 1.2));
    let conic = Conic::around(coast.ephemeris(), earth, (&coast).into());
    let path = Predictor::new(coast.clone(), ONE_TURN).finish();
    let [high, low] = path.markers() else { panic!("{:?}", path.markers()) };
    assert_eq!((high.kind, low.kind), (MarkerKind::Apoapsis(earth), MarkerKind::Periapsis(earth)));
    assert!((high.distance() - conic.apoapsis().unwrap()).abs() < 1.0 && (low.distance() - 7e6).abs() < 1.0);
    assert!(low.tick.abs_diff(ticks(conic.period().unwrap())) < 10);
    for segment in path.segments(Frame::Scene) {
        let middle = (segment.start + segment.end) / 2;
        coast.advance_to(middle);
        let allowed = 3e-7 * coast.position().length();
        assert!(path.state_at(Frame::Scene, middle).unwrap().position.distance(coast.position()) < allowed);
        assert_eq!(
            path.nearest(Frame::Scene, coast.position()).map(|(_, distance)| distance < allowed),
            Some(true)
        );
        coast.advance_to(segment.end);
        assert_eq!(segment.points[3], coast.position());
    }
}

#[test]
fn a_budget_changes_nothing_but_the_pace() {
    let burn = Burn { tick: ticks(2000.0), prograde: 900.0, radial: -50.0 };
    let mut predictor =
        Predictor::new(orbiting(&earth_and_moon(), 0, 7e6, 0.0, 1.0), ONE_TURN).with_plan(TUG, &[burn]);
    let whole = predictor.clone().finish();
    let mut drawn = 0;
    while !predictor.advance(3) {
        let now = predictor.path().segments(Frame::Scene).count();
        assert!(now <= std::mem::replace(&mut drawn, now) + 3);
    }
    assert!(predictor.path().segments(Frame::Scene).eq(whole.segments(Frame::Scene)));
}

#[test]
fn a_graze_between_two_samples_is_an_impact() {
    for (depth, hits) in [(5.0, true), (-5.0, false)] {
        let periapsis = EARTH_RADIUS - depth;
        let path = Predictor::new(
            orbiting(&earth(), 0, 9e6, 0.0, (2.0 * periapsis / (9e6 + periapsis)).sqrt()),
            ONE_TURN,
        )
        .finish();
        assert_eq!(path.impact().map(|impact| impact.tick), hits.then(|| path.end()));
    }
}

#[test]
fn leaving_the_moon_is_marked_at_its_sphere() {
    let ephemeris = earth_and_moon();
    let path =
        Predictor::new(orbiting(&ephemeris, 1, 2e6, 0.0, 1.6), Horizon { ticks: ticks(1e5), ..ONE_TURN })
            .finish();
    let handover = path
        .markers()
        .iter()
        .find(|marker| marker.kind == MarkerKind::NewPrimary(id(&ephemeris, 0)))
        .unwrap();
    let from_moon =
        path.state_at(Frame::Celestial(id(&ephemeris, 1)), handover.tick).unwrap().position.length();
    assert!((from_moon / ephemeris.sphere_of_influence(id(&ephemeris, 1)) - 1.0).abs() < 1e-4);
    let moon = path
        .celestial_at(Frame::Rotating(id(&ephemeris, 0), id(&ephemeris, 1)), handover.tick, id(&ephemeris, 1))
        .unwrap();
    assert!(moon.position.distance(dvec2(384_400e3, 0.0)) < 1.0 && moon.velocity.length() < 1e-3);
}

#[test]
fn closest_approach_in_empty_space() {
    let space = Ephemeris::new(TICKS_PER_SECOND, &[]);
    let target = Target::Body(Coast::new(space.clone(), dvec2(1000.0, 30.0), DVec2::ZERO));
    let path = Predictor::new(Coast::new(space, DVec2::ZERO, dvec2(10.0, 0.0)), ONE_TURN)
        .with_target(target)
        .finish();
    let closest = path.closest_approach().unwrap();
    assert!(closest.tick.abs_diff(ticks(100.0)) <= 1 && (closest.distance() - 30.0).abs() < 1e-3);
}

#[test]
fn a_finite_burn_ends_where_a_kick_would_and_obeys_the_rocket_equation() {
    let coast = Coast::new(Ephemeris::new(TICKS_PER_SECOND, &[]), DVec2::ZERO, dvec2(10.0, 0.0));
    let burns = [
        Burn { tick: ticks(500.0), prograde: 3000.0, radial: 0.0 },
        Burn { tick: ticks(2000.0), prograde: 9e3, radial: 0.0 },
    ];
    let path = Predictor::new(coast, ONE_TURN).with_plan(TUG, &burns).finish();
    assert!((path.state_at(Frame::Scene, ticks(1000.0)).unwrap().position.x - 1_510_000.0).abs() < 1e-3);
    let [first, second] = path.burns() else { panic!() };
    assert!(
        (first.propellant - 30e3 * (1.0 - libm::exp(-3000.0 / 4400.0))).abs() < 1e-6 && !first.falls_short()
    );
    assert!((first.propellant + second.propellant - 24e3).abs() < 1e-6 && second.falls_short());
}

#[test]
fn a_long_wait_for_a_burn_keeps_one_revolution() {
    let burn = Burn { tick: ticks(3e6), prograde: 100.0, radial: 0.0 };
    let path =
        Predictor::new(orbiting(&earth(), 0, 7e6, 0.0, 1.0), ONE_TURN).with_plan(TUG, &[burn]).finish();
    assert!(path.burns().len() == 1 && path.segments(Frame::Scene).count() < 400);
}

#[test]
fn a_far_sighted_path_goes_on_past_a_quick_moon_s_many_strides() {
    let sun = periapse_physics::Celestial { gm: 1.327e20, radius: 7e8, motion: Default::default() };
    let mars = crate::planet(4.28e13, 3.39e6, sun.gm, 2.28e11, 2.0);
    let mut phobos = crate::planet(7e5, 1e4, mars.gm, 9.4e6, 0.0);
    phobos.motion.position += mars.motion.position;
    phobos.motion.velocity += mars.motion.velocity;
    let ephemeris = periapse_physics::Ephemeris::new(crate::TICKS_PER_SECOND, &[sun, mars, phobos]);
    let (mut coast, end) = (orbiting(&ephemeris, 0, 1.5e11, 0.0, 1.1), ticks(200.0 * 86_400.0));
    let predictor = Predictor::new(coast.clone(), Horizon { ticks: end, revolutions: 1.0 });
    assert!(predictor.clone().finish().end() < end / 2);

    let path = predictor.far_sighted().finish();
    coast.advance_to(end / 3);
    let error = path.state_at(Frame::Scene, end / 3).unwrap().position.distance(coast.position());
    assert!(path.end() == end && error < 1e-6 * coast.position().length(), "{error} m");
}
