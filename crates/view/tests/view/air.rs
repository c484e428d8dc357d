//! Launch and entry: what the screen promises of the air, and what it says as that comes true.

use periapse_canvas::Canvas;
use periapse_game::{Action as Do, STANDARD_GRAVITY, ticks_in};
use periapse_scene::Source;
use periapse_view::{Action, Palette, Style, blueprint};

use crate::layout::{assert_legible, assert_legible_at_every_size};
use crate::screen::Screen;

/// A ball of a probe that comes in at 130 km, over a planet with hills.
fn entering(aero: &str, parachute: &str) -> Screen {
    Screen::scene(&format!(
        r#"[[celestial]]
        name = "Earth"
        gm = 3.986e14
        radius = 6.371e6
        spin_deg_s = 0.004178
        atmosphere = {{ density = [[0, 1.225], [11000, 0.3648], [50000, 1.03e-3], [100000, 5.6e-7], [150000, 2e-9]] }}
        terrain = {{ relief = "2 km" }}
        site = [{{ name = "Range", angle_deg = 20 }}]
        [[craft]]
        name = "Probe"
        class = "probe"
        position = [6.501e6, 0]
        velocity = [-800, 7600]
        [class.probe]
        hull = [[1, -1], [1, 1], [-1, 1], [-1, -1]]
        dry_mass = 500
        absorption = 50000
        aero = {{ {aero} }}
        parachute = [{{ name = "main", drag_area = 300, {parachute} }}]"#
    ))
}

const SHIELDED: &str = "drag_area = 3, heat_limit = 5e6";

#[test]
fn the_preview_of_an_entry_comes_true() {
    let mut screen = entering(SHIELDED, "");
    screen.assert_shows("with no parachute armed");
    screen.assert_shows("[P] arms the parachutes");
    screen.press(Action::NextTarget);
    screen.press(Action::Parachute);
    screen.assert_shows("Main opens at 1.5 km");
    assert!(["Surface of", "rake", "Assumes"].iter().all(|word| !screen.text().contains(word)));
    assert_legible_at_every_size(&mut screen, "before an entry", false);
    let [load, heat, speed, miss] =
        ["Peak load", "Peak heat", "Speed there", "Range"].map(|label| screen.figure(label));
    screen.assert_shows(" short");

    let (mut hottest, mut last_speed) = (0.0_f64, 0.0);
    while screen.ship().resting_on().is_none() {
        assert!(screen.game.time() < 2000.0);
        if screen.text().contains("ENTRY") {
            hottest = hottest.max(screen.figure("Heat, of limit"));
            last_speed =
                if screen.figure("Altitude") > 1.0 { -screen.figure("Vertical") } else { last_speed };
        }
        screen.status.elapsed = 0.1;
        screen.run(4.0);
    }
    let flown = screen.ship().air_peaks().unwrap().deceleration / STANDARD_GRAVITY;
    assert!((load - flown).abs() <= 0.05, "{load} g for {flown} g");
    assert!((heat - hottest).abs() <= 1.0 && heat > 5.0, "{heat}% for {hottest}%");
    assert!((speed - last_speed).abs() < 0.05, "{speed} m/s for {last_speed} m/s");
    assert_eq!(screen.figure("Landed on Earth,"), miss);
}

#[test]
fn warp_drops_before_the_air() {
    let mut screen = entering(SHIELDED, "");
    let limit = screen.view.warp_limit(&screen.game).unwrap();
    screen.game.advance_until(limit + ticks_in(12.0));
    let density = screen.ship().airflow().unwrap().density;
    assert!((0.95e-6..1.05e-6).contains(&density), "{density}");
}

#[test]
fn an_entry_burns_round_the_ship_and_a_canopy_opens_over_it() {
    let mut screen = entering(SHIELDED, "");
    screen.press(Action::Parachute);
    // Fire is in warm colours that lie between those of the palette.
    let fire = |screen: &Screen| {
        let Palette { flame, danger, caution, target, .. } = Palette::STANDARD;
        let is_fire = |color: [u8; 4]| {
            color[0] > 230
                && color[2] < 200
                && [flame, danger, caution, target].iter().all(|own| own.0[..3] != color[..3])
        };
        screen.canvas.segments().iter().filter(|line| is_fire(line.color)).count()
    };
    assert_eq!(fire(&screen), 0);
    screen.run(80.0);
    assert!(screen.ship().heat_flux() > 3e5 && fire(&screen) > 80, "{}", fire(&screen));
    assert_legible_at_every_size(&mut screen, "an entry", false);
    screen.resize(1280, 720);
    while !screen.text().contains("Main parachute is open") {
        assert!(screen.game.time() < 2000.0);
        screen.status.elapsed = 0.01;
        screen.run(2.0);
    }
    screen.status.elapsed = 0.0;
    screen.run(3.5);
    screen.assert_shows("Main open");
    let cloth = screen.points_in(Palette::STANDARD.flame.mix(Palette::STANDARD.ship, 0.35));
    let top = cloth.iter().map(|point| point.y).fold(f64::MAX, f64::min);
    assert!(cloth.len() > 100 && (80.0..360.0).contains(&top), "{top}");
    assert_legible_at_every_size(&mut screen, "under a parachute", false);
}

#[test]
fn burning_up_is_foretold_and_is_no_impact() {
    let mut screen = entering("drag_area = 3, heat_limit = 1e5", "");
    screen.assert_shows("On this path the ship burns up");
    assert!(screen.figure("Peak heat") > 200.0 && !screen.text().contains("Speed there"));
    screen.run(200.0);
    screen.assert_shows("It burnt up in the air of Earth.");
    assert!(!screen.text().contains("It met"));
}

#[test]
fn a_parachute_that_opens_too_high_is_foretold_to_tear() {
    let mut screen = entering(SHIELDED, "opens_at = 45000, limit = 500");
    screen.press(Action::Parachute);
    screen.assert_shows("On this path a parachute tears");
    screen.run(400.0);
    screen.assert_shows("Main parachute has torn");
    screen.assert_shows("Main torn");
}

#[test]
fn for_a_craft_with_lift_the_preview_says_what_it_assumes() {
    let mut screen = Screen::scene(
        r#"celestial = [{ world = "earth" }]
        craft = [{ name = "Dove", class = "capsule", position = [6.501e6, 0], velocity = [-300, 7600], heading_deg = 270 }]"#,
    );
    screen.assert_shows("Assumes no hold");
    screen.press(Action::HoldRetrograde);
    screen.assert_shows("Assumes the present hold");
    assert!(screen.figure("Peak heat") > 5.0, "the shield's heat counts");
    assert!(!screen.text().contains("stage"), "{}", screen.text());
}

#[test]
fn an_ascent_has_its_own_instrument_and_is_never_told_to_brake() {
    let mut screen = Screen::built_in("launch");
    screen.assert_shows("ASCENT · EARTH Altitude 0.00 m");
    screen.order(Do::Engines(1.0));
    screen.view.wait(60.0);
    for second in 0..14 {
        if second == 12 {
            screen.order(Do::Engines(0.0));
        }
        screen.run(5.0);
        screen.assert_shows("ASCENT · EARTH");
        assert_eq!(screen.view.warp_limit(&screen.game).is_some(), second >= 12);
        assert!(
            ["rake", "Surface of", "Impact", "≤"].iter().all(|word| !screen.text().contains(word)),
            "{}",
            screen.text()
        );
    }
    let pressure = screen.ship().airflow().unwrap().dynamic_pressure() / 1e3;
    assert!((screen.figure("Dyn. pressure") - pressure).abs() <= 0.05 && pressure > 1.0);
    assert_legible_at_every_size(&mut screen, "an ascent", false);
    screen.run(screen.figure("Time to it"));
    assert!(screen.figure("Vertical").abs() < 6.0);
}

#[test]
fn a_capsule_that_is_coming_home_has_its_preview_though_it_still_rises() {
    let screen = Screen::scene(
        r#"celestial = [{ world = "earth" }]
        craft = [{ name = "Dove", class = "capsule", position = [6.69e6, 0], velocity = [115, 7590], heading_deg = 270 }]"#,
    );
    ["PREVIEW", "Periapsis alt.", "arms the parachutes"]
        .into_iter()
        .for_each(|text| screen.assert_shows(text));
    assert!(!screen.text().contains("ASCENT"));
}

#[test]
fn a_plume_widens_as_the_air_thins() {
    let width = |height: f64| {
        let mut screen = Screen::scene(&format!(
            r#"celestial = [{{ name = "Earth", gm = 4e14, radius = 6.4e6, atmosphere = {{ density = [[0, 1.2], [1e5, 5e-7]] }} }}]
            craft = [{{ name = "Wren", class = "shuttle", position = [0, {}], heading_deg = 90 }}]"#,
            6.4e6 + height
        ));
        screen.order(Do::Engines(1.0));
        screen.run(0.1);
        // The ship is too small for the main view, and so stands upright in the close-up.
        let panel = screen.place_of("CLOSE-UP");
        let flames = screen
            .points_in(Palette::STANDARD.flame)
            .into_iter()
            .filter(|at| at.x > panel.min.x && at.y < 210.0);
        let across: Vec<_> = flames.map(|at| at.x).collect();
        across.iter().copied().fold(f64::MIN, f64::max) - across.iter().copied().fold(f64::MAX, f64::min)
    };
    let [low, high, vacuum] = [2e3, 25e3, 120e3].map(width);
    assert!(low > 0.0 && high > 1.3 * low && vacuum > 1.3 * high, "{low}, {high}, {vacuum}");
}

#[test]
fn a_blueprint_gives_the_heat_limit_and_the_parachutes() {
    let Ok(Source::Class(file)) = Source::open("capsule") else { panic!("no class") };
    let mut canvas = Canvas::new(1280, 720);
    blueprint(&mut canvas, &file.name, &file.class, &Style::default());
    assert_legible(&canvas, "the capsule", false);
    let text = canvas.texts().map(|(text, _)| text).collect::<Vec<_>>().join(" ");
    assert!(["Heat limit", "kW/m²", "Drogue", "tears"].iter().all(|word| text.contains(word)), "{text}");
}

#[test]
fn the_preview_speaks_of_the_autopilot_only_while_that_is_landing() {
    let mut screen = Screen::scene(
        r#"view = { target = "Moon" }
        celestial = [{ name = "Moon", gm = 4.9e12, radius = 1.7e6 }]
        craft = [{ name = "Wren", class = "shuttle", position = [0, 1.7004e6], heading_deg = 90 }]"#,
    );
    screen.assert_shows("PREVIEW");
    screen.press(Action::Autopilot);
    screen.run(1.0);
    screen.assert_shows("WITHOUT THE AUTOPILOT");
}
