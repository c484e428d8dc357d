//! Docked craft as one ship: which to release, where to steer from, whose thrusters fire, and who takes a blow.

use periapse_game::{Action, Attitude, Controls, DVec2, Fuelling, Game, PortId};

use crate::rig::{EARTH, Flown, assert_near, count, fly_task, start};

/// Three tugs in a row, all facing +x but the first: `c` `a` `b`, where `b` is nose to nose with `a`.
fn train() -> Game {
    start(
        "craft = [
            { name = 'a', class = 'tug', propellant = 1000, velocity = [0, 5] },
            { name = 'b', class = 'tug', propellant = 1500, docked = { to = 'a', port = 'nose', own_port = 'nose' } },
            { name = 'c', class = 'tug', propellant = 200, docked = { to = 'a', port = 'tail', own_port = 'nose' } },
            { name = 'd', class = 'tug', position = [0, -500] },
        ]",
    )
}

#[test]
fn undocking_lets_go_of_the_craft_named_and_no_other() {
    for (by, of, stays) in [("a", "c", "b"), ("a", "b", "c"), ("b", "c", "a")] {
        let mut game = train();
        game.order(by, Action::UndockFrom(game.id(of)));
        assert_eq!(count(&game.fly(1.0), "undocked"), 1);
        assert_eq!((game.ship(of).docked_to(), game.ship(by).docked_to()), (None, Some(game.id(stays))));
    }
    let mut game = train();
    assert_eq!(game.refusal("a", Action::UndockFrom(game.id("d"))), "d is not docked with this craft");
}

#[test]
fn propellant_goes_either_way_between_any_two_and_keeps_the_totals() {
    let mut game = train();
    let (before, tanks) =
        (game.totals(), |game: &Game| ["a", "b", "c"].map(|name| game.ship(name).propellant().round()));
    game.order("b", Action::Supply(Fuelling::new(Some(game.id("c")), Some(700.0))));
    assert_eq!(tanks(&game), [1000.0, 800.0, 900.0]);
    game.order("a", Action::RefuelFrom(Fuelling::new(Some(game.id("c")), None)));
    assert_eq!(tanks(&game), [1900.0, 800.0, 0.0]);
    game.order("b", Action::Supply(Fuelling::default()));
    assert_eq!(tanks(&game), [2000.0, 700.0, 0.0]);
    assert_eq!(game.refusal("b", Action::Supply(Fuelling::default())), "the tanks of a are full");
    assert_near(game.totals().mass, before.mass, 1e-9);
    assert_near(game.totals().angular_momentum, before.angular_momentum, 1e-6);
}

#[test]
fn docked_engines_fire_only_when_asked_and_from_their_own_tanks() {
    let mut game = train();
    game.order("a", Action::Engines(1.0));
    game.fly(1.0);
    assert_eq!(game.ship("c").propellant(), 200.0);
    let alone = game.ship("a").thrust_acceleration().x;
    game.order("a", Action::DockedThrusters(true));
    game.fly(1.0);
    assert_near(game.ship("a").thrust_acceleration().x / alone, 2.0, 0.01);
    let (ship, usable) = (game.ship("a"), game.ship("a").propellant() + game.ship("c").propellant());
    let ratio = ship.assembly().mass / (ship.assembly().mass - usable);
    assert_near(ship.delta_v(), 320.0 * 9.80665 * ratio.ln(), 1e-6);
    assert!(game.ship("c").propellant() < 190.0 && game.ship("b").propellant() == 1500.0);
    game.order("a", Action::UndockFrom(game.id("c")));
    game.fly(0.1);
    assert_eq!(game.ship("c").thrust_acceleration(), DVec2::ZERO);
}

#[test]
fn the_keys_and_holds_take_the_steering_port_for_the_nose() {
    let mut game = train();
    game.order("a", Action::SteerFrom(Some(PortId { craft: game.id("c"), index: 1 })));
    assert_near(game.ship("a").forward().distance(DVec2::NEG_X), 0.0, 1e-12);
    let mut pushed = game.clone();
    pushed.order("a", Action::DockedThrusters(true));
    pushed.order("a", Action::Controls(Controls { forward: 1.0, ..Controls::default() }));
    pushed.fly(1.0);
    assert!(pushed.ship("a").motion().velocity.x < -1.4 && pushed.ship("b").firings()[0].throttle > 0.99);

    game.order("a", Action::Hold(Attitude::Prograde));
    game.fly(200.0);
    assert_near(game.ship("a").motion().heading.to_degrees(), -90.0, 1.0);
    game.order("a", Action::UndockFrom(game.id("c")));
    assert_eq!((game.ship("a").steering_port(), game.ship("a").forward()), (None, DVec2::X));
}

#[test]
fn a_pod_on_the_nose_takes_off_only_what_it_can_absorb() {
    let crash = |speed: f64| {
        let mut game = start(&format!(
            "craft = [
                {{ name = 'a', class = 'tug', velocity = [{speed}, 0] }},
                {{ name = 'pod', class = 'pod', docked = {{ to = 'a', port = 'nose' }} }},
            ]
            celestial = [{{ name = 'wall', gm = 0, radius = 1000, position = [1008, 0] }}]
            [class.pod]
            hull = [[1, -1], [1, 1], [-1, 1], [-1, -1]]
            dry_mass = 1
            port = [{{ name = 'p', position = [-1, 0], direction_deg = 180 }}]"
        ));
        game.fly(0.3);
        game.fleet().map(|craft| craft.hp()).collect::<Vec<_>>()
    };
    assert_near(crash(5.0)[0], 100.0 - (0.5 * 10_001.0 * 25.0 - 50.0) / 4000.0, 1e-6);
    assert_eq!(crash(2000.0), [0.0; 0]);
}

/// Its one engine misses the centre of mass by `offset` metres, at an arm of 5 m.
fn mule(offset: f64) -> Game {
    start(&format!(
        "craft = [{{ name = 'a', class = 'mule', orbit = {{ around = 'Earth', radius = 7e6 }} }}]
        {EARTH}
        [class.mule]
        hull = [[5, -2], [5, 2], [-5, 2], [-5, -2]]
        dry_mass = 4000
        propellant = 6000
        [[class.mule.thruster]]
        name = 'main'
        kind = 'main'
        position = [-5, {offset}]
        direction_deg = 0
        thrust = 45000
        isp = 450
        gimbal_deg = 10"
    ))
}

#[test]
fn a_gimbal_trims_an_engine_that_is_off_centre() {
    for offset in [0.0, 1e-7, 1e-3, -0.2, 0.5] {
        let mut game = mule(offset);
        assert_near(game.ship("a").rocket().acceleration(), 4.5, 1e-6);
        let mut by_hand = game.clone();
        by_hand.order("a", Action::Engines(1.0));
        by_hand.fly(10.0);
        let ship = by_hand.ship("a");
        assert_near(ship.thrust_acceleration().length() * ship.mass(), 45e3, 1e-3);
        assert_near(ship.motion().spin, 0.0, 1e-9);

        game.order("a", Action::Transfer(9e6));
        assert_eq!(count(&fly_task(&mut game, "a", 1e5), "order_failed"), 0, "{offset}");
        assert_near(game.ship("a").orbit().unwrap().conic.periapsis(), 9e6, 4.5e3);
    }
}

#[test]
fn a_burn_stays_trimmed_while_its_centre_of_mass_moves_across_the_engine() {
    let mut game = start(
        "craft = [{ name = 'a', class = 'lugger' }]
        [class.lugger]
        extends = 'tug'
        lights = 0
        stage = [{ name = 'tank', class = 'tank', position = [0, 3], feeds = true }]
        thruster = [
            { name = 'main', kind = 'main', position = [-5, 0], direction_deg = 0, thrust = 4e4, isp = 320, gimbal_deg = 15 },
        ]
        [class.tank]
        hull = [[3, -1], [3, 1], [-3, 1], [-3, -1]]
        dry_mass = 200
        propellant = 2000",
    );
    game.order("a", Action::Engines(1.0));
    game.fly(300.0);
    let ship = game.ship("a");
    assert!(ship.vessel_propellant() < 200.0);
    assert_near(ship.motion().heading, 0.0, 2e-3);
}
