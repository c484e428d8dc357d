//! Seeded damage to scenes, saves and recordings: each is refused or read, and none panics. `fuzz/` goes deeper.

use std::fs;

use periapse_game::REVISION;
use periapse_scene::Source;
use periapse_timeline::Timeline;

use crate::recording::recorded;
use crate::{Dice, EVERYTHING, fly_by_hand, forge, start};

/// Opens each of 300 mutants and advances it a little. Some must be read, or the mutations are too coarse.
fn assert_survived(mut mutant: impl FnMut(&mut Dice) -> Vec<u8>) {
    let mut read = 0;
    for seed in 0..300 {
        println!("seed {seed}");
        match Source::from_bytes("mutant", &mutant(&mut Dice::new(seed))).and_then(Timeline::open) {
            Ok(mut timeline) => {
                timeline.advance_until(timeline.game().tick().saturating_add(3));
                read += 1;
            }
            Err(fault) => assert!(fault.to_string().contains("mutant") && fault.to_string().len() < 2000),
        }
    }
    assert!((10..290).contains(&read), "{read} were read");
}

fn with_a_byte_changed(bytes: &[u8], dice: &mut Dice) -> Vec<u8> {
    let (mut bytes, at) = (bytes.to_vec(), dice.below(bytes.len()));
    match dice.below(4) {
        0 => drop(bytes.remove(at)),
        1 => bytes[at] = dice.below(256) as u8,
        _ => bytes[at] ^= 1 << dice.below(8),
    }
    bytes
}

#[test]
fn mutated_scenes() {
    assert_survived(|dice| with_a_byte_changed(EVERYTHING.as_bytes(), dice));
    let words: Vec<&str> = EVERYTHING.split_inclusive([' ', '\n', ',']).collect();
    let values: Vec<usize> = (1..words.len()).filter(|&at| words[at - 1] == "= ").collect();
    assert_survived(|dice| {
        let (mut words, at) = (words.clone(), dice.pick(&values));
        let other = words[dice.pick(&values)].trim_end_matches([' ', '\n', ',']);
        let value =
            dice.pick(&["0", "-1", "1", "1e-6", "1e7", "1e15", "1e30", "nan", "[]", "''", other, other]);
        let word = format!("{value}{}", &words[at][words[at].len() - 1..]);
        words[at] = &word;
        words.concat().into_bytes()
    });
}

#[test]
fn mutated_saves_with_true_checksums() {
    let mut timeline = start(EVERYTHING);
    timeline.advance_until(500);
    let plain = forge::unwrap(&timeline.to_save().to_bytes());
    assert_survived(|dice| forge::wrap(b"SAVE", REVISION, &with_a_byte_changed(&plain, dice)));
}

#[test]
fn mutated_recordings_with_true_checksums() {
    let (mut timeline, path, _folder) = recorded(start(EVERYTHING));
    fly_by_hand(&mut timeline, 11, &mut Dice::new(0));
    timeline.finish();
    let plain = forge::unwrap(&fs::read(path).unwrap());
    // The journal comes last, and is small beside the states.
    let (states, journal) = plain.split_at(plain.len() - 2000);
    assert_survived(|dice| {
        forge::wrap(b"RCRD", REVISION, &[states, &with_a_byte_changed(journal, dice)].concat())
    });
}

#[test]
fn a_length_that_lies_asks_for_no_memory() {
    let mut plain = forge::unwrap(&start(EVERYTHING).to_save().to_bytes());
    let at = plain.windows(11).position(|window| window == b"celestials\x82").unwrap() + 10;
    plain.splice(at..=at, [0x9b, 0x0f, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff]);
    assert!(
        Source::from_bytes("a", &forge::wrap(b"SAVE", REVISION, &plain))
            .err()
            .unwrap()
            .cause()
            .contains("damaged")
    );
}

#[test]
fn mutated_saves_of_the_first_revision() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/kept/format-1-revision-1.save");
    let plain = forge::unwrap(&fs::read(path).unwrap());
    // The upgrade works on the rules' state, which comes last.
    let (rest, state) = plain.split_at(plain.windows(6).position(|window| window == b"efleet").unwrap());
    assert_survived(|dice| forge::wrap(b"SAVE", 1, &[rest, &with_a_byte_changed(state, dice)].concat()));
}
