#![doc = include_str!("../README.md")]
#![cfg_attr(not(test), warn(clippy::disallowed_methods, clippy::disallowed_types))]

mod allocator;
mod ascent;
mod attitude;
mod authority;
mod burn;
mod course;
mod docking;
mod handling;
mod intercept;
mod landing;
mod obstacle;
mod pointing;
mod route;
mod simplex;
mod thruster;
mod traverse;
mod vehicle;

pub use allocator::{Allocation, Allocator};
pub use ascent::{Aerodynamics, Ascent, AscentForecast};
pub use attitude::{TurnLimits, approach_speed};
pub use authority::{Authority, Axis, flip_time};
pub use burn::BurnFlight;
pub use course::Course;
pub use docking::{Berth, Docking, DockingPhase};
pub use handling::Handling;
pub use intercept::{Lead, lead, proportional_navigation};
pub use landing::{Landing, LandingPhase, ascend};
pub use obstacle::Obstacle;
pub use periapse_orbits::State;
pub use pointing::Pointing;
pub use thruster::{Firing, Thruster, Wrench};
pub use traverse::Traverse;
pub use vehicle::{CONTROL_PERIOD, Command, Vehicle};
