//! Missions: goals, limits and prompts.
//!
//! Nothing polls. The present goal is looked at after each order, event and change of thrust, and otherwise on the
//! first tick by which it could have come true. Prompts are worked out only when asked for, and leave no trace.

mod check;
mod progress;
mod report;
mod solution;
mod spec;

pub(crate) use check::{Check, Measure, Test};
pub(crate) use progress::{Progress, Stage};
pub use report::{GoalView, MissionView, Outcome, Par, Zone};
pub use spec::{Condition, Mission, MissionGoal, Prompt};

/// The craft that a mission is set for: the scene's first.
pub(crate) const PUPIL: crate::CraftId = crate::CraftId(0);
