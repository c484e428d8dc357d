//! Hit points and wrecks.

use periapse_game::{Action, EventKind, Game, Kind};

use crate::rig::{Flown, any, assert_near, count, scenario, start};

fn struck_at(speed: f64, rules: &str) -> Game {
    start(&format!(
        r#"rules = {{ friction = 0, {rules} }}
        craft = [{{ name = "a", class = "tug" }}]
        rock = [{{ name = "r", radius = 1, mass = 5000, position = [-8, 1.5], velocity = [{speed}, 0] }}]"#
    ))
}

#[test]
fn damage_is_the_energy_at_the_contact_over_the_absorption() {
    let inertia = 10_000.0 * (100.0 + 16.0) / 12.0;
    let mass = 1.0 / (1.0 / 10_000.0 + 1.0 / 5000.0 + 1.5 * 1.5 / inertia);
    for (speed, rules, loss) in
        [(6.0, "", mass * 18.0 / 4000.0), (1.9, "", 0.0), (6.0, "damage = false", 0.0)]
    {
        let mut game = struck_at(speed, rules);
        assert_eq!(count(&game.fly(2.0), "impact"), 1);
        assert_near(game.ship("a").hp(), 100.0 - loss, 1e-3);
    }
}

#[test]
fn a_wreck_leaves_a_piece_for_each_edge_with_its_mass_and_momentum() {
    let mut game = struck_at(60.0, "");
    let before = game.totals();
    assert_eq!(count(&game.fly(5.5), "destroyed"), 1);
    let pieces: Vec<_> = game.objects().filter(|object| object.kind() == Kind::Debris).collect();
    assert_eq!((pieces.len(), game.fleet().count()), (4, 0));
    assert!(pieces.iter().all(|piece| (0.1..1.0).contains(&piece.opacity())));
    assert_near(game.totals().mass, before.mass, 1e-9);
    assert_near(game.totals().momentum.distance(before.momentum), 0.0, 1e-6);
    assert_eq!(game.name(game.id("a")), Some("a"));
    assert!(game.refusal("a", Action::Engines(1.0)).contains("a has been destroyed"));
    game.fly(20.0);
    assert_eq!((game.objects().count(), game.next_due()), (1, None));
}

#[test]
fn destroying_the_middle_of_a_chain_frees_both_ends() {
    let mut game = start(
        r#"craft = [
            { name = "last", class = "tug", docked = { to = "middle", port = "tail" } },
            { name = "middle", class = "tug", hp = 1, docked = { to = "block", port = "west" } },
            { name = "block", class = "block" },
        ]
        rock = [{ radius = 1, mass = 500, position = [-25, 9], velocity = [0, -30] }]"#,
    );
    assert_eq!(count(&game.fly(3.0), "destroyed"), 1);
    assert!(game.fleet().all(|craft| craft.docked_to().is_none() && craft.assembly().mass == craft.mass()));
}

#[test]
fn celestials_that_touch_end_the_game() {
    let mut game = start(
        r#"celestial = [{ name = "A", gm = 1e9, radius = 1e3 }, { name = "B", gm = 1e9, radius = 1e3, position = [1e4, 0] }]"#,
    );
    assert!(any(&game.fly(1000.0), |kind| matches!(kind, EventKind::CelestialsTouched { .. })));
    assert!(game.halted_by().is_some() && game.time() < 30.0);
    assert!(game.fly(1.0).is_empty());
}

#[test]
fn a_ship_that_is_dropped_on_a_neutron_star_is_destroyed() {
    let mut game = start(
        r#"celestial = [{ name = "N", gm = 1.9e20, radius = 12000 }]
        craft = [{ name = "a", class = "shuttle", position = [1e7, 0] }]"#,
    );
    assert_eq!(count(&game.fly(10.0), "destroyed"), 1);
    assert!(game.objects().all(|object| object.motion().position.length() < 13e3));
}

#[test]
fn an_orbit_that_is_too_quick_to_fly_is_refused() {
    for kind in ["rock", "celestial"] {
        let start = |radius: f64| {
            let planet = r#"{ name = "N", gm = 1e15, radius = 1 }"#;
            let moon = format!(
                r#"{{ name = "a", mass = 1, radius = 0.1, orbit = {{ around = "N", radius = {radius} }} }}"#
            );
            let text = match kind {
                "rock" => format!("celestial = [{planet}]\nrock = [{moon}]"),
                _ => format!("celestial = [{planet}, {moon}]"),
            };
            Game::new(&scenario(&text)).map(drop).map_err(|error| error.to_string())
        };
        assert!(start(100.0).is_err_and(|error| error.contains("every 2.0e-4 s")), "{kind}");
        assert_eq!(start(150.0), Ok(()));
    }
}

#[test]
fn a_wreck_keeps_the_angular_momentum_and_gains_no_energy() {
    for restitution in [0.0, 0.3, 1.0] {
        let mut game = start(&format!(
            r#"rules = {{ restitution = {restitution} }}
            craft = [{{ name = "a", class = "dart", position = [-10, 1], velocity = [10, 0], spin_deg_s = 20 }}]
            rock = [{{ radius = 2, mass = 1000 }}]
            class.dart = {{ hull = [[7, 0], [-2, 3], [-1, 0], [-2, -1]], dry_mass = 1000, hp = 1 }}"#
        ));
        let before = game.totals();
        assert_eq!(count(&game.fly(3.0), "destroyed"), 1);
        assert_near(game.totals().momentum.distance(before.momentum), 0.0, 1e-6);
        assert_near(game.totals().angular_momentum, before.angular_momentum, 1e-6);
        assert!(game.totals().kinetic_energy <= before.kinetic_energy, "{restitution}");
    }
}
