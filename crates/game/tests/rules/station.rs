//! The ring station: its berths, its station-keeping and its shield.

use periapse_game::{Action, Controls, DVec2, EventKind, Game, Placement, STANDARD_GRAVITY, seconds_in};

use crate::rig::{Flown, SATURN, any, assert_near, count, scenario, start};

const RADIUS: f64 = 133_790e3;
const STATION: &str =
    r#"{ name = "s", class = "ring-station", orbit = { around = "Saturn", radius = 133790e3 } }"#;

fn docked(name: &str, class: &str, port: &str) -> String {
    format!(r#"{{ name = "{name}", class = "{class}", docked = {{ to = "s", port = "{port}" }} }}"#)
}

fn with_station(others: &[String]) -> String {
    format!("craft = [{}]\n{SATURN}", [others, &[STATION.to_owned()]].concat().join(", "))
}

fn port_index(game: &Game, name: &str) -> Option<usize> {
    game.ship("s").ports().position(|port| port.spec().name == name)
}

fn capture(game: &Game, port: &str) -> Action {
    Action::Capture { target: game.id("s").into(), port: port_index(game, port) }
}

/// The station alone, that much faster than a circle and with that spin.
fn disturbed(kick: DVec2, spin_deg_s: f64) -> Game {
    let mut scene = scenario(&with_station(&[]));
    let circular = DVec2::Y * (3.793_120_7e16 / RADIUS).sqrt();
    scene.craft[0].placement = Placement::at(DVec2::X * RADIUS, circular + kick).spinning(spin_deg_s);
    Game::new(&scene).unwrap()
}

#[test]
fn ships_leave_their_berths_with_no_push_and_no_jump() {
    for (leaver, cruiser_port) in [("cruiser", "M-2"), ("cruiser", "M-3"), ("battleship", "M-2")] {
        let ships = [("cruiser", cruiser_port), ("battleship", "H-1"), ("interceptor", "L-1")];
        let mut game = start(&with_station(&ships.map(|(class, port)| docked(class, class, port))));
        game.fly(1.0);
        let motions = |game: &Game| game.fleet().map(|craft| craft.motion()).collect::<Vec<_>>();
        let before = motions(&game);
        game.order(leaver, Action::Undock);
        for (before, after) in before.iter().zip(motions(&game)) {
            assert!(
                before.position.distance(after.position) < 1e-6
                    && before.velocity.distance(after.velocity) < 0.5
            );
        }
        let mut last = motions(&game);
        for _ in 0..240 {
            assert_eq!(count(&game.fly(0.5), "impact"), 0);
            // Over half a second, gravity is the same for all, and only station-keeping adds to it.
            let now = motions(&game);
            for (then, now) in last.iter().zip(&now) {
                let fallen = game.world().ephemeris().gravity((then.position + now.position) / 2.0) * 0.5;
                assert!((now.velocity - then.velocity - fallen).length() < 0.01);
                assert!(
                    (now.position - then.position - (then.velocity + now.velocity) * 0.25).length() < 1e-3
                );
            }
            last = now;
        }
        assert!(game.ship(leaver).docked_to().is_none());
        assert_eq!(game.ship("s").stack().len(), 3);
    }
}

#[test]
fn soft_capture_converges_for_every_ship_within_five_minutes_of_the_mouth() {
    let mut seed = 7_u32;
    let mut spread = |limit: f64| {
        seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        limit * (2.0 * f64::from(seed) / f64::from(u32::MAX) - 1.0)
    };
    for (class, port) in [("interceptor", "L-2"), ("cruiser", "M-3"), ("battleship", "H-1")] {
        let mut scene = scenario(&with_station(&[docked("a", class, port)]));
        let berthed = Game::new(&scene).unwrap();
        let berth = berthed.port(berthed.ship("a").mooring().unwrap().berth).unwrap();
        let (corridor, pose) = (berth.spec().approach(), berthed.ship("a").motion());
        for _ in 0..4 {
            let offset = berth.outward().rotate(DVec2::new(corridor.length, spread(corridor.width / 2.0)));
            let position = pose.position - berthed.ship("s").motion().position + offset;
            scene.craft[0].placement = Placement::beside("s", position, DVec2::new(spread(1.0), spread(1.0)))
                .facing(pose.heading.to_degrees() + spread(25.0))
                .spinning(spread(0.3));
            let mut game = Game::new(&scene).unwrap();
            game.order("a", capture(&game, port));
            let events = game.fly(300.0);
            assert_eq!((count(&events, "docked"), count(&events, "impact")), (1, 0), "{:?}", scene.craft[0]);
            assert!(game.ship("a").firings().iter().all(|firing| firing.throttle == 0.0));
        }
    }
}

fn two_ships_outside(second: &str) -> Game {
    let beside = |name: &str, class: &str, position: &str| {
        format!(
            r#"{{ name = "{name}", class = "{class}", relative_to = "s", position = {position}, heading_deg = 180 }}"#
        )
    };
    start(&with_station(&[beside("a", "interceptor", "[2800, 300]"), beside("b", "battleship", second)]))
}

#[test]
fn changing_ships_leaves_the_capture_with_the_first() {
    let mut game = two_ships_outside("[0, 6000]");
    game.order("a", capture(&game, "H-1"));
    game.fly(1.0);
    assert_eq!(game.next_ship(), Some(game.id("b")));
    game.order("b", Action::TakeCommand);
    game.order("b", Action::Controls(Controls { turn: 1.0, ..Controls::default() }));
    assert!(game.ship("a").autopilot().is_some() && game.ship("b").autopilot().is_none());
    assert!(game.refusal("b", capture(&game, "H-1")).contains("reserved for a"));
    game.fly(400.0);
    assert_eq!((game.ship("a").docked_to(), game.ship("b").docked_to()), (Some(game.id("s")), None));
    assert!(game.refusal("b", capture(&game, "H-1")).contains("occupied by a"));
}

#[test]
fn a_flight_key_ends_a_capture_and_frees_the_berth() {
    let mut game = two_ships_outside("[0, 6000]");
    game.order("a", capture(&game, "H-1"));
    game.fly(1.0);
    game.order("a", Action::Controls(Controls { left: 1.0, ..Controls::default() }));
    assert!(game.ship("a").autopilot().is_none());
    assert!(game.ship("s").ports().all(|port| port.reserved_for().is_none()));
}

#[test]
fn an_occupied_corridor_and_a_small_port_are_refused() {
    let mut game = two_ships_outside("[1900, 0]");
    assert!(game.refusal("a", capture(&game, "H-1")).contains("corridor of port H-1 is occupied by b"));
    assert!(game.refusal("b", capture(&game, "M-2")).contains("too small"));
    game.order("a", Action::Capture { target: game.id("s").into(), port: None });
    assert_eq!(game.ship("a").reservation().map(|link| link.berth.index), port_index(&game, "M-1"));
}

#[test]
fn station_keeping_is_idle_inside_its_band() {
    let mut game = disturbed(DVec2::new(0.05, 0.02), 0.0);
    game.fly(10.0 * 86_400.0);
    assert_eq!(game.ship("s").propellant(), 1e9);
    assert!(seconds_in(game.next_due().unwrap() - game.tick()) > 10.0, "it does not poll");
}

#[test]
fn station_keeping_restores_an_orbit_within_its_cap_and_burns_what_isp_says() {
    let mut game = disturbed(DVec2::new(5.0, -2.0), 0.0);
    let (mut impulse, mut strayed) = (0.0, 0.0_f64);
    for _ in 0..2 * 6000 {
        game.fly(0.5);
        let (status, mass) = (game.ship("s").station_keeping().unwrap(), game.ship("s").mass());
        assert!(
            game.ship("s").thrust_acceleration().length() <= 0.005 && status.force.length() / mass <= 0.005
        );
        impulse += status.force.length() * 0.5;
        strayed = strayed.max(status.error.abs());
    }
    let (station, band) = (game.ship("s"), 1e-5 * RADIUS);
    let conic = station.orbit().unwrap().conic;
    assert!(strayed > band && conic.periapsis() > RADIUS - band && conic.apoapsis().unwrap() < RADIUS + band);
    assert_near(1e9 - station.propellant(), impulse / (3000.0 * STANDARD_GRAVITY), 1.0);
    assert_eq!(station.station_keeping().unwrap().mass_flow, 0.0);
}

#[test]
fn spin_is_damped_at_the_cap_from_the_tank_unless_switched_off() {
    let mut game = disturbed(DVec2::ZERO, 0.1);
    let mut off = game.clone();
    game.fly(100.0);
    assert_near(game.ship("s").motion().spin, 0.1_f64.to_radians() - 5e-4, 1e-7);
    game.fly(300.0);
    assert!(game.ship("s").motion().spin.abs() < 1e-7 && game.ship("s").propellant() < 1e9);

    off.order("s", Action::StationKeeping(false));
    off.fly(400.0);
    assert_eq!((off.ship("s").motion().spin, off.ship("s").propellant()), (0.1_f64.to_radians(), 1e9));
}

fn inbound(rock_speed: f64) -> Game {
    start(&format!(
        r#"craft = [
            {{ name = "s", class = "ring-station" }},
            {{ name = "a", class = "interceptor", position = [0, 2300], velocity = [0, -40] }},
        ]
        rock = [{{ name = "r", radius = 20, mass = 1e8, position = [0, -2300], velocity = [0, {rock_speed}] }}]"#
    ))
}

#[test]
fn the_shield_turns_away_a_rock_passes_a_ship_and_recharges() {
    let mut game = inbound(100.0);
    let before = game.totals();
    let events = game.fly(20.0);
    assert!(
        any(&events, |kind| matches!(kind, EventKind::Deflected { .. })) && count(&events, "impact") == 0
    );
    assert!(game.body("r").motion().velocity.y < -90.0 && game.ship("s").shield_level().unwrap() < 0.95);
    assert_eq!(game.ship("a").motion().velocity.y, -40.0);
    assert_near(game.totals().momentum.distance(before.momentum), 0.0, 1e-2);
    game.order("a", Action::Engines(1.0));
    game.fly(200.0);
    assert_eq!(game.ship("s").shield_level(), Some(1.0));
}

#[test]
fn a_blow_that_drains_the_shield_gets_through_slower() {
    let mut game = inbound(400.0);
    game.fly(0.6);
    assert!((200.0..300.0).contains(&game.body("r").motion().velocity.y));
    assert!(game.ship("s").shield_level().unwrap() < 0.001);
    assert_eq!(count(&game.fly(6.0), "impact"), 1);
}
