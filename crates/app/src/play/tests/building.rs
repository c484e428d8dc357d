//! The shipyard within a session: by gamepad, and on the disk.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use periapse_design::Design;
use periapse_menu::{Choice, Pad};
use periapse_scene::{DesignFile, PartCatalogue, Source, Summary};
use periapse_shipyard::Command;
use periapse_view::Action;

use super::{FRAME, Folder, press, shows};
use crate::play::app::App;

const PROBE: &str = "# Mine.\n[[part]]\nkind = 'probe'\nposition = [0, 0]\n";

/// With a frame after each, as the cursor moves by what was drawn.
fn play(app: &mut App, pads: &[Pad]) {
    for &pad in pads {
        shows(app, "");
        press(app, &[pad]);
    }
}

fn design(app: &App) -> &Design {
    app.yard.as_ref().unwrap().screen.design()
}

fn on_disk(path: &Path) -> Design {
    DesignFile::open(path, &PartCatalogue::default()).unwrap().unwrap().design().clone()
}

fn open(folder: &Folder, name: &str, text: &str) -> (App, PathBuf) {
    let (mut app, path) = (folder.start(None), folder.0.join(name));
    fs::write(&path, text).unwrap();
    app.open_in_yard(&path);
    (app, path)
}

/// The next list is that of the tanks.
const ADD_A_TANK: [Pad; 3] = [Pad::RightBumper, Pad::South, Pad::South];

#[test]
fn a_gamepad_builds_the_lessons_rocket_flies_it_and_returns_to_it() {
    let folder = Folder::new("yard-gamepad");
    let mut app = folder.start(None);
    play(&mut app, &[Pad::DpadDown, Pad::DpadDown, Pad::DpadDown, Pad::South]);
    assert!(shows(&mut app, "Lesson: step 1"));
    play(&mut app, &[Pad::South; 18]);
    play(&mut app, &[Pad::DpadRight, Pad::DpadRight]);
    // A trigger that is held goes on stretching.
    app.gamepad(Pad::RightTrigger, 1.0);
    (1..=9).for_each(|second| app.repeat_in_yard(Instant::now() + Duration::from_secs(second)));
    app.gamepad(Pad::RightTrigger, 0.0);
    app.repeat_in_yard(Instant::now() + Duration::from_secs(99));
    let built = design(&app).clone();
    assert_eq!((built.parts.len(), built.parts[6].length_mm), (10, 16_000));
    assert_eq!(on_disk(&folder.0.join("designs/Ship 1.toml")).parts[6].length_mm, 16_000);

    play(&mut app, &[Pad::Start]);
    assert!(app.is_flying() && app.flight.title() == "Build a rocket" && app.flight.stages().len() == 3);
    play(&mut app, &[Pad::Start, Pad::DpadUp]);
    app.handle_choice(Choice::Shipyard);
    assert_eq!(*design(&app), built);
    play(&mut app, &[Pad::Select]);
    assert_eq!(design(&app).parts[6].length_mm, 15_000, "the history outlasts a flight");

    // With no goodbye, as after a kill.
    let mut next = folder.start(None);
    next.handle_choice(Choice::Shipyard);
    assert_eq!(design(&next).parts[6].length_mm, 15_000);
}

#[test]
fn one_key_flies_a_design_and_returns_to_it_and_a_built_in_one_is_saved_once_changed() {
    let folder = Folder::new("yard-key");
    let mut app = folder.start(None);
    app.open_in_yard(Path::new("moon-lander"));
    app.handle_action(Action::Shipyard);
    assert!(app.is_flying() && app.flight.title() == "Test flight: Moon lander");
    app.handle_action(Action::Shipyard);
    assert!(shows(&mut app, "MOON LANDER") && fs::read_dir(folder.0.join("designs")).unwrap().count() == 0);
    play(&mut app, &ADD_A_TANK);
    assert_eq!(on_disk(&folder.0.join("designs/Moon lander 1.toml")).parts.len(), design(&app).parts.len());
}

#[test]
fn what_an_editor_saves_is_taken_up_and_never_overwritten() {
    let folder = Folder::new("yard-editor");
    let (mut app, path) = open(&folder, "mine.toml", PROBE);
    fs::write(&path, format!("title = 'Theirs'\n{PROBE}")).unwrap();
    assert!(app.poll() && shows(&mut app, "THEIRS"));
    play(&mut app, &[Pad::Select]);
    assert_eq!(on_disk(&path).title, None, "undo brings back what the shipyard had");
    play(&mut app, &[Pad::RightStickPress]);
    play(&mut app, &ADD_A_TANK);
    assert!(fs::read_to_string(&path).unwrap().contains("# Mine.") && on_disk(&path).parts.len() == 2);

    fs::write(&path, "half a th").unwrap();
    assert!(app.poll() && shows(&mut app, "not valid TOML"));
    play(&mut app, &[Pad::South, Pad::South]);
    assert_eq!(fs::read_to_string(&path).unwrap(), "half a th");
    assert_eq!(on_disk(&folder.0.join("designs/Theirs 1.toml")).parts.len(), 3);
}

#[test]
fn a_design_that_cannot_be_saved_is_not_given_up() {
    let folder = Folder::new("yard-full");
    let mut app = folder.start(None);
    app.handle_choice(Choice::NewDesign);
    let designs = folder.0.join("designs");
    fs::remove_dir(&designs).unwrap();
    fs::write(&designs, "").unwrap();
    play(&mut app, &[Pad::South, Pad::South]);
    assert!(shows(&mut app, "not being saved"));
    app.handle_choice(Choice::NewDesign);
    assert!(design(&app).parts.len() == 1 && app.finish().is_err());
    fs::remove_file(&designs).unwrap();
    fs::create_dir(&designs).unwrap();
    assert!(app.finish().is_ok() && on_disk(&designs.join("Ship 1.toml")).parts.len() == 1);
}

#[test]
fn a_players_own_part_and_class_are_on_offer_and_a_bad_file_of_parts_is_named() {
    let folder = Folder::new("yard-own");
    let mut app = folder.start(None);
    let hull = "hull = [[0, 1], [-1, 1], [-1, -1], [0, -1]]\ndry_mass = 50";
    fs::write(folder.0.join("parts/good.toml"), format!("[part_kind.pebble]\ncategory = 'command'\n{hull}"))
        .unwrap();
    fs::write(folder.0.join("parts/bad.toml"), "[part_kind.x]\nhul = 3").unwrap();
    fs::write(folder.0.join("scenes/crate.toml"), hull).unwrap();
    app.open_in_yard(&folder.0.join("scenes/crate.toml"));
    assert!(shows(&mut app, "A FINISHED CLASS"));
    play(&mut app, &[Pad::South]);
    assert!(shows(&mut app, "pebble") && shows(&mut app, "bad.toml"));
    play(&mut app, &[Pad::DpadDown; 6]);
    play(&mut app, &[Pad::South, Pad::South, Pad::Start]);
    assert_eq!(app.flight.craft().unwrap().assembly().mass, 100.0);
    let text = fs::read_to_string(folder.0.join("designs/Ship 1.toml")).unwrap();
    assert!(text.contains("\"../scenes/crate.toml\"") && text.contains("[part_kind.pebble]"), "{text}");
}

#[test]
fn a_visit_and_a_test_flight_leave_the_flight_that_was_under_way() {
    let folder = Folder::new("yard-visit");
    let mut app = folder.start(Some(Path::new("orbit")));
    app.advance(FRAME);
    let (title, tick) = (app.flight.title().to_owned(), app.flight.game().tick());
    app.open_in_yard(Path::new("ion-probe"));
    app.advance(FRAME);
    play(&mut app, &[Pad::East, Pad::DpadDown, Pad::DpadDown, Pad::DpadDown, Pad::DpadDown, Pad::South]);
    assert!(app.is_flying() && app.flight.game().tick() == tick);
    (0..2).for_each(|_| app.handle_action(Action::Shipyard));
    app.advance(FRAME);
    app.finish().unwrap();
    let saved = |name: &str| Summary::read(&app.home.save(name)).unwrap().title.unwrap();
    assert_eq!([saved("Autosave"), saved("Test flight")], [title, "Test flight: Ion probe".into()]);
}

#[test]
fn a_design_that_must_move_keeps_its_payload_and_is_not_offered_what_carries_it() {
    let folder = Folder::new("yard-moved");
    let mut app = folder.start(None);
    let carrier = |file: &str| format!("{PROBE}[[part]]\nclass = '{file}'\nposition = [-0.6, 0]\n");
    let path = folder.0.join("a.toml");
    fs::write(folder.0.join("b.toml"), PROBE).unwrap();
    fs::write(&path, carrier("b.toml")).unwrap();
    fs::write(folder.0.join("designs/c.toml"), format!("title = 'Circle'\n{}", carrier("../a.toml")))
        .unwrap();
    app.open_in_yard(&path);
    play(&mut app, &[Pad::LeftBumper]);
    assert!(shows(&mut app, "Sounding rocket") && !shows(&mut app, "Circle"));
    fs::write(&path, "broken").unwrap();
    play(&mut app, &[Pad::RightBumper, Pad::South, Pad::South]);
    assert!(Source::open(folder.0.join("designs/Design 1.toml")).is_ok());
}

#[test]
fn a_gamepad_spells_a_title() {
    let folder = Folder::new("yard-title");
    let (mut app, path) = open(&folder, "a.toml", PROBE);
    app.command_yard(Command::Rename);
    play(&mut app, &[Pad::DpadRight, Pad::DpadDown, Pad::DpadRight, Pad::DpadUp, Pad::DpadUp, Pad::South]);
    assert_eq!(on_disk(&path).title.unwrap(), "B9");
}
