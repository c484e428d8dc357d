//! Routes with gravity assists: found on patched conics, and flown by shooting at one pass after another.
//!
//! ```text
//! steer → retime → search → grid, downhill → model → swing, itinerary
//!       → b_plane, newton
//! ```

mod b_plane;
mod downhill;
mod grid;
mod itinerary;
mod model;
mod newton;
mod retime;
mod search;
mod steer;
mod swing;

pub use itinerary::{Route, RouteLeg};
