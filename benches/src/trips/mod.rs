//! Random trips for the autopilots: a system, a ship, a start and a task from one seed, and a verdict on the flight.

mod flight;
mod scene;
mod ships;
mod systems;

pub use flight::{Flight, Verdict, fly, start};
pub use scene::Trip;

/// Seeded chance.
struct Dice(fastrand::Rng);

impl Dice {
    fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * self.0.f64()
    }

    /// Evenly in the logarithm.
    fn scale(&mut self, low: f64, high: f64) -> f64 {
        self.between(low.ln(), high.ln()).exp()
    }

    fn chance(&mut self, probability: f64) -> bool {
        self.0.f64() < probability
    }

    fn below(&mut self, count: usize) -> usize {
        self.0.u32(..count as u32) as usize
    }
}
