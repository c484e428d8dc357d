//! Beacons, zones and the search for what is near.

use fastrand::Rng;
use periapse_physics::*;

use crate::scenes::*;

#[test]
fn beacons_speak_on_every_tick_in_range_and_on_no_other() {
    let mut world = world(0.5, 0.0);
    let still = add(&mut world, Shape::ball(1.0), 1.0, Motion::default());
    let passing = add(&mut world, Shape::ball(1.0), 1.0, moving((-1000.004, 4.0), (1.0, 0.0)));
    let a = world.add_beacon(still, xy(0.0, 2.0), 0.5);
    let b = world.add_beacon(passing, xy(0.0, -2.0), 0.1);
    let events = run(&mut world, 2000.0);
    assert_eq!(events.len(), 120);
    assert!(
        events.iter().all(|&(time, event)| event == Event::Near { a, b } && (time - 1000.004).abs() <= 0.5)
    );
}

#[test]
fn a_zone_reports_each_entry_of_its_kinds_once() {
    let mut world = world(0.5, 0.0);
    let station = add(&mut world, Shape::ball(10.0), 1e9, Motion::default());
    let zone = world.add_zone(station, 500.0, 2);
    let [rock, _ship, born_inside] = [(-1000.0, 100.0), (-1000.0, -100.0), (0.0, 200.0)]
        .map(|at| add(&mut world, Shape::ball(1.0), 1.0, moving(at, (10.0, 0.0))));
    for id in [rock, born_inside] {
        world.set_filter(id, Filter { is: 2, hits: u16::MAX });
    }
    let events = run(&mut world, 200.0);
    assert_eq!(events, [(6122.0 / 120.0, Event::Entered { zone, body: rock })]);
    world.apply_impulse(rock, xy(-20.0, 0.0), world.motion(rock).position);
    assert_eq!(run(&mut world, 200.0).len(), 1);
}

#[test]
fn the_search_finds_all_that_is_near_and_little_else() {
    let mut rng = Rng::with_seed(5);
    let mut world = world(0.5, 0.4);
    add_planet(&mut world, SATURN, Motion::default());
    let (shape, centre) = (world.add_shape(Shape::ball(5.0)), orbit(SATURN.0, 1.335e8, 1.335e8, 0.0));
    let scatter = |world: &mut World, rng: &mut Rng, centre: Motion| {
        let motion = Motion {
            position: centre.position + in_square(rng, 1e4),
            velocity: centre.velocity + in_square(rng, 1.0),
            ..centre
        };
        world.add_body(BodyDef::new(shape, 1e5, motion))
    };
    let rocks: Vec<_> = (0..3000).map(|_| scatter(&mut world, &mut rng, centre)).collect();
    for round in 0..20 {
        run(&mut world, 37.0);
        let centre = world.motion(rocks[round]);
        world.remove_body(rocks[2999 - round]);
        scatter(&mut world, &mut rng, centre);
        let mut found = Vec::new();
        world.for_each_near(centre.position, 800.0, |id| found.push(id));
        let mut near =
            world.bodies().filter(|&id| world.motion(id).position.distance(centre.position) <= 805.0);
        assert!(near.all(|id| found.iter().filter(|&&other| other == id).count() == 1));
        assert!(found.len() < 600, "{} were visited", found.len());
    }
}

#[test]
fn beacons_at_rest_speak_once_and_again_when_one_is_freed() {
    let mut world = world(0.0, 0.6);
    let moon = add_planet(&mut world, MOON, Motion { spin: 2.7e-6, ..Motion::default() });
    let bodies =
        [-2.0, 2.0].map(|x| add(&mut world, slab(2.0, 2.0), 100.0, moving((x, MOON.1 + 1.0), (0.0, 0.0))));
    for body in bodies {
        world.add_beacon(body, DVec2::ZERO, 10.0);
        world.rest_on(body, moon);
    }
    let nears = |events: Vec<(f64, Event)>| {
        events.iter().filter(|(_, event)| matches!(event, Event::Near { .. })).count()
    };
    assert_eq!(nears(run(&mut world, 3600.0)), 1);
    let place = world.motion(bodies[0]).position;
    world.apply_impulse(bodies[0], place.normalize() * 200.0, place);
    assert_eq!(nears(run(&mut world, 1.0)), 120);
    run(&mut world, 60.0);
    assert_eq!(nears(run(&mut world, 3600.0)), 0);
}
