//! The allocator and the guidance laws, flown against point masses.

mod allocator;
mod laws;

use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::Rng;

fn between(random: &mut Pcg64Mcg, low: f64, high: f64) -> f64 {
    low + (high - low) * (random.next_u32() as f64 / u32::MAX as f64)
}
