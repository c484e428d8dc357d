//! Bodies on surfaces.

use std::f64::consts::FRAC_PI_2;

use fastrand::Rng;
use periapse_geometry::direction;
use periapse_physics::*;

use crate::scenes::*;

fn lander() -> Shape {
    hull(&[(3.0, 0.0), (-2.0, 3.0), (-1.0, 0.0), (-2.0, -3.0)])
}

/// Nose up at `height` over the ground's +y pole, moving at `velocity` over it.
fn over(world: &World, ground: CelestialId, x: f64, height: f64, velocity: (f64, f64)) -> Motion {
    let Celestial { radius, motion, .. } = world.celestial(ground);
    let position = motion.position + xy(x, radius + height);
    Motion {
        position,
        velocity: motion.velocity_at(position) + DVec2::from(velocity),
        heading: FRAC_PI_2,
        spin: motion.spin,
    }
}

/// Where a body is in the ground's turning frame, from the +y pole.
fn site(world: &World, ground: CelestialId, body: BodyId) -> DVec2 {
    let Celestial { radius, motion, .. } = world.celestial(ground);
    direction(-motion.heading).rotate(world.motion(body).position - motion.position) - xy(0.0, radius)
}

fn spinning_moon(friction: f64) -> (World, CelestialId) {
    let mut world = world(0.2, friction);
    add_planet(&mut world, EARTH, Motion::default());
    let moon =
        add_planet(&mut world, MOON, Motion { spin: 1e-4, ..orbit(EARTH.0 + MOON.0, 3.844e8, 3.844e8, 0.0) });
    (world, moon)
}

fn rests(events: &[(f64, Event)]) -> usize {
    events.iter().filter(|(_, event)| matches!(event, Event::Rested { .. })).count()
}

#[test]
fn legs_and_flat_bases_rest_for_days_and_take_off_again() {
    for (shape, tilt) in [(lander(), 0.0), (lander(), 0.1), (slab(4.0, 6.0), 0.0), (slab(4.0, 6.0), -0.05)] {
        let (mut world, moon) = spinning_moon(0.6);
        let start = over(&world, moon, 0.0, 2.5, (0.3, -0.5));
        let ship = add(&mut world, shape, 4000.0, Motion { heading: start.heading + tilt, ..start });
        let events = run(&mut world, 20.0);
        assert_eq!((rests(&events), world.resting_on(ship)), (1, Some(moon)), "with a tilt of {tilt}");
        assert!(impacts(&events).len() <= 6);
        let landed = site(&world, moon, ship);
        assert_close(landed.y, 2.0, 0.01);
        assert!(run(&mut world, 5.0 * 86_400.0).is_empty());
        assert_near(site(&world, moon, ship), landed.into(), 1e-5);

        world.set_thrust(ship, Thrust { force: xy(12_000.0, 0.0), ..Thrust::NONE });
        run(&mut world, 4.0);
        assert_close(site(&world, moon, ship).y, 2.0 + 8.0 * (3.0 - 1.625 + 0.0174), 0.05);
    }
}

#[test]
fn thrust_too_weak_to_lift_neither_sinks_nor_lands_twice() {
    let (mut world, moon) = spinning_moon(0.6);
    let start = over(&world, moon, 0.0, 2.0, (0.0, 0.0));
    let ship = add(&mut world, lander(), 4000.0, start);
    world.rest_on(ship, moon);
    world.set_thrust(ship, Thrust { force: xy(1000.0, 500.0), ..Thrust::NONE });
    let mut events = run(&mut world, 10.0);
    world.set_thrust(ship, Thrust::NONE);
    events.extend(run(&mut world, 2.0));
    assert_eq!((events.len(), world.resting_on(ship)), (0, Some(moon)));
    assert_near(site(&world, moon, ship), (0.0, 2.0), 0.01);
}

#[test]
fn a_sliding_box_stops_where_coulomb_says() {
    let mut world = world(0.3, 0.4);
    let earth = add_planet(&mut world, EARTH, Motion::default());
    let start = over(&world, earth, 0.0, 0.5, (10.0, 0.0));
    let crate_ = add(&mut world, slab(1.0, 4.0), 50.0, start);
    let gravity = EARTH.0 / (EARTH.1 * EARTH.1);
    for _ in 0..400 {
        world.step();
        assert_close(site(&world, earth, crate_).y, 0.5, 0.001);
    }
    assert_close(site(&world, earth, crate_).x, 100.0 / (2.0 * 0.4 * gravity), 0.1);
    assert_eq!((world.resting_on(crate_), world.impact_count()), (Some(earth), 0));
}

#[test]
fn a_tower_with_its_weight_on_top_rests_and_falls_when_its_base_goes() {
    let mut world = world(0.3, 0.4);
    let earth = add_planet(&mut world, EARTH, Motion::default());
    let mut stack_one = |(level, mass): (f64, f64)| {
        let start = over(&world, earth, 0.0, 0.5 + level, (0.0, 0.0));
        add(&mut world, slab(1.0, 2.0), mass, start)
    };
    let tower = [(0.0, 1.0), (1.0, 100.0), (2.0, 1e4), (3.0, 1e6)].map(&mut stack_one);
    assert_eq!(rests(&run(&mut world, 2.0)), 4);
    assert_near(site(&world, earth, tower[3]), (0.0, 3.5), 0.005);
    world.remove_body(tower[0]);
    run(&mut world, 0.3);
    assert_close(site(&world, earth, tower[3]).y, 3.5 - 0.442, 0.01);
}

#[test]
fn faint_gravity_still_brings_a_body_to_rest() {
    for gm in [2.87e5, 1e4] {
        let mut world = world(0.3, 0.4);
        let pan = add_planet(&mut world, (gm, 1.4e4), Motion::default());
        let start = over(&world, pan, 0.0, 2.3, (0.0, -0.1));
        let ship = add(&mut world, lander(), 4000.0, start);
        assert_eq!(rests(&run(&mut world, 5000.0)), 1);
        assert_near(site(&world, pan, ship), (0.0, 2.0), 0.02);
    }
}

#[test]
fn an_elastic_ball_bounces_back_to_its_height() {
    let mut world = world(1.0, 0.0);
    let earth = add_planet(&mut world, EARTH, Motion::default());
    let start = over(&world, earth, 0.0, 11.0, (0.0, 0.0));
    let ball = add(&mut world, Shape::ball(1.0), 1.0, start);
    assert_eq!(impacts(&run(&mut world, 100.0)).len(), 35);
    let (height, speed) = (site(&world, earth, ball).y, world.motion(ball).velocity.y);
    assert_close(height + speed * speed / (2.0 * EARTH.0 / (EARTH.1 * EARTH.1)), 11.0, 0.01);
}

#[test]
fn a_heap_of_rocks_settles() {
    let (mut world, moon) = spinning_moon(0.6);
    let mut rng = fastrand::Rng::with_seed(3);
    for number in 0..24 {
        let start =
            over(&world, moon, 19.0 * f64::from(number % 4), 10.0 + 19.0 * f64::from(number / 4), (0.0, 0.0));
        let shape =
            std::iter::repeat_with(|| rock(&mut rng)).find(|shape| shape.as_polygon().is_some()).unwrap();
        add(&mut world, shape, 1000.0, start);
    }
    for _ in 0..120 {
        run(&mut world, 1.0);
        assert_nothing_sunk(&world);
    }
    assert!(world.bodies().all(|rock| world.resting_on(rock) == Some(moon)));
}

#[test]
fn a_graze_after_weeks_of_falling_is_told_from_a_miss() {
    let mut world = world(0.3, 0.4);
    add_planet(&mut world, EARTH, Motion::default());
    let under = add(&mut world, Shape::ball(1.0), 1000.0, moving((9e8, 0.0), (0.0, 78.90538874676609)));
    add(&mut world, Shape::ball(1.0), 1000.0, moving((-9e8, 0.0), (0.0, -78.90784839120724)));
    let hits = impacts(&run(&mut world, 1_518_100.0));
    assert!(hits.iter().all(|(_, impact)| impact.body == under));
    assert_close(hits[0].0, 1518074.24, 0.05);
}

#[test]
fn a_wide_flat_base_does_not_rock_for_ever_on_a_small_world() {
    for (gm, radius, half) in [(6.26e10, 470e3, 40.0), (7.1e5, 11e3, 10.0)] {
        let mut world = world(0.3, 0.4);
        let ground = add_planet(&mut world, (gm, radius), Motion::default());
        let start = Motion { spin: 1e-5, ..over(&world, ground, 0.0, 3.0 * half + 0.01, (0.0, 0.0)) };
        let tower =
            hull(&[(3.0, -1.0), (3.0, 1.0), (-3.0, 1.0), (-3.0, -1.0)].map(|(x, y)| (x * half, y * half)));
        add(&mut world, tower, 1e9, start);
        assert_eq!(rests(&run(&mut world, 60.0)), 1, "{radius}");
    }
}

#[test]
fn a_tower_of_boxes_whose_masses_differ_a_millionfold_comes_to_rest() {
    let mut world = world(0.3, 0.8);
    let moon = add_planet(&mut world, MOON, Motion::default());
    let mut rng = Rng::with_seed(1);
    for (level, is_heavy) in [1, 1, 1, 0, 0, 0, 0, 1, 1, 1, 1, 0].into_iter().enumerate() {
        let start = over(&world, moon, between(&mut rng, -0.2, 0.2), 1.001 + 2.0 * level as f64, (0.0, 0.0));
        add(&mut world, slab(2.0, 4.0), if is_heavy == 1 { 1e7 } else { 10.0 }, start);
    }
    assert_eq!(rests(&run(&mut world, 1.0)), 12);
    assert_nothing_sunk(&world);
}
