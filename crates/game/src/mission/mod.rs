//! Missions: goals, limits and prompts.
//!
//! Nothing polls. An open goal is looked at after each order, event and change of thrust, and otherwise on the
//! first tick by which it could have come true. Prompts are worked out only when asked for, and leave no trace.

mod condition;
mod judge;
mod places;

pub(crate) use condition::{Prospect, SHORTEST_LOOK, exact_prospect, first_holding, holds, prospect};
pub(crate) use judge::{on_burnt_up, on_destroyed, on_removed, on_shot_down, run, subject};
