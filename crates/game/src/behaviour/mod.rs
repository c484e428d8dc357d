//! Craft that fight by themselves, with the same thrusters, propellant, radar and weapons as the player's.
//!
//! ```text
//! the job          run
//! what to do       wingman, raider → picket → gunnery → plot → track_tree
//! how to fly it    steering → avoidance
//! ```

mod avoidance;
mod gunnery;
mod picket;
mod plot;
mod raider;
mod run;
mod steering;
mod track_tree;
mod wingman;

pub(crate) use plot::Plot;
pub(crate) use run::run;
pub(crate) use wingman::{command, relieve};
