//! Joined bodies.

use periapse_physics::*;

use crate::scenes::*;

fn three_adrift() -> (World, [BodyId; 3]) {
    let mut world = world(0.5, 0.0);
    let starts =
        [((0.0, 0.0), (0.1, 0.0), 2e4), ((10.0, 1.0), (-0.2, 0.3), 5e3), ((19.0, -1.0), (0.0, -0.4), 1e3)];
    let bodies = starts.map(|(at, velocity, mass)| {
        add(&mut world, slab(8.0, 3.0), mass, Motion { spin: 0.01, ..moving(at, velocity) })
    });
    (world, bodies)
}

#[track_caller]
fn assert_momenta_kept(world: &World, before: Totals) {
    assert_near(totals(world).momentum, before.momentum.into(), 1e-9);
    assert_close(totals(world).angular_momentum, before.angular_momentum, 1e-7);
}

#[test]
fn a_chain_keeps_its_momenta_through_joining_drawing_in_and_parting() {
    let (mut world, [a, b, c]) = three_adrift();
    let before = totals(&world);
    world.join(a, b);
    world.join(b, c);
    assert_momenta_kept(&world, before);
    run(&mut world, 30.0);
    let in_frame =
        |world: &World, of, part| world.motion(of).pose().inverse_transform_pose(world.motion(part).pose());
    world.set_link(a, b, Pose::new(xy(8.0, 0.0), 0.2));
    assert_near(in_frame(&world, a, b).position, (8.0, 0.0), 1e-12);
    assert_near(in_frame(&world, b, c).position, (9.0, -2.0), 1e-12);
    world.move_mass(a, c, 3000.0);
    assert_momenta_kept(&world, before);

    let motions = [a, b, c].map(|id| world.motion(id));
    world.separate(b, a);
    assert!(world.joined(b, c) && !world.joined(a, c));
    for (id, motion) in [a, b, c].into_iter().zip(motions) {
        assert_near(world.motion(id).position, motion.position.into(), 1e-12);
        assert_near(world.motion(id).velocity, motion.velocity.into(), 1e-12);
    }
    world.remove_body(b);
    assert_near(world.motion(c).velocity, motions[2].velocity.into(), 1e-12);
    assert_eq!(world.bodies().collect::<Vec<_>>(), [a, c]);
}

#[test]
fn inertia_adds_by_parallel_axes() {
    let (mut world, [a, b, _]) = three_adrift();
    world.join(a, b);
    assert_close(world.assembly(b).inertia, 25_000.0 * 73.0 / 12.0 + 4000.0 * 101.0, 1e-6);
}

#[test]
fn one_parts_engine_moves_the_whole_by_the_rocket_equation() {
    let mut world = world(0.5, 0.0);
    let tug = add(&mut world, slab(10.0, 4.0), 1e4, moving((-25.0, 0.0), (0.0, 0.0)));
    let depot = add(&mut world, slab(40.0, 60.0), 2e5, Motion::default());
    world.join(tug, depot);
    world.set_thrust(
        tug,
        Thrust { force: xy(4e4, 0.0), torque: 0.0, mass_flow: 4e4 / (320.0 * 9.80665), dry_mass: 8000.0 },
    );
    run(&mut world, 30.0);
    assert_near(world.motion(depot).velocity, (5.719494672389714, 0.0), 1e-8);
    assert_near(world.motion(tug).position - world.motion(depot).position, (-25.0, 0.0), 1e-9);
}

#[test]
fn a_whirling_stack_strikes_with_its_whole_mass() {
    let mut world = world(1.0, 0.0);
    let [a, b] = [-1.0, 1.0].map(|side| {
        add(
            &mut world,
            slab(4.0, 2.0),
            1e4,
            Motion { spin: 0.5, ..moving((20.0 * side, 0.0), (0.0, 10.0 * side)) },
        )
    });
    world.join(a, b);
    let ball = add(&mut world, Shape::ball(1.0), 3e3, moving((0.0, 20.0), (0.0, 0.0)));
    let before = totals(&world);
    assert_eq!(impacts(&run(&mut world, 4.0)).len(), 1);
    assert!(world.motion(ball).velocity.length() > 15.0);
    assert_close(totals(&world).energy / before.energy, 1.0, 1e-9);
    assert_momenta_kept(&world, before);
}
