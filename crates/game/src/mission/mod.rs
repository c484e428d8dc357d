//! Missions: goals, limits and prompts.

mod spec;

pub use spec::{Condition, Mission, MissionGoal, Prompt};
