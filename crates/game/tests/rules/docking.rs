//! Latches, stacks, corridors and what docking earns.

use periapse_game::{Action, Controls, DVec2, Game, STANDARD_GRAVITY};

use crate::rig::{Flown, assert_near, count, start};

/// A tug placed by `keys`, and a block at the origin.
fn tug_and_block(keys: &str) -> Game {
    start(&format!(
        r#"rules = {{ friction = 0, damage = false }}
        craft = [{{ name = "tug", class = "tug", {keys} }}, {{ name = "block", class = "block" }}]"#
    ))
}

#[test]
fn ports_latch_only_within_all_four_limits() {
    for (keys, latches) in [
        ("position = [-25.45, 0]", 1),
        ("position = [-25.55, 0]", 0),
        ("position = [-25.5, 0], velocity = [0.95, 0]", 1),
        ("position = [-25.3, 0], velocity = [0, 1.05]", 0),
        ("position = [-25.3, 0], spin_deg_s = 1.9", 1),
        ("position = [-25.3, 0], spin_deg_s = 2.1", 0),
        ("position = [-25.37, -0.954], heading_deg = 11", 1),
        ("position = [-25.34, -1.125], heading_deg = 13", 0),
    ] {
        assert_eq!(count(&tug_and_block(keys).fly(1.0), "docked"), latches, "{keys}");
    }
}

#[test]
fn a_latch_draws_the_ports_together_and_keeps_the_momenta() {
    let mut game = tug_and_block("position = [-27.97, 9.48], heading_deg = 6, velocity = [0.4, 0]");
    let before = game.totals();
    let events = game.fly(40.0);
    assert_eq!((count(&events, "docked"), count(&events, "impact")), (1, 0));
    let (after, approach) = (game.totals(), game.approach(game.ship("tug").mooring().unwrap()).unwrap());
    assert_near(after.momentum.distance(before.momentum), 0.0, 1e-6);
    assert_near(after.angular_momentum, before.angular_momentum, 1e-3);
    assert!(
        approach.offset.length() < 1e-9 && approach.angle.abs() < 1e-9 && approach.spin == 0.0,
        "{approach:?}"
    );
    assert_eq!(game.next_due(), None, "a docked pair needs no ticks");
}

#[test]
fn any_member_of_a_chain_pushes_the_whole() {
    let mut game = start(
        r#"craft = [
            { name = "last", class = "tug", docked = { to = "middle", port = "tail" } },
            { name = "middle", class = "tug", docked = { to = "block", port = "west" } },
            { name = "block", class = "block" },
        ]"#,
    );
    let centre = -(25.0 + 35.0) * 10_000.0 / 120_000.0;
    let arms: f64 =
        game.fleet().map(|craft| craft.mass() * (craft.motion().position.x - centre).powi(2)).sum();
    let own: f64 = game.fleet().filter_map(|craft| craft.inertia()).sum();
    assert_near(game.ship("block").assembly().inertia, own + arms, 1e-3);
    game.order("last", Action::Engines(1.0));
    game.fly(30.0);
    let gained = 320.0 * STANDARD_GRAVITY * libm::log(120_000.0 / game.totals().mass);
    assert_near(game.ship("block").motion().velocity.x, gained, 1e-4);
    assert_eq!(game.ship("middle").propellant(), 2000.0);
}

#[test]
fn undocking_parts_gently_and_latches_again_only_after_leaving() {
    let mut game = tug_and_block(r#"docked = { to = "block", port = "high" }"#);
    let before = game.ship("tug").motion().position;
    game.order("tug", Action::Undock);
    let (tug, block) = (game.ship("tug").motion(), game.ship("block").motion());
    assert_near(tug.position.distance(before), 0.0, 1e-12);
    assert!((0.1..0.5).contains(&tug.velocity.distance(block.velocity)));
    assert!(game.totals().momentum.length() < 1e-9 && game.totals().angular_momentum.abs() < 1e-6);
    let events = game.fly(3.0);
    assert_eq!([count(&events, "undocked"), count(&events, "docked"), count(&events, "impact")], [1, 0, 0]);

    game.order("tug", Action::Controls(Controls { forward: 1.0, fine: true, ..Controls::default() }));
    assert_eq!(count(&game.fly(8.0), "docked"), 1);
}

#[test]
fn a_recessed_berth_is_entered_and_left_without_a_push() {
    let mut game = tug_and_block("position = [32, 0.2], heading_deg = 180, velocity = [-0.5, 0]");
    let events = game.fly(40.0);
    assert_eq!((count(&events, "docked"), count(&events, "impact")), (1, 0));
    game.order("tug", Action::Undock);
    let leaving = game.ship("tug").motion().velocity;
    assert_eq!(count(&game.fly(60.0), "impact"), 0);
    assert_eq!(game.ship("tug").motion().velocity, leaving);
    assert_eq!(game.next_due(), None);
}

#[test]
fn the_rest_of_the_host_stays_solid() {
    for keys in ["position = [32, 6], velocity = [-0.5, 0]", "position = [32, 0], velocity = [-3, 0]"] {
        let events = tug_and_block(&format!("heading_deg = 180, {keys}")).fly(40.0);
        assert!(count(&events, "impact") > 0 && count(&events, "docked") == 0, "{keys}");
    }
    // In the corridor, but too far to one side to latch: its far end stops the tug.
    let mut game = tug_and_block("position = [32, 1.5], heading_deg = 180, velocity = [-0.5, 0]");
    game.fly(120.0);
    let nose = game.ship("tug").ports().next().unwrap().position();
    assert!(game.ship("block").motion().pose().inverse_transform_point(nose).x > 13.9);
}

#[test]
fn refuelling_moves_mass_and_keeps_the_momenta() {
    let mut game = start(
        r#"craft = [
            { name = "tug", class = "tug", propellant = 100, docked = { to = "block", port = "high" } },
            { name = "block", class = "block", propellant = 1500, velocity = [3, 4], spin_deg_s = 1 },
        ]"#,
    );
    let before = game.totals();
    game.order("tug", Action::Refuel(Some(400.0)));
    assert_eq!((game.ship("tug").mass(), game.ship("block").propellant()), (8500.0, 1100.0));
    game.order("tug", Action::Refuel(None));
    assert_eq!((game.ship("tug").propellant(), game.ship("block").propellant()), (1600.0, 0.0));
    assert_near(game.totals().momentum.distance(before.momentum), 0.0, 1e-6);
    assert_near(game.totals().angular_momentum, before.angular_momentum, 1e-3);
    assert!(game.refusal("tug", Action::Refuel(None)).contains("block has no propellant"));
}

#[test]
fn a_station_repairs_and_then_goes_quiet() {
    let mut game = start(
        r#"craft = [
            { name = "a", class = "shuttle", hp = 10, docked = { to = "depot", port = "north" } },
            { name = "depot", class = "depot" },
        ]"#,
    );
    game.fly(5.5);
    assert_eq!(game.ship("a").hp(), 30.0);
    game.fly(60.0);
    assert_eq!((game.ship("a").hp(), game.next_due()), (100.0, None));
}

#[test]
fn a_reserved_port_does_not_latch_another_craft() {
    let mut game = start(
        r#"craft = [
            { name = "far", class = "tug", position = [-300, -80] },
            { name = "near", class = "tug", position = [-26, 5], velocity = [0.1, -0.8] },
            { name = "block", class = "block" },
        ]"#,
    );
    let mut unreserved = game.clone();
    assert_eq!(count(&unreserved.fly(7.0), "docked"), 1);
    game.order("far", Action::Capture { target: game.id("block").into(), port: Some(0) });
    assert_eq!(count(&game.fly(7.0), "docked"), 0);
    assert_ne!(game.ship("far").motion().velocity, DVec2::ZERO);
}

#[test]
fn craft_drift_apart_from_a_port_far_off_centre() {
    let mut game = start(
        r#"craft = [{ name = "tug", class = "cornered", docked = { to = "block", port = "west", own_port = "corner" } }, { name = "block", class = "block" }]
        class.cornered = { extends = "tug", port = [{ name = "corner", position = [5, 2], direction_deg = 90 }] }"#,
    );
    game.order("tug", Action::Undock);
    let speed = game.ship("tug").motion().velocity.distance(game.ship("block").motion().velocity);
    assert_near(speed, 0.12, 1e-9);
}

/// Two crates on a spinning moon, whose side ports face each other across `gap` metres.
fn parked(gap: f64) -> Game {
    let angle = ((4.0 + gap) / 1_737_402.0).to_degrees();
    start(&format!(
        r#"celestial = [{{ name = "Moon", gm = 4.9e12, radius = 1737400, spin_deg_s = 0.00015 }}]
        craft = [
            {{ name = "a", class = "crate", landed = {{ on = "Moon", angle_deg = 0 }} }},
            {{ name = "b", class = "crate", landed = {{ on = "Moon", angle_deg = {angle} }} }},
        ]
        [class.crate]
        hull = [[2, -2], [2, 2], [-2, 2], [-2, -2]]
        dry_mass = 900
        propellant = 100
        port = [
            {{ name = "left", position = [0, 2], direction_deg = 90 }},
            {{ name = "right", position = [0, -2], direction_deg = 270 }},
        ]
        thruster = [{{ name = "push", position = [-1.5, -2], direction_deg = 90, thrust = 1100, isp = 300 }}]"#
    ))
}

#[test]
fn craft_parked_just_out_of_reach_leave_nothing_due_and_latch_once_one_moves() {
    let mut game = parked(0.8);
    assert_eq!((count(&game.fly(60.0), "docked"), game.next_due()), (0, None));
    game.order("a", Action::Throttle(vec![(0, 1.0)]));
    assert_eq!(count(&game.fly(5.0), "docked"), 1);
    assert_eq!(count(&parked(0.3).fly(1.0), "docked"), 1);
}
