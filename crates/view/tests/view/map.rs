use periapse_canvas::{DVec2, dvec2};
use periapse_game::Action as Do;
use periapse_view::{Action, Button, Palette, Request};

use crate::screen::Screen;

fn map() -> Screen {
    let mut screen = Screen::built_in("orbit");
    screen.press(Action::Map);
    screen
}

/// The point of the path that is furthest in a direction.
fn on_path(screen: &Screen, towards: DVec2) -> DVec2 {
    let middle = dvec2(640.0, 360.0);
    let points =
        screen.points_in(Palette::STANDARD.accent).into_iter().filter(|point| point.distance(middle) < 250.0);
    points.max_by(|a, b| a.dot(towards).total_cmp(&b.dot(towards))).unwrap()
}

fn flown(screen: &mut Screen) -> Vec<periapse_orbits::Burn> {
    screen.click("Fly the plan");
    screen.ship().planned_burns()
}

#[test]
fn a_burn_is_placed_by_a_click_and_sized_by_typing() {
    let mut screen = map();
    let orbit = screen.ship().orbit().unwrap().conic;
    let opposite = -orbit.state().position * dvec2(1.0, -1.0);
    screen.click_at(on_path(&screen, opposite));
    screen.click("Prograde");
    screen.type_line("0.12 km/s");
    screen.click("Radial");
    screen.type_line("twelve");
    screen.assert_shows("“twelve” is not a number");
    let [burn] = flown(&mut screen)[..] else { panic!() };
    assert_eq!((burn.prograde, burn.radial), (120.0, 0.0));
    assert!((burn.tick as f64 / 120.0 / orbit.period().unwrap() - 0.5).abs() < 0.02);
}

#[test]
fn a_burn_is_dragged_along_the_path_and_by_its_handles() {
    let mut screen = map();
    let state = screen.ship().orbit().unwrap().conic.state();
    let [up, ahead] = [state.position, state.velocity].map(|vector| vector.normalize() * dvec2(1.0, -1.0));
    let (quarter, half) = (on_path(&screen, ahead), on_path(&screen, -up));
    screen.drag(Button::Left, quarter, half);
    screen.drag(Button::Left, half - ahead * 42.0, half - ahead * 142.0);
    let [burn] = flown(&mut screen)[..] else { panic!() };
    assert!((90.0..110.0).contains(&burn.prograde) && burn.radial == 0.0, "{burn:?}");
    assert!((2600.0..2950.0).contains(&(burn.tick as f64 / 120.0)), "{burn:?}");
}

#[test]
fn a_hohmann_transfer_is_one_click_and_arrives() {
    let mut screen = map();
    screen.click("To altitude");
    screen.type_line("900");
    screen.click("Hohmann transfer");
    assert!((60 * 120..120 * 120).contains(&screen.view.warp_limit(&screen.game).unwrap()));
    assert_eq!(flown(&mut screen).len(), 2);
    screen.run(1.0);
    screen.assert_shows("Burn 2: ");
    screen.click("Warp to the burn");
    assert_eq!(screen.requests, [Request::WarpTo(screen.ship().next_burn().unwrap())]);
    screen.run(4000.0);
    let (conic, earth) = (screen.ship().orbit().unwrap().conic, screen.game.find("Earth").unwrap().radius());
    assert!((conic.periapsis() - earth - 900e3).abs() < 5e3 && conic.eccentricity() < 1e-3);
}

#[test]
fn an_intercept_plots_its_windows_and_reaches_the_moon() {
    let mut screen = map();
    screen.order(Do::Select(None));
    screen.click("Intercept");
    screen.assert_shows("Select a target first");
    screen.order(Do::Select(Some(screen.game.find("Moon").unwrap().id().into())));
    screen.click("Intercept");
    screen.click("Plot every window");
    screen.assert_shows("Brighter is cheaper");
    screen.assert_shows("Moon takes over");
    assert!((3000.0..3300.0).contains(&flown(&mut screen)[0].delta_v()));
}

#[test]
fn a_burn_weeks_away_is_previewed_a_little_each_frame_and_edited_without_the_wait() {
    let mut screen = map();
    screen.click("Hohmann transfer");
    screen.click("Delete");
    screen.status.elapsed = 1.0 / 60.0;
    let mut frames_to_show = |field: &str, text: &str, shown: &str| {
        screen.click(field);
        screen.type_line(text);
        (1..1000).find(|_| {
            screen.draw();
            screen.text().contains(shown)
        })
    };
    let first = frames_to_show("In", "20 d", "in 20 d");
    let second = frames_to_show("Prograde", "80", "Burn 1: 80.0 m/s");
    assert!(first.unwrap() > 10 && second.unwrap() < 4, "{first:?} {second:?}");
}

#[test]
fn the_frame_is_chosen_from_a_list() {
    let mut screen = map();
    screen.click("Centred on");
    screen.click("Turning with");
    screen.assert_shows("Turning with Earth–Moon Look ahead");
    assert!(screen.view.close() && !screen.view.close());
}

#[test]
fn a_burn_that_was_never_flown_is_dropped() {
    let mut screen = map();
    screen.click("Hohmann transfer");
    screen.run(200.0);
    screen.assert_shows("The plan was dropped");
    screen.assert_shows("Click the path to add");
}

#[test]
fn the_map_moves_to_a_new_primary() {
    let mut screen = Screen::scene(
        r#"celestial = [{ name = "Earth", gm = 4e14, radius = 6.4e6 },
                        { name = "Moon", gm = 4.9e12, radius = 1.7e6, orbit = { around = "Earth", radius = 3.84e8 } }]
        craft = [{ name = "Wren", class = "shuttle", relative_to = "Moon", position = [6e7, 0], velocity = [500, 0] }]"#,
    );
    screen.press(Action::Map);
    screen.assert_shows("Centred on Moon");
    screen.run(30_000.0);
    screen.assert_shows("Centred on Earth");
    assert!(
        screen
            .points_in(Palette::STANDARD.celestial)
            .iter()
            .any(|point| point.distance(dvec2(640.0, 360.0)) < 8.0)
    );
}

#[test]
fn a_docked_ship_is_told_to_undock_before_planning() {
    let mut screen = Screen::built_in("system");
    screen.press(Action::Map);
    screen.click("Intercept");
    screen.assert_shows("Undock first");
}

#[test]
fn warp_is_held_short_of_the_target_s_sphere_of_influence() {
    let mut screen = Screen::scene(
        r#"view.target = "Moon"
        craft = [{ name = "A", class = "shuttle", relative_to = "Moon", position = [1e7, 9e7], velocity = [0, -3000] }]
        celestial = [
            { name = "Earth", gm = 3.986e14, radius = 6371e3 },
            { name = "Moon", gm = 4.9e12, radius = 1737e3, orbit = { around = "Earth", radius = 3.844e8 } },
        ]"#,
    );
    let moon = screen.game.find("Moon").unwrap().id().celestial();
    screen.game.advance_until(screen.view.warp_limit(&screen.game).unwrap());
    assert_ne!(screen.ship().primary(), moon);
    screen.run(31.0);
    assert_eq!(screen.ship().primary(), moon);
}
