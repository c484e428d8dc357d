//! Manoeuvres. Each starts as a two-body guess with an instant kick, and is then corrected until the finite burn,
//! under the gravity of every celestial, does what was asked.

mod error;
mod goal;
mod intercept;
mod patched_conic;
mod planner;
mod reshape;
mod window;

pub use error::PlanError;
pub use goal::Goal;
pub use planner::Planner;
pub use reshape::{Apsis, Hohmann};
pub use window::{TransferMap, Window};
