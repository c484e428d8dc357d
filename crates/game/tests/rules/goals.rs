//! Gates, regions, goals in any order, waves, and prompts that depend on the screen.

use periapse_game::{Action, EventKind, Game, Screen, seconds_in};

use crate::rig::{Flown, any, assert_near, count, scenario, start};

/// A tug that drifts along the x axis.
fn drift(speed: f64, rest: &str) -> Game {
    start(&format!("craft = [{{ name = 'a', class = 'tug', velocity = [{speed}, 0] }}]\n{rest}"))
}

fn splits(game: &Game) -> Vec<f64> {
    game.mission().unwrap().splits().iter().map(|split| seconds_in(split.tick)).collect()
}

#[test]
fn a_gate_is_passed_between_its_posts_at_any_speed_and_not_beside_them() {
    for speed in [0.5, 40.0, 9000.0, -9000.0] {
        for (low, is_passed) in [(-1.0, true), (0.5, false)] {
            let x = 20.0 * speed;
            let mut game =
                drift(speed, &format!("mission.goal = [{{ text = 'g', gate = [[{x}, {low}], [{x}, 30]] }}]"));
            game.fly(60.0);
            assert_eq!(splits(&game).len(), usize::from(is_passed), "{speed} m/s, from {low} m");
            splits(&game).into_iter().for_each(|time| assert_near(time, 20.0, 0.02));
        }
    }
}

#[test]
fn a_gate_moves_and_turns_with_its_target() {
    // The rock comes to the tug in 20 s, and has turned the gate from along its path to across it.
    let mut game = drift(
        0.0,
        "rock = [{ name = 'r', radius = 1, mass = 10, position = [200, -50], velocity = [-10, 0], spin_deg_s = 4.5 }]
        mission.goal = [{ text = 'g', target = 'r', gate = [[40, 0], [60, 0]] }]",
    );
    game.fly(60.0);
    assert_near(splits(&game)[0], 20.0, 0.05);
}

#[test]
fn a_region_need_not_be_convex() {
    // The tug enters the mouth of a C at 100 m, and meets its back at 180 m.
    let shape =
        "[[100, 20], [180, 20], [180, -20], [100, -20], [100, -40], [200, -40], [200, 40], [100, 40]]";
    let mut game = drift(10.0, &format!("mission.goal = [{{ text = 'r', region = {shape} }}]"));
    game.fly(60.0);
    assert_near(splits(&game)[0], 18.0, 0.1);
}

#[test]
fn goals_in_any_order_are_open_together_and_hold_up_the_next() {
    let gate =
        |x: u32, free: bool| format!("{{ text = '{x}', gate = [[{x}, -9], [{x}, 9]], any_order = {free} }}");
    let mission = |goals: [String; 3]| format!("mission.goal = [{}]", goals.join(", "));
    let mut free = drift(10.0, &mission([gate(200, true), gate(100, true), gate(300, false)]));
    let open: Vec<_> = free.mission().unwrap().goals().map(|goal| goal.current).collect();
    assert_eq!(open, [true, true, false]);
    assert_eq!(count(&free.fly(60.0), "mission_complete"), 1);

    for goals in [
        [gate(200, false), gate(100, false), gate(300, false)],
        [gate(300, true), gate(100, true), gate(200, false)],
    ] {
        assert_eq!(count(&drift(10.0, &mission(goals)).fly(60.0), "mission_complete"), 0);
    }
}

const WAVES: &str = "
    craft = [
        { name = 'a', class = 'tug', velocity = [10, 0] },
        { name = 'b', class = 'tug', side = 'red', relative_to = 'a', position = [0, 500] },
        { name = 'c', class = 'tug', side = 'red', position = [0, -500] },
    ]
    [mission]
    wave = [{ craft = ['b'], at = 30 }, { craft = ['c'], when = { destroyed = ['b'] }, at = 1000 }]
    goal = [{ text = 'Win', destroyed = ['b', 'c'] }]
";

#[test]
fn a_wave_comes_at_its_time_or_its_trigger_and_is_not_destroyed_until_then() {
    let mut game = start(WAVES);
    assert!(game.fly(29.0).is_empty() && game.find("b").is_none());
    assert!(game.refusal("a", Action::MatchVelocity(game.id("b").into())).contains("has not arrived"));
    assert_eq!(count(&game.fly(2.0), "spawned"), 1);
    assert_near(game.ship("b").motion().position.x, game.ship("a").motion().position.x, 1e-6);

    game.order("b", Action::Remove);
    let events = game.fly(1.0);
    assert!(any(&events, |kind| matches!(kind, EventKind::Wave { wave: 1, .. })));
    assert!(!game.mission().unwrap().is_over());
    game.order("c", Action::Remove);
    assert_eq!(count(&game.fly(1.0), "mission_complete"), 1);
}

#[test]
fn a_wave_that_cannot_work_is_refused() {
    for (craft, cause) in [("'a'", "the mission is set for it"), ("'z'", "z"), ("'c'", "wave")] {
        let refusal = Game::new(&scenario(&WAVES.replace("craft = ['b']", &format!("craft = [{craft}]"))));
        let refusal = refusal.err().unwrap().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn a_prompt_can_ask_for_the_task_the_map_and_the_warp() {
    let mut game = drift(
        3.0,
        "rock = [{ name = 'r', radius = 1, mass = 10, position = [0, 900] }]
        [[mission.goal]]
        text = 'Wait'
        after = 1000
        prompt = [
            { task = 'capture', text = 'capturing' },
            { task = 'match_velocity', text = 'stopping' },
            { map = true, text = 'map' },
            { warped = true, text = 'warped' },
            { text = 'plain' },
        ]",
    );
    let prompt = |game: &Game, is_map, is_warped| {
        let mut screen = Screen::default();
        (screen.is_map, screen.is_warped) = (is_map, is_warped);
        game.mission().unwrap().prompt_on(screen).unwrap().to_owned()
    };
    assert_eq!(
        [prompt(&game, false, false), prompt(&game, true, true), prompt(&game, false, true)],
        ["plain", "map", "warped"]
    );
    game.order("a", Action::MatchVelocity(game.body("r").id()));
    assert_eq!(prompt(&game, false, false), "stopping");
}

#[test]
fn words_and_medals_are_no_part_of_a_course() {
    let course = |title: &str, x: f64, gold: u32| {
        let mission = format!(
            "title = '{title}'\n[mission]\nchallenge.time = [{gold}, 50, 60]
            goal = [{{ text = '{title}', gate = [[{x}, -9], [{x}, 9]], prompt = [{{ text = '{title}' }}] }}]"
        );
        drift(1.0, &mission).scenario().fingerprint()
    };
    assert_eq!(course("One", 20.0, 30), course("Another", 20.0, 40));
    assert_ne!(course("One", 20.0, 30), course("One", 20.001, 30));
}

#[test]
fn a_craft_that_cannot_arrive_fails_the_mission_and_does_not_win_it() {
    let mut game = start(&WAVES.replace("position = [0, -500]", "relative_to = 'b', position = [0, -900]"));
    game.fly(31.0);
    game.order("b", Action::Remove);
    game.fly(1.0);
    let failure = game.mission().unwrap().outcome_without_par().unwrap().failure.unwrap();
    assert!(failure.contains("c cannot arrive"), "{failure}");
}
