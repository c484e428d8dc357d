//! Files of earlier revisions mean what they did.

use std::fs;

use periapse_game::{
    Action, Behaviour, CraftId, CraftSpec, DVec2, EventKind, Game, NewCraft, Order, Placement, WeaponKind,
};
use periapse_scene::Source;

const KEPT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/kept");

fn kept(name: &str) -> Game {
    Source::open(format!("{KEPT}/{name}"))
        .and_then(Source::into_game)
        .unwrap_or_else(|fault| panic!("{fault}"))
}

#[test]
fn a_craft_of_revision_1_keeps_what_its_row_said() {
    let game = kept("revision-1-1-keys.replay");
    let fleet: Vec<_> = (game.fleet())
        .map(|craft| (craft.name(), craft.class_name(), craft.side(), craft.behaviour(), craft.docked_to()))
        .collect();
    let wanted = [
        ("Wren", "gunship", "player", Behaviour::Passive, None),
        ("Depot", "depot", "player", Behaviour::Passive, Some(CraftId(2))),
        ("Guest", "tug", "player", Behaviour::Guard, Some(CraftId(1))),
        ("Lander", "tug", "pirates", Behaviour::Hostile, None),
    ];
    assert_eq!(fleet, wanted);
    assert_eq!(kept("revision-1-1-fight.save").find("Raider").unwrap().craft().unwrap().side(), "hostile");
}

/// Revision 1 did not store which shapes were a class's, so the upgrade counts them out.
#[test]
fn each_class_of_a_kept_file_gives_new_craft_its_own_hull_and_rounds() {
    for entry in fs::read_dir(KEPT).unwrap() {
        let start = kept(entry.unwrap().file_name().to_str().unwrap());
        for name in start.scenario().classes.keys().filter(|_| start.scenario().rules.wrap.is_none()) {
            let (mut game, far) = (start.clone(), Placement::at(DVec2::splat(1e10), DVec2::ZERO));
            game.give(Order::new(
                CraftId(0),
                Action::Spawn(Box::new(NewCraft::new(CraftSpec::new("new", name, far)))),
            ));
            let craft = game.find("new").unwrap().craft().unwrap();
            assert_eq!(craft.shape().unwrap().as_polygon().unwrap().vertices(), craft.hull().vertices());

            let (id, weapons) = (craft.id(), craft.class().weapons.clone());
            for weapon in weapons.iter().filter(|weapon| weapon.kind != WeaponKind::Homing) {
                // Each fires in a game of its own, where it cannot hit the round before it.
                let mut game = game.clone();
                game.give(Order::new(id, Action::Fire { weapon: weapon.kind, target: None }));
                // A turret may have to turn first.
                let is_fired =
                    |kind: &EventKind| matches!(*kind, EventKind::Fired { craft, .. } if craft == id);
                while !game.take_events().iter().any(|event| is_fired(&event.kind)) {
                    assert!(game.time() < start.time() + 60.0, "{name} does not fire");
                    game.advance_until(game.tick() + 1);
                }
                let round =
                    game.rounds().find(|round| round.shooter() == id && round.weapon() == weapon.kind);
                let outline = round.unwrap().shape().unwrap().as_polygon().unwrap().vertices().iter();
                let (tail, nose) =
                    outline.fold((0.0, 0.0), |(tail, nose), at| (at.x.min(tail), at.x.max(nose)));
                assert!((nose - tail - weapon.length).abs() < 1e-9, "{name}");
            }
        }
    }
}
