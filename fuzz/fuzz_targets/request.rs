#![no_main]

use periapse_fuzz::{converse, seed_requests};

libfuzzer_sys::fuzz_target!(init: seed_requests(), |input: &[u8]| converse(input));
