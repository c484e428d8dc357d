//! Manoeuvres. Each starts as a two-body guess with an instant kick, and is then corrected until the finite burn,
//! under the gravity of every celestial, does what was asked.

mod circle;
mod coarse;
mod deorbit;
mod error;
mod escape;
mod goal;
mod intercept;
mod patched_conic;
mod planner;
mod reshape;
mod survey;
mod tangent;
mod window;

pub use circle::{Circle, CircleStep};
pub use coarse::quickest_lap;
pub use error::PlanError;
pub use goal::Goal;
pub use planner::Planner;
pub use reshape::{Apsis, Hohmann};
pub use survey::Hazard;
pub use window::{TransferMap, Window};
