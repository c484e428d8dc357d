//! The storm's rocks, waves, lives and score.

use periapse_game::{Action, Controls, Event, EventKind, Game, Kind, PickupKind, Scenario};

use crate::rig::{Flown, built_in, count};

fn storm(seed: u64, lives: u32) -> Game {
    let mut scenario: Scenario = built_in("storm").scenario().clone();
    scenario.seed = seed;
    scenario.storm.as_mut().unwrap().lives = lives;
    Game::new(&scenario).unwrap()
}

/// Turns towards the nearest pickup or rock, firing all the while, until the storm is over or that wave has come.
fn play(game: &mut Game, last_wave: u32) -> Vec<Event> {
    let mut events = Vec::new();
    game.order("Dart", Action::Trigger(true));
    while game.storm().is_some_and(|storm| storm.lives() > 0 && storm.wave() < last_wave) {
        assert!(
            game.time() < 900.0,
            "seed {} is stuck in wave {}",
            game.scenario().seed,
            game.storm().unwrap().wave()
        );
        let ship = game.ship("Dart").motion();
        let pickup = game.storm().unwrap().pickups().first().map(|pickup| pickup.position);
        let rocks =
            game.objects().filter(|object| object.kind() == Kind::Rock).map(|rock| rock.motion().position);
        let nearest = rocks.min_by(|a, b| a.distance(ship.position).total_cmp(&b.distance(ship.position)));
        let aim =
            ship.pose().inverse_transform_point(pickup.or(nearest).unwrap_or_default()).normalize_or_zero();
        let forward = f32::from(pickup.is_some() && aim.x > 0.95 && ship.velocity.length() < 120.0);
        game.order(
            "Dart",
            Action::Controls(Controls { forward, turn: aim.y.signum() as f32, ..Controls::default() }),
        );
        events.extend(game.fly(0.05));
    }
    events
}

#[test]
fn rocks_split_for_points_and_waves_bring_wells_and_pickups() {
    let mut taken = Vec::new();
    for seed in 0..4 {
        let mut game = storm(seed, 50);
        let events = play(&mut game, 5);
        let scores: Vec<_> = events
            .iter()
            .filter_map(|event| match event.kind {
                EventKind::Scored { points, radius, .. } => Some((points, radius)),
                _ => None,
            })
            .collect();
        let storm = game.storm().unwrap();
        assert!(storm.wave() == 5 && !storm.wells().is_empty(), "seed {seed}");
        // Four waves of 4, 5, 6 and 7 rocks, each of which is broken as one, two and four, but for two stragglers.
        assert!((20 * 7..=22 * 7).contains(&scores.len()), "seed {seed}: {}", scores.len());
        assert_eq!(storm.score(), scores.iter().map(|&(points, _)| points).sum::<u32>());
        assert!([(20, 48.0), (50, 27.0), (100, 14.0)].iter().all(|score| scores.contains(score)));
        taken.extend(events.iter().filter_map(|event| match event.kind {
            EventKind::PickedUp { pickup, .. } => Some(pickup),
            _ => None,
        }));
    }
    assert!(
        [PickupKind::Spread, PickupKind::Shield, PickupKind::Nova].iter().all(|kind| taken.contains(kind)),
        "{taken:?}"
    );
}

#[test]
fn a_ship_that_sits_still_loses_its_three_lives_and_the_score_then_stands() {
    for seed in 0..4 {
        let mut game = storm(seed, 3);
        let events = game.fly(600.0);
        assert_eq!((count(&events, "life_lost"), count(&events, "destroyed")), (3, 1), "seed {seed}");
        let score = game.storm().unwrap().score();
        game.fly(30.0);
        assert_eq!((game.storm().unwrap().lives(), game.storm().unwrap().score()), (0, score));
    }
}

#[test]
fn a_saved_storm_goes_on_with_the_same_bits() {
    let mut game = storm(7, 50);
    play(&mut game, 3);
    let mut saved: Game = postcard::from_bytes(&postcard::to_stdvec(&game).unwrap()).unwrap();
    assert_eq!(play(&mut game, 4), play(&mut saved, 4));
    assert_eq!(game.hash(), saved.hash());
}

#[test]
fn a_storm_with_hit_points_or_without_edges_is_refused() {
    for (damage, cause) in [(true, "rules.damage = false"), (false, "rules.wrap")] {
        let mut scenario = built_in("storm").scenario().clone();
        (scenario.rules.damage, scenario.rules.wrap) = (damage, scenario.rules.wrap.filter(|_| damage));
        assert!(Game::new(&scenario).err().unwrap().to_string().contains(cause));
    }
}
