//! Crowds of bodies that lean on each other.

use std::f64::consts::FRAC_PI_2;

use fastrand::Rng;
use periapse_physics::*;

use crate::scenes::*;

/// A floor, a smooth moon that spins, or rough terrain; and a point just above it.
fn ground(kind: u64) -> (World, DVec2) {
    let rough =
        TerrainDef::new(MOON.1).relief(1000.0, kind).profile(&[[1.5, 300.0], [FRAC_PI_2, 0.0], [1.6, 300.0]]);
    let world = match kind % 3 {
        0 => floored(0.2, 0.6).0,
        1 => planet_world(MOON, 0.005, &[], None).0,
        _ => planet_world(MOON, 0.0, &[], Some(rough)).0,
    };
    let above = Pose::new(xy(0.0, 2e6), 0.0);
    let hit = world.cast_shape(&slab(40.0, 0.2), above, DVec2::NEG_Y, f64::INFINITY, |_| true).unwrap();
    (world, xy(0.0, 2e6 - hit.distance))
}

/// With the velocity of the ground there.
fn over_ground(world: &World, position: DVec2) -> Motion {
    let spin = world.celestials().next().map_or(0.0, |(_, celestial)| celestial.motion.spin);
    Motion { position, velocity: position.perp() * spin, heading: 0.0, spin }
}

/// Boxes, bars and angle irons, in rows of eight.
fn drop_heap(world: &mut World, rng: &mut Rng, base: DVec2, count: u32) -> Vec<BodyId> {
    let add_one = |number: u32| {
        let shape = match rng.u8(..3) {
            0 => slab(1.3, 0.4),
            1 => hull(&[(0.0, 0.0), (1.0, 0.0), (1.0, 0.4), (0.4, 0.4), (0.4, 1.0), (0.0, 1.0)]),
            _ => slab(1.0, 1.0),
        };
        let place = base + xy(f64::from(number % 8) - 3.5, f64::from(number / 8) + 0.5) * 1.7;
        let motion = Motion { heading: between(rng, -3.0, 3.0), ..over_ground(world, place) };
        add(world, shape, between(rng, 20.0, 400.0), motion)
    };
    (0..count).map(add_one).collect()
}

fn pyramid(world: &mut World, rows: u32) -> Vec<(BodyId, DVec2)> {
    let row = |row: u32| {
        (0..rows - row)
            .map(move |place| xy(1.05 * (f64::from(place) + f64::from(row) / 2.0), f64::from(row) + 0.5))
    };
    (0..rows).flat_map(row).map(|at| (add(world, slab(1.0, 1.0), 100.0, still_at(at.x, at.y)), at)).collect()
}

#[test]
fn a_pyramid_stands_and_comes_to_rest() {
    let (mut world, _) = floored(0.3, 0.4);
    let boxes = pyramid(&mut world, 20);
    assert!(impacts(&run(&mut world, 5.0)).is_empty());
    for (id, start) in boxes {
        assert!(world.is_resting(id));
        assert_near(world.motion(id).position, start.into(), 0.03);
    }
}

#[test]
fn a_heap_comes_to_rest_on_any_ground_and_is_then_left_alone() {
    for seed in seeds(6) {
        let (mut world, base) = ground(seed);
        let heap = drop_heap(&mut world, &mut Rng::with_seed(seed), base, 64);
        run(&mut world, 60.0);
        assert!(heap.iter().all(|&id| world.is_resting(id)), "seed {seed}");
        assert!(world.quiet_until() > world.tick() || seed % 3 > 0, "seed {seed}");
        let spread = |world: &World| world.motion(heap[0]).position.distance(world.motion(heap[63]).position);
        let before = spread(&world);
        assert!(run(&mut world, 3e7).is_empty());
        assert_close(spread(&world), before, 1e-6);
    }
}

#[test]
fn no_slug_passes_through_a_wall_of_boxes() {
    for (speed, wait) in [(300.0, 0.2), (6000.0, 0.2), (300.0, 5.0), (6000.0, 5.0)] {
        let (mut world, _) = floored(0.3, 0.4);
        pyramid(&mut world, 10);
        run(&mut world, wait);
        let slug = add(&mut world, Shape::ball(0.05), 0.5, moving((-30.0, 3.5), (speed, 0.0)));
        let hits = impacts(&run(&mut world, 40.0 / speed + 0.02));
        let first = hits
            .iter()
            .find(|(_, impact)| impact.body == slug || impact.other == Collider::Body(slug))
            .unwrap()
            .1;
        assert_close(first.point.x, 1.075, 0.06);
        assert_close(first.closing_speed, speed, 0.01 * speed);
        assert!(world.motion(slug).velocity.x < 0.0, "{speed} m/s after {wait} s");
    }
}

#[test]
fn boxes_fall_when_those_under_them_are_taken_away() {
    let (mut world, _) = floored(0.0, 0.6);
    let boxes = pyramid(&mut world, 10);
    run(&mut world, 5.0);
    boxes[..10].iter().for_each(|&(id, _)| world.remove_body(id));
    run(&mut world, 10.0);
    for &(id, start) in &boxes[10..] {
        assert!(world.is_resting(id));
        assert_near(world.motion(id).position, (start.x, start.y - 1.0), 0.2);
    }
}

#[test]
fn a_pile_that_is_pushed_along_in_orbit_keeps_its_momentum() {
    let mut world = world(0.1, 0.5);
    add_planet(&mut world, EARTH, Motion::default());
    let start = orbit(EARTH.0, 7e6, 7e6, 0.0);
    let at = |x: f64, y: f64| Motion { position: start.position + xy(x, y), ..start };
    let tug = add(&mut world, slab(2.0, 30.0), 4000.0, at(-1.6, 3.0));
    let mut alone = world.clone();
    for number in 0..48 {
        add(
            &mut world,
            slab(1.0, 1.0),
            100.0,
            at(1.02 * f64::from(number / 8), 1.02 * f64::from(number % 8)),
        );
    }
    world.set_force(tug, xy(8800.0, 0.0), 0.0);
    run(&mut world, 3.0);
    run(&mut alone, 3.0);
    assert_near(totals(&world).momentum / 8800.0 - alone.motion(tug).velocity, (3.0, 0.0), 1e-4);
    world
        .bodies()
        .for_each(|id| assert_close(world.motion(id).velocity.x - alone.motion(tug).velocity.x, 3.0, 0.1));
}

/// Something that a program might do to a heap between ticks.
fn meddle(world: &mut World, mut rng: Rng) {
    let bodies = Vec::from_iter(world.bodies().skip(1));
    let [a, b] = [0; 2].map(|_| bodies[rng.usize(..bodies.len())]);
    let motion = world.motion(a);
    match rng.u8(..11) {
        0 => world.remove_body(a),
        1 => {
            world.apply_impulse(a, in_square(&mut rng, 10.0) * world.mass(a), motion.position + xy(0.1, 0.0))
        }
        2 => world.set_motion(a, Motion { position: motion.position + xy(rng.f64(), 30.0), ..motion }),
        3 if a != b && !world.joined(a, b) && motion.position.distance(world.motion(b).position) < 5.0 => {
            world.join(a, b)
        }
        4 => world.set_thrust(
            a,
            Thrust {
                force: in_square(&mut rng, 500.0),
                mass_flow: 5.0,
                dry_mass: world.mass(a) / 2.0,
                torque: 0.0,
            },
        ),
        5 => world.set_material(a, Material::new(rng.f64(), rng.f64())),
        6 => _ = world.add_zone(a, between(&mut rng, 1.0, 9.0), u16::MAX),
        7 => _ = world.add_beacon(a, DVec2::ZERO, 2.0),
        8 => world.set_mass(a, between(&mut rng, 20.0, 4000.0)),
        _ => {
            let from = Motion {
                position: motion.position + xy(0.0, 40.0),
                velocity: motion.velocity - xy(0.0, between(&mut rng, 10.0, 900.0)),
                ..motion
            };
            add(world, Shape::ball(0.2), 2.0, from);
        }
    }
}

#[test]
fn a_heap_that_is_meddled_with_gives_the_same_bits_at_any_warp_after_saves_and_with_any_kernels() {
    for seed in seeds(6) {
        let (mut rng, (mut world, base)) = (Rng::with_seed(seed), ground(seed));
        let count = rng.u32(10..56);
        drop_heap(&mut world, &mut rng, base, count);
        let mut twin = world.clone();
        for round in 0..12 {
            let events = run(&mut world, [0.05, 0.5, 1.0, 6.0][rng.usize(..4)]);
            let mut seen = Vec::new();
            while twin.tick() < world.tick() {
                match rng.u8(..40) {
                    0 => twin = postcard::from_bytes(&bytes(&twin)).unwrap(),
                    1..4 => twin.drop_caches(),
                    4 => twin.set_kernels(Kernels::Scalar),
                    _ => {}
                }
                seen.extend(run(&mut twin, 1.0 / 120.0));
            }
            assert!(bytes(&world) == bytes(&twin) && events == seen, "seed {seed}, round {round}");
            let is_above = |id| {
                let (position, Some((moon, celestial))) =
                    (world.motion(id).position, world.celestials().next())
                else {
                    return world.motion(id).position.is_finite();
                };
                let relief = world
                    .ephemeris()
                    .terrain(moon)
                    .map_or(0.0, |terrain| terrain.height(position.to_angle()));
                position.length() > celestial.radius + relief
            };
            assert!(world.bodies().all(is_above), "seed {seed}, round {round}");
            let choice = rng.fork();
            meddle(&mut world, choice.clone());
            meddle(&mut twin, choice);
        }
    }
}
