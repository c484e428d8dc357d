//! The same start and orders give the same bits, however the flight is run.

use periapse_game::{Action, Controls, CraftId, Game, Order, Solution, Tick, WeaponKind};

use crate::rig::{Flown, built_in};

const END: Tick = 120 * 40;

/// Undocking, capture, all three weapons and hand flying, at once.
fn busy_orders(game: &Game) -> Vec<(Tick, Order)> {
    let near =
        |rock: &periapse_game::Object| (2600.0..3400.0).contains(&game.ship("Encke Station").gap_to(*rock));
    let mut rocks = game.objects().filter(|object| object.name().is_none()).filter(near);
    let mut fire = |weapon| Action::Fire { weapon, target: rocks.next().map(|rock| rock.id()) };
    let script = [
        (0, 1, Action::Undock),
        (0, 0, fire(WeaponKind::Railgun)),
        (7, 0, fire(WeaponKind::Homing)),
        (130, 2, fire(WeaponKind::Railgun)),
        (131, 0, Action::Controls(Controls { forward: 0.3, turn: 1.0, ..Controls::default() })),
        (200, 0, fire(WeaponKind::Rocket)),
        (260, 0, Action::Controls(Controls::default())),
        (260, 0, Action::Capture { target: game.id("Encke Station").into(), port: None }),
        (900, 2, Action::Undock),
    ];
    script.map(|(tick, craft, action)| (tick, Order::new(CraftId(craft), action))).into()
}

fn queued() -> Game {
    let mut game = built_in("saturn");
    busy_orders(&game).into_iter().for_each(|(tick, order)| game.queue(tick, order));
    game
}

#[test]
fn live_and_queued_orders_agree() {
    let (mut live, mut queued) = (built_in("saturn"), queued());
    for (tick, order) in busy_orders(&live) {
        live.advance_until(tick);
        live.give(order);
    }
    live.advance_until(END);
    queued.advance_until(END);
    assert_eq!((live.hash(), live.take_events()), (queued.hash(), queued.take_events()));
}

#[test]
fn slicing_saving_and_dropping_caches_change_nothing() {
    let solved = ["siege", "escort", "slalom", "canyon", "ledge", "slingshot", "dead-stick"]
        .map(|name| Solution::of(built_in(&format!("challenge-{name}")).scenario()).unwrap().unwrap().game);
    for mut whole in
        [queued(), built_in("skirmish"), built_in("arcade"), built_in("storm")].into_iter().chain(solved)
    {
        let mut sliced = whole.clone();
        whole.advance_until(END);
        for (turn, slice) in [1, 2, 97, 13, 311].into_iter().cycle().enumerate() {
            sliced.advance_until((sliced.tick() + slice).min(END));
            match turn % 3 {
                0 => sliced.drop_caches(),
                1 => sliced = postcard::from_bytes(&postcard::to_stdvec(&sliced).unwrap()).unwrap(),
                _ if sliced.tick() == END => break,
                _ => {}
            }
        }
        assert_eq!(sliced.hash(), whole.hash());
        whole.advance_until(END + 1);
        assert_ne!(sliced.hash(), whole.hash());
    }
}
