//! The autopilot that lands.

use periapse_game::{Action, DVec2, Game, Scenario};
use periapse_geometry::{angle_of, wrap_angle};

use crate::autopilot::{is_done, tanker};
use crate::rig::{Flown, SATURN, any, assert_near, built_in, count, fly_task, spent, start};

/// The tanker on legs, round a moon.
fn lander(
    seed: u128,
    thrust: f64,
    (gm, radius, spin_deg_s): (f64, f64, f64),
    altitude: f64,
    clockwise: bool,
) -> Scenario {
    let mut scene = tanker(seed, thrust, radius + altitude, radius + altitude, clockwise);
    let (moon, class) = (&mut scene.celestials[0], scene.classes.get_mut("tug").unwrap());
    (moon.gm, moon.radius, moon.placement.spin_deg_s) = (gm, radius, spin_deg_s);
    let outline = [(5, -1), (5, 1), (-4, 2), (-6, 5), (-5, 0), (-6, -5), (-4, -2)];
    class.hull = outline.map(|(x, y)| DVec2::new(x.into(), y.into())).to_vec();
    scene
}

#[test]
fn landings_are_gentle_and_frugal_on_moons_of_every_size_and_spin() {
    let moon = (4.904_869_5e12, 1_737_400.0, 0.0);
    let cases = [
        (90e3, moon, 100e3, false, 2000.0),
        (90e3, (moon.0, moon.1, 0.003), 15e3, true, 2050.0),
        (50e3, (moon.0, moon.1, -0.003), 400e3, true, 2200.0),
        (300e3, (3.2e12, 1_560e3, 0.001), 50e3, false, 1750.0),
        (40e3, (6.26e10, 470e3, 0.011), 60e3, false, 350.0),
        (40e3, (7.1e5, 11e3, 0.013), 4e3, false, 25.0),
    ];
    for (seed, (thrust, ground, altitude, clockwise, budget)) in cases.into_iter().enumerate() {
        let mut game = Game::new(&lander(seed as u128, thrust, ground, altitude, clockwise)).unwrap();
        game.order("tug", Action::Land(game.body("Earth").id()));
        let events = fly_task(&mut game, "tug", 12e3);
        let (tug, cost) = (game.ship("tug"), spent(game.ship("tug"), 320.0));
        assert!(
            count(&events, "landed") == 1 && tug.hp() == 100.0 && cost < budget,
            "{seed}: {cost} m/s, {:?} {events:?}",
            tug.autopilot_status()
        );
        assert!(
            wrap_angle(angle_of(tug.motion().position) - tug.motion().heading).abs() < 0.01,
            "{seed} is not upright"
        );
    }
}

#[test]
fn the_shuttle_lands_from_a_fall_and_climbs_back_to_orbit() {
    let mut game = built_in("landing");
    game.order("Wren", Action::Land(game.body("Moon").id()));
    assert_eq!(count(&fly_task(&mut game, "Wren", 200.0), "landed"), 1);
    game.order("Wren", Action::Transfer(1_800e3));
    let events = fly_task(&mut game, "Wren", 9e3);
    assert!(any(&events, is_done) && game.ship("Wren").hp() == 100.0, "{events:?}");
    assert_near(game.ship("Wren").orbit().unwrap().conic.periapsis(), 1_800e3, 900.0);
}

#[test]
fn one_order_lands_on_the_moon_from_orbit_round_the_planet() {
    let mut game = built_in("orbit");
    let name = game.fleet().next().unwrap().name().to_owned();
    let moon = game.celestials().nth(1).unwrap().id();
    game.order(&name, Action::Land(moon));
    let events = fly_task(&mut game, &name, 8.0 * 86_400.0);
    assert!(count(&events, "landed") == 1 && game.ship(&name).hp() == 100.0, "{events:?}");
}

#[test]
fn a_tank_that_would_run_dry_on_the_way_down_is_refused_in_orbit() {
    let moon = (4.904_869_5e12, 1_737_400.0, 0.0);
    // Instant kicks would need 1,730 m/s, which the first two hold.
    for (thrust, delta_v, lands) in [(90e3, 1760.0, false), (25e3, 1900.0, false), (90e3, 1950.0, true)] {
        let mut scene = lander(0, thrust, moon, 100e3, false);
        let propellant = 8000.0 * libm::expm1(delta_v / (320.0 * periapse_game::STANDARD_GRAVITY));
        scene.craft[0].propellant = Some(propellant);
        let mut game = Game::new(&scene).unwrap();
        game.order("tug", Action::Land(game.body("Earth").id()));
        let events = fly_task(&mut game, "tug", 12e3);
        if lands {
            assert_eq!((count(&events, "landed"), game.ship("tug").hp()), (1, 100.0), "{events:?}");
        } else {
            assert!(
                events[0].tick == 0 && events[0].kind.reason().unwrap().contains("would run dry"),
                "{events:?}"
            );
            assert_near(game.ship("tug").propellant(), propellant, 1e-9);
        }
    }
}

#[test]
fn landings_on_moons_close_to_their_planet_allow_for_the_tide() {
    let (enceladus, mimas, pan) = ((7.2e9, 252e3, 238e6), (2.5e9, 198e3, 185.5e6), (2.87e5, 14e3, 133.584e6));
    for ((gm, radius, orbit), height) in
        [(enceladus, 1.05), (enceladus, 1.4), (mimas, 1.2), (mimas, 1.4), (pan, 2.0)]
    {
        for angle_deg in [0, 50, 100, 230] {
            let mut game = start(&format!(
                r#"craft = [{{ name = "a", class = "shuttle", orbit = {{ around = "Moon", radius = {}, angle_deg = {angle_deg} }} }}]
                [[celestial]]
                name = "Moon"
                gm = {gm}
                radius = {radius}
                orbit = {{ around = "Saturn", radius = {orbit} }}
                {SATURN}"#,
                height * radius
            ));
            game.order("a", Action::Land(game.body("Moon").id()));
            let events = fly_task(&mut game, "a", 3e4);
            let hp = game.craft(game.id("a")).map(|craft| craft.hp());
            assert_eq!(
                (count(&events, "landed"), hp),
                (1, Some(100.0)),
                "{gm} {height} {angle_deg}: {events:?}"
            );
        }
    }
}
