//! What every autopilot promises: to do its task or say why not, to hit nothing, and to say when and at what cost.

use periapse_game::{Action, Attitude, Game, Refusal, Solution, Task, seconds_in};

use crate::rig::{EARTH, Flown, assert_near, count, fly_task, scenario, spent, start};

const LOW: &str = "orbit = { around = 'Earth', radius = 6771e3 }";

fn in_low_orbit(rest: &str) -> Game {
    start(&format!("{EARTH}[[craft]]\nname = 'A'\nclass = 'shuttle'\n{LOW}\n{rest}"))
}

fn in_free_space(position: [f64; 2], velocity: [f64; 2], rest: &str) -> Game {
    start(&format!(
        "[[craft]]\nname = 'A'\nclass = 'shuttle'\nposition = {position:?}\nvelocity = {velocity:?}
        [[craft]]\nname = 'H'\nclass = 'block'\n{rest}"
    ))
}

#[test]
fn a_refused_order_leaves_the_flight_as_if_it_had_not_been_given() {
    let befores = [
        vec![Action::Transfer(9000e3)],
        vec![Action::Hold(Attitude::Prograde), Action::Engines(0.3)],
        vec![Action::Engines(0.1)],
    ];
    for (before, wait) in befores.iter().flat_map(|before| [0.0, 10.0, 100.0].map(|wait| (before, wait))) {
        let mut game = in_low_orbit("");
        before.iter().for_each(|action| game.order("A", action.clone()));
        game.fly(wait);
        let mut refused = game.clone();
        refused.order("A", Action::Transfer(1000.0));
        refused.order("A", Action::MatchVelocity(game.body("Earth").id()));
        assert_eq!(count(&refused.fly(300.0), "order_failed"), 2);
        game.fly(300.0);
        assert_eq!(refused.hash(), game.hash(), "{before:?} after {wait} s");
    }
}

#[test]
fn stopping_dead_in_orbit_is_refused_since_the_craft_would_fall() {
    let mut game = start(
        "[[celestial]]\nname = 'Moon'\ngm = 4.9e12\nradius = 1737e3
        [[craft]]\nname = 'A'\nclass = 'shuttle'\norbit = { around = 'Moon', radius = 3000e3 }",
    );
    game.order("A", Action::MatchVelocity(game.body("Moon").id()));
    assert!(matches!(game.fly(1.0)[0].refusal, Some(Refusal::WouldFall { .. })));
}

#[test]
fn the_itinerary_is_what_then_happens() {
    let mut game = in_low_orbit(
        "[[craft]]\nname = 'H'\nclass = 'depot'\norbit = { around = 'Earth', radius = 7400e3, angle_deg = 100 }",
    );
    game.order("A", Action::Dock { target: game.body("H").id(), port: None });
    game.fly(0.1);
    let itinerary = game.ship("A").autopilot().unwrap().itinerary().unwrap();
    assert!(game.ship("A").autopilot_outlook().unwrap().starts_with("Done in"));
    assert_eq!(count(&fly_task(&mut game, "A", 1e6), "docked"), 1);
    assert!(!itinerary.is_estimate);
    assert_near(game.time(), seconds_in(itinerary.arrival), 0.1);
    // The thrusters that dock it are thirstier than the engines, and turning adds no speed.
    assert!((0.85..1.0).contains(&(itinerary.delta_v / spent(game.ship("A"), 1250.0))));
}

#[test]
fn near_a_host_it_brakes_without_turning() {
    let mut game = in_free_space([-120.0, 0.0], [8.0, 0.0], "");
    game.order("A", Action::MatchVelocity(game.body("H").id()));
    while game.ship("A").autopilot().is_some() {
        assert_eq!(count(&game.fly(0.2), "impact"), 0);
        assert!(game.ship("A").motion().heading.abs() < 0.02);
    }
    assert_near(game.ship("A").motion().velocity.length(), 0.0, 0.01);
}

#[test]
fn a_host_that_cannot_be_stopped_short_of_is_passed() {
    let mut game = in_free_space([-3000.0, 0.0], [300.0, 0.0], "");
    game.order("A", Action::MatchVelocity(game.body("H").id()));
    let events = fly_task(&mut game, "A", 600.0);
    assert_eq!((count(&events, "impact"), count(&events, "order_failed")), (0, 0));
    assert_near(game.ship("A").motion().velocity.length(), 0.0, 0.01);
}

#[test]
fn a_hop_goes_round_the_rocks_in_its_way() {
    for aside in [-12.0, 0.0, 7.0] {
        let rock = |along: f64| {
            format!(
                "[[rock]]\nradius = 60\ndensity = 2000\nposition = [{along}, {}]\n",
                aside - 60.0 * (1.0 + along / 20e3)
            )
        };
        let mut game = in_free_space([-20e3, 0.0], [0.0, 0.0], &[-19.8e3, -12e3, -5e3].map(rock).concat());
        game.order("A", Action::HaltAt(game.body("H").id()));
        let events = fly_task(&mut game, "A", 7200.0);
        assert_eq!((count(&events, "impact"), count(&events, "order_failed")), (0, 0), "{aside}");
        assert!(game.ship("A").gap_to(game.body("H")) < 200.0, "{aside}");
    }
}

#[test]
fn a_burn_from_beside_a_station_does_not_go_through_it() {
    for ahead in [60.0, 150.0, 900.0] {
        let mut game = in_low_orbit(&format!(
            "[[craft]]\nname = 'H'\nclass = 'block'\nrelative_to = 'A'\nposition = [0, {ahead}]"
        ));
        game.order("A", Action::Transfer(12_000e3));
        let events = fly_task(&mut game, "A", 1e5);
        assert_eq!((count(&events, "impact"), count(&events, "order_failed")), (0, 0), "{ahead}");
    }
}

#[test]
fn a_task_that_is_given_up_does_not_leave_the_craft_falling() {
    let mut game = start(
        "[[celestial]]\nname = 'Moon'\ngm = 4.9e12\nradius = 1737e3
        [[craft]]\nname = 'A'\nclass = 'shuttle'\nposition = [2500e3, 0]\nvelocity = [300, 600]
        [[craft]]\nname = 'H'\nclass = 'depot'\norbit = { around = 'Moon', radius = 5000e3 }",
    );
    game.order("A", Action::Dock { target: game.body("H").id(), port: None });
    game.fly(2.0);
    game.order("H", Action::Remove);
    let mut tasks = Vec::new();
    while let Some(autopilot) = game.ship("A").autopilot() {
        tasks.push(autopilot.task().clone());
        game.fly(5.0);
    }
    game.fly(2e4);
    assert_eq!((tasks.last(), game.ship("A").hp()), (Some(&Task::Recover), 100.0));
}

#[test]
fn an_order_waits_for_its_condition() {
    let orders =
        "[[order]]\ncraft = 'A'\ndo = 'engines'\nlevel = 1\nwhen = { target = 'H', distance = [0, 1000] }";
    let mut game = in_free_space([-2000.0, 300.0], [10.0, 0.0], orders);
    let due = (2000.0 - (1000.0_f64.powi(2) - 300.0 * 300.0).sqrt()) / 10.0;
    game.fly(due - 0.01);
    assert_eq!(game.ship("A").engines(), 0.0);
    game.fly(0.1);
    assert_eq!(game.ship("A").engines(), 1.0);
}

#[test]
fn a_solution_is_flown_as_queued_orders_and_says_why_it_fails() {
    let mission = |radius: f64| {
        scenario(&format!(
            "{EARTH}[[craft]]\nname = 'A'\nclass = 'shuttle'\n{LOW}
            [[mission.goal]]\ntext = 'Go up'\nperiapsis = [7000e3, 8000e3]
            [[mission.solution]]\ncraft = 'A'\ndo = 'transfer'\nradius = {radius}"
        ))
    };
    let Solution { mut game, end, failure, .. } = Solution::of(&mission(7100e3)).unwrap().unwrap();
    game.advance_until(end);
    assert_eq!((failure, game.hash()), (None, Game::fly_solution(&mission(7100e3)).unwrap().hash()));
    let failure = Solution::of(&mission(5000e3)).unwrap().unwrap().failure.unwrap();
    assert!(failure.contains("\"Go up\"") && failure.contains("below the surface"), "{failure}");
}
