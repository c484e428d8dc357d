//! The autopilots that end beside a body or at a port.

use periapse_game::{Action, Class, DVec2, EventKind, Game, Placement, RockSpec, Scenario};

use crate::layouts::{Dice, askew_tug, jumbled_tug};
use crate::rig::{EARTH, Flown, any, built_in, count, fly_task, scenario, spent};

fn tug_and_depot(tug: Class, placement: Placement, depot: Placement) -> Scenario {
    let mut scene = scenario(&format!(
        r#"
        craft = [{{ name = "tug", class = "tug" }}, {{ name = "depot", class = "slab" }}]
        {EARTH}
        [class.slab]
        hull = [[20, -30], [20, 30], [-20, 30], [-20, -30]]
        dry_mass = 200000
        port = [{{ name = "west", position = [-20, 10], direction_deg = 180 }}]
        "#
    ));
    scene.classes.insert("tug".into(), tug);
    (scene.craft[0].placement, scene.craft[1].placement) = (placement, depot);
    scene
}

fn low_orbit() -> Placement {
    Placement::circling("Earth", 6.8e6, 0.0)
}

fn dock(game: &Game) -> Action {
    Action::Dock { target: game.id("depot").into(), port: None }
}

/// Docks within the time, touching nothing, and gives the Δv that it took at the thrusters' specific impulse.
#[track_caller]
fn dock_cleanly(scene: &Scenario, action: fn(&Game) -> Action, seconds: f64) -> f64 {
    let mut game = Game::new(scene).unwrap();
    game.order("tug", action(&game));
    let events = fly_task(&mut game, "tug", seconds);
    let clean = count(&events, "docked") == 1 && game.impact_count() == 0;
    assert!(
        clean,
        "{events:?}\n{:?}\n{:?}\n{:?}",
        game.ship("tug").autopilot_status(),
        scene.craft,
        scene.classes["tug"].thrusters
    );
    spent(game.ship("tug"), 250.0)
}

fn somewhere_near(dice: &mut Dice, nearest: f64, farthest: f64) -> Placement {
    let distance = dice.between(nearest, farthest);
    Placement::beside("depot", dice.vector(distance), dice.vector(0.3))
        .facing(dice.spread(180.0))
        .spinning(dice.spread(10.0))
}

#[test]
fn two_hundred_dockings_from_all_sides_with_random_layouts_all_latch_with_no_impact() {
    for seed in 0..200 {
        let dice = &mut Dice::new(seed);
        let depot = low_orbit().facing(dice.spread(180.0)).spinning(dice.spread(0.3));
        dock_cleanly(
            &tug_and_depot(jumbled_tug(dice), somewhere_near(dice, 60.0, 400.0), depot),
            dock,
            3600.0,
        );
    }
}

#[test]
fn docking_from_a_kilometre_or_two_takes_under_25_metres_a_second() {
    for seed in 0..24 {
        let dice = &mut Dice::new(seed);
        let scene = tug_and_depot(askew_tug(dice), somewhere_near(dice, 700.0, 2000.0), low_orbit());
        let cost = dock_cleanly(&scene, dock, 3000.0);
        assert!(cost < 25.0, "seed {seed}: {cost} m/s");
    }
}

#[test]
fn soft_capture_takes_under_10_metres_a_second() {
    for seed in 0..12 {
        let dice = &mut Dice::new(seed);
        let position = DVec2::new(dice.between(-120.0, -45.0), dice.spread(50.0));
        let start = Placement::beside("depot", position, dice.vector(0.3)).facing(dice.spread(60.0));
        let capture = |game: &Game| Action::Capture { target: game.id("depot").into(), port: None };
        let cost = dock_cleanly(&tug_and_depot(askew_tug(dice), start, low_orbit()), capture, 600.0);
        assert!(cost < 10.0, "seed {seed}: {cost} m/s");
    }
}

#[test]
fn a_docking_steers_round_rocks_in_its_way() {
    for seed in 0..8 {
        let dice = &mut Dice::new(seed);
        let start = DVec2::new(-600.0, dice.spread(200.0));
        let mut scene = tug_and_depot(
            askew_tug(dice),
            Placement::beside("depot", start, DVec2::ZERO),
            Placement::default(),
        );
        scene.celestials.clear();
        for share in [0.3, 0.55, 0.8] {
            let place = Placement::beside("depot", start * share + dice.vector(6.0), dice.vector(0.02));
            scene.rocks.push(RockSpec::ball(share.to_string(), 18.0, 5e7, place));
        }
        dock_cleanly(&scene, dock, 1200.0);
    }
}

#[test]
fn rendezvous_costs_little_more_than_a_hohmann_transfer() {
    for (seed, (radius, phase, clockwise, seconds)) in [
        (7.2e6, 35.0, false, 12e3),
        (6.6e6, 20.0, true, 12e3),
        (9e6, 200.0, false, 14e3),
        (6.8e6, -8.0, false, 40e3),
    ]
    .into_iter()
    .enumerate()
    {
        let circle = |radius, angle_deg| {
            periapse_game::Place::Circle { around: "Earth".into(), radius, angle_deg, clockwise }.into()
        };
        let mut tug = askew_tug(&mut Dice::new(seed as u128));
        tug.propellant = 6000.0;
        let cost =
            dock_cleanly(&tug_and_depot(tug, circle(6.8e6, 0.0), circle(radius, phase)), dock, seconds)
                * 320.0
                / 250.0;
        let hohmann = periapse_orbits::Hohmann::new(3.986_004_418e14, 6.8e6, radius).delta_v();
        assert!(cost < 1.05 * hohmann + 40.0, "{radius} m: {cost} m/s against {hohmann}");
    }
}

#[test]
fn a_docking_that_cannot_be_flown_says_why_at_once() {
    let reason = |change: fn(&mut Scenario)| {
        let start = Placement::beside("depot", DVec2::new(-500.0, 0.0), DVec2::ZERO);
        let mut scene = tug_and_depot(askew_tug(&mut Dice::new(0)), start, low_orbit());
        change(&mut scene);
        let mut game = Game::new(&scene).unwrap();
        game.order("tug", dock(&game));
        game.fly(0.01).iter().find_map(|event| event.kind.reason()).unwrap_or_default().to_owned()
    };
    assert_eq!(reason(|scene| scene.craft[0].propellant = Some(0.0)), "tug has no propellant");
    assert!(reason(|scene| scene.craft[0].propellant = Some(5.0)).contains("would run dry"));
    assert_eq!(
        reason(|scene| scene.classes.get_mut("tug").unwrap().thrusters.truncate(1)),
        "tug cannot push backward"
    );
    assert_eq!(
        reason(|scene| scene.craft[1].placement.spin_deg_s = 20.0),
        "depot spins too fast to dock with"
    );
    assert!(
        reason(|scene| scene.craft[0].placement = Placement::circling("Earth", 4e7, 0.0))
            .starts_with("not enough propellant")
    );
}

#[test]
fn halting_flips_and_burns_to_rest_beside_the_target() {
    for (position, velocity) in
        [((20e3, 0.0), (0.0, 0.0)), ((-9e3, 3e3), (90.0, -25.0)), ((400.0, 300.0), (30.0, 40.0))]
    {
        for in_orbit in [false, true] {
            let start = Placement::beside("depot", position.into(), velocity.into());
            let mut scene = tug_and_depot(askew_tug(&mut Dice::new(1)), start, low_orbit());
            if !in_orbit {
                (scene.craft[1].placement, scene.celestials) = (Placement::default(), Vec::new());
            }
            let mut game = Game::new(&scene).unwrap();
            game.order("tug", Action::HaltAt(game.id("depot").into()));
            let events = fly_task(&mut game, "tug", 1200.0);
            assert!(
                any(&events, |kind| matches!(kind, EventKind::AutopilotDone { .. })),
                "{position:?} {in_orbit}: {events:?}"
            );
            let (tug, depot) = (game.ship("tug").motion(), game.ship("depot").motion());
            assert!(
                tug.position.distance(depot.position) < 170.0 && tug.velocity.distance(depot.velocity) < 0.01
            );
            assert_eq!(game.impact_count(), 0);
        }
    }
}

#[test]
fn one_order_flies_from_the_station_at_earth_to_the_station_at_mars() {
    let mut game = built_in("system");
    game.order("Wren", Action::Undock);
    game.fly(300.0);
    game.order("Wren", Action::Dock { target: game.id("Mars Station").into(), port: None });
    let events = fly_task(&mut game, "Wren", 320.0 * 86_400.0);
    assert_eq!((count(&events, "docked"), game.impact_count()), (1, 0), "{events:?}");
}

#[test]
fn a_weak_engine_reaches_a_far_orbit_by_stages_and_brakes_short_of_the_host() {
    let eccentric = periapse_game::Place::Ellipse {
        around: "Earth".into(),
        periapsis: 7.605e6,
        apoapsis: 10.647e6,
        angle_deg: 122.0,
        clockwise: false,
    };
    for (thrust, propellant, from, depot) in [
        (40e3, 30e3, 6.7e6, Placement::circling("Earth", 26.56e6, 60.0)),
        (40e3, 30e3, 6.7e6, Placement::circling("Earth", 15e6, 60.0)),
        (40e3, 30e3, 20e6, Placement::circling("Earth", 6.8e6, 10.0)),
        (10e3, 10e3, 7.605e6, eccentric.into()),
    ] {
        let mut tug = askew_tug(&mut Dice::new(0));
        (tug.propellant, tug.thrusters[0].thrust) = (propellant, thrust);
        dock_cleanly(&tug_and_depot(tug, Placement::circling("Earth", from, 0.0), depot), dock, 3e5);
    }
}

#[test]
fn feeble_thrusters_keep_to_a_corridor_that_turns() {
    for seed in 0..12 {
        let dice = &mut Dice::new(seed);
        let mut tug = askew_tug(dice);
        tug.thrusters[1..].iter_mut().for_each(|thruster| thruster.thrust /= 5.0);
        let start = somewhere_near(dice, 70.0, 120.0).spinning(0.0);
        dock_cleanly(&tug_and_depot(tug, start, low_orbit().spinning(0.45)), dock, 3000.0);
    }
}

#[test]
fn a_capture_just_after_undocking_backs_out_and_latches_again() {
    for (scene, ship, host) in [("system", "Wren", "Earth Station"), ("saturn", "Halcyon", "Encke Station")] {
        for wait in [0.0, 2.0] {
            let mut game = built_in(scene);
            game.order(ship, Action::Undock);
            game.fly(wait);
            game.order(ship, Action::Capture { target: game.id(host).into(), port: None });
            let events = fly_task(&mut game, ship, 300.0);
            assert_eq!(
                (count(&events, "docked"), count(&events, "impact")),
                (1, 0),
                "{scene} {wait}: {events:?}"
            );
        }
    }
}
