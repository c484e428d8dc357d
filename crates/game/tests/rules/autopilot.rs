//! Holds, plans and transfers.

use periapse_game::{
    Action, Attitude, Burn, Controls, EventKind, Game, Place, Placement, Scenario, ticks_in,
};
use periapse_geometry::{angle_of, wrap_angle};
use periapse_orbits::{Goal, Hohmann, Horizon, MarkerKind};

use crate::layouts::{Dice, askew_tug};
use crate::rig::{EARTH, Flown, any, assert_near, built_in, fly_task, scenario, spent};

const EARTH_GM: f64 = 3.986_004_418e14;

/// A lopsided tug of 20 t, 12 t of it propellant, round the Earth.
pub(crate) fn tanker(seed: u128, thrust: f64, periapsis: f64, apoapsis: f64, clockwise: bool) -> Scenario {
    let mut scene = scenario(&format!("craft = [{{ name = \"tug\", class = \"tug\" }}]\n{EARTH}"));
    let mut class = askew_tug(&mut Dice::new(seed));
    (class.propellant, class.thrusters[0].thrust) = (12e3, thrust);
    scene.classes.insert("tug".into(), class);
    scene.craft[0].placement =
        Place::Ellipse { around: "Earth".into(), periapsis, apoapsis, angle_deg: 30.0, clockwise }.into();
    scene
}

fn ordered(scene: &Scenario, action: Action) -> Game {
    let mut game = Game::new(scene).unwrap();
    game.order("tug", action);
    game
}

pub(crate) fn is_done(kind: &EventKind) -> bool {
    matches!(kind, EventKind::AutopilotDone { .. })
}

#[test]
fn stopping_a_spin_does_not_push() {
    let mut scene = tanker(1, 120e3, 7e6, 7e6, false);
    (scene.craft[0].placement, scene.celestials) = (Placement::default().spinning(-40.0), Vec::new());
    let mut game = ordered(&scene, Action::StopSpin);
    assert!(any(&game.fly(60.0), is_done));
    let motion = game.ship("tug").motion();
    assert!(motion.spin.abs() < 1e-8 && motion.velocity.length() < 1e-9, "{motion:?}");
}

#[test]
fn holds_track_their_direction_for_an_orbit_on_next_to_no_propellant() {
    for attitude in [Attitude::Prograde, Attitude::Retrograde, Attitude::RadialOut, Attitude::RadialIn] {
        let mut game = ordered(&tanker(2, 120e3, 7e6, 10e6, false), Action::Hold(attitude));
        game.fly(120.0);
        let (before, mut firing) = (game.ship("tug").propellant(), 0);
        for _ in 0..1000 {
            game.fly(7.7);
            let (tug, motion) = (game.ship("tug"), game.ship("tug").motion());
            let wanted = match attitude {
                Attitude::Prograde => motion.velocity,
                Attitude::Retrograde => -motion.velocity,
                Attitude::RadialOut => motion.position,
                _ => -motion.position,
            };
            assert!(wrap_angle(angle_of(wanted) - motion.heading).abs() < 0.02);
            firing += usize::from(tug.firings().iter().any(|firing| firing.throttle != 0.0));
        }
        let burnt = before - game.ship("tug").propellant();
        assert!(burnt < 0.5 && firing < 20, "{attitude:?}: {burnt} kg, firing {firing} times in 1000");
    }
}

#[test]
fn an_autopilot_says_what_it_does_sleeps_while_it_waits_and_gives_way_to_a_key() {
    let mut game = ordered(&tanker(3, 120e3, 6.8e6, 6.8e6, false), Action::Transfer(12e6));
    game.fly(600.0);
    let status = game.ship("tug").autopilot_status().unwrap();
    assert!(
        status.starts_with("Transfer to a radius of 12000 km: burn of 8") && status.contains(" min"),
        "{status}"
    );
    assert!(game.next_due().unwrap() > game.ship("tug").next_burn().unwrap() - ticks_in(200.0));
    game.order("tug", Action::Controls(Controls { left: 1.0, ..Controls::default() }));
    assert!(game.ship("tug").autopilot().is_none());
}

#[test]
fn transfers_cost_within_two_percent_of_hohmann() {
    let cases = [
        (6.8e6, 12e6, false, 120e3),
        (12e6, 6.8e6, false, 120e3),
        (7e6, 7.3e6, true, 120e3),
        (6.9e6, 6.8e6, false, 120e3),
        (7e6, 12e6, true, 40e3),
        (2e7, 4.2e7, false, 60e3),
    ];
    for (seed, (from, to, clockwise, thrust)) in cases.into_iter().enumerate() {
        let hohmann = Hohmann::new(EARTH_GM, from, to);
        let mut game = ordered(&tanker(seed as u128, thrust, from, from, clockwise), Action::Transfer(to));
        let events = fly_task(&mut game, "tug", hohmann.seconds + 800.0);
        let (conic, cost) = (game.ship("tug").orbit().unwrap().conic, spent(game.ship("tug"), 320.0));
        assert!(
            any(&events, is_done) && cost < 1.02 * hohmann.delta_v(),
            "{from} to {to}: {cost} against {hohmann:?}: {events:?}"
        );
        assert_near(conic.periapsis(), to, 5e-4 * to);
        assert_near(conic.apoapsis().unwrap(), to, 5e-4 * to);
    }
}

#[test]
fn a_transfer_starts_from_any_ellipse_and_with_a_gimbal_alone() {
    for (radius, gimbal_only) in [(6.7e6, false), (8e6, false), (9e6, false), (12e6, false), (12e6, true)] {
        let mut scene = tanker(4, 120e3, 7e6, 9e6, false);
        if gimbal_only {
            let thrusters = &mut scene.classes.get_mut("tug").unwrap().thrusters;
            thrusters.truncate(1);
            thrusters[0].gimbal_deg = 8.0;
        }
        let mut game = ordered(&scene, Action::Transfer(radius));
        let events = fly_task(&mut game, "tug", 60e3);
        assert!(any(&events, is_done), "{radius} {gimbal_only}: {events:?}");
        assert_near(game.ship("tug").orbit().unwrap().conic.periapsis(), radius, 5e-4 * radius);
    }
}

#[test]
fn orders_beyond_the_craft_fail_at_once() {
    let scene = tanker(5, 20e3, 7e6, 7e6, false);
    let earth = Game::new(&scene).unwrap().body("Earth").id();
    for (action, reason) in [
        (Action::Transfer(6e6), "that radius is below the surface"),
        (Action::Transfer(4e8), "not enough propellant"),
        (Action::Land(earth), "the engines are too weak for the gravity of Earth"),
        (Action::Execute(vec![Burn { tick: 9000, prograde: 5e3, radial: 0.0 }]), "not enough propellant"),
        (
            Action::Execute(vec![Burn { tick: 9000, prograde: f64::NAN, radial: 0.0 }]),
            "a burn's size must be a number",
        ),
    ] {
        let events = ordered(&scene, action).fly(0.01);
        assert!(
            any(&events, |kind| kind.reason().is_some_and(|given| given.starts_with(reason))),
            "{reason}: {events:?}"
        );
    }
}

#[test]
fn a_planned_lunar_flyby_has_the_periapsis_of_its_preview() {
    let mut game = built_in("orbit");
    let (ship, moon) = (game.fleet().next().unwrap(), game.celestials().nth(1).unwrap());
    let (name, id) = (ship.name().to_owned(), moon.id().celestial().unwrap());
    let (planner, goal) = (ship.planner(), Goal::new(moon.as_target(), game.world().ephemeris()));
    let window = planner.best_window(&goal).unwrap();
    let departure = planner.intercept(&goal, &window).unwrap();
    let burns = vec![departure, Burn { tick: departure.tick + ticks_in(4e4), prograde: 0.0, radial: -0.4 }];
    let horizon = Horizon { ticks: 2 * window.arrival, revolutions: 1.0 };
    let path = ship.predictor(horizon).with_plan(ship.rocket(), &burns).finish();
    let preview =
        *path.markers().iter().find(|marker| marker.kind == MarkerKind::Periapsis(id)).expect("a flyby");

    game.order(&name, Action::Execute(burns));
    game.advance_until(preview.tick);
    let flown = game.ship(&name).orbit().unwrap();
    assert_eq!(flown.around, id);
    assert_near(flown.conic.periapsis(), preview.distance(), 1e-3 * preview.distance());
}

#[test]
fn a_game_reloaded_at_every_stage_of_a_task_flies_it_to_the_same_bits() {
    for (scene, target, seconds) in [("mission-rendezvous", "Halfway", 4400), ("landing", "Moon", 80)] {
        let mut game = built_in(scene);
        let target = game.body(target).id();
        let action =
            if target.craft().is_some() { Action::Dock { target, port: None } } else { Action::Land(target) };
        game.order("Wren", action);
        let mut reloaded = game.clone();
        for tick in (0..=ticks_in(seconds.into())).step_by(seconds as usize / 2) {
            reloaded.advance_until(tick);
            reloaded = postcard::from_bytes(&postcard::to_stdvec(&reloaded).unwrap()).unwrap();
        }
        game.advance_until(reloaded.tick());
        assert!(game.hash() == reloaded.hash() && game.ship("Wren").autopilot().is_none(), "{scene}");
    }
}

#[test]
fn an_engine_too_weak_to_leave_a_planet_is_refused_and_not_followed_for_months() {
    let game = built_in("system");
    let ship = game.ship("Wren");
    let (planner, goal) = (ship.planner(), ship.goal().unwrap());
    let window = planner.best_window(&goal).unwrap();
    assert_eq!(planner.intercept(&goal, &window), Err(periapse_orbits::PlanError::NoEngine));
}
