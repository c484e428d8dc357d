//! Random vessels: what staging must keep, whatever their shape.

use periapse_game::{
    Action, Attitude, Class, Controls, CraftId, CraftSpec, DVec2, Game, Order, Placement, Scenario, Stage,
    Thruster, Totals,
};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};

use crate::rig::{Flown, count};

fn between(random: &mut Pcg32, low: f64, high: f64) -> f64 {
    low + (high - low) * f64::from(random.next_u32()) / f64::from(u32::MAX)
}

/// A lopsided hull within 5 m of its origin, with an engine and a couple of thrusters each way.
fn random_part(random: &mut Pcg32) -> Class {
    let corners = [(1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0)].map(DVec2::from);
    let mut class = Class::new(
        corners.map(|corner| corner * between(random, 1.0, 5.0)).to_vec(),
        between(random, 200.0, 5e3),
    );
    class.propellant = between(random, 0.0, 300.0);
    let mut engine =
        Thruster::new("main", DVec2::new(-5.0, 0.0), 0.0, between(random, 1e3, 1e5), 300.0).main();
    engine.gimbal_deg = [0.0, 8.0][random.next_u32() as usize % 2];
    class.thrusters.push(engine);
    for (x, degrees) in [(3.0, 90.0), (3.0, 270.0), (-3.0, 90.0), (-3.0, 270.0)] {
        class.thrusters.push(Thruster::new(format!("{x} {degrees}"), DVec2::X * x, degrees, 300.0, 250.0));
    }
    class
}

/// Up to six stages at any angle on a grid, in any sequence, spinning and adrift.
fn random_vessel(random: &mut Pcg32) -> Game {
    let (mut class, mut last_drop) = (random_part(random), 0);
    let mut cells = vec![(-1, 0), (-2, 0), (0, 1), (0, -1), (-1, 1), (-1, -1), (1, 0)];
    for number in 0..=random.next_u32() % 6 {
        let (x, y) = cells.swap_remove(random.next_u32() as usize % cells.len());
        let position = DVec2::new(f64::from(x), f64::from(y)) * 10.0;
        let mut stage = Stage::new(number.to_string(), "part", random_part(random), position);
        let drops = 1 + random.next_u32() % (last_drop + 1);
        last_drop = last_drop.max(drops);
        (stage.drops, stage.lights) = (Some(drops), Some(random.next_u32() % (drops + 1)));
        (stage.feeds, stage.separation) =
            (random.next_u32().is_multiple_of(3), between(random, -1.0, 5.0).max(0.0));
        stage.heading_deg = between(random, -300.0, 100.0).max(0.0);
        class.stages.push(stage);
    }
    let mut vector = |size: f64| DVec2::new(between(random, -size, size), between(random, -size, size));
    let mut placement = Placement::at(vector(100.0), vector(10.0));
    (placement.heading_deg, placement.spin_deg_s) = (vector(180.0).x, vector(20.0).x);
    let mut scenario = Scenario::default();
    scenario.classes.insert("vessel".into(), class);
    scenario.craft.push(CraftSpec::new("a", "vessel", placement));
    Game::new(&scenario).unwrap()
}

#[test]
fn staging_keeps_mass_momentum_and_angular_momentum() {
    for seed in 0..200 {
        let mut random = Pcg32::seed_from_u64(seed);
        let mut game = random_vessel(&mut random);
        while game.ship("a").stage_orders_left() > 0 {
            // A burn moves the centre of mass, and leaves the vessel in mid-stride.
            game.order("a", Action::Engines(between(&mut random, 0.0, 1.0)));
            game.fly(between(&mut random, 0.0, 3.0));
            let Totals { mass, momentum, angular_momentum, .. } = game.totals();
            game.order("a", Action::Stage);
            game.order("a", Action::Engines(0.0));
            for wait in [0.0, 0.5] {
                // Debris keeps them too, but a collision on the way corrects positions.
                let slack = if count(&game.fly(wait), "impact") > 0 { 1e3 } else { 1.0 };
                let after = game.totals();
                assert!((after.mass / mass - 1.0).abs() < 1e-13, "seed {seed}");
                assert!(after.momentum.distance(momentum) < 1e-11 * mass, "seed {seed}");
                let error = (after.angular_momentum - angular_momentum).abs();
                assert!(error < 1e-8 * slack * mass, "seed {seed}: {error}");
            }
        }
        assert!(game.fleet().all(|craft| craft.stage_of().is_none()), "seed {seed}");
    }
}

#[test]
fn a_vessel_under_random_orders_changes_no_bits_by_slicing_or_saving() {
    let mut staged = 0;
    for seed in 0..40 {
        let mut random = Pcg32::seed_from_u64(seed);
        let mut game = random_vessel(&mut random);
        let mut sliced = game.clone();
        for turn in 0..25 {
            let (axis, other) = (between(&mut random, -1.0, 1.0), CraftId(random.next_u32() % 8));
            let action = match random.next_u32() % 12 {
                0 => Action::Stage,
                1..4 => Action::Engines(axis.abs()),
                4 => Action::Controls(Controls {
                    forward: axis as f32,
                    turn: axis.round() as f32,
                    ..Controls::default()
                }),
                5 => Action::Controls(Controls::default()),
                6 | 7 => Action::Hold(Attitude::ALL[random.next_u32() as usize % 2]),
                8 => Action::MatchVelocity(other.into()),
                9 => Action::StopSpin,
                10 => Action::TakeCommand,
                _ => Action::Remove,
            };
            let craft = if turn % 3 == 0 || action == Action::Remove { other } else { CraftId(0) };
            [&mut game, &mut sliced]
                .into_iter()
                .for_each(|game| game.give(Order::new(craft, action.clone())));
            let events = game.fly(3.0);
            let first = sliced.fly(1.25);
            sliced = postcard::from_bytes(&postcard::to_stdvec(&sliced).unwrap()).unwrap();
            assert_eq!([first, sliced.fly(1.75)].concat(), events, "seed {seed}, turn {turn}");
            staged += count(&events, "staged");
        }
        assert_eq!(game.hash(), sliced.hash(), "seed {seed}");
        assert!(game.fleet().all(|craft| craft.delta_v().is_finite()), "seed {seed}");
    }
    assert!(staged > 20, "{staged}");
}
