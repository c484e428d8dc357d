//! Bodies against each other, beside closed forms and the conservation laws.

use fastrand::Rng;
use periapse_physics::*;

use crate::scenes::*;

#[test]
fn unequal_balls_part_as_the_textbook_says() {
    let mut world = world(1.0, 0.0);
    let light = add(&mut world, Shape::ball(1.0), 1.0, moving((-10.0, 0.0), (1.0, 0.0)));
    let heavy = add(&mut world, Shape::ball(2.0), 2.0, moving((10.0, 0.0), (-1.0, 0.0)));
    let hits = impacts(&run(&mut world, 20.0));
    assert_eq!((hits.len(), world.impact_count()), (1, 1));
    assert_close(hits[0].0, 8.5, 0.01);
    assert_near(world.motion(light).velocity, (-5.0 / 3.0, 0.0), 1e-12);
    assert_near(world.motion(heavy).velocity, (1.0 / 3.0, 0.0), 1e-12);
    // No time is lost from the tick of the impact.
    assert_near(world.motion(light).position, (-1.5 - 11.5 * 5.0 / 3.0, 0.0), 1e-5);
}

#[test]
fn a_row_of_touching_balls_passes_a_blow_along() {
    let mut world = world(1.0, 0.0);
    add(&mut world, Shape::ball(1.0), 5.0, moving((-3.0, 0.0), (4.0, 0.0)));
    (0..4).for_each(|number| {
        _ = add(&mut world, Shape::ball(1.0), 5.0, moving((2.0 * f64::from(number), 0.0), (0.0, 0.0)))
    });
    run(&mut world, 1.0);
    for (ball, speed) in world.bodies().zip([0.0, 0.0, 0.0, 0.0, 4.0]) {
        assert_near(world.motion(ball).velocity, (speed, 0.0), 1e-12);
    }
}

#[test]
fn an_off_centre_blow_is_the_same_far_out_and_fast() {
    for (origin, drift) in
        [(xy(0.0, 0.0), xy(0.0, 0.0)), (xy(1.335e8, -4e7), xy(-5e3, 16e3)), (xy(1.5e12, 0.0), xy(0.0, 9e3))]
    {
        let mut world = world(0.5, 0.0);
        let ball = add(
            &mut world,
            Shape::ball(0.5),
            300.0,
            moving((origin + xy(-20.0, 3.0)).into(), (drift + xy(8.0, 0.0)).into()),
        );
        let slab = add(&mut world, slab(4.0, 10.0), 2000.0, moving(origin.into(), drift.into()));
        run(&mut world, 2.4);
        assert_near(world.motion(ball).velocity - drift, (-1.304812834224, 0.0), 1e-7);
        assert_close(world.motion(slab).spin.to_degrees(), -24.817957970907315, 1e-6);
    }
}

#[test]
fn friction_slides_or_grips() {
    for (friction, speed, spin_deg) in [(0.1, 2.4, -85.9436692696235), (0.6, 15.0 / 7.0, -122.7766703851764)]
    {
        let mut world = world(0.5, friction);
        let ball = add(&mut world, Shape::ball(1.0), 10.0, moving((0.0, 4.0), (3.0, -4.0)));
        add(&mut world, slab(100.0, 2.0), 1e12, Motion::default());
        run(&mut world, 1.0);
        assert_near(world.motion(ball).velocity, (speed, 2.0), 1e-6);
        assert_close(world.motion(ball).spin.to_degrees(), spin_deg, 1e-4);
    }
}

#[test]
fn every_slug_meets_its_plate_and_every_near_miss_stays_one() {
    let mut rng = Rng::with_seed(1);
    for strides in [true, false] {
        let mut world =
            World::new(Settings::default().with_restitution(0.5).with_friction(0.0).with_strides(strides));
        let mut fire = |lane: i32, aside: f64| {
            let y = 100.0 * f64::from(lane);
            add(&mut world, slab(0.2, 20.0), 990.0, moving((0.0, y), (0.0, 0.0)));
            add(
                &mut world,
                Shape::ball(0.1),
                10.0,
                moving((between(&mut rng, -5000.0, -10.0), y + aside), (6000.0, 0.0)),
            )
        };
        let hitting: Vec<_> = (0..100).map(|lane| fire(lane, 0.0)).collect();
        let missing: Vec<_> = (100..200).map(|lane| fire(lane, 10.101)).collect();
        run(&mut world, 1.0);
        hitting.iter().for_each(|&slug| assert_near(world.motion(slug).velocity, (-2910.0, 0.0), 1e-6));
        missing.iter().for_each(|&slug| assert_eq!(world.motion(slug).velocity, xy(6000.0, 0.0)));
    }
}

#[test]
fn a_slug_ricochets_many_times_within_one_tick() {
    let mut world = world(1.0, 0.0);
    let slug = add(&mut world, Shape::ball(0.1), 1.0, moving((0.0, 0.0), (6000.0, 0.0)));
    for x in [-0.7, 0.7] {
        add(&mut world, slab(0.2, 20.0), 1e12, moving((x, 0.0), (0.0, 0.0)));
    }
    run(&mut world, 0.1);
    assert!(world.motion(slug).position.x.abs() <= 0.5);
    // Each of the 600 bounces leaves the plates receding a little faster.
    assert_close(world.motion(slug).velocity.length(), 6000.0 - 0.00216, 1e-5);
}

#[test]
fn a_spinning_bar_bats_a_ball() {
    let mut world = world(0.5, 0.0);
    add(&mut world, slab(100.0, 0.4), 1e6, Motion { spin: 720_f64.to_radians(), ..Motion::default() });
    let ball =
        add(&mut world, Shape::ball(0.2), 1.0, moving((-7.814167995011863, 44.31634888554936), (0.0, 0.0)));
    assert_close(impacts(&run(&mut world, 0.3))[0].0, 0.138, 0.01);
    assert_close(world.motion(ball).velocity.length(), 848.23, 0.1);
}

#[test]
fn a_flat_blow_is_one_impact_with_the_reduced_masses_energy() {
    let mut world = world(0.5, 0.4);
    let moving_box = add(&mut world, slab(2.0, 2.0), 1000.0, moving((-5.0, 0.0), (10.0, 0.0)));
    add(&mut world, slab(2.0, 2.0), 3000.0, Motion::default());
    let hits = impacts(&run(&mut world, 1.0));
    assert_eq!(hits.len(), 1);
    assert_close(hits[0].1.energy, 0.5 * 750.0 * 100.0, 1e-4);
    assert_near(world.motion(moving_box).velocity, (-1.25, 0.0), 1e-8);
    assert_close(world.motion(moving_box).spin, 0.0, 1e-8);
}

#[test]
fn a_body_squeezed_by_a_million_times_its_mass_stays_put() {
    for restitution in [0.0, 0.3, 1.0] {
        let mut world = world(restitution, 0.4);
        let light = add(&mut world, slab(1.0, 1.0), 1.0, Motion::default());
        let [left, right] = [-1.0, 1.0]
            .map(|side| add(&mut world, slab(4.0, 4.0), 1e6, moving((3.0 * side, 0.0), (-side, 0.0))));
        let before = totals(&world).energy;
        for _ in 0..240 {
            world.step();
            assert_nothing_sunk(&world);
        }
        let x = |id| world.motion(id).position.x;
        assert!(x(left) < x(light) && x(light) < x(right), "at restitution {restitution}");
        assert!(totals(&world).energy <= before * (1.0 + 1e-9));
    }
}

#[test]
fn a_rough_rock_pinched_by_a_million_times_its_mass_is_not_crushed_through() {
    for seed in 0..60 {
        let (mut rng, mut world) = (Rng::with_seed(seed), world(0.0, 0.8));
        add(&mut world, rock(&mut rng), 10.0, Motion::default());
        for side in [-1.0, 1.0] {
            let jaw = Motion {
                heading: between(&mut rng, -0.1, 0.1),
                ..moving((12.5 * side, 0.0), (-2.0 * side, 0.0))
            };
            add(&mut world, slab(2.0, 20.0), 1e7, jaw);
        }
        for _ in 0..20 {
            run(&mut world, 0.25);
            assert_nothing_sunk(&world);
        }
    }
}

#[test]
fn a_heavy_tug_pushes_through_a_light_crate_without_sinking() {
    let mut world = world(0.3, 0.4);
    let tug = add(&mut world, slab(4.0, 4.0), 1e6, moving((-2.5, 0.0), (0.0, 0.0)));
    add(&mut world, slab(1.0, 1.0), 1.0, Motion::default());
    let barge = add(&mut world, slab(4.0, 4.0), 1e6, moving((2.5, 0.0), (0.0, 0.0)));
    world.set_thrust(tug, Thrust { force: xy(2e6, 0.0), ..Thrust::NONE });
    assert!(impacts(&run(&mut world, 3.0)).is_empty());
    assert_near(world.motion(barge).position - world.motion(tug).position, (5.0, 0.0), 0.002);
    assert_close(world.motion(barge).velocity.x, 3.0, 0.01);
}

#[test]
fn random_crowds_keep_the_conservation_laws() {
    for seed in 0..24 {
        let mut rng = Rng::with_seed(seed);
        let (restitution, friction) = [(1.0, 0.0), (0.2, 0.6), (1.0, 1.0), (0.0, 0.0)][seed as usize % 4];
        let mut world = world(restitution, friction);
        add_crowd(&mut world, &mut rng, 5, [1.0, 10.0, 300.0][seed as usize % 3], Motion::default());
        let start = totals(&world);
        let momentum_scale = (start.energy * 25.0 * 1e4).sqrt();
        let mut energy = start.energy;
        for _ in 0..150 {
            run(&mut world, [0.4, 0.05, 1.0 / 120.0][seed as usize % 3]);
            assert_nothing_sunk(&world);
            let now = totals(&world);
            assert!(
                now.energy <= energy * (1.0 + 1e-6),
                "seed {seed} gained energy: {energy} to {}",
                now.energy
            );
            energy = now.energy;
        }
        let end = totals(&world);
        assert!(world.impact_count() > 10);
        assert_near(end.momentum, start.momentum.into(), 1e-12 * momentum_scale);
        assert_close(end.angular_momentum, start.angular_momentum, 1e-9 * momentum_scale);
        if (restitution, friction) == (1.0, 0.0) {
            assert_close(end.energy / start.energy, 1.0, 1e-4);
        }
    }
}

#[test]
fn filters_and_exemptions_let_pairs_pass() {
    let mut world = world(0.5, 0.0);
    let wall = add(&mut world, slab(1.0, 100.0), 1e6, Motion::default());
    let [filtered, exempt, stopped] =
        [-10.0, 0.0, 10.0].map(|y| add(&mut world, Shape::ball(1.0), 1.0, moving((-5.0, y), (5.0, 0.0))));
    world.set_filter(filtered, Filter { is: 2, hits: 2 });
    world.set_ignoring(exempt, wall, true);
    run(&mut world, 1.0);
    assert!(world.overlapping(exempt, wall) && world.overlapping(filtered, wall));
    assert!(world.motion(stopped).velocity.x < 0.0);
}

#[test]
fn an_anchored_rock_keeps_its_circle_until_it_takes_a_blow() {
    let mut world = world(0.5, 0.0);
    let saturn = add_planet(&mut world, SATURN, Motion::default());
    add_planet(&mut world, (2.87e5, 1.4e4), orbit(SATURN.0, 1.33584e8, 1.33584e8, 0.0));
    let rock = add(&mut world, Shape::ball(10.0), 1e6, orbit(SATURN.0, 1.335e8, 1.335e8, 0.0));
    world.anchor(rock, saturn);
    run(&mut world, 10_000.0);
    let circling = world.motion(rock);
    assert_close(circling.position.distance(world.celestial(saturn).motion.position), 1.335e8, 1e-6);

    let mut unstruck = world.coast(rock);
    let thrown = Motion {
        position: circling.position - xy(20.0, 0.0),
        velocity: circling.velocity + xy(10.0, 0.0),
        ..circling
    };
    add(&mut world, Shape::ball(1.0), 1e6, thrown);
    run(&mut world, 1.0);
    unstruck.advance_to(world.tick());
    assert!(!world.is_anchored(rock));
    assert_near(world.motion(rock).velocity - unstruck.velocity(), (7.5, 0.0), 1e-3);
}

#[test]
fn bodies_that_start_touching_are_left_in_peace() {
    let mut world = world(0.3, 0.4);
    let boxes = [(0.0, 0.0), (2.0, 0.0), (0.0, 2.0), (2.0, 2.0)]
        .map(|at| (add(&mut world, slab(2.0, 2.0), 10.0, moving(at, (0.0, 0.0))), at));
    // A year: this would not end if touching pairs were looked at on every tick.
    assert!(run(&mut world, 3.2e7).is_empty());
    boxes.iter().for_each(|&(id, at)| assert_near(world.motion(id).position, at, 0.0));
}
