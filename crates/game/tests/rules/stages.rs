//! Staging against the rocket equation, and what a stage is before and after it is dropped.

use periapse_game::{Action, Burn, DVec2, EventKind, Game, Order, STANDARD_GRAVITY, ticks_in};
use periapse_orbits::{Frame, Horizon};

use crate::rig::{EARTH, Flown, any, assert_near, count, fly_task, start};

const BARREL: &str = "hull = [[5, -1.85], [5, 1.85], [-5, 1.85], [-5, -1.85]]";

/// A class with one engine on its axis, and `more` keys.
fn class(name: &str, [dry, propellant, thrust, isp]: [f64; 4], more: &str) -> String {
    let engine = format!(
        "{{ name = 'main', kind = 'main', position = [-5, 0], direction_deg = 0, thrust = {thrust}, isp = {isp}, gimbal_deg = 5 }}"
    );
    let engine = if thrust > 0.0 { &engine } else { "" };
    format!(
        "[class.{name}]\n{BARREL}\ndry_mass = {dry}\npropellant = {propellant}\nthruster = [{engine}]\n{more}\n"
    )
}

fn alone(classes: &[String]) -> Game {
    start(&format!("craft = [{{ name = 'a', class = 'top' }}]\n{}", classes.concat()))
}

fn two_stages() -> Game {
    let stage = "stage = [{ name = 'booster', class = 'low', position = [-10, 0], separation = 0 }]";
    alone(&[class("top", [1e3, 6e3, 1e5, 350.0], stage), class("low", [3e3, 3e4, 9e5, 300.0], "")])
}

fn side_boosters() -> Game {
    let stages = "lights = 0
        stage = [
            { name = 'left', class = 'side', position = [0, 4], drops = 1, separation = 0 },
            { name = 'right', class = 'side', position = [0, -4], drops = 1, separation = 0 },
        ]";
    alone(&[class("top", [2e3, 2e4, 2e5, 340.0], stages), class("side", [800.0, 6e3, 3e5, 260.0], "")])
}

/// The rig's tug, on a booster and a second stage.
fn three_stages(place: &str) -> Game {
    let top = "[class.top]
        extends = 'tug'
        stage = [
            { name = 'first', class = 'low', position = [-20, 0] },
            { name = 'second', class = 'mid', position = [-10, 0] },
        ]";
    let classes =
        [top.into(), class("low", [2e3, 4e3, 3e5, 280.0], ""), class("mid", [1e3, 3e3, 8e4, 400.0], "")];
    start(&format!("craft = [{{ name = 'a', class = 'top', {place} }}]\n{EARTH}\n{}", classes.join("\n")))
}

#[test]
fn two_stages_give_what_the_rocket_equation_says_and_keep_the_throttle_set() {
    let mut game = two_stages();
    assert_near(game.ship("a").delta_v(), 10_757.471_996_074_562, 1e-6);
    game.order("a", Action::Engines(1.0));
    game.fly(130.0);
    assert_eq!(game.ship("a").propellant(), 6000.0);
    game.order("a", Action::Stage);
    let events = game.fly(370.0);
    assert_eq!((count(&events, "staged"), count(&events, "impact")), (1, 0));
    assert_near(game.ship("a").motion().velocity.x, 10_757.471_996_074_562, 1e-3);
    assert_near(game.ship("a booster").motion().velocity.x, 4_078.471_078_942_912_3, 1e-3);
    assert_eq!((game.player(), game.ship("a booster").stage_of()), (Some(game.id("a")), None));
    assert_eq!(game.refusal("a", Action::Stage), "a has no stage left");
}

#[test]
fn each_stage_has_its_own_budget() {
    let budgets = two_stages().ship("a").stage_budgets();
    let [first, last] = &budgets[..] else { panic!("{budgets:?}") };
    assert_eq!((&*first.name, first.propellant, &*last.name, last.capacity), ("booster", 3e4, "a", 6e3));
    assert_near(first.delta_v, 300.0 * STANDARD_GRAVITY * 4_f64.ln(), 1e-9);
    assert_near(first.burn_time, 3e4 * 300.0 * STANDARD_GRAVITY / 9e5, 1e-9);
    assert_near(first.thrust_to_weight(10.0), 9e5 / 4e5, 1e-12);
    assert_near(last.thrust_to_weight(10.0), 1e5 / 7e4, 1e-12);
}

#[test]
fn side_boosters_burn_with_the_core_at_the_same_throttle() {
    let mut game = side_boosters();
    assert_eq!(game.ship("a").stage_budgets()[0].name, "left + right");
    let mut half = game.clone();
    half.order("a", Action::Engines(0.5));
    half.fly(1.0);
    half.fleet().for_each(|part| assert_near(part.firings()[0].throttle, 0.5, 1e-9));

    game.order("a", Action::Engines(1.0));
    game.fly(70.0);
    game.order("a", Action::Stage);
    assert_eq!(count(&game.fly(330.0), "impact"), 0);
    assert_near(game.ship("a").motion().velocity.x, 8_969.229_968_353_713, 1e-2);
    assert_near(game.ship("a").motion().spin, 0.0, 1e-10);
}

#[test]
fn drop_tanks_are_burnt_first_and_the_engine_goes_on_from_its_own() {
    let tanks = "lights = 0
        stage = [
            { name = 'left', class = 'tank', position = [0, 4], drops = 1, feeds = true },
            { name = 'right', class = 'tank', position = [0, -4], drops = 1, feeds = true },
        ]";
    let mut game =
        alone(&[class("top", [2e3, 5e3, 2e5, 340.0], tanks), class("tank", [250.0, 3e3, 0.0, 0.0], "")]);
    let flow = 2e5 / (340.0 * STANDARD_GRAVITY);
    game.order("a", Action::Engines(1.0));
    game.fly(50.0);
    assert_eq!(game.ship("a").propellant(), 5e3);
    for tank in ["a left", "a right"] {
        assert_near(game.ship(tank).propellant(), 3e3 - 25.0 * flow, 1e-6);
    }
    game.fly(70.0);
    assert_near(game.ship("a").propellant(), 11e3 - 120.0 * flow, 2.0 * flow / 120.0);
}

#[test]
fn a_throttle_left_set_on_a_dry_stage_does_not_burn_the_thrusters_above_it() {
    let mut game = three_stages("orbit = { around = 'Earth', radius = 7e6 }");
    game.order("a", Action::Engines(1.0));
    game.fly(100.0);
    assert_eq!([game.ship("a first").propellant(), game.ship("a").propellant()], [0.0, 2000.0]);
}

#[test]
fn stages_that_go_together_each_leave_at_their_own_speed() {
    let stages = "stage = [
        { name = 'x', class = 'low', position = [-10, 0], drops = 1, separation = 2 },
        { name = 'y', class = 'low', position = [-3, 6], drops = 1, separation = 5 },
    ]";
    let mut game =
        alone(&[class("top", [1e3, 0.0, 0.0, 0.0], stages), class("low", [3e3, 0.0, 0.0, 0.0], "")]);
    game.order("a", Action::Stage);
    for (name, line, speed) in [("a x", DVec2::NEG_X, 2.0), ("a y", DVec2::new(-3.0, 6.0).normalize(), 5.0)] {
        let (own, stage) = (game.ship("a").motion(), game.ship(name).motion());
        assert_near((stage.velocity - own.velocity).dot(line), speed, 1e-12);
        assert_near(stage.velocity.perp_dot(line).abs() + stage.spin.abs() + own.spin.abs(), 0.0, 1e-12);
    }
}

#[test]
fn a_stage_is_no_craft_to_fly_or_to_target_until_it_is_dropped() {
    let mut game = two_stages();
    let booster = game.id("a booster");
    assert_eq!(game.next_ship(), None);
    assert_eq!(game.refusal("a booster", Action::TakeCommand), "a booster is still a stage of a");
    assert_eq!(game.refusal("a", Action::MatchVelocity(booster.into())), "a booster is still a stage of a");
    game.order("a", Action::Engines(1.0));
    game.fly(10.0);
    game.order("a", Action::Stage);
    let left = game.ship("a booster").propellant();
    game.fly(10.0);
    assert_eq!((game.next_ship(), game.ship("a booster").propellant()), (Some(booster), left));
    game.order("a booster", Action::Engines(0.1));
    game.fly(1.0);
    assert!(game.ship("a booster").propellant() < left);
}

#[test]
fn an_order_may_only_light_the_engines() {
    let mut game = alone(&[class("top", [1e3, 1e3, 1e4, 300.0], "lights = 1")]);
    game.order("a", Action::Engines(1.0));
    game.fly(5.0);
    assert_eq!(game.ship("a").propellant(), 1e3);
    game.order("a", Action::Stage);
    assert_eq!(count(&game.fly(5.0), "staged"), 1);
    assert!(game.ship("a").motion().velocity.x > 24.0);
}

#[test]
fn a_stage_carries_its_own_stages_until_it_is_dropped() {
    let carrying =
        |inner: &str| format!("stage = [{{ name = 's', class = '{inner}', position = [-10, 0] }}]");
    let figures = [1e3, 1e3, 1e4, 300.0];
    let mut game = alone(&[
        class("top", figures, &carrying("mid")),
        class("mid", figures, &carrying("low")),
        class("low", figures, ""),
    ]);
    assert_near(game.ship("a s s").motion().position.x, -20.0, 1e-12);
    game.order("a", Action::Stage);
    assert_eq!(game.ship("a s s").stage_of(), Some(game.id("a s")));
    game.order("a s", Action::Stage);
    assert!(game.fleet().all(|craft| craft.stack().len() == 1));
}

#[test]
fn a_plan_that_spans_three_stages_is_flown_as_it_was_previewed() {
    let mut game = three_stages("orbit = { around = 'Earth', radius = 7e6 }, heading_deg = 90");
    let (burns, end) =
        (vec![Burn { tick: ticks_in(600.0), prograde: 1900.0, radial: 100.0 }], ticks_in(2000.0));
    let ship = game.ship("a");
    let horizon = Horizon { ticks: end, revolutions: 9.0 };
    let path = ship.predictor(horizon).with_staged_plan(&ship.staged_rocket(), &burns).finish();
    game.order("a", Action::Execute(burns));
    let events = game.fly(2000.0);
    let staged = events.iter().filter(|event| matches!(event.kind, EventKind::Staged { .. }));
    let (flown, previewed) = (Vec::from_iter(staged.map(|event| event.tick)), path.burns()[0].drops());
    assert!(
        flown.len() == 2 && flown.iter().zip(&previewed).all(|(a, b)| a.abs_diff(*b) < 60),
        "{flown:?} {previewed:?}"
    );
    let (wanted, motion) = (path.state_at(Frame::Scene, end).unwrap(), game.ship("a").motion());
    assert_near(wanted.velocity.distance(motion.velocity), 0.0, 0.3);
    assert_near(wanted.position.distance(motion.position), 0.0, 400.0);
}

#[test]
fn an_autopilot_counts_on_every_stage_and_drops_each_when_it_is_dry() {
    let mut game = three_stages("orbit = { around = 'Earth', radius = 7e6 }");
    let mut greedy = game.clone();
    game.order("a", Action::Transfer(1.2e7));
    let events = fly_task(&mut game, "a", 1e5);
    assert!(any(&events, |kind| matches!(kind, EventKind::AutopilotDone { .. })), "{events:?}");
    assert_eq!((count(&events, "staged"), count(&events, "impact")), (2, 0));
    assert_near(game.ship("a").orbit().unwrap().conic.periapsis(), 1.2e7, 6e3);

    greedy.order("a", Action::Transfer(4e7));
    let events = greedy.fly(1.0);
    assert_eq!((count(&events, "order_failed"), count(&events, "staged")), (1, 0));
}

#[test]
fn a_vessel_stands_on_its_lowest_stage() {
    let mut game = three_stages("landed = { on = 'Earth', angle_deg = 30 }");
    assert_near(game.ship("a first").motion().position.length(), 6371e3 + 5.0, 1e-6);
    assert!(game.fly(10.0).is_empty() && game.fleet().all(|part| part.resting_on().is_some()));
}

#[test]
fn a_blow_goes_up_a_vessel_in_order_and_what_a_lost_stage_held_comes_loose() {
    // Tail first into the ground: 20 t at 6 m/s is 360 kJ, and the stages take 100 kJ and 50 kJ.
    let mut game = three_stages("position = [6371025.01, 0], velocity = [-6, 0]");
    let events = game.fly(0.1);
    let energy = events.iter().find_map(|event| match event.kind {
        EventKind::Impact { energy, .. } => Some(energy),
        _ => None,
    });
    assert_eq!(count(&events, "destroyed"), 2);
    assert_near(game.ship("a").hp(), 100.0 - (energy.unwrap() - 150e3) / 4000.0, 1e-9);

    let mut game = three_stages("position = [0, 9e6]");
    game.order("a second", Action::Remove);
    assert_eq!((game.ship("a first").stage_of(), game.ship("a").vessel().len()), (None, 1));
}

#[test]
fn a_thirsty_booster_is_not_spared_at_the_cost_of_the_capsule() {
    for order in
        [Action::Engines(0.5), Action::Execute(vec![Burn { tick: 3000, prograde: 100.0, radial: 0.0 }])]
    {
        let mut game = start("craft = [{ name = 'a', class = 'moon-rocket', velocity = [10, 0] }]");
        let (id, full) = (game.player().unwrap(), game.fleet().next().unwrap().propellant());
        game.give(Order::new(id, order));
        game.fly(30.0);
        let capsule = game.craft(id).unwrap();
        assert!(capsule.motion().velocity.x > 50.0);
        assert_near(capsule.propellant(), full, 0.1);
    }
}

/// The booster is given just enough to run dry in the last few metres.
#[test]
fn a_landing_ends_even_if_it_comes_down_on_the_stage_that_it_has_dropped() {
    let mut stood_on_it = 0;
    for propellant in (150..330).step_by(10) {
        let top =
            "[class.top]\nextends = 'tug'\nstage = [{ name = 's', class = 'low', position = [-10, 0] }]\n";
        let mut game = start(&format!(
            "celestial = [{{ name = 'Moon', gm = 4.9048695e12, radius = 1737400 }}]
            craft = [{{ name = 'a', class = 'top', position = [1737700, 0], velocity = [-10, 0] }}]
            order = [{{ craft = 'a', do = 'land', target = 'Moon' }}]
            {top}{}",
            class("low", [1e3, propellant.into(), 8e4, 300.0], "absorption = 1e6")
        ));
        game.fly(300.0);
        let ship = game.ship("a");
        assert!(ship.resting_on().is_some() && ship.autopilot().is_none(), "{propellant} kg");
        stood_on_it += usize::from(ship.vessel().len() == 1 && ship.motion().position.x > 1737410.0);
    }
    assert!(stood_on_it > 0);
}

#[test]
fn a_task_that_is_refused_or_needs_no_engine_drops_nothing() {
    let start_with = |order: &str| {
        let mut game = start(&format!(
            "craft = [
                {{ name = 'a', class = 'top', orbit = {{ around = 'Earth', radius = 7e6 }} }},
                {{ name = 'b', class = 'block', relative_to = 'a', position = [150, 0] }},
            ]
            order = [{{ craft = 'a', {order} }}]
            {EARTH}
            [class.top]
            extends = 'tug'
            stage = [{{ name = 'tank', class = 'tank', position = [-10, 0] }}]
            {}",
            class("tank", [100.0, 500.0, 0.0, 0.0], "")
        ));
        let events = game.fly(1500.0);
        ["staged", "order_failed", "docked"].map(|name| count(&events, name))
    };
    assert_eq!(start_with("do = 'transfer', radius = 1000"), [0, 1, 0]);
    assert_eq!(start_with("do = 'transfer', radius = 4e7"), [0, 1, 0]);
    assert_eq!(start_with("do = 'dock', target = 'b'"), [0, 0, 1]);
    assert_eq!(start_with("do = 'transfer', radius = 7.2e6"), [1, 0, 0]);
}

#[test]
fn a_mission_counts_what_stages_burn_and_suffer_but_not_what_they_take_with_them() {
    let fly = |place: &str, action: Action| {
        let mut scenario = three_stages(place).scenario().clone();
        let limits = "craft = [{ name = 'a', class = 'tug' }]
            mission = { propellant_limit = 50, damage_limit = 1, goal = [{ text = 'Wait', after = 100 }] }";
        scenario.mission = start(limits).scenario().mission.clone();
        let mut game = Game::new(&scenario).unwrap();
        game.fly(0.1);
        game.order("a", action);
        game.fly(5.0).iter().find_map(|event| event.kind.reason().map(str::to_owned))
    };
    assert_eq!(fly("position = [0, 9e6]", Action::Stage), None);
    assert_eq!(
        fly("position = [0, 9e6]", Action::Engines(1.0)).unwrap(),
        "the propellant allowed has been burnt"
    );
    assert_eq!(
        fly("position = [6371025.6, 0], velocity = [-2, 0]", Action::Cancel).unwrap(),
        "a took too much damage"
    );
}
