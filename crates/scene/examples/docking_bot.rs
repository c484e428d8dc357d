//! A bot that docks by the same orders as a player's keys, in a ship that is built in code.
//!
//! The station comes from the built-in files. `Action::Dock` would hand the whole job to the game's autopilot:
//! this shows how to write one's own.

use std::error::Error;

use periapse_game::{
    Action, Class, Controls, Craft, CraftId, CraftSpec, DVec2, Game, Order, Placement, Port, Scenario,
    Thruster, ticks_in,
};
use periapse_scene::{Report, Source};

const BOT: CraftId = CraftId(0);
const DEPOT: CraftId = CraftId(1);

fn main() -> Result<(), Box<dyn Error>> {
    let Source::Class(depot) = Source::open("depot")? else { return Err("`depot` is a class".into()) };
    let berth = depot.class.ports[0].clone();
    let start = DVec2::from_angle(berth.direction_deg.to_radians()).rotate(DVec2::new(150.0, 40.0));

    let mut scenario = Scenario::default();
    scenario.classes.extend([("tug".to_owned(), tug()), ("depot".to_owned(), depot.class)]);
    scenario.craft.push(CraftSpec::new("Bot", "tug", Placement::at(start, DVec2::ZERO).facing(70.0)));
    scenario.craft.push(CraftSpec::new("Depot", "depot", Placement::default()));
    let mut game = Game::new(&scenario)?;

    while game.time() < 600.0 {
        let (bot, depot) = game.craft(BOT).zip(game.craft(DEPOT)).ok_or("a craft was destroyed")?;
        if bot.docked_to().is_some() {
            let events = game.take_events();
            print!("{}", Report::new(&game, &events));
            return Ok(());
        }
        game.give(Order::new(BOT, Action::Controls(steer(bot, depot))));
        game.advance_until(game.tick() + ticks_in(0.1));
    }
    Err("the bot did not dock".into())
}

/// A box with two thrusters at each corner and a port on its nose.
fn tug() -> Class {
    let corners = [(4.0, 2.0), (-4.0, 2.0), (-4.0, -2.0), (4.0, -2.0)].map(DVec2::from);
    let mut tug = Class::new(corners.to_vec(), 4000.0);
    tug.propellant = 1000.0;
    tug.ports.push(Port::new("nose", DVec2::new(4.5, 0.0), 0.0));
    for (number, corner) in corners.into_iter().enumerate() {
        let (along, across) = (if corner.x > 0.0 { 180.0 } else { 0.0 }, -90.0 * corner.y.signum());
        tug.thrusters.push(Thruster::new(format!("along {number}"), corner, along, 800.0, 250.0));
        tug.thrusters.push(Thruster::new(format!("across {number}"), corner, across, 800.0, 250.0));
    }
    tug
}

/// Faces the depot's first port, moves onto its axis, and closes ever more slowly.
fn steer(bot: Craft, depot: Craft) -> Controls {
    let (own, other, berth) = (bot.motion(), depot.motion(), &depot.class().ports[0]);
    let outward = DVec2::from_angle(other.heading + berth.direction_deg.to_radians());
    let offset = own.pose().transform_point(bot.class().ports[0].position)
        - other.pose().transform_point(berth.position);
    let (range, aside) = (offset.dot(outward), offset.reject_from(outward));

    let closing = (0.2 + 0.04 * (range - 5.0 * aside.length())).clamp(0.0, 2.0);
    let wanted = other.velocity - outward * closing - (0.1 * aside).clamp_length_max(2.0);
    let push = own.pose().inverse_transform_vector(wanted - own.velocity) * 4.0;
    let turn = 2.0 * DVec2::from_angle(own.heading).angle_to(-outward) - 6.0 * own.spin;
    let axis = |level: f64| level.clamp(-1.0, 1.0) as f32;
    Controls { forward: axis(push.x), left: axis(push.y), turn: axis(turn), fine: true }
}

#[test]
fn the_bot_docks() {
    main().unwrap();
}
