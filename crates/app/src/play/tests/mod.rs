//! The app with no window, played by gamepad, which the X server of the window tests cannot provide.

mod building;
mod careers;
mod racing;
mod sharing;

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use periapse_canvas::Canvas;
use periapse_game::{Attitude, Order, ticks_in};
use periapse_menu::{Choice, Key, Pad};
use periapse_view::{Action, Button, Pointer, Request};

use super::app::App;
use super::flight::Flight;
use super::frame::FrameTimes;
use super::input::Keystroke;
use crate::home::Home;
use crate::platform::keyboard::Modifier;

const FRAME: FrameTimes =
    FrameTimes { elapsed: Duration::from_millis(100), budget: Duration::MAX, drawing: Duration::ZERO };

/// A silent home folder that goes with its test.
struct Folder(PathBuf);

impl Folder {
    fn new(name: &str) -> Self {
        let folder = std::env::temp_dir().join(format!("periapse-{name}-{}", std::process::id()));
        fs::create_dir_all(&folder).unwrap();
        fs::write(folder.join("settings.toml"), "volume = 0\ndead_zone = 0.2").unwrap();
        Self(folder)
    }

    fn start(&self, source: Option<&Path>) -> App {
        App::start(Home::at(self.0.clone()), source.map(|source| Flight::open(source, None).unwrap()), None)
            .unwrap()
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        fs::remove_dir_all(&self.0).ok();
    }
}

fn press(app: &mut App, pads: &[Pad]) {
    for &pad in pads {
        app.gamepad(pad, 1.0);
        app.gamepad(pad, 0.0);
    }
}

fn shows(app: &mut App, words: &str) -> bool {
    let mut canvas = Canvas::new(1280, 720);
    app.draw(&mut canvas, FRAME);
    canvas.texts().any(|(text, _)| text.contains(words))
}

#[test]
fn a_gamepad_leads_from_the_title_to_analogue_flight_and_back() {
    let folder = Folder::new("gamepad");
    let mut app = folder.start(None);
    press(
        &mut app,
        &[
            Pad::DpadDown,
            Pad::DpadDown,
            Pad::DpadDown,
            Pad::DpadDown,
            Pad::LeftStickDown,
            Pad::South,
            Pad::South,
        ],
    );
    assert!(shows(&mut app, "RT"), "the hints name the gamepad's controls");

    app.gamepad(Pad::RightTrigger, 0.6);
    app.gamepad(Pad::LeftStickLeft, 0.4);
    app.gamepad(Pad::RightStickLeft, 0.15);
    app.advance(FRAME);
    let controls = app.flight.craft().unwrap().controls();
    assert_eq!((controls.forward, controls.turn, controls.left), (0.5, 0.25, 0.0));

    press(&mut app, &[Pad::Start]);
    assert!(shows(&mut app, "Resume") && !app.is_moving());
    press(&mut app, &[Pad::Start]);
    app.advance(FRAME);
    assert!(app.is_moving() && app.flight.craft().unwrap().controls().is_neutral());
}

#[test]
fn a_passed_mission_is_remembered_and_leads_to_the_next() {
    let folder = Folder::new("school");
    let mut app = folder.start(None);
    let missions = app.context.library.missions.clone();
    // A mission under the first one's title, which passes itself.
    let file = folder.0.join("scenes/pushover.toml");
    let craft = "[[craft]]\nname = 'Wren'\nclass = 'shuttle'";
    fs::write(
        &file,
        format!(
            "title = {:?}\n{craft}\n[[mission.goal]]\ntext = 'Wait'\nspin_deg_s = [0, 2]",
            missions[0].title
        ),
    )
    .unwrap();
    press(&mut app, &[Pad::DpadDown, Pad::DpadDown, Pad::DpadDown, Pad::DpadDown, Pad::DpadDown, Pad::South]);
    assert!(shows(&mut app, "pushover"));

    let mut app = folder.start(Some(&file));
    app.handle_action(Action::Faster);
    (0..30).for_each(|_| app.advance(FRAME));
    assert_eq!(app.flight.timeline.pace().warp(), 1.0);
    app.hear_clerk(true);
    press(&mut app, &[Pad::Start, Pad::South]);
    assert_eq!(app.flight.title(), missions[1].title);
    let results: Vec<_> =
        folder.start(None).context.library.missions.iter().map(|mission| mission.detail.clone()).collect();
    assert_eq!(results[..2], [Some("✓ score 100".into()), None]);
}

#[test]
fn a_fault_in_the_open_file_is_shown_until_it_is_mended() {
    let folder = Folder::new("reload");
    let (scene, class) = (folder.0.join("scene.toml"), folder.0.join("tug.toml"));
    fs::write(&scene, "[[craft]]\nname = 'Wren'\nclass = 'shuttle'").unwrap();
    let mut app = folder.start(Some(&scene));
    assert!(!app.poll());

    fs::write(&class, "[class.tug]\nextends = 'shuttle'\ndry_mas = 5000").unwrap();
    fs::write(&scene, "[[craft]]\nname = 'Tug'\nclass = 'tug.toml'").unwrap();
    assert!(app.poll() && shows(&mut app, "dry_mas"));
    fs::write(&class, "[class.tug]\nextends = 'shuttle'\ndry_mass = 5000").unwrap();
    assert!(app.poll() && !shows(&mut app, "dry_mas"));
    assert_eq!(app.flight.craft().unwrap().class().dry_mass, 5000.0);
}

#[test]
fn a_folder_that_cannot_be_written_is_told_of_and_the_flight_goes_on() {
    let folder = Folder::new("unwritable");
    fs::write(folder.0.join("saves"), "a file in the folder's place").unwrap();
    let mut app = folder.start(Some(Path::new("orbit")));
    app.handle_action(Action::QuickSave);
    app.flight.timeline.wait_for_files();
    assert!(app.poll() && shows(&mut app, "annot write"));
    app.advance(FRAME);
    assert!(app.flight.game().tick() > 0 && app.finish().is_err());
}

#[test]
fn a_quick_load_while_paused_says_so_and_stays_paused() {
    let folder = Folder::new("quick-load");
    let mut app = folder.start(Some(Path::new("orbit")));
    app.handle_action(Action::QuickSave);
    app.advance(FRAME);
    app.handle_action(Action::Pause);
    app.handle_action(Action::QuickLoad);
    app.advance(FRAME);
    assert!(app.flight.game().tick() == 0 && shows(&mut app, "Loaded the quick save"));
}

#[test]
fn a_drafted_burn_comes_back_with_a_quick_load() {
    let folder = Folder::new("draft");
    let mut app = folder.start(Some(Path::new("orbit")));
    let draft = [periapse_game::Burn { tick: 90_000, prograde: 12.5, radial: 0.0 }];
    app.flight.view.restore_draft(&draft, app.flight.timeline.game());
    app.handle_action(Action::Map);
    assert!(shows(&mut app, "+12.50 m/s"));
    app.handle_action(Action::QuickSave);
    app.restart(None);
    assert_eq!(app.flight.view.draft(), []);
    app.handle_action(Action::QuickLoad);
    assert_eq!(app.flight.view.draft(), draft);
}

#[test]
fn a_menu_that_opens_under_a_resting_pointer_takes_its_click() {
    let folder = Folder::new("pointer");
    let mut app = folder.start(Some(Path::new("orbit")));
    app.handle_action(Action::Menu);
    let mut canvas = Canvas::new(1280, 720);
    app.draw(&mut canvas, FRAME);
    let (_, help) = canvas.texts().find(|(text, _)| *text == "Help").unwrap();
    press(&mut app, &[Pad::Start]);

    app.pointer(Pointer::Moved(help.centre()));
    app.handle_action(Action::Menu);
    assert!(shows(&mut app, "Resume"));
    app.pointer(Pointer::Pressed(Button::Left));
    assert!(app.menu.is_none() && shows(&mut app, "Quick save"));
}

#[test]
fn warp_ends_when_a_stage_burns_out() {
    let mut flight = Flight::open(Path::new("liftoff"), None).unwrap();
    for request in flight.press(Action::ThrottleToggle) {
        if let Request::Order(order) = request {
            flight.timeline.order(order);
        }
    }
    flight.timeline.pace_mut().set_warp(20.0);
    while flight.timeline.pace().warp() > 1.0 && flight.game().time() < 60.0 {
        flight.advance(FRAME.elapsed, FRAME.budget);
    }
    assert!((40.0..44.0).contains(&flight.game().time()), "{}", flight.game().time());
}

#[test]
fn warp_lasts_through_a_launch_by_autopilot_and_ends_with_it() {
    let mut flight = Flight::open(Path::new("liftoff"), None).unwrap();
    for request in flight.press(Action::Voyage) {
        if let Request::Order(order) = request {
            flight.timeline.order(order);
        }
    }
    flight.timeline.pace_mut().set_warp(1e3);
    while flight.timeline.pace().warp() > 1.0 && flight.game().time() < 2e4 {
        flight.advance(FRAME.elapsed, FRAME.budget);
    }
    let ship = flight.game().craft(flight.game().player().unwrap()).unwrap();
    assert!(ship.autopilot().is_none() && flight.game().time() < 2e4, "{}", flight.game().time());
    assert!(ship.orbit().unwrap().conic.eccentricity() < 0.01);
}

#[test]
fn warp_ends_when_the_autopilot_has_docked() {
    let mut flight = Flight::backdrop().unwrap();
    flight.timeline.pace_mut().set_warp(100.0);
    while flight.craft().unwrap().docked_to().is_none() {
        assert!(flight.game().time() < 2e3);
        flight.advance(FRAME.elapsed, FRAME.budget);
    }
    assert_eq!(flight.timeline.pace().warp(), 1.0);
}

#[test]
fn warp_ends_at_the_moment_of_a_goal() {
    let mut flight = Flight::open(Path::new("mission-orbit"), None).unwrap();
    let ship = flight.game().player().unwrap();
    let goals_met = |flight: &Flight| flight.game().mission().unwrap().splits().len();
    flight.order(Order::new(ship, periapse_game::Action::Hold(Attitude::Prograde)));
    (0..150).for_each(|_| _ = flight.advance(FRAME.elapsed, FRAME.budget));
    flight.order(Order::new(ship, periapse_game::Action::Engines(1.0)));
    while goals_met(&flight) < 1 {
        flight.advance(FRAME.elapsed, FRAME.budget);
    }
    flight.order(Order::new(ship, periapse_game::Action::Engines(0.0)));
    flight.timeline.pace_mut().set_warp(1e5);
    while flight.timeline.pace().warp() > 1.0 {
        assert!(flight.game().time() < 4000.0);
        flight.advance(FRAME.elapsed, FRAME.budget);
    }
    let met = flight.game().mission().unwrap().splits()[1].tick;
    assert!(flight.game().tick() - met <= ticks_in(1.0), "{} after {met}", flight.game().tick());
}

#[test]
fn a_warp_to_a_moment_gets_there_though_the_ground_is_near() {
    let folder = Folder::new("warp-there");
    let mut app = folder.start(Some(Path::new("landing")));
    let mut canvas = Canvas::new(1280, 720);
    app.draw(&mut canvas, FrameTimes { elapsed: Duration::ZERO, ..FRAME });
    assert!(app.flight.view.warp_limit(app.flight.game()).is_some_and(|limit| limit < ticks_in(40.0)));
    app.handle_requests([Request::WarpTo(ticks_in(40.0))]);
    while app.flight.timeline.pace().destination().is_some() {
        app.advance(FRAME);
    }
    assert_eq!(app.flight.game().tick(), ticks_in(40.0));
}

#[test]
fn the_menu_offers_a_rocket_but_not_its_stages() {
    let folder = Folder::new("stages");
    let app = folder.start(None);
    let classes = app.context.library.classes;
    let rockets = classes.iter().map(|class| &class.title).filter(|title| title.starts_with("Moon rocket"));
    assert_eq!(rockets.collect::<Vec<_>>(), ["Moon rocket"]);
}

#[test]
fn the_macs_command_key_makes_chords_and_does_not_fly() {
    let folder = Folder::new("command-key");
    let mut app = folder.start(Some(Path::new("orbit")));
    let strike = |app: &mut App, text: &str, modifier| {
        let key = Key::from_name(text).unwrap();
        app.key_down(&Keystroke { key, text, plain: text.chars().next(), modifier, is_repeat: false });
        app.advance(FRAME);
    };
    strike(&mut app, "z", Modifier::Command);
    assert_eq!(app.flight.craft().unwrap().engines(), 0.0);
    strike(&mut app, "w", Modifier::Command);
    assert!(app.wants_to_quit && app.flight.craft().unwrap().controls().is_neutral());

    app.handle_choice(Choice::NewDesign);
    let parts = |app: &App| app.yard.as_ref().unwrap().screen.design().parts.len();
    press(&mut app, &[Pad::South, Pad::South]);
    assert_eq!(parts(&app), 1);
    strike(&mut app, "z", Modifier::Command);
    assert_eq!(parts(&app), 0);
}
