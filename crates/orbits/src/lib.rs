//! Conics, transfers, Lambert's problem and path prediction in 2D.

mod conic;
mod kepler;
mod state;

pub use conic::{Conic, ConicKind, circular_speed};
pub use state::State;
