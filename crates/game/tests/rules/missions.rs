//! Goals, limits, prompts and par, and the missions of flight school.

use periapse_game::{Action, Controls, EventKind, Game, ticks_in};
use periapse_scene::{BuiltInKind, built_ins};

use crate::rig::{Flown, assert_near, built_in, count, scenario, start};

fn flight_school() -> impl Iterator<Item = (&'static str, Game)> {
    built_ins().filter(|each| each.kind == BuiltInKind::Mission).map(|each| (each.name, built_in(each.name)))
}

#[test]
fn every_mission_is_completed_by_its_solution() {
    assert!(flight_school().count() >= 9);
    for (name, game) in flight_school() {
        let events = Game::fly_solution(game.scenario()).unwrap().take_events();
        let reasons: Vec<_> = events.iter().filter_map(|event| event.kind.reason()).collect();
        assert_eq!(count(&events, "mission_complete"), 1, "{name}: {reasons:?}");
    }
}

#[test]
fn doing_nothing_meets_no_goal_and_always_has_a_prompt() {
    for (name, mut game) in flight_school() {
        assert!(game.mission().unwrap().prompt().is_some(), "{name}");
        let goals = &game.scenario().mission.as_ref().unwrap().goals;
        assert!(
            goals.iter().all(|goal| goal.prompts.last().unwrap().condition == Default::default()),
            "{name}"
        );
        let seconds = game.mission().unwrap().time_left().unwrap_or(f64::MAX).min(86_400.0);
        while game.time() < seconds && !game.mission().unwrap().is_over() {
            game.advance_until_event(ticks_in(seconds));
            assert_eq!(count(&game.take_events(), "goal_met"), 0, "{name}");
        }
    }
}

/// A tug that drifts past a buoy at 10 m/s, 100 km on.
fn drift(mission: &str) -> String {
    format!(
        r#"
        craft = [{{ name = "a", class = "tug", velocity = [10, 0] }}]
        rock = [{{ name = "buoy", radius = 1, mass = 100, position = [100000, 30] }}]
        [mission]
        {mission}
        "#
    )
}

const PASS_THE_BUOY: &str = r#"goal = [{ text = "Pass", target = "buoy", distance = [0, 50] }]"#;

#[test]
fn a_goal_is_met_on_time_without_being_polled() {
    let (mut game, mut looks) = (start(&drift(PASS_THE_BUOY)), 0);
    while let Some(tick) = game.next_due() {
        game.advance_until(tick + 1);
        looks += 1;
    }
    assert!(looks < 20, "{looks}");
    assert_near(game.mission().unwrap().outcome().unwrap().seconds, 9996.0, 0.06);
}

#[test]
fn each_limit_fails_the_mission_and_says_why() {
    for (limit, reason) in [
        ("time_limit = 7", "time ran out"),
        ("propellant_limit = 30", "the propellant allowed has been burnt"),
        ("damage_limit = 1", "a took too much damage"),
        ("", "a was destroyed in an impact with buoy at 57 m/s"),
    ] {
        let wall = if limit.is_empty() { 1e6 } else { 100.0 };
        let text = format!("{limit}\ngoal = [{{ text = \"Wait\", after = 1e6 }}]");
        let mut game =
            start(&drift(&text).replace(
                "mass = 100, position = [100000, 30]",
                &format!("mass = {wall}, position = [400, 0]"),
            ));
        game.order("a", Action::Engines(1.0));
        assert_eq!(count(&game.fly(60.0), "mission_failed"), 1, "{limit}");
        let outcome = game.mission().unwrap().outcome().unwrap();
        assert_eq!((outcome.failure.as_deref(), outcome.score()), (Some(reason), 0));
    }
}

#[test]
fn prompts_follow_the_player_and_the_debrief_has_the_autopilot_for_par() {
    let mut game = built_in("mission-turn");
    let prompt = |game: &Game| game.mission().unwrap().prompt().unwrap().to_owned();
    assert!(prompt(&game).contains("{turn_left}"));
    game.order("Wren", Action::Controls(Controls { turn: 1.0, ..Controls::default() }));
    game.fly(10.0);
    assert!(prompt(&game).starts_with("That is a fast spin"));
    game.order("Wren", Action::Controls(Controls::default()));
    game.order("Wren", Action::StopSpin);
    game.fly(20.0);
    game.order("Wren", Action::Hold(periapse_game::Attitude::Target));
    assert!(game.fly(20.0).iter().any(|event| matches!(event.kind, EventKind::MissionComplete { .. })));

    let (hash, outcome) = (game.hash(), game.mission().unwrap().outcome().unwrap());
    let solved = Game::fly_solution(game.scenario()).unwrap().mission().unwrap().outcome().unwrap();
    assert_eq!(
        outcome.par.map(|par| (par.seconds, par.propellant)),
        Some((solved.seconds, solved.propellant))
    );
    assert!(solved.score() == 100 && (1..60).contains(&outcome.score()) && game.hash() == hash);
}

#[test]
fn a_docking_prompt_knows_which_side_of_the_corridor_the_craft_is_on() {
    let mut game = built_in("mission-dock");
    assert!(game.mission().unwrap().prompt().unwrap().starts_with("You are left"));
    game.order("Wren", Action::Controls(Controls { left: -1.0, ..Controls::default() }));
    game.fly(2.0);
    game.order("Wren", Action::Controls(Controls::default()));
    game.fly(10.0);
    assert!(game.mission().unwrap().prompt().unwrap().starts_with("You are right"));
}

#[test]
fn the_mission_in_the_manual_is_completed_by_its_solution() {
    let manual = include_str!("../../../../docs/missions.md");
    let text = manual.split("```").find_map(|block| block.strip_prefix("toml")).unwrap();
    assert_eq!(count(&Game::fly_solution(&scenario(text)).unwrap().take_events(), "mission_complete"), 1);
}

#[test]
fn a_faulty_mission_is_refused_by_key() {
    let mut scene = scenario(&drift(PASS_THE_BUOY));
    let mut refusal = |change: fn(&mut periapse_game::Condition)| {
        change(&mut scene.mission.as_mut().unwrap().goals[0].condition);
        Game::new(&scene).err().unwrap().to_string()
    };
    assert!(refusal(|goal| goal.distance = None).starts_with("mission.goal[0]: a goal needs a condition"));
    assert!(refusal(|goal| goal.port = Some("nose".into())).starts_with("mission.goal[0].port"));
    assert!(refusal(|goal| goal.speed = Some([2.0, 1.0])).starts_with("mission.goal[0].speed"));
    assert!(refusal(|goal| goal.target = Some("boy".into())).starts_with("mission.goal[0].target"));
}

#[test]
fn a_new_primary_meets_its_goal_as_it_takes_over() {
    let mut game = start(&format!(
        r#"craft = [{{ name = "a", class = "tug", relative_to = "Moon", position = [1e7, 9e7], velocity = [0, -3000] }}]
        mission.goal = [{{ text = "Arrive", around = "Moon" }}]
        {}
        [[celestial]]
        name = "Moon"
        gm = 4.9e12
        radius = 1737e3
        orbit = {{ around = "Earth", radius = 3.844e8 }}"#,
        crate::rig::EARTH
    ));
    let mut before = game.clone();
    let met = game.fly(2e4)[0].tick;
    before.advance_until(met - 12);
    assert_eq!(before.ship("a").primary(), before.body("Earth").id().celestial());
}

#[test]
fn no_prompt_takes_for_granted_what_it_does_not_test() {
    for each in built_ins().filter(|each| each.text.contains("[[mission.goal]]")) {
        for goal in built_in(each.name).scenario().mission.clone().unwrap().goals {
            for (place, prompt) in goal.prompts.iter().enumerate() {
                let (text, earlier) = (prompt.text.to_lowercase(), &goal.prompts[..place]);
                let at = format!("{}: {text}", each.name);
                assert!(!text.contains("close the map") || prompt.map == Some(true), "{at}");
                let is_closed =
                    prompt.map == Some(false) || earlier.iter().any(|other| other.map == Some(true));
                assert!(!text.contains("open the map") || is_closed, "{at}");
                assert!(!text.contains("soft capture is") || prompt.condition.task.is_some(), "{at}");
                // A second press would switch the hold off.
                let is_off = earlier.iter().any(|other| other.condition.holding.is_some());
                assert!(!text.starts_with("press {hold_") || is_off, "{at}");
            }
        }
    }
}
