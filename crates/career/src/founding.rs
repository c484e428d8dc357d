//! The start of a career.

use std::sync::LazyLock;

use periapse_game::{Annex, Game, Overseer, Parcel, Presentation, Scenario};
use periapse_scene::Source;

use crate::books::Books;
use crate::charter::Charter;
use crate::run::sit;
use crate::stations;
use crate::stored::{open, pack};

static CHARTER: LazyLock<Parcel> = LazyLock::new(|| pack(&Charter::built_in()));

/// A company of that name on its first day, under today's charter. Its contracts are drawn from the seed.
pub fn found(name: &str, seed: u64) -> Game {
    let charter: &Charter = open(&CHARTER).expect("it has just been packed");
    let Ok(Source::Scene(scene)) = Source::open(&charter.scene) else {
        panic!("the charter's scene is built in")
    };
    let mut scenario = Scenario::default();
    (scenario.title, scenario.seed, scenario.celestials) =
        (Some(name.into()), seed, scene.scenario.celestials);
    scenario.view = Presentation::default();
    scenario.view.radar_span = scene.scenario.view.radar_span;

    let mut game = Game::new(&scenario).expect("the worlds of a built-in scene stand by themselves");
    Overseer::of(&mut game)
        .keep(Annex::new(CHARTER.clone(), pack(&Books { money: charter.money, ..Books::default() })));
    sit(&mut game, &mut Vec::new(), stations::establish);
    game
}
