//! The arcade flight model and the rules that go with it.

use periapse_game::{Action, Controls, DVec2, EventKind, Game};

use crate::rig::{Flown, assert_near, built_in, start};

/// Any class can name the model.
fn dart(rules: &str, velocity: f64) -> Game {
    start(&format!(
        r#"rules = {{ {rules} }}
        craft = [{{ name = "a", class = "dart", velocity = [{velocity}, 0] }}]
        class.dart = {{ hull = [[9, 0], [-6, 5], [-6, -5]], dry_mass = 1, flight.model = "arcade" }}"#
    ))
}

fn hold(game: &mut Game, forward: f32, turn: f32, seconds: f64) -> periapse_game::Motion {
    game.order("a", Action::Controls(Controls { forward, turn, ..Controls::default() }));
    game.fly(seconds);
    game.ship("a").motion()
}

#[test]
fn it_accelerates_brakes_and_tops_out_at_the_stated_figures() {
    let game = &mut dart("", 0.0);
    assert_near(hold(game, 1.0, 0.0, 1.0).velocity.x, 350.0, 1e-9);
    assert_near(hold(game, 1.0, 0.0, 1.0).velocity.x, 450.0, 1e-9);
    assert_near(hold(game, -1.0, 0.0, 2.0).velocity.x, 400.0, 1e-9);
    assert_eq!(hold(game, -1.0, 0.0, 20.0).velocity, DVec2::ZERO);
    assert_eq!(game.ship("a").mass(), 1.0);
}

#[test]
fn it_drifts_while_it_turns() {
    let game = &mut dart("", 100.0);
    assert_near(hold(game, 0.0, 1.0, 1.0).spin, 2.5, 1e-9);
    assert_near(hold(game, 0.0, 1.0, 3.0).spin, 5.0, 1e-9);
    assert_near(hold(game, 0.0, 0.0, 0.5).spin, 2.5, 1e-9);
    let motion = hold(game, 0.0, 0.0, 1.0);
    assert_eq!((motion.spin, motion.velocity, game.next_due()), (0.0, DVec2::X * 100.0, None));
}

#[test]
fn thrust_steers_at_top_speed() {
    let game = &mut dart("", 450.0);
    hold(game, 0.0, 1.0, 0.8);
    hold(game, 0.0, 0.0, 1.0);
    let velocity = hold(game, 1.0, 0.0, 1.0).velocity;
    assert_near(velocity.length(), 450.0, 1e-9);
    assert!(velocity.y > 200.0, "{velocity}");
}

#[test]
fn the_edges_wrap() {
    let mut game = dart("wrap = [1280, 720]", 400.0);
    game.fly(2.0);
    assert_near(game.ship("a").motion().position.x, 800.0 - 1280.0, 1e-6);
}

#[test]
fn the_asteroid_catches_a_ship_that_sits_still_and_sends_it_back() {
    let mut game = built_in("arcade");
    let (ship, hunter) = (game.ship("Dart").motion(), game.body("Hunter").motion());
    let survived = loop {
        game.advance_until_event(120 * 30);
        assert!(game.time() < 30.0);
        let mut kinds = game.take_events().into_iter().map(|event| event.kind);
        if let Some(EventKind::Returned { survived, .. }) =
            kinds.find(|kind| matches!(kind, EventKind::Returned { .. }))
        {
            break survived;
        }
    };
    assert!(survived > 3.0, "a player has time to move");
    assert_eq!((game.ship("Dart").motion(), game.body("Hunter").motion().position), (ship, hunter.position));
    game.fly(1.0);
    assert_eq!(game.ship("Dart").survival(), Some((1.0, survived)));
}
