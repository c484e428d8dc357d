//! Several craft docked together: which is released, supplied or steered from.

use periapse_canvas::{DVec2, dvec2};
use periapse_game::{Action as Do, Controls, Craft};
use periapse_view::{Action, Palette, Playback};

use crate::layout::assert_legible_at_every_size;
use crate::screen::Screen;

/// The player's Wren is docked to the Hub's nose, and the Lark to its tail. The Dock lies off the Hub's side port.
fn stack() -> Screen {
    Screen::scene(
        r#"view = { span = 120 }
        craft = [
            { name = "Wren", class = "shuttle", propellant = 5000, docked = { to = "Hub", port = "nose" } },
            { name = "Hub", class = "hub", propellant = 1000 },
            { name = "Lark", class = "shuttle", propellant = 2000, docked = { to = "Hub", port = "aft" } },
            { name = "Dock", class = "hub", position = [0, 38], heading_deg = 180 },
        ]
        [class.hub]
        hull = [[4, 4], [-4, 4], [-4, -4], [4, -4]]
        dry_mass = 5000
        propellant = 9000
        port = [
            { name = "nose", position = [4, 0], direction_deg = 0 },
            { name = "aft", position = [-4, 0], direction_deg = 180 },
            { name = "side", position = [0, 4], direction_deg = 90 },
        ]"#,
    )
}

fn craft<'a>(screen: &'a Screen, name: &str) -> Craft<'a> {
    screen.game.find(name).unwrap().craft().unwrap()
}

fn tanks(screen: &Screen) -> [f64; 3] {
    ["Wren", "Hub", "Lark"].map(|name| craft(screen, name).propellant().round())
}

#[test]
fn the_panel_lists_what_is_docked_and_fits_any_window() {
    let mut screen = stack();
    screen.assert_shows("DOCKED · 2 CRAFT ▷ Hub 1.00 t ○ Lark 2.00 t D  Release at nose");
    screen.assert_shows("Steer own nose D  Their thrusters off");
    assert_legible_at_every_size(&mut screen, "a stack", false);
    assert!(!Screen::built_in("rendezvous").text().contains("DOCKED"));
}

#[test]
fn the_docking_key_releases_the_selected_craft_and_then_the_ships_own_link() {
    let mut screen = stack();
    screen.click("○ Lark");
    screen.assert_shows("○ Hub 1.00 t ▷ Lark 2.00 t D  Release at aft");
    screen.press(Action::Dock);
    assert_eq!([craft(&screen, "Lark").stack().len(), screen.ship().stack().len()], [1, 2]);
    screen.assert_shows("Lark undocked from Hub");
    screen.press(Action::Dock);
    assert_eq!(screen.ship().stack().len(), 1);
}

#[test]
fn a_click_on_a_link_chooses_it_for_release() {
    let mut screen = stack();
    let link = craft(&screen, "Lark").ports().next().unwrap().position() - screen.ship().motion().position;
    screen.click_at(dvec2(640.0 + 6.0 * link.x, 360.0 - 6.0 * link.y));
    assert_eq!(screen.ship().target().unwrap().port, Some(0));
    screen.click("D  Release at");
    assert_eq!([craft(&screen, "Lark").stack().len(), screen.ship().stack().len()], [1, 2]);
}

#[test]
fn propellant_goes_to_and_comes_from_the_selected_craft() {
    let mut screen = stack();
    screen.press(Action::Supply);
    assert_eq!(tanks(&screen), [3900.0, 2100.0, 2000.0]);
    screen.assert_shows("Gave 1.10 t of propellant to Hub");
    screen.click("○ Lark");
    screen.click("S  Give");
    assert_eq!(tanks(&screen), [2800.0, 2100.0, 3100.0]);
    screen.press(Action::Refuel);
    assert_eq!(tanks(&screen), [5900.0, 2100.0, 0.0]);
    screen.assert_shows("Took on 3.10 t");
}

#[test]
fn steering_from_a_port_turns_the_heading_marker_and_the_docking_instrument() {
    let mut screen = stack();
    // The shuttle is longer than it is wide. With the marker abeam, all that is in its colour is not.
    let is_marker_aside = |screen: &Screen| {
        let points = screen.points_in(Palette::STANDARD.ship).into_iter();
        let near: Vec<_> = points.filter(|point| (300.0..980.0).contains(&point.x)).collect();
        let [least, most] = [DVec2::min, DVec2::max].map(|pick| near.iter().copied().reduce(pick).unwrap());
        (most - least).y > 0.9 * (most - least).x
    };
    assert!(!is_marker_aside(&screen));
    screen.press(Action::SteerFrom);
    screen.assert_shows("Steer Hub side");
    screen.assert_shows("DOCKING · SIDE Distance ≤0.5 30.0 m");
    assert!(is_marker_aside(&screen));
    screen.click("S  Steer");
    assert_eq!(screen.ship().steering_port(), None);
    assert!(!screen.text().contains("DOCKING"));
}

#[test]
fn the_docked_crafts_thrusters_fire_only_when_asked() {
    let mut screen = stack();
    screen.order(Do::Controls(Controls { turn: 1.0, ..Controls::default() }));
    for is_on in [false, true, false] {
        screen.run(0.2);
        assert_eq!(craft(&screen, "Lark").firings().iter().any(|firing| firing.throttle != 0.0), is_on);
        screen.assert_shows(if is_on { "Their thrusters on" } else { "Their thrusters off" });
        screen.press(Action::DockedThrusters);
    }
}

#[test]
fn alone_each_key_says_why_it_does_nothing() {
    for (key, why) in [
        (Action::Supply, "Dock with a craft to give it propellant"),
        (Action::SteerFrom, "There is no other port to steer from"),
        (Action::DockedThrusters, "Dock with a craft to fire its thrusters"),
    ] {
        let mut screen = Screen::built_in("orbit");
        screen.press(key);
        screen.assert_shows(why);
    }
}

#[test]
fn in_a_recording_the_panel_gives_no_orders() {
    let mut screen = stack();
    screen.status.playback = Some(Playback { start: 0, end: 100, events: &[] });
    screen.draw();
    let hash = screen.game.hash();
    ["○ Lark", "D  Release", "R  Take", "S  Give", "S  Steer", "D  Their"]
        .into_iter()
        .for_each(|row| screen.click(row));
    assert_eq!(screen.game.hash(), hash);
}
