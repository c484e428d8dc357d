#![no_main]

use periapse_fuzz::{exercise, seed_corpus};

libfuzzer_sys::fuzz_target!(init: seed_corpus("scene", "toml"), |input: &[u8]| exercise(input));
