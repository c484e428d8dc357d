//! What the screen says of the ground follows the predicted path, and not the conic of the instant.

use periapse_view::Action;

use crate::screen::Screen;

const EARTH_AND_MOON: &str = r#"celestial = [
    { name = "Earth", gm = 3.986004418e14, radius = "6371 km" },
    { name = "Moon", gm = 4.9048695e12, radius = "1737.4 km", orbit = { around = "Earth", radius = "384400 km" } }]"#;

#[test]
fn a_path_that_misses_the_moon_is_not_said_to_meet_it() {
    // An orbit about L1. Against the Moon the ship all but stands still, so its conic falls straight in.
    let mut screen = Screen::scene(&format!(
        r#"{EARTH_AND_MOON}
        craft = [{{ name = "W", class = "shuttle", relative_to = "Earth", position = [321382508.0, 0], velocity = [0, 980.2725234758875] }}]"#
    ));
    screen.run(36.0 * 86_400.0);
    let (orbit, moon) = (screen.ship().orbit().unwrap(), screen.game.find("Moon").unwrap());
    assert!(moon.id() == orbit.around.into() && orbit.conic.periapsis() < moon.radius());
    screen.assert_shows("Passing Moon");
    assert!(["into", "underground", "Falling"].iter().all(|word| !screen.text().contains(word)));
    screen.press(Action::Autopilot);
    screen.assert_shows("Select a target first");
}

#[test]
fn a_path_that_meets_the_moon_says_so_while_its_conic_is_round_the_earth() {
    let screen = Screen::scene(&format!(
        r#"{EARTH_AND_MOON}
        craft = [{{ name = "W", class = "shuttle", relative_to = "Moon", position = [0, 8e7], velocity = [0, -3000] }}]"#
    ));
    assert_eq!(screen.game.name(screen.ship().primary().unwrap()), Some("Earth"));
    screen.assert_shows("Path into Moon");
}
