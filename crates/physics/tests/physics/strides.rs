//! Strides against the reference: the same scene on single ticks.

use std::collections::BTreeMap;

use fastrand::Rng;
use periapse_physics::*;

use crate::scenes::*;

/// Pairs of rocks in random orbits, each pair set to meet, and a few rocks set to hit the ground.
fn random_scene(seed: u64, strides: bool) -> World {
    let mut rng = Rng::with_seed(seed);
    let mut world = World::new(Settings::default().with_strides(strides));
    let planet = [EARTH, MOON, SATURN][seed as usize % 3];
    add_planet(&mut world, planet, Motion::default());
    add_planet(
        &mut world,
        (planet.0 / 100.0, planet.1 / 5.0),
        orbit(1.01 * planet.0, 9.0 * planet.1, 12.0 * planet.1, 70.0),
    );
    for _ in 0..8 {
        let low = planet.1 * between(&mut rng, 1.05, 3.0);
        let first = orbit(planet.0, low, low * between(&mut rng, 1.0, 2.0), between(&mut rng, 0.0, 360.0));
        let offset = in_square(&mut rng, 1.0).normalize() * between(&mut rng, 30.0, 150.0);
        let velocity = first.velocity - offset / between(&mut rng, 5.0, 100.0);
        for motion in [first, Motion { position: first.position + offset, velocity, ..first }] {
            add(&mut world, rock(&mut rng), 1e4, Motion { spin: between(&mut rng, -0.2, 0.2), ..motion });
        }
    }
    for _ in 0..3 {
        let up = in_square(&mut rng, 1.0).normalize();
        let falling =
            moving((up * (planet.1 + between(&mut rng, 1e3, 2e4))).into(), in_square(&mut rng, 50.0).into());
        add(&mut world, rock(&mut rng), 1e4, falling);
    }
    world
}

#[test]
fn strides_agree_with_ticks_up_to_each_first_contact_and_on_its_time() {
    for seed in 0..9 {
        let mut worlds = [true, false].map(|strides| random_scene(seed, strides));
        let mut first_contacts = [BTreeMap::new(), BTreeMap::new()];
        for _ in 0..30 {
            for (world, firsts) in worlds.iter_mut().zip(&mut first_contacts) {
                for (time, impact) in impacts(&run(world, 5.0)) {
                    firsts.entry(impact.body).or_insert((time, impact.other));
                    if let Collider::Body(other) = impact.other {
                        firsts.entry(other).or_insert((time, Collider::Body(impact.body)));
                    }
                }
            }
            for id in
                worlds[0].bodies().filter(|id| first_contacts.iter().all(|firsts| !firsts.contains_key(id)))
            {
                assert_near(worlds[0].motion(id).position, worlds[1].motion(id).position.into(), 0.001);
            }
        }
        let [striding, ticking] = first_contacts;
        assert!(striding.len() >= 10 && striding.keys().eq(ticking.keys()), "seed {seed}");
        for ((time, other), (ticked_time, ticked_other)) in striding.into_values().zip(ticking.into_values())
        {
            assert_eq!(other, ticked_other);
            assert_close(time, ticked_time, 1.01 / 120.0);
        }
    }
}

#[test]
fn two_rocks_meet_after_nine_days_on_the_right_tick() {
    let mut world = world(0.5, 0.0);
    add_planet(&mut world, EARTH, Motion::default());
    let against = orbit(EARTH.0, 3e8, 3e8, 350.0);
    add(&mut world, Shape::ball(5.0), 1e5, orbit(EARTH.0, 3e8, 3e8, 10.0));
    add(&mut world, Shape::ball(5.0), 1e5, Motion { velocity: -against.velocity, ..against });
    assert_close(impacts(&run(&mut world, 772_317.0))[0].0, 772216.8623044485, 1.0 / 120.0);
}

#[test]
fn a_ship_under_thrust_leaves_its_neighbours_bits_alone() {
    let fly = |thrust: Thrust| {
        let mut world = world(0.3, 0.4);
        add_planet(&mut world, EARTH, Motion::default());
        let [ship, other] =
            [0.0, 0.01].map(|angle| add(&mut world, Shape::ball(5.0), 1e3, orbit(EARTH.0, 7e6, 7e6, angle)));
        world.set_thrust(ship, thrust);
        run(&mut world, 200.0);
        world.motion(other)
    };
    assert_eq!(fly(Thrust { force: xy(100.0, 0.0), ..Thrust::NONE }), fly(Thrust::NONE));
}

#[test]
fn distant_pulls_in_a_crowded_system_agree_with_full_ones() {
    const SUN: (f64, f64) = (1.327e20, 7e8);
    // Six planets with a moon each, and then specks with no mass, which only make it a crowd.
    let [few, many] = [0, 8].map(|specks| {
        let mut world = World::new(Settings::default());
        add_planet(&mut world, SUN, Motion::default());
        let about = |centre: Motion, own: Motion| Motion {
            position: centre.position + own.position,
            velocity: centre.velocity + own.velocity,
            ..own
        };
        let planets: Vec<_> = (1..=6)
            .map(|lane| orbit(SUN.0, 8e10 * f64::from(lane), 9e10 * f64::from(lane), 70.0 * f64::from(lane)))
            .collect();
        for &planet in &planets {
            add_planet(&mut world, EARTH, planet);
            add_planet(&mut world, MOON, about(planet, orbit(EARTH.0 + MOON.0, 2e7, 2e7, 0.0)));
        }
        for speck in 0..specks {
            add_planet(&mut world, (0.0, 1.0), orbit(SUN.0, 1e12, 1e12, 40.0 * f64::from(speck)));
        }
        let starts = [about(planets[1], orbit(EARTH.0, 7e6, 7.5e6, 0.0)), orbit(SUN.0, 2e11, 3e11, 0.0)];
        let probes = starts.map(|start| add(&mut world, Shape::ball(1.0), 1.0, start));
        run(&mut world, 10.0 * 86_400.0);
        let celestials = world.celestials().take(13).map(|(_, celestial)| celestial.motion.position);
        celestials.chain(probes.map(|probe| world.motion(probe).position)).collect::<Vec<_>>()
    });
    let apart = few.iter().zip(&many).map(|(a, b)| a.distance(*b)).fold(0.0, f64::max);
    assert!(apart > 0.0 && apart < 0.05, "{apart}");
}

#[test]
fn a_precise_body_ends_a_month_within_a_third_of_a_millimetre_of_keplers_equation() {
    let mut world = world(0.3, 0.4);
    add_planet(&mut world, EARTH, Motion::default());
    let probe = add_precise(&mut world, Shape::ball(2.0), 1e3, orbit(EARTH.0, 6.8e6, 7.4e6, 0.0));
    run(&mut world, 2_592_000.0);
    // Solved in 40 digits.
    assert_near(world.motion(probe).position, (-4591373.549321685, 5651282.336688361), 3e-4);
}

#[test]
fn a_coast_samples_long_strides_finely_and_foretells_them_bit_for_bit() {
    for air in [&[][..], &EARTH_AIR] {
        // The first of these dips into the air.
        for (periapsis, apoapsis) in [(6.7e6, 3e7), (7.1e6, 7.2e6), (8e6, 3e8)] {
            let (mut world, _) = planet_world(EARTH, 0.004, air, None);
            add_planet(&mut world, MOON, orbit(EARTH.0 + MOON.0, 3.844e8, 3.844e8, 127.0));
            let probe =
                add_precise(&mut world, Shape::ball(2.0), 1e3, orbit(EARTH.0, periapsis, apoapsis, 0.0));
            run(&mut world, 1000.0);
            let coasts = [world.coast(probe), world.simple_coast(probe)];
            world = postcard::from_bytes(&bytes(&world)).unwrap();
            run(&mut world, 2e5);
            for mut coast in coasts {
                while coast.tick() < world.tick() {
                    let before = coast.velocity();
                    coast.advance_to(coast.stride_end().min(world.tick()));
                    assert!(before.angle_to(coast.velocity()).abs() < 0.2);
                }
                let motion = world.motion(probe);
                assert_eq!((coast.position(), coast.velocity()), (motion.position, motion.velocity));
            }
        }
    }
}

#[test]
fn a_long_stride_stops_short_of_the_air() {
    let mut rng = Rng::with_seed(5);
    for _ in 0..40 {
        let (mut world, _) = planet_world(EARTH, 0.0, &EARTH_AIR, None);
        let periapsis = EARTH.1 + between(&mut rng, 2e5, 6e5);
        let apoapsis = periapsis * (1.1 + 10_f64.powf(between(&mut rng, -2.0, 1.0)));
        let start = orbit(EARTH.0, apoapsis, periapsis, 0.0);
        let mut reference = world.clone();
        let probe = add_precise(&mut world, Shape::ball(2.0), 10.0, start);
        let rock = add(&mut reference, Shape::ball(2.0), 10.0, start);
        let period = std::f64::consts::TAU * (((periapsis + apoapsis) / 2.0).powi(3) / EARTH.0).sqrt();
        let lost = [(&mut world, probe), (&mut reference, rock)].map(|(world, id)| {
            run(world, period);
            let energy =
                |motion: Motion| motion.velocity.length_squared() / 2.0 - EARTH.0 / motion.position.length();
            energy(start) - energy(world.motion(id))
        });
        assert_close(lost[0], lost[1], 1e-3 * lost[1] + 1e-3);
    }
}

#[test]
fn orbits_that_start_apart_are_not_taken_to_stay_apart() {
    // A heavy moon pumps each orbit until it meets the ground or the other. Dropping the caches every minute leaves
    // no proof standing for long.
    let mut meetings = 0;
    for seed in 0..12 {
        let mut rng = Rng::with_seed(seed);
        let mut world = world(0.0, 0.4);
        add_planet(&mut world, EARTH, Motion::default());
        let distance = between(&mut rng, 1e8, 2e8);
        add_planet(&mut world, (EARTH.0, 1e6), orbit(2.0 * EARTH.0, distance, distance, 90.0));
        let low = EARTH.1 + 1e5 + 10_f64.powf(between(&mut rng, 2.0, 4.0));
        let inner = add_precise(&mut world, Shape::ball(1e5), 1e3, orbit(EARTH.0, low, 1.3 * low, 0.0));
        add(&mut world, Shape::ball(1e5), 1e3, orbit(EARTH.0, 1.4 * low, 1.4 * low, 10.0));
        if seed % 3 == 0 {
            world.set_thrust(inner, Thrust { force: xy(0.0, 10.0), ..Thrust::NONE });
        }
        let mut forgetful = world.clone();
        let end = 120 * 400_000;
        world.advance_until(end);
        while forgetful.tick() < end && forgetful.events().is_empty() {
            forgetful.drop_caches();
            forgetful.advance_until(end.min(forgetful.tick() + 120 * 60));
        }
        assert!(bytes(&world) == bytes(&forgetful), "seed {seed}");
        meetings += world.impact_count();
    }
    assert!(meetings >= 4, "{meetings}");
}
