//! Strides under thrust, against closed forms and against the same flight on single ticks.

use fastrand::Rng;
use periapse_geometry::{direction, wrap_angle};
use periapse_physics::*;

use crate::scenes::*;

const SECOND: Tick = 120;

fn engine(force: DVec2, mass_flow: f64, dry_mass: f64) -> Thrust {
    Thrust { force, torque: 0.0, mass_flow, dry_mass }
}

/// Every event up to `tick`, with the tick that it ended.
fn fly_to(world: &mut World, tick: Tick) -> Vec<(Tick, Event)> {
    let mut events = Vec::new();
    while world.tick() < tick {
        world.advance_until(tick);
        events.extend(world.events().iter().map(|&event| (world.tick(), event)));
    }
    events
}

/// One to three joined parts in free space or in orbit, each with an engine that runs dry at a time of its own. It has
/// a fixed heading, a steady turn, a torque, or one of the steering laws.
fn random_rocket(seed: u64, strides: bool) -> (World, Vec<BodyId>) {
    let mut rng = Rng::with_seed(seed);
    let mut world = World::new(Settings::default().with_strides(strides));
    let (mut start, mut aims) = (moving((0.0, 0.0), (900.0, 300.0)), vec![Aim::Velocity(None)]);
    if !seed.is_multiple_of(4) {
        let planet = add_planet(&mut world, EARTH, Motion { spin: 7e-5, ..Motion::default() });
        add_planet(&mut world, MOON, orbit(1.0123 * EARTH.0, 3.8e8, 4e8, 20.0));
        start = orbit(EARTH.0, 8e6, between(&mut rng, 8e6, 2e7), between(&mut rng, 0.0, 360.0));
        aims = vec![Aim::Velocity(Some(planet)), Aim::GroundVelocity(planet), Aim::Vertical(planet)];
    }
    let (style, heading) = (rng.u8(..5), between(&mut rng, -3.0, 3.0));
    let start =
        Motion { heading, spin: if style == 1 { between(&mut rng, -0.3, 0.3) } else { 0.0 }, ..start };
    let mut parts = Vec::new();
    for number in 0..rng.usize(1..=3) {
        let arm = direction(heading).rotate(xy(-10.0, if style == 2 { 0.002 } else { 0.0 }) * number as f64);
        let (position, mass) = (start.position + arm, between(&mut rng, 2e3, 2e4));
        let part = add(
            &mut world,
            slab(10.0, 4.0),
            mass,
            Motion { position, velocity: start.velocity_at(position), ..start },
        );
        let flow = 0.6 * mass / between(&mut rng, 60.0, 400.0);
        let torque = if style == 2 { between(&mut rng, -30.0, 30.0) } else { 0.0 };
        world.set_thrust(part, Thrust { torque, ..engine(xy(300.0 * flow, 0.0), flow, 0.4 * mass) });
        parts.last().into_iter().for_each(|&last| world.join(last, part));
        parts.push(part);
    }
    if style > 2 {
        let aim = aims[rng.usize(..aims.len())];
        for _ in 0..2 {
            let spin = world.aim_rate(parts[0], aim);
            world.set_motion(parts[0], Motion { spin, ..world.motion(parts[0]) });
        }
        world.set_steering(parts[0], Some(Steering::new(aim, 1e9).burning(1e-4, 100.0)));
    }
    (world, parts)
}

#[test]
fn powered_strides_agree_with_single_ticks() {
    for seed in 0..80 {
        let [(mut striding, parts), (mut ticking, _)] =
            [true, false].map(|strides| random_rocket(seed, strides));
        for end in [7, 100, 300].map(|seconds| seconds * SECOND + seed) {
            assert_eq!(fly_to(&mut striding, end), fly_to(&mut ticking, end), "seed {seed}: burnouts");
            for &part in &parts {
                let (a, b) = (striding.motion(part), ticking.motion(part));
                let errors = [
                    (a.position.distance(b.position), 0.05),
                    (a.velocity.distance(b.velocity), 3e-4),
                    (wrap_angle(a.heading - b.heading).abs(), 2e-5),
                    ((a.spin - b.spin).abs(), 1e-6),
                    ((striding.mass(part) - ticking.mass(part)).abs(), 1e-3),
                    ((striding.assembly(part).inertia / ticking.assembly(part).inertia - 1.0).abs(), 1e-6),
                ];
                assert!(
                    errors.iter().all(|(error, limit)| error < limit),
                    "seed {seed}, tick {end}: {errors:?}"
                );
            }
        }
    }
}

#[test]
fn slicing_saving_and_dropping_caches_change_no_bit_of_a_burn() {
    for seed in 0..24 {
        let ((mut whole, _), mut rng) = (random_rocket(seed, true), Rng::with_seed(seed));
        let mut sliced = whole.clone();
        fly_to(&mut whole, 300 * SECOND);
        while sliced.tick() < whole.tick() {
            sliced.advance_until(whole.tick().min(sliced.tick() + (1 << rng.u64(..12))));
            match rng.u8(..4) {
                0 => sliced = postcard::from_bytes(&bytes(&sliced)).unwrap(),
                1 => sliced.drop_caches(),
                2 => sliced.set_kernels(Kernels::Scalar),
                _ => {}
            }
        }
        assert!(bytes(&whole) == bytes(&sliced), "seed {seed}");
    }
}

#[test]
fn a_coast_under_thrust_is_the_future_bit_for_bit() {
    for seed in 0..24 {
        let (mut world, parts) = random_rocket(seed, true);
        fly_to(&mut world, 20 * seed);
        let part = parts[seed as usize % parts.len()];
        let mut coast = world.coast_under_thrust(part);
        for end in [50, 450].map(|seconds| seconds * SECOND) {
            assert!(coast.has_thrust() && coast.stride_end() > coast.tick());
            fly_to(&mut world, end);
            coast.advance_to(end);
            let motion = world.motion(part);
            assert_eq!(
                (coast.position(), coast.velocity()),
                (motion.position, motion.velocity),
                "seed {seed}"
            );
        }
        assert!(!coast.has_thrust());
    }
}

#[test]
fn a_month_of_thrust_meets_the_rocket_equation_and_burns_out_on_its_tick() {
    let (mut world, exhaust_speed) = (world(0.3, 0.4), 3000.0 * 9.80665);
    let tug = add(&mut world, slab(10.0, 4.0), 2000.0, Motion::default());
    world.set_thrust(tug, engine(xy(0.6, 0.0), 0.6 / exhaust_speed, 1600.0));
    fly_to(&mut world, 30 * 86_400 * SECOND);
    assert!((world.motion(tug).velocity.x - 788.061_134_300_878_7).abs() < 1e-6);
    assert!((world.motion(tug).position.x - 1_016_767_633.190_765_4).abs() < 1.0);
    assert!((world.mass(tug) - 1_947.137_911_519_224_2).abs() < 1e-8);

    let dry = (400.0 * exhaust_speed / 0.6 * SECOND as f64) as Tick;
    let events = fly_to(&mut world, 2 * dry);
    assert!(matches!(events[..], [(tick, Event::BurntOut { .. })] if tick.abs_diff(dry) <= 1), "{events:?}");
    assert!((world.motion(tug).velocity.x - exhaust_speed * 1.25_f64.ln()).abs() < 1e-6);
}

/// A rock is put on the path of each rocket, far enough along that many strides come first.
#[test]
fn no_collision_is_missed_under_thrust_and_it_ends_as_on_single_ticks() {
    for seed in 0..40 {
        let (mut scout, parts) = random_rocket(seed, true);
        let (mut rng, meeting) = (Rng::with_seed(!seed), 40 * SECOND);
        let put = meeting - rng.u64(SECOND..35 * SECOND);
        fly_to(&mut scout, meeting);
        let there = scout.motion(parts[rng.usize(..parts.len())]);
        // It is thrown from there backwards in time, which for one weightless body is the same as forwards.
        let velocity =
            there.velocity + in_square(&mut rng, 1.0).normalize() * between(&mut rng, 200.0, 3000.0);
        let mut back = Coast::new(scout.ephemeris().clone(), there.position, -velocity);
        back.advance_to(2 * meeting - put);
        let outcomes = [true, false].map(|strides| {
            let (mut world, _) = random_rocket(seed, strides);
            fly_to(&mut world, put);
            add(&mut world, Shape::ball(1.0), 2.0, moving(back.position().into(), (-back.velocity()).into()));
            let events = fly_to(&mut world, meeting + SECOND);
            let impact = events.iter().find(|(_, event)| matches!(event, Event::Impact(_)));
            (impact.unwrap_or_else(|| panic!("seed {seed}: missed")).0, world.assembly(parts[0]))
        });
        let [(tick, a), (reference, b)] = outcomes;
        assert_eq!(tick, reference, "seed {seed}");
        assert!(a.motion.velocity.distance(b.motion.velocity) < 2e-3, "seed {seed}: {a:?} {b:?}");
        assert!(
            (a.motion.spin - b.motion.spin).abs() < 1e-3 && (a.mass - b.mass).abs() < 1e-3,
            "seed {seed}: {a:?} {b:?}"
        );
    }
}

#[test]
fn a_weak_engine_that_creeps_up_on_a_rock_for_a_day_strikes_it_on_time() {
    let mut world = world(0.3, 0.4);
    let tug = add(&mut world, Shape::ball(1.0), 1000.0, Motion::default());
    add(&mut world, Shape::ball(1.0), 1000.0, moving((0.5e-3 * 86_400.0 * 86_400.0 + 2.0, 0.0), (0.0, 0.0)));
    world.set_thrust(tug, engine(xy(1.0, 0.0), 0.0, 0.0));
    let events = fly_to(&mut world, 90_000 * SECOND);
    assert!(
        matches!(events[0], (tick, Event::Impact(_)) if tick.abs_diff(86_400 * SECOND) <= 1),
        "{events:?}"
    );
}

#[test]
fn steering_pays_for_its_torque_and_ends_when_it_cannot_keep_up() {
    for strides in [true, false] {
        let mut world = World::new(Settings::default().with_strides(strides));
        let ship = add(
            &mut world,
            slab(10.0, 4.0),
            1000.0,
            Motion { heading: 1.0, ..moving((0.0, 0.0), (100.0, 0.0)) },
        );
        world.set_thrust(ship, engine(xy(1000.0, 0.0), 0.0, 0.0));
        let (aim, inertia) = (Aim::Velocity(None), world.inertia(ship));
        let spin = world.aim_rate(ship, aim);
        world.set_motion(ship, Motion { spin, ..world.motion(ship) });
        world.set_steering(ship, Some(Steering::new(aim, 10.0).burning(1e-3, 500.0)));
        assert_eq!(fly_to(&mut world, 200 * SECOND), []);
        let motion = world.motion(ship);
        assert!(wrap_angle(motion.heading - motion.velocity.to_angle() - 1.0).abs() < 1e-5);
        let paid = (1000.0 - world.mass(ship)) / (1e-3 * inertia * (spin - motion.spin));
        assert!((paid - 1.0).abs() < 1e-3, "{paid}");

        world.apply_impulse(ship, xy(0.0, 10.0), motion.position + xy(5.0, 0.0));
        let struck = world.motion(ship).spin;
        let events = fly_to(&mut world, 201 * SECOND);
        assert!(matches!(events[..], [(_, Event::SteeringEnded { .. })]) && world.steering(ship).is_none());
        assert!((world.motion(ship).spin - struck).abs() < 1e-12);
    }
}
