//! Thruster allocation and guidance laws as pure functions.

mod allocator;
mod attitude;
mod authority;
mod intercept;
mod simplex;
mod thruster;

pub use allocator::{Allocation, Allocator};
pub use attitude::{TurnLimits, approach_speed};
pub use authority::{Authority, Axis};
pub use intercept::{Lead, lead, proportional_navigation};
pub use periapse_orbits::State;
pub use thruster::{Firing, Thruster, Wrench};
