//! Gravity that changes within a few ticks, against Kepler's laws.

use std::f64::consts::TAU;

use fastrand::Rng;
use periapse_geometry::direction;
use periapse_physics::*;

use crate::scenes::*;

const PIP: (f64, f64) = (1e6, 5.0);
const NEUTRON_STAR: (f64, f64) = (1.9e20, 12e3);
const DT: f64 = 1.0 / 120.0;

fn round(planet: (f64, f64), settings: Settings) -> (World, CelestialId) {
    let mut world = World::new(settings);
    let id = add_planet(&mut world, planet, Motion::default());
    (world, id)
}

fn both_ways() -> [Settings; 2] {
    [true, false].map(|strides| Settings::default().with_strides(strides))
}

fn energy(gm: f64, motion: Motion) -> f64 {
    motion.velocity.length_squared() / 2.0 - gm / motion.position.length()
}

/// Where an orbit is that was at its periapsis on +x `seconds` ago.
fn kepler(gm: f64, periapsis: f64, apoapsis: f64, seconds: f64) -> DVec2 {
    let (axis, eccentricity) =
        ((periapsis + apoapsis) / 2.0, (apoapsis - periapsis) / (apoapsis + periapsis));
    let mean = ((gm / axis.powi(3)).sqrt() * seconds) % TAU;
    let newton = |e: f64, _| e - (e - eccentricity * e.sin() - mean) / (1.0 - eccentricity * e.cos());
    let anomaly = (0..60).fold(TAU / 2.0, newton);
    xy(anomaly.cos() - eccentricity, (1.0 - eccentricity * eccentricity).sqrt() * anomaly.sin()) * axis
}

#[test]
fn a_circle_of_ten_metres_stays_a_circle() {
    for settings in both_ways() {
        let (mut world, _) = round(PIP, settings);
        let rock = add(&mut world, Shape::ball(0.1), 1.0, orbit(PIP.0, 10.0, 10.0, 0.0));
        assert!(run(&mut world, 60.0).is_empty());
        assert_near(world.motion(rock).position, kepler(PIP.0, 10.0, 10.0, 60.0).into(), 1e-6);
    }
}

#[test]
fn orbits_from_a_tenth_of_a_tick_to_many_keep_to_keplers_equation() {
    let mut rng = Rng::with_seed(1);
    for number in 0..60 {
        let periapsis = 10_f64.powf(between(&mut rng, 0.0, 5.0));
        let apoapsis = periapsis * 10_f64.powf(between(&mut rng, 0.0, 2.5));
        let period = DT * 10_f64.powf(between(&mut rng, -1.0, 2.0));
        let gm = ((periapsis + apoapsis) / 2.0).powi(3) * (TAU / period).powi(2);
        // The surface is so close under the periapsis that most chords go through it.
        let (mut world, _) = round((gm, 0.98 * periapsis), both_ways()[number % 2]);
        let rock = add_precise(&mut world, Shape::ball(0.01), 1.0, orbit(gm, periapsis, apoapsis, 0.0));
        let mut coasts = [world.coast(rock), world.simple_coast(rock)];
        assert!(run(&mut world, 0.5).is_empty(), "orbit {number}");
        let position = world.motion(rock).position;
        assert_near(position, kepler(gm, periapsis, apoapsis, 0.5).into(), 1e-6 * apoapsis);
        coasts.iter_mut().for_each(|coast| coast.advance_to(world.tick()));
        assert_eq!(coasts[0].position(), position);
        assert_near(coasts[1].position(), position.into(), 1e-6 * apoapsis);
    }
}

#[test]
fn what_is_dropped_on_a_neutron_star_strikes_it_and_stays() {
    let ((gm, radius), height) = (NEUTRON_STAR, 1e7);
    for settings in both_ways() {
        let (mut world, star) = round(NEUTRON_STAR, settings);
        let ship = add(&mut world, slab(10.0, 4.0), 1e4, moving((height, 0.0), (0.0, 0.0)));
        let mut coast = world.coast(ship);
        let events = run(&mut world, 10.0);
        let (time, impact) = impacts(&events)[0];
        let share = (radius + 5.0) / height;
        let fall =
            (height.powi(3) / (2.0 * gm)).sqrt() * ((share * (1.0 - share)).sqrt() + share.sqrt().acos());
        assert_close(time - impact.seconds_ago, fall, 1e-4);
        assert_close(impact.closing_speed / (2.0 * gm * (1.0 - share) / (radius + 5.0)).sqrt(), 1.0, 1e-6);
        assert_near(impact.point, (radius, 0.0), 1e-3);
        assert_eq!((world.resting_on(ship), rests(&events).len()), (Some(star), 1));
        assert_near(world.motion(ship).position, (radius + 5.0, 0.0), 1e-3);
        coast.advance_to_touchdown(world.tick());
        assert_eq!(coast.touchdown().map(|down| down.tick), Some(impact.tick));
    }
}

#[test]
fn a_pass_within_one_tick_turns_by_rutherfords_angle_or_strikes() {
    let mut rng = Rng::with_seed(2);
    for number in 0..80 {
        let (speed, miss) = (10_f64.powf(between(&mut rng, 3.0, 5.5)), between(&mut rng, 0.5, 5.0));
        let gm = miss * speed * speed * 10_f64.powf(between(&mut rng, -2.0, 1.0));
        let start = moving((-speed * between(&mut rng, 0.9, 1.1), miss), (speed, 0.0));
        let (momentum, energy_before) = (-miss * speed, energy(gm, start));
        let eccentricity = |motion: Motion| {
            motion.velocity.perp() * (-motion.position.perp_dot(motion.velocity) / gm)
                - motion.position.normalize()
        };
        let periapsis = momentum * momentum / gm / (1.0 + eccentricity(start).length());
        let strikes = number % 4 >= 2;
        let radius = periapsis * if strikes { 0.991 } else { 0.989 };
        let (mut world, _) = round((gm, radius), both_ways()[number % 2]);
        let rock = add(&mut world, Shape::ball(periapsis / 100.0), 1.0, start);
        assert_eq!(impacts(&run(&mut world, 2.0)).is_empty(), !strikes, "pass {number}");
        let end = world.motion(rock);
        assert!(energy(gm, end) < energy_before * (1.0 + 1e-6), "pass {number}");
        if !strikes {
            assert!(end.position.dot(end.velocity) > 0.0);
            assert_near(eccentricity(end), eccentricity(start).into(), 1e-6 * eccentricity(start).length());
        }
    }
}

#[test]
fn thrust_in_a_quick_orbit_does_the_work_that_it_should() {
    for settings in both_ways() {
        let (mut world, _) = round(PIP, settings);
        let start = orbit(PIP.0, 10.0, 12.0, 0.0);
        let ship = add(&mut world, Shape::ball(0.1), 2.0, start);
        world.set_thrust(ship, Thrust { force: xy(40.0, 0.0), ..Thrust::NONE });
        assert!(run(&mut world, 2.0).is_empty());
        // A steady force has a potential.
        let total = |motion: Motion| energy(PIP.0, motion) - 20.0 * motion.position.x;
        assert_close(total(world.motion(ship)), total(start), 1e-4);
        assert!((energy(PIP.0, world.motion(ship)) - energy(PIP.0, start)).abs() > 10.0);
    }
}

#[test]
fn only_thrust_above_its_weight_lifts_a_body_off_a_crushing_surface() {
    let (mut world, pip) = round(PIP, Settings::default());
    let ship = add(&mut world, Shape::ball(0.5), 1.0, moving((5.6, 0.0), (0.0, 0.0)));
    run(&mut world, 1.0);
    world.set_thrust(ship, Thrust { force: xy(3e4, 0.0), ..Thrust::NONE });
    assert!(run(&mut world, 1.0).is_empty());
    assert_eq!(world.resting_on(ship), Some(pip));
    assert_near(world.motion(ship).position, (5.5, 0.0), 1e-6);
    world.set_thrust(ship, Thrust { force: xy(4e4, 0.0), ..Thrust::NONE });
    run(&mut world, 0.1);
    assert!(world.motion(ship).position.x > 50.0);
}

#[test]
fn an_elastic_ball_keeps_its_energy_through_several_bounces_a_tick() {
    let (mut world, _) = round(NEUTRON_STAR, Settings::default().with_restitution(1.0).with_friction(0.0));
    let start = moving((5e4, 0.0), (0.0, 1e7));
    let ball = add(&mut world, Shape::ball(1.0), 1.0, start);
    assert_eq!(impacts(&run(&mut world, 0.5)).len(), 60);
    assert_close(energy(NEUTRON_STAR.0, world.motion(ball)) / energy(NEUTRON_STAR.0, start), 1.0, 1e-8);
}

/// Two equal stars 20 m apart, with the period of so many ticks.
fn binary(ticks: f64, radius: f64) -> (World, f64) {
    let gm = 20_f64.powi(3) * (TAU / (ticks * DT)).powi(2);
    let mut world = World::new(Settings::default());
    for side in [1.0, -1.0] {
        let speed = (gm / 20.0).sqrt() / 2.0;
        add_planet(&mut world, (gm / 2.0, radius), moving((10.0 * side, 0.0), (0.0, speed * side)));
    }
    (world, gm)
}

#[test]
fn celestials_circle_each_other_within_a_tick_and_hold_a_planet() {
    for ticks in [0.3, 2.0, 7.0, 40.0] {
        let (mut world, gm) = binary(ticks, 9.0);
        let start = orbit(gm, 400.0, 400.0, 0.0);
        let rock = add(&mut world, Shape::ball(1.0), 1.0, start);
        let mut saved = world.clone();
        assert!(run(&mut world, 1.0).is_empty());
        let star = world.celestials().next().unwrap().1.motion.position;
        assert_near(star, (direction(TAU * 120.0 / ticks) * 10.0).into(), 1e-6);
        // The pair's quadrupole pulls by 3/4 (10/400)² more, which takes twice that share off the far side.
        assert_close(world.motion(rock).position.length(), 399.8, 0.25);
        for _ in 0..120 {
            saved = postcard::from_bytes(&bytes(&saved)).unwrap();
            saved.step();
        }
        assert_eq!(bytes(&saved), bytes(&world));
    }
}

#[test]
fn orbits_that_are_too_quick_to_fly_end_with_an_event() {
    let (mut world, _) = binary(1e-4, 1.0);
    assert!(matches!(run(&mut world, 1.0)[..], [(DT, Event::CelestialsTouched { .. })]));

    let (mut world, star) = round((1e18, 1.0), Settings::default());
    let rock = add(&mut world, Shape::ball(0.1), 1.0, orbit(1e18, 10.0, 10.0, 0.0));
    assert_eq!((impacts(&run(&mut world, 1.0)).len(), world.resting_on(rock)), (1, Some(star)));

    let ticks = world.ephemeris().shortest_period() / DT;
    assert!(run(&mut binary(ticks, 1.0).0, 0.05).is_empty());
}

#[test]
fn a_swarm_round_a_dense_celestial_meets_alike_whatever_the_broad_phase_remembers() {
    for seed in seeds(7).chain([33]) {
        let mut rng = Rng::with_seed(seed);
        let gm = 10_f64.powf(5.0 + (seed % 7) as f64);
        let (mut world, _) = round((gm, 5.0), both_ways()[seed as usize % 2]);
        for number in 0..24 {
            let low = 30.0 + 4.0 * f64::from(number);
            let start = orbit(gm, between(&mut rng, 4.0, 40.0), low, between(&mut rng, 0.0, 360.0));
            let start = Motion { position: start.position.normalize() * low, ..start };
            let velocity = start.velocity.normalize() * (gm / low).sqrt() * between(&mut rng, 0.3, 1.1);
            add(&mut world, Shape::ball(1.5), 1.0, Motion { velocity, ..start });
        }
        let total = |world: &World| world.bodies().map(|id| energy(gm, world.motion(id))).sum::<f64>();
        let (mut forgetful, before) = (world.clone(), total(&world));
        run(&mut world, 5.0);
        while forgetful.tick() < world.tick() {
            forgetful.drop_caches();
            forgetful.step();
        }
        assert!(bytes(&world) == bytes(&forgetful) && world.impact_count() > 0, "seed {seed}");
        assert!(world.bodies().all(|id| world.motion(id).position.length() > 6.49), "seed {seed}");
        assert!(total(&world) < before, "seed {seed}");
    }
}
