//! Manoeuvres. Each starts as a two-body guess with an instant kick, and is then corrected until the finite burn,
//! under the gravity of every celestial, does what was asked.

mod capture;
mod choices;
mod circle;
mod coarse;
mod deorbit;
mod error;
mod escape;
mod free_return;
mod goal;
mod intercept;
mod pass;
mod patched_conic;
mod planner;
mod reshape;
mod route;
mod site_entry;
mod survey;
mod tangent;
mod window;

pub use choices::Choices;
pub use circle::{Circle, CircleStep};
pub use coarse::quickest_lap;
pub use error::PlanError;
pub use goal::Goal;
pub use planner::Planner;
pub use reshape::{Apsis, Hohmann};
pub use route::{Route, RouteLeg};
pub use survey::Hazard;
pub use window::{TransferMap, Window};
