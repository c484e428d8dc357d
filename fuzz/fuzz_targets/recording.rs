#![no_main]

use periapse_fuzz::{exercise_stored, seed_corpus};

libfuzzer_sys::fuzz_target!(init: seed_corpus("recording", "replay"), |input: &[u8]| exercise_stored(b"RCRD", input));
