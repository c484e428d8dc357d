//! Smooth chance, for edges and hills that look natural and are the same on every frame.

use glam::FloatExt;

use crate::viewport::scatter;

/// One seed from two numbers, in which neighbouring values of either give unrelated results.
pub(crate) fn mix(seed: u64, part: u64) -> u64 {
    scatter(seed).to_bits().rotate_left(17) ^ part.wrapping_mul(0xd6e8_feb8_6659_fd93)
}

/// Value noise from −1 to 1, with a crest or a trough about once for each unit of `at`. It repeats every `period`.
pub(crate) fn wave(seed: u64, at: f64, period: i64) -> f64 {
    let cell = at.floor();
    let corner = |step: i64| {
        let index = (cell as i64).wrapping_add(step).rem_euclid(period.max(1));
        2.0 * scatter(mix(seed, index as u64)) - 1.0
    };
    corner(0).lerp(corner(1), ease(at - cell))
}

/// The same over a strip: it repeats along `at`, and not `across`.
pub(crate) fn field(seed: u64, at: f64, period: i64, across: f64) -> f64 {
    let row = across.floor();
    let along = |step: i64| wave(mix(seed, (row as i64).wrapping_add(step) as u64), at, period);
    along(0).lerp(along(1), ease(across - row))
}

fn ease(share: f64) -> f64 {
    share * share * (3.0 - 2.0 * share)
}

/// A run of numbers from one seed.
pub(crate) struct Dice(pub u64);

impl Dice {
    pub(crate) fn between(&mut self, least: f64, most: f64) -> f64 {
        self.0 = mix(self.0, 1);
        least.lerp(most, scatter(self.0))
    }
}
