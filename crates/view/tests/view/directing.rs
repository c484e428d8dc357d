//! The camera's own choices, and text that keeps out of their way.

use periapse_canvas::{Color, DVec2, Rect, dvec2};
use periapse_game::Action as Do;
use periapse_view::{Action, Pointer};

use crate::layout::{SIZES, assert_legible};
use crate::screen::Screen;

const WORLD: Color = Color::rgb(1, 2, 3);
const MOON: &str = r##"name = "Moon", gm = 4.9e12, radius = 1.7e6, colour = "#010203""##;

/// The part of the screen between the side panels, which are never wider than this.
fn between_panels(screen: &Screen) -> Rect {
    let (size, unit) = (screen.canvas.size(), screen.view.style.theme(screen.canvas.size()).unit);
    Rect::new(dvec2(235.0 * unit, 0.0), dvec2(size.x - 235.0 * unit, size.y))
}

/// The box round what is drawn of the world, left of the long-range panel.
fn world(screen: &Screen) -> Rect {
    // Its orbit is a faint line in the same colour.
    let bright =
        screen.canvas.segments().iter().filter(|line| line.color[..3] == WORLD.0[..3] && line.color[3] > 128);
    let mut points: Vec<_> = bright.map(|line| DVec2::from(line.from.map(f64::from))).collect();
    let name = screen.canvas.texts().find(|(text, _)| *text == "Moon").map(|(_, area)| area.grow(2.0));
    let radar = between_panels(screen).max.x;
    points.retain(|point| point.x < radar && name.is_none_or(|name| !name.contains(*point)));
    assert!(!points.is_empty(), "the world is out of sight");
    let [least, most] = [DVec2::min, DVec2::max].map(|pick| points.iter().copied().reduce(pick).unwrap());
    Rect::new(least, most)
}

/// The length of the scale bar, m.
fn scale(screen: &Screen) -> f64 {
    let on_the_left = screen.canvas.texts().filter(|(_, area)| area.min.x < 150.0);
    let (text, _) = on_the_left.max_by(|a, b| a.1.max.y.total_cmp(&b.1.max.y)).unwrap();
    let (number, unit) = text.split_once(' ').unwrap();
    number.replace(',', "").parse::<f64>().unwrap() * if unit == "km" { 1e3 } else { 1.0 }
}

fn falling_sideways_on_the_screen(height: f64) -> Screen {
    Screen::scene(&format!(
        r#"view = {{ hint = "Land." }}
        celestial = [{{ {MOON} }}]
        craft = [{{ name = "Wren", class = "shuttle", position = [{}, 0], velocity = [-20, 0] }}]"#,
        1.7e6 + height
    ))
}

#[test]
fn a_descent_is_upright_with_ship_and_ground_in_clear_sky_at_every_size() {
    for height in [30.0, 900.0, 20_000.0] {
        let mut screen = falling_sideways_on_the_screen(height);
        for (width, tall) in SIZES {
            screen.resize(width, tall);
            let (ground, middle) = (world(&screen), between_panels(&screen));
            assert!(
                ground.min.y > 0.6 * f64::from(tall) && ground.size().x > middle.size().x / 2.0,
                "{ground:?}"
            );
            let texts =
                screen.canvas.texts().filter(|(text, area)| middle.encloses(*area) && *text != "Moon");
            for (text, area) in texts {
                assert!(area.max.y < 0.751 * f64::from(tall), "“{text}” is on the ground at {width}x{tall}");
            }
            assert_legible(&screen.canvas, "a descent", false);
        }
    }
}

#[test]
fn the_camera_is_the_players_once_they_zoom_and_until_they_hand_it_back() {
    let mut screen = falling_sideways_on_the_screen(20_000.0);
    let directed = scale(&screen);
    screen.mouse(&[Pointer::Wheel(12.0)]);
    let chosen = scale(&screen);
    assert!(chosen < directed / 10.0);
    screen.run(20.0);
    assert_eq!(scale(&screen), chosen);
    screen.press(Action::FollowShip);
    assert!(scale(&screen) > 10.0 * chosen);
}

#[test]
fn a_mission_ends_on_the_world_that_it_reached_with_no_text_over_it() {
    for (width, height) in SIZES {
        let mut screen = Screen::scene(&format!(
            r#"view = {{ span = "900000 km" }}
            celestial = [{{ {MOON} }}]
            craft = [{{ name = "Wren", class = "shuttle", orbit = {{ around = "Moon", radius = 2e6 }} }}]
            mission = {{ goal = [{{ text = "Speed up", speed = [1570, 9000] }}] }}"#
        ));
        screen.resize(width, height);
        screen.press(Action::Map);
        screen.press(Action::HoldPrograde);
        screen.run(30.0);
        screen.order(Do::Engines(1.0));
        screen.run(2.0);
        screen.assert_shows("MISSION COMPLETE");
        let moon = world(&screen);
        assert!(moon.size().y > 0.2 * f64::from(height.min(width)), "{moon:?} at {width}x{height}");
        for (text, area) in screen.canvas.texts().filter(|(text, _)| *text != "Moon") {
            assert!(area.distance_to(moon.centre()) > 0.48 * moon.size().y, "“{text}” at {width}x{height}");
        }
        assert_legible(&screen.canvas, "an ending", false);
    }
}

#[test]
fn a_world_is_framed_on_arrival() {
    let mut screen = Screen::scene(&format!(
        r#"celestial = [{{ name = "Earth", gm = 4e14, radius = 6.4e6 }},
                        {{ {MOON}, orbit = {{ around = "Earth", radius = 3.8e8 }} }}]
        craft = [{{ name = "Wren", class = "shuttle", relative_to = "Moon", position = [5e6, 8e7], velocity = [0, -3000] }}]"#
    ));
    assert!(scale(&screen) < 100.0);
    screen.run(24_000.0);
    let moon = world(&screen);
    assert!(between_panels(&screen).encloses(moon) && moon.size().y > 80.0, "{moon:?}");
}

#[test]
fn a_flight_among_rings_opens_on_them_and_then_comes_in() {
    let mut screen = Screen::built_in("saturn");
    assert!(scale(&screen) > 1e7);
    screen.status.elapsed = 0.05;
    let scales: Vec<_> = (0..160).map(|_| (screen.draw(), scale(&screen)).1).collect();
    assert!(scales.windows(2).all(|pair| (1.0..=5.0).contains(&(pair[0] / pair[1]))), "{scales:?}");
    assert!(scales[50] > 1e7 && scales[159] <= 1000.0 && !screen.view.is_animating());
    assert!(scale(&Screen::built_in("skirmish")) < 1e4);
}

#[test]
fn a_dropped_stage_is_seen_from_close_by_and_then_the_ground_again() {
    let mut screen = Screen::built_in("liftoff");
    screen.order(Do::Engines(1.0));
    screen.run(42.0);
    assert!(scale(&screen) >= 1000.0);
    screen.press(Action::Stage);
    screen.run(1.0);
    assert!(scale(&screen) <= 50.0);
    screen.view.wait(7.0);
    screen.run(7.0);
    assert!(scale(&screen) >= 1000.0);
}

#[test]
fn the_camera_stays_on_a_kill() {
    let mut screen = Screen::scene(
        r#"view = { span = 500, target = "Foe" }
        craft = [{ name = "Kestrel", class = "interceptor" },
                 { name = "Foe", class = "egg", side = "raiders", position = [6000, 0] }]
        class.egg = { hull = [[30, 30], [-30, 30], [-30, -30], [30, -30]], dry_mass = 1e5, hp = 1 }"#,
    );
    screen.order(Do::Trigger(true));
    while screen.game.find("Foe").is_some() {
        assert!(screen.game.time() < 120.0);
        screen.run(0.25);
    }
    assert!(scale(&screen) >= 500.0);
    screen.view.wait(5.0);
    screen.draw();
    assert!(scale(&screen) <= 50.0);
}
