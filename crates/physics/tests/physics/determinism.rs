//! The same calls give the same bits, whatever else is done.

use fastrand::Rng;
use periapse_physics::*;

use crate::scenes::*;

/// A crowd adrift, in a ring beside a moonlet, or falling on a moon.
fn busy_scene(seed: u64) -> World {
    let mut rng = Rng::with_seed(seed);
    let mut world = World::new(
        Settings::default().with_restitution(rng.f64()).with_friction(rng.f64()).with_strides(seed % 4 != 3),
    );
    let centre = match seed % 3 {
        0 => Motion::default(),
        1 => {
            add_planet(&mut world, SATURN, Motion::default());
            add_planet(&mut world, (2.87e5, 1.4e4), orbit(SATURN.0, 1.33514e8, 1.33514e8, 0.0));
            orbit(SATURN.0, 1.334998e8, 1.334998e8, 0.0)
        }
        _ => {
            add_planet(&mut world, MOON, Motion { spin: 1e-6, ..Motion::default() });
            moving((0.0, MOON.1 + 80.0), (0.0, 0.0))
        }
    };
    let speed = between(&mut rng, 0.3, 4.0);
    let crowd = add_crowd(&mut world, &mut rng, 5, speed, centre);
    world.join(crowd[0], crowd[1]);
    world.add_zone(crowd[12], 30.0, 1);
    crowd[5..9].iter().for_each(|&body| _ = world.add_beacon(body, xy(5.0, 0.0), 3.0));
    world
}

/// Something that a game might do.
fn meddle(world: &mut World, rng: &mut Rng) {
    let body = world.bodies().nth(rng.usize(..world.body_count())).unwrap();
    let motion = world.motion(body);
    match rng.u8(..7) {
        0 | 1 => {
            let (force, torque) = (in_square(rng, 3e4), between(rng, -1e4, 1e4));
            world.set_thrust(
                body,
                Thrust {
                    force,
                    torque,
                    mass_flow: 10.0,
                    dry_mass: (world.mass(body) - between(rng, 5.0, 40.0)).max(4.0),
                },
            );
        }
        2 => world.apply_impulse(body, in_square(rng, 3e4), motion.position + in_square(rng, 2.0)),
        3 => world.remove_body(body),
        4 => world.set_motion(
            body,
            Motion { position: motion.position + xy(between(rng, -5e3, 5e3), 5e3), ..motion },
        ),
        _ => {
            let from = xy(between(rng, -0.5, 0.5), 1.0) * between(rng, 300.0, 3000.0);
            let slug = Motion {
                position: motion.position + from,
                velocity: motion.velocity - from * between(rng, 0.2, 3.0),
                ..motion
            };
            add(world, Shape::ball(0.2), 5.0, slug);
        }
    }
}

/// Flies a scene with meddling, letting `between_calls` at the world between advances of its own choosing.
fn fly(seed: u64, mut between_calls: impl FnMut(&mut World) -> Tick) -> (Vec<u8>, Vec<(Tick, Event)>) {
    let (mut world, mut rng, mut events) = (busy_scene(seed), Rng::with_seed(!seed), Vec::new());
    for _ in 0..12 {
        let end = world.tick() + rng.u64(1..400);
        while world.tick() < end {
            let ticks = between_calls(&mut world);
            world.advance_until(end.min(world.tick() + ticks));
            events.extend(world.events().iter().map(|&event| (world.tick(), event)));
        }
        meddle(&mut world, &mut rng);
    }
    assert!(world.impact_count() > 0);
    (bytes(&world), events)
}

#[track_caller]
fn assert_changes_nothing(seeds: std::ops::Range<u64>, mut between_calls: impl FnMut(&mut World) -> Tick) {
    for seed in seeds {
        let ((plain, plain_events), (other, events)) = (fly(seed, |_| 1000), fly(seed, &mut between_calls));
        let differing = plain_events.iter().zip(&events).find(|(a, b)| a != b);
        assert!(plain == other && plain_events == events, "seed {seed} differs, first at {differing:?}");
    }
}

#[test]
fn chunking_changes_nothing() {
    assert_changes_nothing(0..6, |_| 1);
}

/// With no caches, every close pair is looked at afresh, so this also shows that no sleep was too long.
#[test]
fn dropping_caches_changes_nothing() {
    let mut rng = Rng::with_seed(0);
    assert_changes_nothing(6..18, |world| {
        world.drop_caches();
        rng.u64(1..12)
    });
}

#[test]
fn saving_and_loading_changes_nothing() {
    let mut rng = Rng::with_seed(0);
    assert_changes_nothing(30..36, |world| {
        *world = postcard::from_bytes(&bytes(world)).unwrap();
        rng.u64(1..100)
    });
}

#[test]
fn scalar_kernels_change_nothing() {
    assert_changes_nothing(36..48, |world| {
        world.set_kernels(Kernels::Scalar);
        1000
    });
}

#[test]
fn any_number_of_celestials_gives_the_same_bits_in_any_lanes() {
    for moons in [0, 2, 4, 7, 8, 40] {
        let fly = |kernels: Kernels| {
            let mut world = world(0.3, 0.4);
            world.set_kernels(kernels);
            add_planet(&mut world, SATURN, Motion::default());
            for number in (0..moons).map(f64::from) {
                let radius = 2e8 + 3e7 * number;
                add_planet(&mut world, (1e10, 1e5), orbit(SATURN.0, radius, radius, 50.0 * number));
            }
            let [_, burning] = [0.0, 90.0]
                .map(|angle| add(&mut world, Shape::ball(1.0), 1.0, orbit(SATURN.0, 1e8, 1.5e8, angle)));
            world.set_thrust(
                burning,
                Thrust { force: xy(1.0, 0.0), torque: 0.0, mass_flow: 0.1, dry_mass: 0.5 },
            );
            run(&mut world, 5000.0);
            bytes(&world)
        };
        assert!(fly(Kernels::Scalar) == fly(Kernels::Widest), "with {moons} moons");
    }
}

#[test]
fn threads_change_nothing() {
    let fly = |strides: bool, threads: usize| {
        let mut world = World::new(Settings::default().with_strides(strides));
        let mut rng = Rng::with_seed(9);
        add_planet(&mut world, SATURN, Motion::default());
        add_crowd(&mut world, &mut rng, 96, 4.0, orbit(SATURN.0, 1.335e8, 1.335e8, 0.0));
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap()
            .install(|| run(&mut world, 2.5));
        assert!(world.impact_count() > 50);
        bytes(&world)
    };
    for strides in [true, false] {
        assert!(fly(strides, 1) == fly(strides, 3));
    }
}

/// So many bodies build each epoch of the broad phase ahead, unless their caches are dropped before they can.
#[test]
fn building_ahead_changes_nothing_whatever_happens_meanwhile() {
    let mut start = world(0.5, 0.3);
    let mut rng = Rng::with_seed(4);
    add_planet(&mut start, SATURN, Motion::default());
    let (shape, centre) = (start.add_shape(Shape::ball(3.0)), orbit(SATURN.0, 1.335e8, 1.335e8, 0.0));
    let ball = |place: DVec2, velocity: DVec2| {
        let motion =
            Motion { position: centre.position + place, velocity: centre.velocity + velocity, ..centre };
        BodyDef::new(shape, 1e3, motion)
    };
    let place = |number: u32| xy(f64::from(number % 184), f64::from(number / 184)) * 40.0;
    let ids: Vec<_> =
        (0..184 * 184).map(|number| start.add_body(ball(place(number), in_square(&mut rng, 6.0)))).collect();
    let fly = |threads: usize, between: &(dyn Fn(&mut World) + Sync)| {
        let (mut world, mut rng) = (start.clone(), Rng::with_seed(5));
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
            for round in 0..100 {
                between(&mut world);
                world.remove_body(ids[300 * round]);
                world.add_body(ball(xy(-50.0, 70.0 * round as f64), xy(900.0, 0.0)));
                world.set_thrust(
                    ids[300 * round + 1],
                    Thrust { force: in_square(&mut rng, 3e5), ..Thrust::NONE },
                );
                world.advance_until(world.tick() + 7);
            }
        });
        assert!(world.impact_count() > 1000);
        bytes(&world)
    };
    let reference = fly(1, &World::drop_caches);
    assert!(fly(1, &|_| {}) == reference);
    assert!(fly(3, &World::prepare) == reference);
    // A copy that has another future may take over what was built.
    let branch = |world: &mut World| {
        let mut other = world.clone();
        other.remove_body(ids[7]);
        other.advance_until(other.tick() + 3);
        *world = world.clone();
    };
    assert!(fly(2, &branch) == reference);
}

#[test]
fn a_damaged_world_is_refused_or_runs_but_never_panics() {
    let mut world = busy_scene(1);
    run(&mut world, 8.0);
    let (sound, mut rng) = (bytes(&world), Rng::with_seed(2));
    let mut refused = 0;
    for _ in 0..1500 {
        let mut damaged = sound.clone();
        damaged[rng.usize(..sound.len())] = rng.u8(..);
        match postcard::from_bytes::<World>(&damaged) {
            Ok(mut world) => _ = run(&mut world, 0.05),
            Err(_) => refused += 1,
        }
    }
    assert!(refused > 20);
}
