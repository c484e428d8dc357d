//! Drag, lift, heat, parachutes and back pressure.
//!
//! The reference paths were integrated with SciPy's DOP853 on the same model.

use std::f64::consts::PI;

use fastrand::Rng;
use periapse_geometry::{angle_of, direction, wrap_angle};
use periapse_physics::*;

use crate::scenes::*;

const EARTH_SPIN: f64 = 0.004178;
/// Air that is the same everywhere, round a planet that does not pull.
const STILL_AIR: [[f64; 2]; 2] = [[0.0, 1.0], [1e7, 1.0]];

fn add_probe(world: &mut World, mass: f64, drag_area: f64, motion: Motion) -> BodyId {
    let probe = add(world, slab(1.0, 1.0), mass, motion);
    world.set_airframe(probe, Airframe::new(0.2286, 1e8).drag_area(drag_area));
    probe
}

fn wind_tunnel() -> World {
    planet_world((0.0, 1.0), 0.0, &STILL_AIR, None).0
}

/// At 300 m/s along +x, with the nose at that angle.
fn add_flier(world: &mut World, shape: Shape, mass: f64, heading: f64) -> BodyId {
    let flier = add(world, shape, mass, Motion { heading, ..moving((0.0, 5e6), (300.0, 0.0)) });
    world.set_airframe(flier, Airframe::new(1.0, 1e9));
    flier
}

fn angle_of_attack(world: &World, body: BodyId) -> f64 {
    wrap_angle(world.motion(body).heading - angle_of(world.motion(body).velocity))
}

#[track_caller]
fn assert_close(value: f64, wanted: f64, share: f64) {
    assert!((value / wanted - 1.0).abs() <= share, "{value} is not within {share} of {wanted}");
}

#[test]
fn stardust_enters_as_the_reference_does() {
    let (mut world, _) = planet_world(EARTH, EARTH_SPIN, &EARTH_AIR[..14], None);
    let start = moving((6_506_000.0, 0.0), (-1839.9132448011, 12768.113378710477));
    let capsule = add_probe(&mut world, 46.0, 0.773161, start);
    run(&mut world, 130.0);
    let (miss, peaks) =
        (world.motion(capsule).position - xy(6_335_683.249, 937_925.677), world.air_peaks(capsule).unwrap());
    assert!(miss.length() < 1.0, "{miss}");
    assert_close(peaks.deceleration, 307.9468, 1e-4);
    assert_close(peaks.heat_flux, 6_791_353.0, 1e-4);
}

#[test]
fn an_aerobraking_pass_at_mars_agrees_with_the_reference() {
    let air = [
        [0.0, 0.0132],
        [1e4, 0.00576],
        [2e4, 0.00219],
        [4e4, 2.36e-4],
        [6e4, 1.75e-5],
        [8e4, 2.02e-6],
        [1e5, 7.75e-8],
        [14e4, 3e-10],
    ];
    let (mut world, _) = planet_world((4.282837e13, 3_389_500.0), 0.004061, &air, None);
    let probe = add_probe(
        &mut world,
        800.0,
        12.0,
        moving((3_589_500.0, 0.0), (-838.2834172638784, 4522.972574794191)),
    );
    run(&mut world, 1200.0);
    let end = world.motion(probe);
    assert!(end.position.distance(xy(634_474.935, 4_126_418.692)) < 1.0, "{end:?}");
    assert!(end.velocity.distance(xy(-3428.66439, 1952.31117)) < 1e-3, "{end:?}");
}

#[test]
fn a_hundred_days_of_decay_agree_with_the_reference_and_the_coast() {
    let (mut world, _) = planet_world(EARTH, EARTH_SPIN, &EARTH_AIR, None);
    let probe = add_probe(&mut world, 1000.0, 10.0, orbit(EARTH.0, 6.761e6, 6.761e6, 0.0));
    let mut coast = world.coast(probe);
    run(&mut world, 8.64e6);
    let end = world.motion(probe).position;
    assert!((end.length() - 6_745_591.169).abs() < 0.5, "{}", end.length());
    assert!(end.distance(xy(1_982_054.8, 6_447_825.9)) < 1000.0, "{end}");
    coast.advance_to(world.tick());
    assert_eq!(coast.position(), end);
}

#[test]
fn strides_through_thin_air_agree_with_single_ticks() {
    let mut rng = Rng::with_seed(13);
    for _ in 0..12 {
        let low = EARTH.1 + between(&mut rng, 110e3, 200e3);
        let start = orbit(EARTH.0, low, low + between(&mut rng, 0.0, 1.0).powi(3) * 2e6, 0.0);
        let (area, thrust) = (between(&mut rng, 1.0, 20.0), if rng.bool() { 50.0 } else { 0.0 });
        let [strided, ticked] = [true, false].map(|strides| {
            let mut world = World::new(Settings::default().with_strides(strides));
            let earth = add_planet(&mut world, EARTH, Motion { spin: 7e-5, ..Motion::default() });
            world.set_atmosphere(earth, Atmosphere::new(&EARTH_AIR, Atmosphere::HEATING).unwrap());
            let probe = add_probe(&mut world, 1000.0, area, start);
            world.set_thrust(probe, Thrust { force: xy(0.0, thrust), ..Thrust::NONE });
            run(&mut world, 900.0);
            (world.motion(probe).position, world.air_peaks(probe).unwrap().deceleration)
        });
        assert!(strided.0.distance(ticked.0) < 0.2, "{strided:?} {ticked:?}");
        assert_close(strided.1, ticked.1, 5e-3);
    }
}

#[test]
fn pure_drag_is_exact_however_stiff() {
    for area in [0.01, 10.0, 1e6] {
        let mut world = wind_tunnel();
        let probe = add_probe(&mut world, 100.0, area, moving((0.0, 5e6), (300.0, 0.0)));
        run(&mut world, 0.1);
        assert_close(world.motion(probe).velocity.x, 300.0 / (1.0 + area / 200.0 * 300.0 * 0.1), 1e-9);
    }
}

#[test]
fn a_ball_falls_at_its_terminal_speed_and_comes_to_rest() {
    let (mut world, earth) = planet_world(EARTH, 0.0, &[[0.0, 1.2], [1e4, 1.2]], None);
    let ball = add(&mut world, Shape::ball(0.5), 5.0, moving((0.0, EARTH.1 + 500.0), (0.0, 0.0)));
    run(&mut world, 20.0);
    let terminal = (2.0 * 5.0 * 9.8196 / (1.2 * 0.47 * PI * 0.25)).sqrt();
    assert_close(world.motion(ball).velocity.length(), terminal, 1e-4);
    run(&mut world, 60.0);
    assert_eq!(world.resting_on(ball), Some(earth));
    // A year at rest ends at once only if nothing ticks.
    run(&mut world, 3e7);
    assert_eq!(world.air_peaks(ball), None, "it has no airframe");
}

#[test]
fn fins_steady_a_rocket_that_tumbles_without_them() {
    let nose = [(15.0, -1.5), (20.0, 0.0), (15.0, 1.5)];
    let bare = [&nose[..], &[(-15.0, 1.5), (-15.0, -1.5)]].concat();
    let finned = [&nose[..], &[(-9.0, 1.5), (-15.0, 4.5), (-15.0, -4.5), (-9.0, -1.5)]].concat();
    let [bare, finned] = [bare, finned].map(|outline| {
        let mut world = wind_tunnel();
        let rocket = add_flier(&mut world, hull(&outline), 1e5, 0.1);
        run(&mut world, 30.0);
        angle_of_attack(&world, rocket).abs()
    });
    assert!(finned < 0.01 && bare > 0.2, "{finned} {bare}");
}

#[test]
fn a_rounded_shield_leads_and_an_offset_one_lifts() {
    let capsule = [
        (3.0, 0.3),
        (0.0, 1.9),
        (-0.25, 1.3),
        (-0.4, 0.5),
        (-0.4, -0.5),
        (-0.25, -1.3),
        (0.0, -1.9),
        (3.0, -0.3),
    ];
    for ballast_side in [0.0, 1.0, -1.0] {
        let mut world = wind_tunnel();
        let body = add_flier(&mut world, hull(&capsule), 2e5, PI - 0.6);
        let place = world.motion(body).pose().transform_point(xy(-0.6, 0.5 * ballast_side));
        let ballast = Motion { position: place, ..world.motion(body) };
        let ballast = add(&mut world, slab(0.2, 0.2), 1e5, ballast);
        world.join(body, ballast);
        run(&mut world, 200.0);
        let (trim, course) =
            (wrap_angle(angle_of_attack(&world, body) - PI), angle_of(world.motion(body).velocity));
        let force = direction(-course).rotate(world.air_acceleration(body));
        if ballast_side == 0.0 {
            assert!(trim.abs() < 0.15 && course.abs() < 0.02, "{trim} {course}");
        } else {
            // The heavy side is turned into the wind, and the shield then pushes towards it.
            assert!(trim.abs() < 0.8 && course * ballast_side < -0.05, "{trim} {course} {force}");
        }
    }
}

#[test]
fn air_never_adds_energy_to_any_outline() {
    let mut rng = Rng::with_seed(5);
    for _ in 0..200 {
        let mut world = wind_tunnel();
        let mass = 10.0_f64.powf(between(&mut rng, 0.0, 6.0));
        let motion = Motion {
            heading: between(&mut rng, -PI, PI),
            spin: between(&mut rng, -5.0, 5.0),
            ..moving((0.0, 5e6), (between(&mut rng, 0.0, 3000.0), 0.0))
        };
        let body = add(&mut world, rock(&mut rng), mass, motion);
        world.set_airframe(body, Airframe::new(1.0, 1e30));
        let energy = |world: &World| {
            mass * world.motion(body).velocity.length_squared()
                + world.inertia(body) * world.motion(body).spin.powi(2)
        };
        let mut before = energy(&world);
        for _ in 0..10 {
            run(&mut world, 0.5);
            assert!(energy(&world) <= before, "{mass} kg, from {motion:?}");
            before = energy(&world);
        }
    }
}

#[test]
fn twice_the_limit_burns_a_body_away_in_five_seconds_unless_it_is_in_a_wake() {
    let flux = Atmosphere::HEATING * 300.0_f64.powi(3);
    let scorching = |shield_at: DVec2| {
        let mut world = wind_tunnel();
        let [body, shield] = [(DVec2::ZERO, flux / 2.0), (shield_at, 1e9)].map(|(offset, limit)| {
            let part = add(&mut world, slab(1.0, 2.0), 1e3, moving((offset.x, 5e6 + offset.y), (300.0, 0.0)));
            world.set_airframe(part, Airframe::new(1.0, limit).drag_area(0.0));
            part
        });
        world.join(body, shield);
        let share = |(_, event): &(f64, Event)| {
            if let Event::Overheated { share, .. } = event { *share } else { 0.0 }
        };
        run(&mut world, 5.0).iter().map(share).sum::<f64>()
    };
    assert_eq!(scorching(xy(1.5, 0.2)), 0.0);
    assert_close(scorching(xy(-1.5, 0.0)), 1.0, 1e-9);
    assert_close(scorching(xy(0.5, 3.0)), 1.0, 1e-9);
}

/// A tonne that is dropped from 3 km with an armed parachute.
fn drop_under(limit: f64, speed: f64) -> (World, BodyId) {
    let (mut world, _) = planet_world(EARTH, 0.0, &EARTH_AIR, None);
    let load = add(&mut world, slab(1.0, 1.0), 1000.0, moving((EARTH.1 + 3000.0, 0.0), (-speed, 0.0)));
    world.set_airframe(
        load,
        Airframe::new(1.0, 1e9).drag_area(2.0).canopy(Canopy::new(700.0, 1500.0, limit, DVec2::ZERO)),
    );
    world.arm_canopy(load, 0);
    (world, load)
}

#[test]
fn a_parachute_opens_at_its_altitude_and_is_let_go_on_the_ground() {
    let (mut world, load) = drop_under(2e4, 0.0);
    world.advance_until(Tick::MAX / 2);
    assert!(matches!(world.events(), [Event::CanopyOpened { canopy: 0, .. }]));
    assert!((world.motion(load).position.x - EARTH.1 - 1499.0).abs() < 1.0);
    run(&mut world, 100.0);
    let density = world.airflow(load).unwrap().density;
    assert_close(world.motion(load).velocity.length(), (2.0 * 9817.0 / (702.0 * density)).sqrt(), 1e-3);
    assert_eq!(rests(&run(&mut world, 400.0)).len(), 1);
    assert_eq!(world.canopies(load).next(), Some(CanopyState::Released));
}

#[test]
fn a_parachute_tears_above_its_limit_as_the_coast_foretells() {
    let (mut world, load) = drop_under(2e3, 250.0);
    let mut coast = world.coast(load);
    coast.advance_to(120 * 60);
    let events = run(&mut world, 60.0);
    assert_eq!(events.iter().filter(|(_, event)| matches!(event, Event::CanopyTorn { .. })).count(), 1);
    assert!(coast.entry().unwrap().tears_canopy);
    assert_eq!(coast.touchdown().unwrap().velocity, impacts(&events)[0].1.velocity);
}

#[test]
fn back_pressure_takes_thrust_and_leaves_the_flow() {
    let (mut world, earth) = planet_world(EARTH, 0.0, &EARTH_AIR[..14], None);
    // The standard's own pressure, with the table's coarser rows and the stronger gravity of a smaller Earth.
    assert_close(world.ephemeris().pressure(earth, 0.0), 101_325.0, 0.005);
    let start = moving((EARTH.1 + 3.0, 0.0), (0.0, 0.0));
    let rocket = add(&mut world, slab(6.0, 2.0), 2000.0, start);
    world.set_airframe(rocket, Airframe::new(1.0, 1e8).drag_area(0.3));
    let thrust =
        Thrust { force: xy(6e4, 0.0), torque: 0.0, mass_flow: 6e4 / (300.0 * 9.80665), dry_mass: 500.0 };
    world.set_thrust_in_air(rocket, thrust, &[Nozzle::new(thrust.force, 0.0, 6.0 * 101_325.0)]);
    run(&mut world, 150.0);
    let end = world.motion(rocket);
    assert!(
        (end.position.x - 6_603_204.19).abs() < 15.0 && (end.velocity.x - 1897.034).abs() < 0.1,
        "{end:?}"
    );
}

#[test]
fn bad_tables_name_their_row() {
    let fault = |rows: &[[f64; 2]]| Atmosphere::new(rows, Atmosphere::HEATING).unwrap_err();
    assert_eq!(fault(&[[0.0, 1.0]]), AtmosphereError::TooFewRows);
    assert_eq!(fault(&[[0.0, 1.0], [5.0, 1.0], [5.0, 0.5]]), AtmosphereError::HeightOutOfOrder(2));
    assert_eq!(fault(&[[0.0, 1.0], [5.0, 0.0]]), AtmosphereError::DensityNotPositive(1));
}
