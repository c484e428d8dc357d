//! What a scene file says about its mission, as plain data. A field's name is its TOML key unless another is given.

use serde::{Deserialize, Serialize};

use super::Challenge;
use crate::{Condition, TimedOrder};

/// Goals and limits for the scene's first craft: `[mission]`.
///
/// In any text, `{forward}` and the like stand for the player's key for that action.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Mission {
    /// What the mission is about, shown at its start. Optional.
    pub briefing: Option<String>,
    /// What was learnt, shown on success. Optional.
    pub debrief: Option<String>,
    /// The mission fails after this time, s. Optional.
    pub time_limit: Option<f64>,
    /// It fails once the craft has burnt more than this, kg. Optional.
    pub propellant_limit: Option<f64>,
    /// It fails once the craft has lost more hit points than this. By default, only when it is destroyed.
    pub damage_limit: Option<f64>,
    /// It fails if any of these craft is destroyed or removed. Optional.
    pub protect: Vec<String>,
    /// `[[mission.goal]]`: at least one. They are met in order, but for those that say otherwise.
    pub goals: Vec<MissionGoal>,
    /// `[[mission.solution]]`, with the keys of `[[order]]`: a flight that completes the mission, and sets its par.
    /// Each order also waits for its craft's autopilot to finish the task before. Optional.
    pub solution: Vec<TimedOrder>,
    /// Whether it is for the player's whole side: goals are about the ship that the player flies, and the loss of the
    /// first craft fails it only if no other ship is left. `false` by default.
    #[serde(default)]
    pub fleet: bool,
    /// `[[mission.wave]]`.
    #[serde(default)]
    pub waves: Vec<Wave>,
    /// `[mission.challenge]`. Optional.
    #[serde(default)]
    pub challenge: Option<Challenge>,
}

/// Craft that are held back, and arrive together: `[[mission.wave]]`.
///
/// Each is placed by the bodies as they then stand. Until then it is neither there nor `destroyed`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Wave {
    /// Names of the scenario's craft.
    pub craft: Vec<String>,
    /// They arrive as soon as this holds. Optional.
    pub when: Option<Condition>,
    /// Or at this time, if that comes first, s. Optional.
    pub at: Option<f64>,
    /// What the player is told. Optional.
    pub text: Option<String>,
}

/// One step of a mission: `[[mission.goal]]`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct MissionGoal {
    /// The goal in a few words.
    pub text: String,
    /// What meets it. Its keys stand directly in the goal's table.
    pub condition: Condition,
    /// `[[mission.goal.prompt]]`. While this is the present goal, the first whose condition holds is shown.
    pub prompts: Vec<Prompt>,
    /// Neighbouring goals that have this are open together, and may be met in any order. `false` by default.
    #[serde(default)]
    pub any_order: bool,
}

impl MissionGoal {
    /// A goal with no prompts.
    pub fn new(text: impl Into<String>, condition: Condition) -> Self {
        Self { text: text.into(), condition, prompts: Vec::new(), any_order: false }
    }
}

/// Advice that answers what the player is doing: `[[mission.goal.prompt]]`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Prompt {
    /// What to say.
    pub text: String,
    /// When. Its keys stand directly in the prompt's table, and `target` is the goal's by default.
    pub condition: Condition,
    /// Whether the map must be open, or closed. Optional.
    #[serde(default)]
    pub map: Option<bool>,
    /// Whether time must run faster than real time, or not. Optional.
    #[serde(default)]
    pub warped: Option<bool>,
}

impl Prompt {
    /// What to say, and when.
    pub fn new(text: impl Into<String>, condition: Condition) -> Self {
        Self { text: text.into(), condition, map: None, warped: None }
    }
}
