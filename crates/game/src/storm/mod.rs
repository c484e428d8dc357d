//! The storm: waves of rocks that split, gravity wells, pickups, lives and a score.
//!
//! The ship flies and fires by its class, and the world moves everything and finds the collisions. These rules say
//! what arrives, and what a collision is worth.
//!
//! ```text
//! run → ship → rocks → field
//! ```

mod field;
mod rocks;
mod run;
mod ship;

pub(crate) use run::{on_strike, run, strike_of};
