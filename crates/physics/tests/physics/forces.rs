//! Forces from outside, uniform gravity and fixed bodies.

use periapse_physics::*;

use crate::scenes::*;

#[test]
fn uniform_gravity_gives_a_parabola_by_strides_by_ticks_and_under_thrust() {
    for settings in [Settings::default(), Settings::default().with_strides(false)] {
        let mut world = World::new(settings);
        world.set_uniform_gravity(xy(1.0, -G));
        let start = |y: f64| moving((0.0, y), (3.0, 40.0));
        let rock = add(&mut world, Shape::ball(1.0), 5.0, start(0.0));
        let probe = add_precise(&mut world, Shape::ball(1.0), 5.0, start(10.0));
        let rocket = add_precise(&mut world, Shape::ball(1.0), 5.0, start(20.0));
        world.set_thrust(rocket, Thrust { force: xy(0.0, 10.0), ..Thrust::NONE });
        run(&mut world, 20.0);
        let height = 40.0 * 20.0 - 200.0 * G;
        for (id, y) in [(rock, height), (probe, 10.0 + height), (rocket, 420.0 + height)] {
            assert_near(world.motion(id).position, (260.0, y), 1e-7);
        }
    }
}

#[test]
fn a_force_keeps_its_direction_while_a_body_turns_and_ends_when_it_is_cleared() {
    let mut world = world(0.3, 0.4);
    let id = add(&mut world, slab(2.0, 1.0), 4.0, Motion::default());
    run(&mut world, 5.0);
    let torque = 0.5 * world.inertia(id);
    world.set_force(id, xy(8.0, 0.0), torque);
    run(&mut world, 3.0);
    assert_near(world.motion(id).position, (9.0, 0.0), 1e-10);
    assert_close(world.motion(id).spin, 1.5, 1e-12);
    world.set_force(id, DVec2::ZERO, 0.0);
    run(&mut world, 100.0);
    assert_near(world.motion(id).position, (609.0, 0.0), 1e-8);
}

#[test]
fn a_force_on_one_part_turns_an_assembly() {
    let mut world = world(0.3, 0.4);
    let [low, high] = [-1.0, 1.0].map(|y| add(&mut world, Shape::ball(0.5), 2.0, still_at(0.0, y)));
    world.join(low, high);
    world.set_force(high, xy(0.4, 0.0), 0.0);
    run(&mut world, 0.1);
    assert_near(totals(&world).momentum, (0.04, 0.0), 1e-12);
    assert_close(totals(&world).angular_momentum, -0.04, 1e-8);
}

#[test]
fn a_box_at_rest_is_moved_only_by_a_force_that_beats_its_friction() {
    for (push, travel) in [(0.4, 0.0), (0.7, 0.2 * G * 2.0)] {
        let (mut world, _) = floored(0.0, 0.5);
        let id = add(&mut world, slab(2.0, 1.0), 10.0, still_at(0.0, 0.5));
        run(&mut world, 1.0);
        assert!(world.is_resting(id));
        world.set_force(id, xy(push * 10.0 * G, 0.0), 0.0);
        run(&mut world, 2.0);
        assert_near(world.motion(id).position, (travel, 0.5), 0.01 * travel + 0.002);
    }
}

#[test]
fn a_fixed_body_keeps_its_motion_and_carries_what_stands_on_it() {
    let (mut world, floor) = floored(0.0, 0.8);
    let id = add(&mut world, slab(2.0, 1.0), 1e9, still_at(0.0, 0.5));
    run(&mut world, 1.0);
    world.apply_impulse(floor, xy(5.0, 5.0), DVec2::ZERO);
    assert_eq!(world.motion(floor), still_at(0.0, -1.0));
    world.set_motion(floor, moving((0.0, -1.0), (1.0, 0.5)));
    run(&mut world, 4.0);
    assert_near(world.motion(floor).position, (4.0, 1.0), 1e-12);
    assert_near(world.motion(id).velocity, (1.0, 0.5), 0.01);
}

#[test]
fn what_rests_on_a_fixed_body_falls_when_that_is_removed() {
    let (mut world, floor) = floored(0.0, 0.8);
    let tower = [0.5, 1.5].map(|y| add(&mut world, slab(2.0, 1.0), 1.0, still_at(0.0, y)));
    run(&mut world, 1.0);
    assert!(tower.iter().all(|&id| world.is_resting(id)));
    world.remove_body(floor);
    run(&mut world, 1.0);
    tower.iter().for_each(|&id| assert_close(world.motion(id).velocity.y, -G, 1e-6));
}

/// No game's save holds these, so their stored names are kept here.
#[test]
fn forces_and_materials_are_stored_under_their_names() {
    let mut world = world(0.3, 0.4);
    let id = add(&mut world, Shape::ball(1.0), 1.0, Motion::default());
    world.set_force(id, xy(1.0, 2.0), 3.0);
    world.set_material(id, Material::new(0.25, 0.5));
    let text = serde_json::to_string(&world).unwrap();
    assert!(text.contains(r#""materials":{"0":{"restitution":0.25,"friction":0.5}}"#), "{text}");
    assert!(text.contains(r#""forces":{"0":{"linear":[1.0,2.0],"torque":3.0}}"#), "{text}");
    let loaded: World = postcard::from_bytes(&bytes(&world)).unwrap();
    assert_eq!((loaded.force(id), loaded.material(id)), (world.force(id), world.material(id)));
}
