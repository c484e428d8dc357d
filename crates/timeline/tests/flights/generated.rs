//! Old files keep opening, and the rules change only with their revision.
//!
//! `tests/kept` has a save, a recording and a list of hashes from each format and revision there has been.
//! `cargo xtask regenerate` adds those of a new one.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::{env, fs};

use periapse_game::{REVISION, Tick, ticks_in};
use periapse_scene::{STORED_FORMAT, Source};

use crate::{Dice, EVERYTHING, fly_by_hand, open, start};

/// When the kept save was made: a missile is in flight, and an autopilot at work.
const SAVED_AT_S: f64 = 4.0;
const RECORDED_S: usize = 25;

/// The path of the present format's and revision's files, less their extension.
static PRESENT: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/kept");
    let stem = folder.join(format!("format-{STORED_FORMAT}-revision-{REVISION}"));
    let is_released = env::var("PERIAPSE_RELEASED_REVISION") == Ok(REVISION.to_string());
    let is_wanted =
        |wish: String| wish == "unreleased" && !is_released || !stem.with_extension("hashes").exists();
    if env::var("PERIAPSE_REGENERATE").is_ok_and(is_wanted) {
        fs::create_dir_all(folder).unwrap();
        write_files(&stem);
    }
    stem
});

fn write_files(stem: &Path) {
    fs::write(stem.with_extension("hashes"), hashes()).unwrap();
    let mut timeline = start(EVERYTHING);
    timeline.record_to(&stem.with_extension("replay")).unwrap();
    timeline.advance_until(ticks_in(SAVED_AT_S));
    timeline.to_save().write(&stem.with_extension("save")).unwrap();
    fly_by_hand(&mut timeline, RECORDED_S - SAVED_AT_S as usize, &mut Dice::new(0));
    assert!(timeline.finish().is_empty());
}

fn hashes() -> String {
    let scenes = [
        ("everything", EVERYTHING.to_owned(), &[0.0, 10.0, 60.0, 300.0, 20_000.0][..]),
        ("single-ticks", format!("{EVERYTHING}[rules]\nstrides = false"), &[30.0]),
        ("crowd", include_str!("../scenes/crowd.toml").to_owned(), &[30.0]),
    ];
    let mut lines = String::new();
    for (name, text, times) in scenes {
        let mut timeline = start(&text);
        for &seconds in times {
            timeline.advance_until(ticks_in(seconds));
            lines += &format!("{name} {seconds} {:016x}\n", timeline.game().hash());
        }
    }
    lines
}

fn kept(extension: &str) -> Vec<PathBuf> {
    let files = fs::read_dir(PRESENT.parent().unwrap()).unwrap().map(|entry| entry.unwrap().path());
    let files: Vec<PathBuf> =
        files.filter(|path| path.extension().is_some_and(|other| other == extension)).collect();
    assert!(files.contains(&PRESENT.with_extension(extension)), "run `cargo xtask regenerate`");
    files
}

#[test]
fn the_rules_are_those_of_their_revision() {
    let pinned =
        fs::read_to_string(PRESENT.with_extension("hashes")).unwrap_or_default().replace("\r\n", "\n");
    assert_eq!(
        hashes(),
        pinned,
        "the rules have changed: see \"Changing the state\" in docs/architecture.md"
    );
}

#[test]
fn every_kept_save_opens_and_flies_on() {
    for path in kept("save") {
        let mut timeline = open(&path);
        assert_eq!((timeline.game().time(), timeline.game().fleet().count()), (SAVED_AT_S, 6), "{path:?}");
        assert!(timeline.game().rounds().count() > 0);
        let events = timeline.advance_until(ticks_in(300.0));
        for kind in ["docked", "undocked", "destroyed"] {
            assert!(
                events.iter().any(|event| event.kind.report_name() == Some(kind)),
                "{path:?}: nothing {kind}"
            );
        }
    }
}

#[test]
fn every_kept_recording_plays_to_its_last_state() {
    for path in kept("replay") {
        let Ok(Source::Recording(recording)) = Source::open(&path) else { panic!("{path:?} does not open") };
        let last = recording.state(recording.checkpoints().len() - 1).unwrap();
        let mut timeline = open(&path);
        timeline.advance_until(Tick::MAX);
        assert_eq!(timeline.playback().unwrap().divergence(), None, "{path:?}");
        assert_eq!(
            (timeline.game().time(), timeline.game().hash()),
            (RECORDED_S as f64, last.hash()),
            "{path:?}"
        );
    }
}
