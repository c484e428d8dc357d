//! Craft that fight by themselves, with the same thrusters, propellant, radar and weapons as the player's.
//!
//! ```text
//! tactics → plot → track_tree
//! ```

mod plot;
mod tactics;
mod track_tree;

pub(crate) use plot::Plot;
pub(crate) use tactics::run;
