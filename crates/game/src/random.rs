//! The game's one source of chance.

use std::f64::consts::TAU;

use glam::DVec2;
use periapse_geometry::direction;
use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Random(Pcg32);

impl Random {
    pub(crate) fn new(seed: u64) -> Self {
        Self(Pcg32::seed_from_u64(seed))
    }

    /// Uniform in [0, 1).
    pub(crate) fn unit(&mut self) -> f64 {
        (self.0.next_u64() >> 11) as f64 / (1_u64 << 53) as f64
    }

    pub(crate) fn between(&mut self, least: f64, greatest: f64) -> f64 {
        least + (greatest - least) * self.unit()
    }

    /// Uniform within that much of zero.
    pub(crate) fn spread(&mut self, limit: f64) -> f64 {
        self.between(-limit, limit)
    }

    /// Uniform in `0..count`.
    pub(crate) fn below(&mut self, count: usize) -> usize {
        (self.unit() * count as f64) as usize
    }

    pub(crate) fn angle(&mut self) -> f64 {
        TAU * self.unit()
    }

    /// Uniform over a disc about the origin.
    pub(crate) fn in_disc(&mut self, radius: f64) -> DVec2 {
        direction(self.angle()) * (radius * self.unit().sqrt())
    }
}
