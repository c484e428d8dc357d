//! Standing orders, and steering round what is in the way.

use periapse_game::{Action, Command, Controls, Duty, EventKind, Game, ticks_in};

use crate::rig::{Flown, any, built_in, count, start};

/// A leader, three wingmen and their station, with a belt of rocks between them and a hulk.
fn fleet(seed: u32, class: &str) -> Game {
    start(&format!(
        r#"seed = {seed}
        craft = [
            {{ name = "lead", class = "lancer", position = [0, 1500] }},
            {{ name = "one", class = "{class}", position = [0, 500] }},
            {{ name = "two", class = "{class}", position = [300, -300], heading_deg = 150 }},
            {{ name = "three", class = "{class}", position = [-400, -1000], heading_deg = 270 }},
            {{ name = "home", class = "ring-station", position = [-5000, 0] }},
            {{ name = "hulk", class = "lancer", side = "red", position = [16000, 0] }},
        ]
        rock = [{{ name = "mark", radius = 60, density = 900, position = [5000, 0] }}]
        field = [{{ center = "mark", size = [5000, 7000], count = 70, radius = [30, 160], density = [900, 900], dispersion = 2, clearance = 200 }}]"#
    ))
}

const WING: [&str; 3] = ["one", "two", "three"];

fn command(game: &mut Game, command: Command) {
    WING.into_iter().for_each(|name| game.order(name, Action::Command(command)));
}

/// Flies until `is_done`, and counts the collisions of the wingmen on the way.
#[track_caller]
fn collisions_until(game: &mut Game, seconds: f64, is_done: impl Fn(&Game) -> bool) -> usize {
    let (end, wing, mut collisions) =
        (game.tick() + ticks_in(seconds), WING.map(|name| game.id(name).into()), 0);
    while !is_done(game) {
        assert!(game.tick() < end, "seed {} is not done in {seconds} s", game.scenario().seed);
        for event in game.fly(1.0) {
            assert_eq!(event.kind.reason(), None);
            collisions += usize::from(
                matches!(event.kind, EventKind::Impact { a, b, .. } if wing.contains(&a) || wing.contains(&b)),
            );
        }
    }
    collisions
}

#[test]
fn they_cross_a_belt_to_attack_and_come_back_to_escort_without_a_scratch() {
    for (seed, class) in (0..8).zip(["lancer", "interceptor"].into_iter().cycle()) {
        let mut game = fleet(seed, class);
        let (hulk, lead) = (game.id("hulk"), game.id("lead"));
        command(&mut game, Command::Attack(hulk.into()));
        let out = collisions_until(&mut game, 400.0, |game| game.craft(hulk).is_none());
        let is_back = |game: &Game| WING.iter().all(|name| game.ship(name).gap_to(game.body("lead")) < 700.0);
        let back = collisions_until(&mut game, 600.0, is_back);
        assert_eq!((out, back, game.ship("one").duty()), (0, 0, Some(Duty::Escort(lead))), "seed {seed}");
    }
}

#[test]
fn an_escort_keeps_up_and_a_held_position_is_kept() {
    let mut game = fleet(0, "lancer");
    let lead = game.id("lead");
    command(&mut game, Command::Escort(lead.into()));
    game.order("lead", Action::Controls(Controls { left: 1.0, ..Controls::default() }));
    game.fly(8.0);
    game.order("lead", Action::Controls(Controls::default()));
    assert_eq!(count(&game.fly(120.0), "impact"), 0);
    assert!(WING.iter().all(|name| game.ship(name).gap_to(game.body("lead")) < 700.0));

    let place = game.ship("one").motion().position;
    game.order("one", Action::Command(Command::HoldPosition));
    game.fly(120.0);
    let motion = game.ship("one").motion();
    assert!(motion.position.distance(place) < 60.0 && motion.velocity.length() < 1.0, "{motion:?}");
}

#[test]
fn they_return_and_dock_and_an_attack_brings_them_out_again() {
    for class in ["lancer", "interceptor"] {
        let mut game = fleet(1, class);
        let (home, hulk) = (game.id("home"), game.id("hulk"));
        command(&mut game, Command::Return);
        let is_home = |game: &Game| WING.iter().all(|name| game.ship(name).docked_to() == Some(home));
        assert_eq!(collisions_until(&mut game, 1500.0, is_home), 0, "{class}");
        command(&mut game, Command::Attack(hulk.into()));
        assert_eq!(collisions_until(&mut game, 600.0, |game| game.craft(hulk).is_none()), 0, "{class}");
    }
}

#[test]
fn one_that_holds_its_fire_does_not_shoot_until_it_is_freed() {
    let mut game = fleet(2, "lancer");
    game.order("one", Action::HoldFire(true));
    game.order("one", Action::Command(Command::Attack(game.id("hulk").into())));
    let fired =
        |game: &mut Game, seconds| any(&game.fly(seconds), |kind| matches!(kind, EventKind::Fired { .. }));
    assert!(!fired(&mut game, 300.0));
    game.order("one", Action::HoldFire(false));
    assert!(fired(&mut game, 10.0));
}

#[test]
fn an_order_that_makes_no_sense_is_refused_with_its_reason() {
    let mut game = fleet(0, "lancer");
    let [home, hulk] = ["home", "hulk"].map(|name| game.id(name).into());
    for (craft, command, reason) in [
        ("lead", Command::Return, "you are flying"),
        ("one", Command::Attack(home), "is a friend"),
        ("one", Command::Escort(hulk), "no friendly craft"),
        ("hulk", Command::Return, "no friendly station"),
    ] {
        let refusal = game.refusal(craft, Action::Command(command));
        assert!(refusal.contains(reason), "{refusal}");
    }
}

#[test]
fn a_cruiser_and_a_battleship_come_home_through_the_gravel_of_the_rings() {
    let mut scenario = built_in("skirmish").scenario().clone();
    (scenario.mission, scenario.view.target) = (None, None);
    scenario.craft.truncate(4);
    scenario.fields.truncate(1);
    let mut game = Game::new(&scenario).unwrap();
    let ships = ["Halcyon", "Leviathan"];
    ships.into_iter().for_each(|name| game.order(name, Action::Command(Command::Return)));
    while ships.iter().any(|name| game.ship(name).docked_to().is_none()) {
        assert!(game.fly(10.0).iter().all(|event| event.kind.reason().is_none()) && game.time() < 3000.0);
    }
    assert!(ships.iter().all(|name| game.ship(name).hp() > 0.95 * game.ship(name).class().hp));
}
