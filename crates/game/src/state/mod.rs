//! What the rules remember beyond the physical world: one type for each subsystem, with private fields.
//!
//! Each type keeps its own invariants, and checks them again in `validate` when it comes from a file. None of them
//! knows a rule. A small record that they hand out by value, such as a `Shot`, has open fields. Their serialised names
//! are the save format.

mod agenda;
mod autopilot;
mod bodies;
mod classes;
mod craft;
mod docking;
mod duty;
mod fleet;
mod guns;
mod helm;
mod keeping;
mod leg;
mod log;
mod mission;
mod queue;
mod root;
mod sensors;
mod shield;
mod staging;
mod storm;
mod survival;
mod touring;
mod validation;

pub(crate) use agenda::Job;
pub use autopilot::{Autopilot, Task};
pub(crate) use autopilot::{LONGEST_PLAN, Superseded};
pub(crate) use bodies::{Hunter, Role, RoundState, layer};
pub(crate) use classes::{ClassId, Classes};
pub(crate) use craft::CraftState;
pub(crate) use docking::{Link, Passage};
pub use duty::Duty;
pub(crate) use guns::Shot;
pub(crate) use helm::Guidance;
pub(crate) use keeping::Keeping;
pub(crate) use leg::{Delay, Leg, Purpose};
pub use log::Itinerary;
pub(crate) use log::{Log, Trip};
pub use mission::Split;
pub(crate) use mission::{Assignment, GoalChecks, HeldWave, MISSION_CRAFT, Progress};
pub(crate) use queue::OrderQueue;
pub(crate) use root::State;
pub(crate) use sensors::Sensor;
pub use storm::{Pickup, PickupKind, Well};
pub(crate) use storm::{RockSize, StormState};
pub(crate) use touring::Touring;
