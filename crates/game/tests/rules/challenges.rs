//! The built-in challenges, and the fights that must be flown to be won.

use periapse_game::{
    Action, Attitude, ChallengeKind, Command, Game, Instruction, Medal, Order, Outcome, WeaponKind,
};
use periapse_scene::{BuiltInKind, built_ins};

use crate::rig::{Flown, built_in};

const FIGHTS: [&str; 2] = ["skirmish", "mission-defend"];

fn challenges() -> impl Iterator<Item = &'static str> {
    built_ins().filter(|each| each.kind == BuiltInKind::Challenge).map(|each| each.name)
}

fn outcome(game: &Game) -> Option<Outcome> {
    game.mission().unwrap().outcome_without_par()
}

/// Whether a key or a hold gives it, as against an autopilot or a program.
fn is_by_key(instruction: &Instruction) -> bool {
    use Instruction::*;
    match *instruction {
        Controls(controls) => {
            [controls.forward, controls.left, controls.turn].iter().all(|push| push.fract() == 0.0)
        }
        Hold { .. }
        | StopSpin
        | Cancel
        | Undock
        | Select { .. }
        | Arm { .. }
        | Trigger { .. }
        | Attack { .. } => true,
        _ => false,
    }
}

#[test]
fn there_are_three_or_more_of_every_kind() {
    let kinds: Vec<_> =
        challenges().map(|name| built_in(name).mission().unwrap().challenge().unwrap().kind).collect();
    assert!(kinds.len() >= 24);
    for &kind in ChallengeKind::ALL {
        assert!(kinds.iter().filter(|&&found| found == Some(kind)).count() >= 3, "{kind:?}");
    }
}

#[test]
fn every_solution_wins_by_keys_alone_and_earns_gold() {
    for name in challenges().chain(FIGHTS) {
        let scenario = built_in(name).scenario().clone();
        let mission = scenario.mission.as_ref().unwrap();
        for order in &mission.solution {
            assert!(is_by_key(&order.instruction), "{name}: {order:?}");
        }
        let outcome = outcome(&Game::fly_solution(&scenario).unwrap()).expect(name);
        assert_eq!((&outcome.failure, outcome.assisted), (&None, false), "{name}");
        if let Some(challenge) = mission.challenge {
            assert_eq!(
                challenge.medal_for(challenge.figure_of(&outcome).unwrap()),
                Some(Medal::Gold),
                "{name}"
            );
            assert!((20.0..=300.0).contains(&outcome.seconds), "{name}: {} s", outcome.seconds);
            let bronze = challenge.ranking.choose(challenge.medals[2], 0.0);
            assert!(bronze <= mission.time_limit.unwrap(), "{name}");
        }
    }
}

/// Locks on to the nearest enemy, and holds the trigger of whichever weapon `choose` gives for that second.
fn fire_from_rest(game: &mut Game, choose: fn(u64) -> WeaponKind) {
    let Some(ship) = game.player().and_then(|id| game.craft(id)) else { return };
    let enemies = game.fleet().filter(|craft| craft.is_enemy_of(ship.id()) && ship.can_lock(craft.object()));
    let nearest = enemies.min_by(|a, b| ship.gap_to(a.object()).total_cmp(&ship.gap_to(b.object())));
    let (id, target) = (ship.id(), nearest.map(|enemy| enemy.object().id().into()));
    let weapon = choose(game.time() as u64);
    for action in [Action::Select(target), Action::Arm(weapon), Action::Trigger(target.is_some())] {
        game.give(Order::new(id, action));
    }
}

fn is_lost(name: &str, mut each_second: impl FnMut(&mut Game)) -> bool {
    let mut game = built_in(name);
    while outcome(&game).is_none() && game.time() < 1801.0 {
        each_second(&mut game);
        game.fly(1.0);
    }
    outcome(&game).is_some_and(|outcome| outcome.failure.is_some())
}

#[test]
fn doing_nothing_loses() {
    for name in challenges().chain(FIGHTS).chain(["landing"]) {
        assert!(is_lost(name, |_| ()), "{name}");
    }
}

#[test]
fn parking_and_firing_loses() {
    let is_fight = |name: &&str| {
        built_in(name).mission().unwrap().challenge().unwrap().kind == Some(ChallengeKind::Fights)
    };
    let choices: [fn(u64) -> WeaponKind; 3] =
        [|_| WeaponKind::Railgun, |_| WeaponKind::Homing, |second| WeaponKind::ALL[second as usize / 2 % 3]];
    for name in challenges().filter(is_fight).chain(FIGHTS) {
        for (number, choose) in choices.into_iter().enumerate() {
            assert!(is_lost(name, |game| fire_from_rest(game, choose)), "{name}, by choice {number}");
        }
    }
}

#[test]
fn the_skirmish_is_not_won_parked_in_the_battleship_either() {
    assert!(is_lost("skirmish", |game| {
        game.order("Leviathan", Action::TakeCommand);
        fire_from_rest(game, |second| if second % 8 == 0 { WeaponKind::Homing } else { WeaponKind::Railgun });
    }));
}

#[test]
fn a_hold_is_allowed_and_an_autopilot_is_noted() {
    let mut game = built_in("challenge-express");
    game.order("Pilot", Action::Hold(Attitude::Target));
    game.fly(1.0);
    assert!(!game.mission().unwrap().is_assisted());
    game.order("Pilot", Action::Dock { target: game.id("Harbour").into(), port: None });
    game.fly(1.0);
    assert!(game.mission().unwrap().is_assisted());
}

/// Players' ghosts are filed under these. A course that must change needs another name, and the old one must stay.
#[test]
fn the_courses_keep_their_fingerprints() {
    let found: String =
        challenges().map(|name| format!("{name} {}\n", built_in(name).scenario().fingerprint())).collect();
    assert_eq!(found, include_str!("courses.txt"), "\n{found}");
}

#[test]
fn the_players_own_ship_as_a_wingman_is_an_autopilot_and_another_is_not() {
    let mut game = built_in("challenge-siege");
    let attack = Action::Command(Command::Attack(game.id("Wasp").into()));
    game.order("Pike", attack.clone());
    game.order("Pike", Action::TakeCommand);
    assert!(!game.mission().unwrap().is_assisted());
    game.order("Lance", attack);
    assert!(game.mission().unwrap().is_assisted());
}
