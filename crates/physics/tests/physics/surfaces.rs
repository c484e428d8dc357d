//! Sliding, rolling and bouncing on the ground, and each body's own material.

use fastrand::Rng;
use periapse_physics::*;

use crate::scenes::*;

#[test]
fn a_box_slides_over_flush_slabs_as_over_one() {
    for seed in seeds(24) {
        let rng = &mut Rng::with_seed(seed);
        let (friction, width, speed) =
            ([0.0, 0.1][rng.usize(..2)], between(rng, 0.7, 30.0), between(rng, 3.0, 40.0));
        let (mut world, _) = floored(0.3, friction);
        for number in -2..(2.0 * speed / width) as i32 + 3 {
            let (shape, motion) = (slab(width, 1.0), still_at(f64::from(number) * width, 0.5));
            match seed % 2 == 0 && width > 8.0 {
                true => add(&mut world, shape, 1e7, motion),
                false => add_fixed(&mut world, shape, motion),
            };
        }
        let id = add(&mut world, slab(1.0, 1.0), 10.0, moving((rng.f64(), 1.5), (speed, 0.0)));
        assert!(impacts(&run(&mut world, 2.0)).is_empty(), "seed {seed}");
        assert_near(world.motion(id).velocity, (speed - 2.0 * friction * G, 0.0), 0.02);
        assert_close(world.motion(id).heading, 0.0, 0.003);
    }
}

#[test]
fn a_real_step_between_slabs_is_still_struck() {
    let (mut world, _) = floored(0.3, 0.0);
    add_fixed(&mut world, slab(10.0, 0.02), still_at(8.0, 0.01));
    add(&mut world, slab(1.0, 1.0), 10.0, moving((0.0, 0.5), (5.0, 0.0)));
    assert_close(impacts(&run(&mut world, 1.0))[0].0, 0.5, 0.01);
}

#[test]
fn a_ball_that_rolls_does_not_report_sinking() {
    let (mut world, _) = floored(0.3, 0.4);
    let ball = add(&mut world, Shape::ball(1.0), 10.0, moving((0.0, 1.0), (3.0, 0.0)));
    run(&mut world, 2.0);
    // It keeps its angular momentum about the ground.
    let speed = 3.0 / (1.0 + world.inertia(ball) / 10.0);
    for _ in 0..120 {
        world.step();
        assert_near(world.motion(ball).velocity, (speed, 0.0), 1e-4);
    }
}

#[test]
fn each_box_slides_as_far_as_its_own_friction_lets_it() {
    let (mut world, floor) = floored(0.0, 0.4);
    world.set_material(floor, Material::new(0.0, 1.0));
    for (start, friction) in [(-100.0, 0.04), (0.0, 0.25), (100.0, 0.0)] {
        let id = add(&mut world, slab(2.0, 0.5), 10.0, moving((start, 0.25), (5.0, 0.0)));
        world.set_material(id, Material::new(0.0, friction));
        run(&mut world, 4.0);
        let travel = (25.0 / (2.0 * friction.sqrt() * G)).min(20.0);
        assert_close(world.motion(id).position.x - start, travel, 0.03);
    }
}

#[test]
fn a_pair_bounces_with_the_mean_of_its_restitutions() {
    let mut world = world(0.2, 0.0);
    let ball = add(&mut world, Shape::ball(1.0), 1.0, moving((-3.0, 0.0), (2.0, 0.0)));
    let other = add(&mut world, Shape::ball(1.0), 1.0, Motion::default());
    world.set_material(other, Material::new(0.8, 0.0));
    run(&mut world, 1.0);
    assert_close(world.motion(other).velocity.x - world.motion(ball).velocity.x, 1.0, 1e-9);
}
