//! Coming down on engines, among hills, to a site.

use periapse_canvas::dvec2;
use periapse_game::{Action as Do, ticks_in};
use periapse_view::{Action, Palette, Pointer};

use crate::screen::Screen;

/// A shuttle 9 km over a plateau that is 3 km high, with a site ahead of it.
fn over_a_plateau() -> Screen {
    Screen::scene(
        r#"craft = [{ name = "Wren", class = "shuttle", position = [-9000, 1712000], velocity = [90, -60], heading_deg = 140 }]
        [[celestial]]
        name = "Moon"
        gm = 4.9e12
        radius = 1.7e6
        terrain = { profile = [[80, 0], [85, 3000], [95, 3000], [100, 0]] }
        site = [{ name = "Mesa", angle_deg = 90 }, { name = "Far side", angle_deg = 270 }]"#,
    )
}

#[test]
fn altitude_is_over_the_ground_and_not_the_radius() {
    assert!((over_a_plateau().figure("Altitude") - 9015.0).abs() < 10.0);
}

#[test]
fn the_countdown_to_braking_runs_true_and_obeying_it_stops_the_ship_just_above_the_ground() {
    let mut screen = over_a_plateau();
    screen.press(Action::HoldRetrograde);
    screen.run(20.0);
    let due = screen.game.time() + screen.figure("Brake in");
    assert!(screen.view.warp_limit(&screen.game).unwrap() < ticks_in(due - 10.0));
    while !screen.text().contains("Brake now!") {
        let left = screen.figure("Brake in");
        assert!((screen.game.time() + left - due).abs() <= 1.0, "{left} s left at {}", screen.game.time());
        screen.run(if left > 2.0 { 1.0 } else { 0.1 });
    }
    screen.order(Do::Engines(1.0));
    screen.run(1.0);
    screen.assert_shows("Keep braking");
    while screen.figure("Vertical") < -3.0 {
        screen.run(0.1);
    }
    assert!((1.0..200.0).contains(&screen.figure("Altitude")), "{}", screen.text());
    assert_eq!(screen.ship().hp(), screen.ship().class().hp);
}

#[test]
fn the_preview_says_how_far_short_or_long_the_ship_will_come_down() {
    let mut screen = over_a_plateau();
    screen.assert_shows(" short");
    let promised = screen.figure("Mesa");
    let mut last = screen.ship().motion().position;
    while let Some(ship) = screen.game.find("Wren") {
        last = ship.motion().position;
        screen.game.advance_until(screen.game.tick() + 1);
    }
    assert!((promised + last.x).abs() < 12.0, "{promised} m for {} m", -last.x);
}

#[test]
fn a_site_is_cycled_to_or_clicked_and_then_is_the_target() {
    let mut screen = over_a_plateau();
    let selected =
        |screen: &Screen| screen.ship().site().map(|site| screen.game.site(site).unwrap().name.clone());
    screen.press(Action::NextTarget);
    assert_eq!(selected(&screen).as_deref(), Some("Mesa"));
    screen.assert_shows("Name Mesa Site on Moon Width 100.0 m Distance 12.7 km Bearing");
    screen.press(Action::NextTarget);
    // Out of sight, it has an arrow at the edge.
    screen.assert_shows("Far side 3,412 km");
    screen.press(Action::NextTarget);
    assert!(selected(&screen).is_none() && screen.ship().target().is_some());

    let posts = screen.points_in(Palette::STANDARD.target);
    let on_the_ground = posts.into_iter().filter(|at| (300.0..1030.0).contains(&at.x));
    let foot = on_the_ground.max_by(|a, b| a.y.total_cmp(&b.y)).unwrap();
    screen.click_at(foot + dvec2(0.0, -2.0));
    assert_eq!(selected(&screen).as_deref(), Some("Mesa"));
}

#[test]
fn a_climb_towards_the_selected_site_keeps_its_preview() {
    let mut screen = Screen::built_in("mission-crater");
    let before = screen.figure("after braking");
    screen.order(Do::Engines(1.0));
    screen.run(2.0);
    assert!(screen.figure("Vertical") > 20.0 && screen.figure("after braking") < before - 500.0);
    assert!(!screen.text().contains("Surface of Moon"));
}

#[test]
fn an_engine_raises_dust_only_near_the_ground() {
    let dust = |height: f64| {
        let mut screen = Screen::scene(&format!(
            r#"celestial = [{{ name = "Moon", gm = 4.9e12, radius = 1.7e6 }}]
            craft = [{{ name = "Wren", class = "shuttle", position = [0, {}], heading_deg = 90 }}]"#,
            1.7e6 + height
        ));
        screen.mouse(&[Pointer::Wheel(0.0)]);
        screen.order(Do::Engines(0.2));
        screen.run(0.2);
        screen.points_in(Palette::STANDARD.rock).len()
    };
    assert!(dust(15.0) > 50 && dust(150.0) == 0);
}

#[test]
fn a_lander_on_wide_legs_is_previewed_at_the_speed_at_which_it_arrives() {
    let screen = Screen::scene(
        r#"celestial = [{ name = "Grotto", gm = 7.2e10, radius = "200 km", terrain.profile = [[0, 0], [80, 0], [100, 0], [180, 5]] }]
        craft = [{ name = "Cricket", class = "hopper", position = [0, 200070], velocity = [16, 1], heading_deg = 90 }]"#,
    );
    // It falls some 65 m at 1.8 m/s².
    let speed = (16.0_f64.powi(2) + 1.0 + 2.0 * 1.8 * 65.0).sqrt();
    assert!((screen.figure("Speed there") - speed).abs() < 1.5, "{}", screen.text());
}
