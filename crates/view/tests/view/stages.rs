//! A rocket of several stages is one thing on the screen until it drops them.

use periapse_canvas::{Canvas, Color, DVec2, dvec2};
use periapse_game::{Action as Do, Controls, ObjectId};
use periapse_scene::Source;
use periapse_view::{Action, Palette, Pointer, Style, blueprint};

use crate::layout::{SIZES, assert_legible, assert_legible_at_every_size};
use crate::screen::Screen;

const MIDDLE: DVec2 = DVec2::new(640.0, 360.0);

/// The player's shuttle lies astern of the rocket.
fn beside_a_rocket(more: &str) -> Screen {
    Screen::scene(&format!(
        r#"view = {{ span = 720 }}
        craft = [{{ name = "Wren", class = "shuttle" }},
                 {{ name = "Heron", class = "moon-rocket", position = [120, 0], {more} }}]"#
    ))
}

fn target_name(screen: &Screen) -> Option<&str> {
    screen.game.name(screen.ship().target()?.object)
}

fn blueprint_text(toml: &str) -> String {
    let Ok(Source::Class(file)) = Source::from_bytes("test.toml", toml.as_bytes()) else {
        panic!("no class")
    };
    let mut text = String::new();
    for (width, height) in SIZES {
        let mut canvas = Canvas::new(width, height);
        blueprint(&mut canvas, &file.name, &file.class, &Style::default());
        assert_legible(&canvas, "a blueprint", true);
        text = canvas.texts().map(|(text, _)| text).collect::<Vec<_>>().join(" ");
    }
    text
}

#[test]
fn the_panels_speak_of_the_whole_vessel_and_of_each_stage() {
    let screen = Screen::built_in("liftoff");
    screen.assert_shows("Mass 35.70 t Propellant 20.00 t Δv left 3,066 m/s");
    // A table's cells are written from the right.
    screen.assert_shows("▷ Booster ×2 3.00 t 7.59 41 s 558.1 m/s ○ Core 10.00 t 5.76 1 min 09 s 727.2 m/s");
    screen.assert_shows("○ Heron 4.00 t 4.26 2 min 19 s 1,154 m/s Thrust over weight on Moon");
    screen.assert_shows("Altitude 0.00 m");
    assert!(!screen.text().contains("Heron core") && !Screen::built_in("orbit").text().contains("STAGES"));
}

#[test]
fn the_vessel_is_drawn_whole_in_the_middle_with_its_stages_flames() {
    let mut screen = Screen::scene(r#"craft = [{ name = "Heron", class = "moon-rocket" }]"#);
    let near = |screen: &Screen, color| {
        let points = screen.points_in(color).into_iter().map(|point| point - MIDDLE);
        points.filter(|point| point.length() < 150.0).map(|point| point.x).collect::<Vec<_>>()
    };
    let hull = near(&screen, Palette::STANDARD.ship);
    let stern = hull.iter().copied().fold(0.0, f64::min);
    // The first span is 16 radii, so the rocket is about an eighth of the screen's height long.
    assert!((-46.0..-40.0).contains(&stern), "{stern}");
    screen.order(Do::Engines(1.0));
    screen.run(0.5);
    screen.assert_shows("Throttle, set 100% 100%");
    screen.assert_shows("Thrust over weight at 1 g");
    let flames = near(&screen, Palette::STANDARD.flame);
    assert!(flames.len() > 50 && flames.iter().all(|&x| x < 0.8 * stern), "{flames:?}");
}

#[test]
fn a_spent_stage_is_announced_and_one_key_drops_it() {
    let mut screen = Screen::built_in("liftoff");
    let rocket = screen.ship().id();
    screen.order(Do::Engines(1.0));
    screen.run(40.0);
    screen.assert_shows("Climbing from Moon");
    assert!(["spent", "Surface of Moon", "≤"].iter().all(|text| !screen.text().contains(text)));
    screen.run(2.0);
    for text in ["Left booster has burnt out", "Booster ×2: spent. Press [S] to stage.", "✗ Booster ×2"] {
        screen.assert_shows(text);
    }
    assert!(!screen.text().contains("Out of propellant"));
    screen.press(Action::Stage);
    screen.run(0.5);
    for text in ["Dropped booster ×2", "▷ Core", "Heron left booster", "Throttle, set 100% 100%"] {
        screen.assert_shows(text);
    }
    assert!(!screen.text().contains("spent") && !screen.text().contains("Collision"));
    screen.press(Action::Stage);
    screen.press(Action::Stage);
    assert_eq!((screen.ship().id(), screen.ship().vessel().len()), (rocket, 1));
    screen.press(Action::Stage);
    screen.assert_shows("There is no stage to drop");
    assert!(!screen.text().contains("STAGES"));
}

#[test]
fn the_rocket_reaches_orbit_and_its_core_lands() {
    let mut screen = Screen::built_in("liftoff");
    screen.order(Do::Engines(1.0));
    screen.run(5.0);
    let core = |screen: &Screen| screen.game.find("Heron core").unwrap().craft().unwrap().propellant();
    while !screen.text().contains("You are in orbit") {
        assert!(screen.game.time() < 300.0, "{}", screen.text());
        if screen.text().contains("spent") || screen.ship().stage_orders_left() == 2 && core(&screen) < 2500.0
        {
            screen.press(Action::Stage);
        }
        // The pilot leans so as to climb ever more gently.
        let motion = screen.ship().assembly().motion;
        let up = motion.position.normalize();
        let wanted = 80.0 * (1.0 - screen.game.time() / 200.0);
        let lean = (1.4 + 0.01 * (motion.velocity.dot(up) - wanted)).min(1.65);
        let error = DVec2::from_angle(screen.ship().motion().heading).angle_to(up) - lean;
        let turn = (error - 3.0 * motion.spin).clamp(-1.0, 1.0) as f32;
        screen.order(Do::Controls(Controls { turn, ..Controls::default() }));
        screen.view.wait(0.5);
        screen.run(0.5);
    }
    assert_eq!(screen.ship().stage_orders_left(), 0);
    screen.order(Do::Engines(0.0));
    screen.press(Action::NextCraft);
    screen.assert_shows("SHIP · HERON CORE");
    screen.press(Action::Autopilot);
    screen.run(600.0);
    screen.assert_shows("At rest on Moon");
    screen.assert_shows("Hull 100 / 100");
}

#[test]
fn an_attached_stage_is_no_target_and_a_click_on_it_picks_its_rocket() {
    let mut screen = beside_a_rocket("");
    assert!(!screen.text().contains("booster") && !screen.text().contains("core"));
    let mut seen = Vec::new();
    for _ in 0..2 {
        screen.press(Action::NextTarget);
        seen.push(target_name(&screen).map(str::to_owned));
    }
    assert_eq!(seen, [Some("Heron".into()), None]);
    let stern = |screen: &Screen| {
        let core = screen.points_in(Color::rgb(0xff, 0xd9, 0xa8));
        core.into_iter().min_by(|a, b| a.x.total_cmp(&b.x)).unwrap()
    };
    screen.click_at(stern(&screen) + dvec2(3.0, 0.0));
    assert_eq!(target_name(&screen), Some("Heron"));
    screen.assert_shows("Mass 35.70 t Diameter 32.");
    screen.mouse(&[Pointer::Left]);
    let (stern, bracket) = (stern(&screen), screen.points_in(Palette::STANDARD.target));
    assert!(
        bracket.iter().any(|corner| (4.0..10.0).contains(&(stern.x - corner.x)) && corner.y > stern.y + 10.0)
    );
}

#[test]
fn a_hostile_rocket_is_one_enemy() {
    let screen = beside_a_rocket("side = 'raiders'");
    screen.assert_shows("Enemies left 1");
}

#[test]
fn a_collision_counts_the_stages_of_both_and_names_the_rocket() {
    beside_a_rocket("velocity = [-10, 0]").assert_shows("Collision with Heron in 8.");
    let backing = Screen::scene(
        r#"craft = [{ name = "Heron", class = "moon-rocket", velocity = [0, 5] }]
        rock = [{ name = "Ida", radius = 3, mass = 1e4, position = [-20, 60] }]"#,
    );
    backing.assert_shows("Collision with Ida in 10 s");
}

#[test]
fn a_blow_to_a_stage_is_the_players_own() {
    let mut screen = Screen::scene(
        r#"celestial = [{ name = "Moon", gm = 4.9e12, radius = 1.7e6 }]
        craft = [{ name = "Heron", class = "moon-rocket", position = [0, 1700032], heading_deg = 90 }]"#,
    );
    screen.assert_shows("Altitude 4.");
    screen.run(3.0);
    screen.assert_shows("Contact with Moon");
    let core = screen.game.find("Heron core").unwrap().craft().unwrap().hp();
    assert!(core < 100.0);
    screen.assert_shows(&format!("Core {} / 100", core.ceil()));
}

#[test]
fn going_back_puts_a_picked_stage_on_its_rocket_again() {
    let mut screen = Screen::built_in("liftoff");
    screen.order(Do::Engines(1.0));
    screen.run(5.0);
    let before = screen.game.clone();
    screen.press(Action::Stage);
    screen.run(2.0);
    screen.press(Action::NextCraft);
    assert_eq!(ObjectId::from(screen.ship().id()), screen.game.find("Heron left booster").unwrap().id());
    screen.game = before;
    screen.draw();
    screen.assert_shows("▷ Booster ×2");
    assert!(!screen.text().contains("Heron left booster"));
}

#[test]
fn a_drafted_burn_spans_stages_and_marks_the_drops() {
    let mut screen = Screen::scene(
        r#"celestial = [{ name = "Earth", gm = 4e14, radius = 6.4e6 }]
        craft = [{ name = "Heron", class = "moon-rocket", orbit = { around = "Earth", radius = 6.8e6 } }]"#,
    );
    screen.press(Action::Map);
    screen.click("now");
    screen.click("In");
    screen.type_line("20 min");
    screen.click("Prograde");
    screen.type_line("1500");
    screen.assert_shows("Drops 2 stages");
    screen.assert_shows("Stage drops");
    screen.mouse(&[Pointer::Moved(MIDDLE), Pointer::Wheel(-3.0)]);
    screen.assert_shows("2 stages drop");
    screen.press(Action::Autopilot);
    screen.run(1500.0);
    assert_eq!(screen.ship().stage_orders_left(), 1);
}

#[test]
fn sixty_four_stages_with_long_names_are_folded_to_fit() {
    let stage = |index: i32| {
        let name = format!("extraordinarily long-winded auxiliary stage {index}");
        format!("{{ name = '{name}', class = 'moon-rocket-upper', position = [{}, 0] }}", 7 * (index - 64))
    };
    let class = format!(
        "[class.tower]\nextends = 'moon-rocket-upper'\nstage = [{}]",
        (0..64).map(stage).collect::<Vec<_>>().join(", ")
    );
    let mut screen = Screen::scene(&format!("craft = [{{ name = 'Babel', class = 'tower' }}]\n{class}"));
    assert_legible_at_every_size(&mut screen, "a tower", true);
    for (width, height) in SIZES {
        screen.resize(width, height);
        let text = screen.text();
        screen.assert_shows(&format!("{} more", 64 - text.matches('○').count()));
        screen.assert_shows("Thrust over weight at 1 g");
    }
    assert!(blueprint_text(&class).contains(" more "));
}

#[test]
fn the_blueprint_shows_the_whole_vessel_and_its_stages() {
    let text = blueprint_text("extends = 'moon-rocket'");
    for part in ["Full 35.70 t", "▷ Booster ×2 3.00 t 1.26 41 s", "○ Last stage", "31.6 m", "left booster"]
    {
        assert!(text.contains(part), "no “{part}” in: {text}");
    }
}

#[test]
fn the_blueprint_gives_a_trimmed_engine_its_whole_thrust() {
    let text = blueprint_text(
        r#"hull = [[5, 2], [-5, 2], [-5, -2], [5, -2]]
        dry_mass = 4000
        propellant = 6000
        [[thruster]]
        name = "main"
        kind = "main"
        position = [-5, 0.4]
        direction_deg = 0
        thrust = 45000
        isp = 450
        gimbal_deg = 10"#,
    );
    assert!(text.contains("Forward 4.50 m/s²"), "{text}");
}

#[test]
fn the_key_keeps_a_heat_shield_on_until_a_parachute_is_open() {
    let mut screen = Screen::built_in("mission-entry");
    screen.press(Action::Stage);
    screen.press(Action::Stage);
    assert_eq!(screen.ship().stage_orders_left(), 1);
    screen.assert_shows("The heat shield stays on");
}
