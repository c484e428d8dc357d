//! Thrusters, tanks and keys.

use periapse_game::{Action, Attitude, Controls, DVec2, EventKind, Game, STANDARD_GRAVITY};

use crate::rig::{EARTH, Flown, any, assert_near, built_in, count, start};

fn lone(class: &str) -> Game {
    start(&format!(r#"craft = [{{ name = "a", class = "{class}" }}]"#))
}

fn keys(forward: f32, left: f32, turn: f32, fine: bool) -> Action {
    Action::Controls(Controls { forward, left, turn, fine })
}

#[test]
fn burning_the_tank_dry_gives_the_rocket_equation() {
    let mut game = lone("tug");
    let promised = game.ship("a").delta_v();
    game.order("a", Action::Throttle(vec![(0, 1.0)]));
    let events = game.fly(200.0);
    let tug = game.ship("a");
    assert_near(tug.motion().velocity.x, 320.0 * STANDARD_GRAVITY * libm::log(1.25), 1e-5);
    assert_near(tug.motion().velocity.x, promised, 1e-5);
    assert_eq!((tug.propellant(), tug.mass()), (0.0, 8000.0));
    assert!(any(&events, |kind| matches!(kind, EventKind::OutOfPropellant { .. })));
    assert!(tug.firings().iter().all(|firing| firing.throttle == 0.0));
    assert_eq!(game.next_due(), None, "nothing polls once the tank is dry");
}

#[test]
fn turning_does_not_push_and_sliding_does_not_turn() {
    for class in ["tug", "shuttle", "interceptor", "cruiser", "battleship"] {
        for (sign, fine) in [(1.0, false), (-1.0, false), (1.0, true), (-1.0, true)] {
            let after = |action| {
                let mut game = lone(class);
                game.order("a", action);
                game.fly(1.0);
                game.ship("a").motion()
            };
            let turned = after(keys(0.0, 0.0, sign, fine));
            assert!(
                turned.spin * f64::from(sign) > 0.0 && turned.velocity.length() < 1e-9,
                "{class}: {turned:?}"
            );
            for (action, axis) in
                [(keys(0.0, sign, 0.0, fine), DVec2::Y), (keys(sign, 0.0, 0.0, fine), DVec2::X)]
            {
                let pushed = after(action);
                let along = pushed.velocity.dot(axis) * f64::from(sign);
                assert!(along > 0.04 && pushed.spin.abs() < 1e-9, "{class}: {pushed:?}");
                assert_near(pushed.velocity.perp_dot(axis), 0.0, 1e-9);
            }
        }
    }
}

#[test]
fn every_key_held_at_once_still_does_its_part() {
    let mut game = lone("shuttle");
    game.order("a", keys(1.0, 1.0, 1.0, false));
    game.fly(0.1);
    let motion = game.ship("a").motion();
    assert!(motion.velocity.x > 1.2 && motion.velocity.y > 0.01 && motion.spin > 0.01, "{motion:?}");
}

#[test]
fn fine_control_leaves_the_engines_unlit() {
    let lit = |action| {
        let mut game = lone("battleship");
        game.order("a", action);
        game.fly(0.1);
        game.ship("a").firings()[..5].to_vec()
    };
    assert!(lit(keys(1.0, 1.0, 1.0, true)).iter().all(|firing| firing.throttle == 0.0));
    assert!(lit(keys(1.0, 0.0, 0.0, false)).iter().all(|firing| firing.throttle > 0.999));
    assert!(lit(keys(-1.0, 0.0, 0.0, false)).iter().all(|firing| (firing.throttle + 0.2).abs() < 1e-9));
    assert!(lit(keys(0.0, 0.0, 1.0, false))[0].gimbal != 0.0, "turning swings the gimbal");
    assert!(lit(keys(0.0, 1.0, 0.0, false))[3..].iter().all(|firing| firing.throttle != 0.0), "side engines");
}

#[test]
fn the_set_throttle_stays_until_the_spin_is_stopped() {
    let mut game = start(r#"craft = [{ name = "a", class = "tug", spin_deg_s = 20 }]"#);
    game.order("a", Action::Engines(0.5));
    game.fly(2.0);
    assert_near(game.ship("a").firings()[0].throttle, 0.5, 1e-9);
    game.order("a", Action::StopSpin);
    game.fly(30.0);
    assert_near(game.ship("a").motion().spin, 0.0, 1e-5);
    assert_eq!(game.ship("a").engines(), 0.0);
    assert_eq!(game.next_due(), None);
}

#[test]
fn a_hold_survives_pushing_and_gives_way_to_turning() {
    let mut game = built_in("orbit");
    game.order("Wren", Action::Hold(Attitude::Retrograde));
    game.order("Wren", keys(1.0, 0.0, 0.0, false));
    game.fly(1.0);
    assert!(game.ship("Wren").autopilot().is_some());
    game.order("Wren", keys(0.0, 0.0, 1.0, false));
    assert!(game.ship("Wren").autopilot().is_none());
}

#[test]
fn a_landed_craft_stays_on_a_spinning_world_and_takes_off_again() {
    let mut game = start(
        r#"celestial = [{ name = "Moon", gm = 4.9048695e12, radius = 1737.4e3, spin_deg_s = 0.001, velocity = [900, 0] }]
        craft = [{ name = "a", class = "shuttle", landed = { on = "Moon", angle_deg = 40 } }]"#,
    );
    let spot = |game: &Game| {
        game.body("Moon").motion().pose().inverse_transform_point(game.ship("a").motion().position)
    };
    let before = spot(&game);
    assert!(game.fly(5.0 * 86_400.0).is_empty());
    assert_near(spot(&game).distance(before), 0.0, 1e-5);

    game.order("a", keys(0.5, 0.0, 0.0, false));
    game.fly(0.25);
    assert!(game.ship("a").resting_on().is_none());
    game.order("a", keys(0.0, 0.0, 0.0, false));
    let events = game.fly(20.0);
    assert_eq!((count(&events, "landed"), game.ship("a").hp()), (1, 100.0));
}

#[test]
fn impossible_orders_say_why_and_change_nothing() {
    let mut game = start(&format!(
        r#"craft = [{{ name = "a", class = "tug", orbit = {{ around = "Earth", radius = 7e6 }} }}]
        {EARTH}"#
    ));
    let (before, own, earth) = (game.hash(), game.id("a").into(), game.body("Earth").id());
    for (action, words) in [
        (Action::Undock, "not docked"),
        (Action::Refuel(None), "not docked"),
        (Action::Engines(f64::NAN), "from 0 to 1"),
        (keys(f32::INFINITY, 0.0, 0.0, false), "from -1 to 1"),
        (Action::Throttle(vec![(0, 1.0), (99, 1.0)]), "no such thruster"),
        (Action::Throttle(vec![(0, -0.5)]), "main cannot"),
        (Action::Hold(Attitude::Target), "no target"),
        (Action::MatchVelocity(own), "its own target"),
        (Action::Capture { target: earth, port: None }, "Earth has no ports"),
        (Action::Transfer(-1.0), "above zero"),
        (Action::Trigger(true), "no weapons"),
        (Action::StationKeeping(true), "no station-keeping"),
    ] {
        let reason = game.refusal("a", action);
        assert!(reason.contains(words), "{reason}");
    }
    assert_eq!(game.hash(), before);
}

#[test]
fn a_class_that_states_its_centre_of_mass_turns_about_that() {
    let spin = |centre: &str| {
        let mut game = start(&format!(
            r#"
            craft = [{{ name = "a", class = "bar" }}]
            order = [{{ craft = "a", do = "throttle", thrusters = {{ side = 1 }} }}]
            [class.bar]
            hull = [[6, 1], [-6, 1], [-6, -1], [6, -1]]
            dry_mass = 999
            propellant = 1
            thruster = [{{ name = "side", position = [4, 0], direction_deg = 90, thrust = 10, isp = 1e9 }}]
            {centre}
            "#
        ));
        game.fly(1.0);
        game.ship("a").motion().spin
    };
    // The inertia is the hull's own, m (12² + 2²)/12, wherever the centre is.
    let inertia = 1000.0 * 148.0 / 12.0;
    assert_near(spin(""), 40.0 / inertia, 1e-9);
    assert_near(spin("centre_of_mass = [5, 0]"), -10.0 / inertia, 1e-9);
}
