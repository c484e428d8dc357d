//! Challenges and the storm, from the menu to a kept result.

use std::fs;
use std::path::Path;

use periapse_menu::{Choice, Pad};
use periapse_view::Action;

use super::{App, FRAME, Folder, shows};

/// Full thrust takes 6.7 s, and half thrust 9.4 s.
const DASH: &str = "
    title = 'Dash: 400/m'
    view.warp = 0.25
    craft = [{ name = 'Swift', class = 'skiff' }]
    [mission]
    challenge.time = [7, 10, 20]
    goal = [{ text = 'Half', gate = [[200, -50], [200, 50]] }, { text = 'End', gate = [[400, -50], [400, 50]] }]
";

fn at_the_start(folder: &Folder) -> App {
    let file = folder.0.join("dash.toml");
    fs::write(&file, DASH).unwrap();
    let mut app = folder.start(Some(&file));
    app.hear_clerk(true);
    app
}

/// Holds the trigger so far in until the run is over, or so many goals are met.
fn fly(app: &mut App, travel: f64, goals: usize) {
    app.gamepad(Pad::RightTrigger, travel);
    while app.flight.game().mission().unwrap().splits().len() < goals {
        assert!(app.flight.game().time() < 60.0);
        app.advance(FRAME);
    }
    app.hear_clerk(true);
}

fn retry(app: &mut App) {
    app.handle_action(Action::Restart);
    app.hear_clerk(true);
}

fn recordings(folder: &Folder) -> Vec<String> {
    let entries = fs::read_dir(folder.0.join("recordings")).unwrap();
    let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().display().to_string()).collect();
    names.sort();
    names
}

#[test]
fn a_run_waits_for_a_key_and_the_best_is_raced_after_a_tap_of_retry() {
    let folder = Folder::new("race");
    let mut app = at_the_start(&folder);
    app.advance(FRAME);
    assert!(app.flight.game().tick() == 0 && shows(&mut app, "READY"));
    app.handle_action(Action::Slower);
    assert_eq!(app.flight.timeline.pace().warp(), 1.0);
    fly(&mut app, 0.6, 2);
    assert!(shows(&mut app, "SILVER") && shows(&mut app, "your best yet"));

    retry(&mut app);
    assert!(shows(&mut app, "READY"));
    fly(&mut app, 1.0, 1);
    assert!(shows(&mut app, "−1.9") && shows(&mut app, "against your best"));
    fly(&mut app, 1.0, 2);
    assert!(shows(&mut app, "GOLD") && shows(&mut app, "9.4"));
    retry(&mut app);
    fly(&mut app, 0.8, 2);
    app.finish().unwrap();
    let names = recordings(&folder);
    assert!(names.len() == 3 && names[2].ends_with("last try.replay"), "{names:?}");
    assert!(!folder.0.join("saves/Autosave.save").exists());
}

#[test]
fn a_friends_recording_is_ranked_and_raced_and_a_bad_one_is_explained() {
    let (friend, folder) = (Folder::new("friend"), Folder::new("host"));
    let mut theirs = at_the_start(&friend);
    fly(&mut theirs, 1.0, 2);
    let mut app = folder.start(None);
    fs::write(folder.0.join("scenes/dash.toml"), DASH).unwrap();
    fs::copy(
        friend.0.join("recordings").join(&recordings(&friend)[0]),
        folder.0.join("friends/Visitor.replay"),
    )
    .unwrap();
    fs::write(folder.0.join("friends/Boast.replay"), "6 seconds!").unwrap();
    app.handle_choice(Choice::Refresh);
    app.hear_clerk(true);
    let library = &app.context.library;
    let dash = library.challenges.last().unwrap().clone();
    let ladder: Vec<_> = dash.ladder.iter().map(|(name, ..)| name.as_str()).collect();
    assert_eq!(ladder, ["Visitor", "Gold", "Silver", "Bronze"]);
    assert!(library.unranked[0].about.contains("not a recording"));

    app.handle_choice(Choice::Open(dash.entry.source));
    app.hear_clerk(true);
    fly(&mut app, 0.6, 1);
    assert!(shows(&mut app, "against Visitor"));
    fly(&mut app, 0.6, 2);
    app.handle_action(Action::Menu);
    app.hear_clerk(true);
    assert_eq!(app.context.library.challenges.last().unwrap().entry.detail.as_deref(), Some("silver"));
}

#[test]
fn a_run_from_a_save_is_practice_and_is_not_kept() {
    let folder = Folder::new("resumed");
    let mut app = at_the_start(&folder);
    fly(&mut app, 1.0, 1);
    app.handle_action(Action::QuickSave);
    app.handle_action(Action::QuickLoad);
    fly(&mut app, 1.0, 2);
    assert!(shows(&mut app, "PRACTICE RUN"));
    assert_eq!(fs::read_dir(folder.0.join("ghosts")).unwrap().count(), 0);
    retry(&mut app);
    assert!(shows(&mut app, "READY") && !shows(&mut app, "PRACTICE"));
}

#[test]
fn a_moment_in_the_arcade_does_not_replace_continue_and_a_storm_keeps_its_score() {
    let folder = Folder::new("pastimes");
    let mut app = folder.start(Some(Path::new("orbit")));
    for name in ["arcade", "daily", "storm"] {
        app.advance(FRAME);
        assert!(app.open(Path::new(name)));
    }
    app.flight.timeline.pace_mut().set_warp(100.0);
    while !app.flight.has_ended() {
        assert!(app.flight.game().time() < 2000.0);
        app.advance(FRAME);
    }
    assert!(shows(&mut app, "A NEW BEST"));
    let score = app.flight.game().storm().unwrap().score();
    retry(&mut app);
    assert_eq!(app.flight.to_beat.high_scores[0].score, score);
    app.finish().unwrap();
    assert!(folder.start(None).context.library.autosave.unwrap().about.contains("orbit"));
}
