//! Careers, and their files.

use std::fs;
use std::path::Path;
use std::time::Duration;

use periapse_career::Dollars;
use periapse_menu::{Choice, Pad};
use periapse_view::Action;

use super::{FRAME, Folder, press, shows};
use crate::play::app::App;

pub(super) fn money(app: &App) -> Dollars {
    app.flight.career().unwrap().money()
}

/// With the gamepad alone, from the board to the pay.
pub(super) fn fly_contract(app: &mut App) {
    while !shows(app, "It costs") {
        std::thread::sleep(Duration::from_millis(5));
    }
    press(app, &[Pad::South]);
    for step in ["Autopilot", "Warp on"] {
        press(app, &[Pad::Start, Pad::DpadDown, Pad::DpadDown]);
        assert!(shows(app, step));
        press(app, &[Pad::South]);
    }
    while !shows(app, "CONTRACT COMPLETE") {
        app.advance(FRAME);
    }
}

pub(super) fn begun(folder: &Folder) -> App {
    let mut app = folder.start(None);
    press(&mut app, &[Pad::DpadDown, Pad::DpadDown, Pad::South]);
    assert!(shows(&mut app, "CAREER 1"));
    app
}

#[test]
fn a_skip_stops_at_the_pay_and_a_rewind_takes_that_back() {
    let folder = Folder::new("career-rewind");
    let mut app = begun(&folder);
    fly_contract(&mut app);
    let (paid, at) = (money(&app), app.flight.game().time());
    assert!(app.flight.timeline.pace().warp() == 1.0 && at < 90.0, "{at}");
    app.gamepad(Pad::Select, 1.0);
    (0..40).for_each(|_| app.advance(FRAME));
    assert!(money(&app) < paid);
    assert!(!app.flight.career().unwrap().has_part("merlin"));
}

#[test]
fn careers_are_kept_side_by_side_and_no_other_flight_replaces_one() {
    let folder = Folder::new("careers");
    let (mut app, first) = (begun(&folder), folder.0.join("careers/Career 1.save"));
    fly_contract(&mut app);
    let paid = money(&app);
    app.handle_choice(Choice::Restart);
    app.handle_choice(Choice::Save("Early".into()));
    app.handle_choice(Choice::NewCareer);
    assert!(shows(&mut app, "CAREER 2") && money(&app) < paid);

    let kept = fs::read(&first).unwrap();
    app.open(Path::new("orbit"));
    assert!(app.flight.timeline.to_save().write(&first).unwrap_err().to_string().contains("another career"));
    // An old moment of a career goes on beside it.
    app.open(&app.home.save("Early"));
    app.handle_action(Action::Shipyard);
    app.finish().unwrap();
    assert!(fs::read(&first).unwrap() == kept && folder.0.join("careers/Career 1, branch 1.save").exists());

    let mut app = folder.start(None);
    assert_eq!(app.context.library.careers.len(), 3);
    press(&mut app, &[Pad::South]);
    assert_eq!(money(&app), paid, "Continue returns to what was last played");
}

#[test]
fn a_damaged_career_is_refused_by_name_and_kept_and_the_one_before_it_is_offered() {
    let folder = Folder::new("career-damage");
    let (mut app, file) = (begun(&folder), folder.0.join("careers/Career 1.save"));
    fly_contract(&mut app);
    let paid = money(&app);
    app.pause();
    app.finish().unwrap();
    let mut damaged = fs::read(&file).unwrap();
    *damaged.last_mut().unwrap() ^= 1;
    fs::write(&file, &damaged).unwrap();

    let mut app = folder.start(None);
    press(&mut app, &[Pad::South]);
    assert!(
        shows(&mut app, "1.save") && shows(&mut app, "damaged") && shows(&mut app, "Open the save before it")
    );
    press(&mut app, &[Pad::South]);
    assert_eq!(money(&app), paid);
    app.finish().unwrap();
    assert_eq!(fs::read(file.with_added_extension("kept-1")).unwrap(), damaged);
    assert_eq!(money(&folder.start(Some(&file))), paid);
}

#[test]
fn a_quick_load_keeps_what_it_replaces_and_other_flights_have_their_own() {
    let folder = Folder::new("career-quick");
    let mut app = begun(&folder);
    let start = money(&app);
    app.handle_action(Action::QuickSave);
    fly_contract(&mut app);
    let paid = money(&app);
    app.handle_action(Action::QuickLoad);
    assert_eq!(money(&app), start);
    app.finish().unwrap();
    assert!(!app.home.save("Quick save").exists() && folder.start(None).context.library.careers.len() == 1);
    assert_eq!(money(&folder.start(Some(&app.home.save("Career 1, before the quick load")))), paid);
}
