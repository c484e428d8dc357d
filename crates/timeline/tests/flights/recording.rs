//! Recordings: making, playing, scrubbing and taking over.

use std::fs;
use std::path::{Path, PathBuf};

use periapse_game::{REVISION, Tick, ticks_in};
use periapse_scene::Source;
use periapse_timeline::{Notice, Timeline};
use tempfile::TempDir;

use crate::{Dice, EVERYTHING, fly_by_hand, forge, frame, frames, keys, open, start};

pub(crate) fn recorded(mut timeline: Timeline) -> (Timeline, PathBuf, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("flight.replay");
    timeline.record_to(&path).unwrap();
    (timeline, path, folder)
}

/// Finishes the recording, and plays it to the same hash with no complaint.
#[track_caller]
pub(crate) fn assert_plays_back(mut flown: Timeline, path: &Path) {
    assert!(flown.finish().is_empty());
    let mut played = open(path);
    played.advance_until(Tick::MAX);
    let notices = played.take_notices();
    assert!(notices.is_empty(), "{notices:?}");
    assert_eq!((played.game().tick(), played.game().hash()), (flown.game().tick(), flown.game().hash()));
    assert_eq!(played.was_rewound(), flown.was_rewound());
}

fn seek(timeline: &mut Timeline, tick: Tick) {
    timeline.seek(tick);
    assert!(frame(timeline).has_jumped);
}

#[test]
fn ten_minutes_of_hand_flying_take_under_100_kb() {
    let (mut timeline, path, _folder) = recorded(open("orbit"));
    fly_by_hand(&mut timeline, 600, &mut Dice::new(1));
    timeline.wait_for_files();
    let unfinished = path.metadata().unwrap().len();
    assert_plays_back(timeline, &path);
    let finished = path.metadata().unwrap().len();
    println!("{finished} bytes, and {unfinished} while it was being written");
    assert!(finished < 100_000);
}

#[test]
fn a_year_of_coasting_takes_under_1_mb() {
    let (mut timeline, path, _folder) = recorded(open("orbit"));
    timeline.pace_mut().set_warp(1e5);
    while timeline.game().time() < 365.25 * 86_400.0 {
        frame(&mut timeline);
    }
    assert_plays_back(timeline, &path);
    println!("{} bytes", path.metadata().unwrap().len());
    assert!(path.metadata().unwrap().len() < 1_000_000);
}

#[test]
fn after_a_kill_at_any_byte_the_recording_opens_up_to_its_last_seconds() {
    let (mut timeline, path, _folder) = recorded(open("orbit"));
    timeline.wait_for_files();
    let at_start = fs::read(&path).unwrap().len();
    fly_by_hand(&mut timeline, 25, &mut Dice::new(2));
    timeline.wait_for_files();
    let bytes = fs::read(&path).unwrap();
    let end_of = |bytes: &[u8]| {
        let mut played = Timeline::open(Source::from_bytes("killed", bytes).unwrap()).unwrap();
        played.advance_until(Tick::MAX);
        assert!(matches!(played.take_notices()[..], [Notice::Unfinished]));
        played.game().time()
    };
    assert!(end_of(&bytes) >= 23.0);
    assert!(end_of(&[&bytes[..bytes.len() - 9], &[0; 4096]].concat()) >= 21.0, "a power cut leaves zeros");
    assert!((at_start..bytes.len()).step_by(37).map(|length| end_of(&bytes[..length])).is_sorted());

    let mut damaged = bytes.clone();
    damaged[at_start + 2] ^= 0x40;
    assert!(Source::from_bytes("killed", &damaged).err().unwrap().cause().contains("damaged"));
}

#[test]
fn a_finished_recording_that_is_cut_short_is_refused_and_kept() {
    let (mut timeline, path, _folder) = recorded(open("orbit"));
    timeline.finish();
    let bytes = fs::read(&path).unwrap();
    fs::write(&path, &bytes[..bytes.len() - 1]).unwrap();
    assert!(Source::open(&path).err().unwrap().cause().contains("truncated"));
    assert!(timeline.record_to(&path).is_err());
    assert_eq!(fs::read(&path).unwrap(), bytes[..bytes.len() - 1]);
}

#[test]
fn a_recording_that_cannot_be_written_says_so_once_and_catches_up() {
    let folder = tempfile::tempdir().unwrap();
    let (path, mut timeline) = (folder.path().join("later/flight.replay"), open("orbit"));
    timeline.record_to(&path).unwrap();
    fly_by_hand(&mut timeline, 7, &mut Dice::new(3));
    timeline.wait_for_files();
    assert!(matches!(timeline.take_notices()[..], [Notice::WriteFailed(_)]));
    fs::create_dir(folder.path().join("later")).unwrap();
    assert_plays_back(timeline, &path);
}

/// A flight of 15 s with one burn from 12 s on, and its recording with the burn reversed, as of `revision`.
fn with_another_order(revision: u32) -> (Timeline, Timeline) {
    let (mut flown, path, _folder) = recorded(open("orbit"));
    frames(&mut flown, 12 * 60);
    flown.order(keys(1.0, 0.0));
    frames(&mut flown, 3 * 60);
    flown.finish();
    let mut plain = forge::unwrap(&fs::read(path).unwrap());
    let one = b"forward\xf9\x3c\x00";
    let at = plain.windows(one.len()).rposition(|window| window == one).unwrap();
    plain[at + 8] |= 0x80;
    let source = Source::from_bytes("changed", &forge::wrap(b"RCRD", revision, &plain)).unwrap();
    let mut played = Timeline::open(source).unwrap();
    played.advance_until(Tick::MAX);
    (flown, played)
}

#[test]
fn the_first_checkpoint_that_differs_is_named() {
    let (flown, mut played) = with_another_order(REVISION);
    let [Notice::Diverged(divergence)] = played.take_notices()[..] else { panic!("other notices") };
    assert_eq!(
        (divergence.index, divergence.tick, divergence.recorded),
        (2, ticks_in(15.0), flown.game().hash())
    );
}

#[test]
fn under_other_rules_it_plays_from_checkpoint_to_checkpoint_and_says_so() {
    let (flown, mut played) = with_another_order(REVISION - 1);
    assert!(matches!(played.take_notices()[..], [Notice::OtherRules(_)]));
    assert_eq!(played.game().hash(), flown.game().hash());
}

#[test]
fn scrubbing_finds_the_very_states_that_were_flown() {
    let (mut flown, path, _folder) = recorded(start(EVERYTHING));
    let (mut dice, mut states) = (Dice::new(4), Vec::new());
    for _ in 0..13 {
        fly_by_hand(&mut flown, 10, &mut dice);
        states.push((flown.game().tick(), flown.game().hash()));
        frame(&mut flown);
    }
    flown.finish();
    let mut played = open(&path);
    assert!(
        played
            .playback()
            .unwrap()
            .marks()
            .iter()
            .any(|(tick, kind)| (*tick, &**kind) == (ticks_in(40.0), "undocked"))
    );
    for index in [12, 3, 4, 0, 11, 12, 7] {
        seek(&mut played, states[index].0);
        assert_eq!((played.game().tick(), played.game().hash()), states[index]);
    }
    played.order(keys(1.0, 1.0));
    assert_eq!(played.game().hash(), states[7].1, "a recording takes no orders");
    seek(&mut played, Tick::MAX);
    assert!(!played.is_running() && played.take_notices().is_empty());
}

#[test]
fn taking_over_flies_on_from_there_and_leaves_the_file() {
    let (mut flown, path, _folder) = recorded(open("orbit"));
    fly_by_hand(&mut flown, 20, &mut Dice::new(5));
    flown.finish();
    let (mut taken, before) = (open(&path), fs::read(&path).unwrap());
    seek(&mut taken, ticks_in(10.0));
    taken.take_over();
    let (mut taken, new_path, _new_folder) = recorded(taken);
    fly_by_hand(&mut taken, 10, &mut Dice::new(6));
    assert_eq!((taken.game().tick(), taken.was_rewound()), (flown.game().tick(), true));
    assert_ne!(taken.game().hash(), flown.game().hash());

    crate::rewinding::rewind_to(&mut taken, ticks_in(5.0));
    fly_by_hand(&mut taken, 2, &mut Dice::new(7));
    assert_plays_back(taken, &new_path);
    assert_eq!(fs::read(&path).unwrap(), before);
}
