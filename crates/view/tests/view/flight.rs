use periapse_canvas::dvec2;
use periapse_game::{Action as Do, Controls, CraftSpec, NewCraft, Placement};
use periapse_view::{Action, KeyNames, Palette, Playback, Pointer, Request};

use crate::screen::Screen;

fn falling_from(height: f64, speed: f64) -> Screen {
    Screen::scene(&format!(
        r#"celestial = [{{ name = "Moon", gm = 4.9e12, radius = 1.7e6 }}]
        craft = [{{ name = "Wren", class = "shuttle", position = [0, {}], velocity = [0, {}], heading_deg = 90 }}]"#,
        1.7e6 + height,
        -speed
    ))
}

#[test]
fn looking_never_disturbs_the_game() {
    let (mut watched, mut alone) = (Screen::built_in("rendezvous"), Screen::built_in("rendezvous").game);
    for action in [Action::Ports, Action::Diagnostics, Action::Map, Action::ToggleFollow] {
        watched.press(action);
        watched.run(5.0);
    }
    alone.advance_until(watched.game.tick());
    assert_eq!(watched.game.hash(), alone.hash());
}

#[test]
fn a_burn_shows_its_flame_and_changes_the_path_as_it_goes() {
    let mut screen = Screen::built_in("orbit");
    screen.assert_shows("Circular orbit of Earth");
    let near_ship = |screen: &Screen| {
        let flames = screen.points_in(Palette::STANDARD.flame);
        flames.into_iter().filter(|point| point.distance(dvec2(640.0, 360.0)) < 200.0).count()
    };
    assert_eq!(near_ship(&screen), 0);
    screen.order(Do::Controls(Controls { forward: 1.0, ..Controls::default() }));
    screen.run(10.0);
    assert!(near_ship(&screen) > 20);
    screen.assert_shows("Throttle 100%");
    screen.press(Action::Map);
    screen.status.elapsed = 1.0 / 60.0;
    screen.run(20.0);
    screen.assert_shows("Elliptic orbit of Earth");
    let apoapsis = screen.ship().orbit().unwrap().conic.apoapsis().unwrap()
        - screen.game.find("Earth").unwrap().radius();
    let shown =
        screen.canvas.texts().filter_map(|(text, _)| text.strip_prefix("Apoapsis ")?.strip_suffix(" km"));
    let kilometres: f64 = shown.last().unwrap().replace(',', "").parse().unwrap();
    assert!((kilometres - apoapsis / 1e3).abs() < 1.0, "{kilometres} km");
}

#[test]
fn a_click_selects_and_the_target_panel_describes() {
    let mut screen = Screen::scene(
        r#"view = { span = 720 }
        craft = [{ name = "Wren", class = "shuttle" }]
        rock = [{ name = "Ida", radius = 5, mass = 2000, position = [0, 100], velocity = [0, -2] }]"#,
    );
    screen.click_at(dvec2(643.0, 258.0));
    assert_eq!(screen.ship().target().unwrap().object, screen.game.find("Ida").unwrap().id());
    screen.assert_shows(
        "Name Ida Type Rock Mass 2.00 t Diameter 10.0 m Distance 100.0 m Bearing L 90.0° Closing +2.00 m/s",
    );
    screen.assert_shows("Speed 2.00 m/s relative to Ida");
}

#[test]
fn cycling_visits_every_target_and_then_none() {
    let mut screen = Screen::built_in("orbit");
    let first = screen.ship().target();
    let mut seen = Vec::new();
    while seen.is_empty() || screen.ship().target() != first {
        screen.press(Action::NextTarget);
        seen.push(screen.ship().site().map(|site| screen.game.site(site).unwrap().name.clone()).or_else(
            || screen.ship().target().and_then(|target| screen.game.name(target.object)).map(str::to_owned),
        ));
        assert!(seen.len() < 10);
    }
    seen.sort();
    assert_eq!(seen, [None, Some("Earth".into()), Some("Moon".into()), Some("Pad".into())]);
}

#[test]
fn a_key_that_needs_a_target_says_so() {
    let mut screen = falling_from(1e6, 0.0);
    screen.press(Action::MatchVelocity);
    screen.assert_shows("Select a target first: click it, or press [N]");
}

#[test]
fn near_the_ground_it_shows_the_descent_and_limits_the_warp() {
    let screen = falling_from(10_000.0, 50.0);
    screen.assert_shows("Vertical ≤2 −50.0 m/s ✗ Horiz. ≤2 +0.00 m/s ✓");
    screen.assert_shows("Surface of Moon in 1 min 23 s");
    let limit = screen.view.warp_limit(&screen.game).unwrap();
    assert!((52 * 120..54 * 120).contains(&limit), "{limit}");
}

#[test]
fn a_crash_is_explained_with_the_wreck_in_sight() {
    let mut screen = falling_from(100.0, 80.0);
    screen.run(1.0);
    screen.run(0.5);
    screen.assert_shows("SHIP LOST");
    screen.assert_shows("Wren was destroyed. It met Moon, closing at 81.9 m/s.");
    screen.assert_shows("Start again hold [R]");
    let ground = screen.points_in(Palette::STANDARD.celestial);
    assert!(ground.iter().any(|point| point.distance(dvec2(640.0, 360.0)) < 150.0));
}

#[test]
fn the_docking_instrument_sets_each_measure_against_its_limit() {
    let screen = Screen::scene(
        r#"craft = [{ name = "A", class = "box", velocity = [0.5, 0] },
                    { name = "B", class = "box", position = [14, 0.25], heading_deg = 180 }]
        [class.box]
        hull = [[2, 1], [-2, 1], [-2, -1], [2, -1]]
        dry_mass = 100
        port = [{ name = "nose", position = [2, 0], direction_deg = 0 }]"#,
    );
    screen.assert_shows("Distance ≤0.5 10.0 m ✗ Closing ≤1 +0.50 m/s ✓ Offset ≤0.5 R 0.25 m ✓");
    screen.assert_shows("Spin ≤2 +0.00°/s ✓");
}

#[test]
fn the_cradle_shows_its_totals_before_and_after() {
    let mut screen = Screen::built_in("cradle");
    screen.run(20.0);
    let values: Vec<_> =
        screen.canvas.texts().map(|(text, _)| text).filter(|text| text.ends_with(" J")).collect();
    assert!(screen.game.impact_count() > 0 && values.len() == 2 && values[0] == values[1], "{values:?}");
}

#[test]
fn a_flash_is_gone_after_a_wait() {
    let mut screen = Screen::scene(
        "rock = [{ radius = 1, mass = 1, position = [-2.5, 0], velocity = [1, 0] }, { name = 'B', radius = 1, mass = 1 }]",
    );
    screen.run(0.6);
    assert!(screen.view.is_animating());
    screen.view.wait(1.0);
    screen.draw();
    assert!(!screen.view.is_animating());
}

#[test]
fn a_recording_is_scrubbed_and_taken_over_but_takes_no_orders() {
    let mut screen = Screen::built_in("orbit");
    let events = vec![(6000, "Wren docked".to_owned())].leak();
    screen.status.playback = Some(Playback { start: 0, end: 12_000, events });
    screen.draw();
    let (hash, bar) = (screen.game.hash(), dvec2(640.0, screen.place_of("Recording").min.y - 10.0));
    screen.mouse(&[Pointer::Moved(bar)]);
    screen.assert_shows("00:00:50  Wren docked");
    screen.click_at(bar);
    for action in [Action::HoldPrograde, Action::NextTarget, Action::TakeOver] {
        screen.press(action);
    }
    assert_eq!(screen.requests, [Request::Seek(6000), Request::Seek(6000), Request::TakeOver]);
    assert_eq!(screen.game.hash(), hash);
}

#[test]
fn prompts_name_the_players_own_keys() {
    let keys: KeyNames = [(Action::Forward, "Z".to_owned())].into_iter().collect();
    assert_eq!(keys.fill("Hold {forward}, {map}, not {this} or {"), "Hold [Z], [unbound], not {this} or {");
}

#[test]
fn a_mission_prompts_and_is_debriefed_against_the_autopilot() {
    let mut screen = Screen::scene(
        r#"craft = [{ name = "Wren", class = "shuttle" }]
        [mission]
        goal = [{ text = "Get going", speed = [5, 100], prompt = [{ text = "Hold {forward}." }] }]
        solution = [{ craft = "Wren", do = "engines", level = 1 }]"#,
    );
    screen.assert_shows("▷ Get going");
    screen.assert_shows("Hold [F].");
    screen.status.rewound = true;
    screen.order(Do::Engines(0.5));
    screen.run(5.0);
    for text in ["✓ Get going", "MISSION COMPLETE", "Par 0.40 s", "Score", "Rewind used"] {
        screen.assert_shows(text);
    }
}

#[test]
fn a_debrief_shows_no_score_until_the_par_is_known() {
    let mut screen = Screen::scene(
        r#"craft = [{ name = "Wren", class = "shuttle" }]
        [mission]
        goal = [{ text = "Get going", speed = [5, 100] }]
        solution = [{ craft = "Wren", do = "engines", level = 1 }]"#,
    );
    screen.order(Do::Engines(0.5));
    screen.status.elapsed = 1.0 / 60.0;
    screen.run(5.0);
    screen.assert_shows("MISSION COMPLETE");
    // The other thread may have been quick, but a score is never shown without its par.
    assert_eq!(screen.text().contains("is being flown now"), !screen.text().contains("of 100"));
    screen.status.elapsed = 0.0;
    screen.draw();
    let score = screen.game.mission().unwrap().outcome().unwrap().score();
    assert!(score < 100);
    screen.assert_shows(&format!("{score} of 100"));
}

#[test]
fn a_missile_is_listed_and_followed_by_a_click() {
    let mut screen = Screen::scene(
        r#"view = { span = 2000, target = "Ida" }
        craft = [{ name = "Kestrel", class = "interceptor" }]
        rock = [{ name = "Ida", radius = 20, mass = 1e7, position = [15000, 3000] }]"#,
    );
    screen.press(Action::Homing);
    screen.order(Do::Trigger(true));
    screen.order(Do::Trigger(false));
    screen.press(Action::Missiles);
    screen.run(8.0);
    screen.click("Homing → Ida");
    let missile = screen.points_in(Palette::STANDARD.text);
    assert!(missile.iter().any(|point| point.distance(dvec2(640.0, 360.0)) < 4.0));
}

#[test]
fn diagnostics_show_the_two_velocities_unless_the_camera_is_free() {
    let mut screen = Screen::built_in("saturn");
    screen.press(Action::Diagnostics);
    for text in ["off circular", "Propellant flow", "Torque", "Frame"] {
        screen.assert_shows(text);
    }
    screen.press(Action::ToggleFollow);
    assert!(!screen.text().contains("off circular"));
}

#[test]
fn docking_is_told_and_then_leaves_nothing_to_approach() {
    let mut screen = Screen::built_in("rendezvous");
    screen.press(Action::Dock);
    screen.run(120.0);
    screen.assert_shows("Wren docked to Halfway");
    screen.assert_shows("Docked. [R] refuels, [D] undocks.");
    screen.press(Action::Map);
    assert!(!screen.text().contains("Closest"));
    screen.press(Action::Map);
    screen.order(Do::Select(None));
    screen.press(Action::Dock);
    assert_eq!(screen.ship().docked_to(), None);
    screen.assert_shows("relative to Halfway");
}

#[test]
fn a_collision_course_is_warned_of_and_a_near_miss_is_not() {
    let passing = |offset: f64| {
        Screen::scene(&format!(
            r#"craft = [{{ name = "A", class = "box", velocity = [5, 0] }},
                        {{ name = "B", class = "box", position = [104, {offset}] }}]
            class.box = {{ hull = [[2, 1], [-2, 1], [-2, -1], [2, -1]], dry_mass = 100 }}"#
        ))
    };
    passing(1.5).assert_shows("Collision with B in 20 s, at 5.00 m/s");
    assert!(!passing(2.5).text().contains("Collision"));
    let beacon = r#"craft = [{ name = "A", class = "box", velocity = [5, 0] }]
        rock = [{ name = "Beacon", radius = 26, mass = 1, position = [76, 11] }]
        class.box = { hull = [[2, 1], [-2, 1], [-2, -1], [2, -1]], dry_mass = 100 }"#;
    Screen::scene(beacon).assert_shows("Collision with Beacon in 10 s");
}

#[test]
fn stopping_a_spin_is_not_announced_as_an_autopilot() {
    let mut screen = Screen::scene(r#"craft = [{ name = "Wren", class = "shuttle", spin_deg_s = 20 }]"#);
    screen.order(Do::StopSpin);
    screen.run(10.0);
    assert!(screen.ship().autopilot().is_none() && !screen.text().contains("Autopilot"));
}

#[test]
fn in_a_fight_cycling_stays_on_the_enemy() {
    let mut screen = Screen::built_in("skirmish");
    for _ in 0..12 {
        screen.press(Action::NextTarget);
        let target = screen.ship().target().and_then(|target| target.object.craft()).unwrap();
        assert!(screen.ship().is_enemy_of(target));
    }
}

#[test]
fn craft_that_come_and_go_are_announced() {
    let mut screen = Screen::built_in("orbit");
    let place = Placement::beside("Wren", dvec2(40.0, 0.0), dvec2(0.0, 0.0));
    let new = NewCraft::new(CraftSpec::new("Relief", "shuttle", place));
    screen.order(Do::Spawn(Box::new(new)));
    screen.run(0.1);
    screen.assert_shows("Relief has arrived");
    screen.order(Do::Remove);
    screen.run(0.1);
    screen.assert_shows("Wren has left the flight");
    // The camera coasts on where the ship was, so its neighbour stays in the picture.
    screen.run(5.0);
    screen.assert_shows("Relief");
}
