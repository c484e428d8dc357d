use periapse_game::{Action, Order};
use periapse_scene::Source;

use super::*;

/// Runs a sixtieth of a second at a time, and counts the frames that did any predicting.
fn busy_frames(game: &mut Game, forecaster: &mut Forecaster, frames: u32) -> usize {
    let busy = (0..frames).filter(|_| {
        game.advance_until(game.tick() + 2);
        let ship = game.fleet().next().unwrap();
        let (subject, rigging) = (ship.object().id(), Rigging::of(ship));
        let query =
            PathQuery { subject, target: None, draft: None, revolutions: 1.0, rigging, is_far: false };
        let before = forecaster.forecast().map(|forecast| forecast.asked.tick);
        forecaster.advance(game, Some(query), game.time(), false);
        forecaster.is_working() || forecaster.forecast().map(|forecast| forecast.asked.tick) != before
    });
    busy.count()
}

#[test]
fn an_entry_is_predicted_again_at_once_when_it_changes_and_otherwise_seldom() {
    let scene = r#"celestial = [{ world = "earth" }]
        craft = [{ name = "Dove", class = "capsule", position = [6.501e6, 0], velocity = [-300, 7600], heading_deg = 270 }]"#;
    let mut game = Source::from_bytes("test.toml", scene.as_bytes()).unwrap().into_game().unwrap();
    let (ship, mut forecaster) = (game.player().unwrap(), Forecaster::default());
    let outcome = |forecaster: &Forecaster| forecaster.forecast().unwrap().descent.unwrap().outcome;
    let first = busy_frames(&mut game, &mut forecaster, 60);
    assert!((2..30).contains(&first), "{first} frames");
    assert_eq!(outcome(&forecaster), Outcome::Unarmed);
    assert_eq!(busy_frames(&mut game, &mut forecaster, 60), 0);

    game.give(Order::new(ship, Action::Parachute(None)));
    busy_frames(&mut game, &mut forecaster, 30);
    assert_eq!(outcome(&forecaster), Outcome::Floats);

    game.give(Order::new(
        ship,
        Action::Controls(periapse_game::Controls { forward: 1.0, ..Default::default() }),
    ));
    busy_frames(&mut game, &mut forecaster, 120);
    let behind = game.tick() - forecaster.forecast().unwrap().asked.tick;
    assert!(behind <= ticks_in(1.0), "{behind} ticks");
}

#[test]
fn a_path_that_is_finished_in_the_background_is_the_same_and_leaves_a_prefix() {
    let game = Source::open("orbit").unwrap().into_game().unwrap();
    let ship = game.fleet().next().unwrap();
    let burn = Burn { tick: ticks_in(10.0 * 86_400.0), prograde: 100.0, radial: 0.0 };
    let begun = Predictor::new(ship.coast(), horizon(ship.object(), 1.0))
        .with_staged_plan(&ship.staged_rocket(), &[burn]);
    let mut work = Work::Here(Box::new(begun.clone()));
    work.hand_over(Some(burn.tick));
    let Work::Away(mut answers) = work else { panic!("it was not handed over") };
    let (Some(Progress::Prefix(prefix)), Some(Progress::Done(path))) =
        (answers.next(true), answers.next(true))
    else {
        panic!("other answers")
    };
    assert!((burn.tick / 2..burn.tick).contains(&prefix.path().end()));
    assert_eq!(path.markers(), begun.finish().markers());
}
