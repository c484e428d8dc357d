//! A mission with its names looked up, and how far it has come.

use periapse_physics::Tick;
use serde::{Deserialize, Serialize};

use super::validation::{Handles, Validated, ensure};
use crate::condition::Check;
use crate::{CraftId, Order};

/// The craft that a mission is set for: the scene's first.
pub(crate) const MISSION_CRAFT: CraftId = CraftId(0);

/// One goal's condition, and those of its prompts.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct GoalChecks {
    pub(crate) goal: Check,
    pub(crate) prompts: Vec<Check>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Progress {
    #[serde(rename = "stages")]
    goals: Vec<GoalChecks>,
    protect: Vec<CraftId>,
    solution: Vec<(Tick, Order)>,
    /// How many goals have been met.
    met: usize,
    /// Propellant and hit points as last seen, and how much of each has been lost. Refuelling and repair undo nothing.
    seen: [f64; 2],
    lost: [f64; 2],
    /// How a craft that had to survive was lost.
    loss: Option<String>,
    /// When it ended, and why if it failed.
    end: Option<(Tick, Option<String>)>,
    /// Whether an autopilot other than a hold has flown for the player before that.
    #[serde(default)]
    assisted: bool,
}

impl Progress {
    pub(crate) fn new(goals: Vec<GoalChecks>, protect: Vec<CraftId>, solution: Vec<(Tick, Order)>) -> Self {
        Self {
            goals,
            protect,
            solution,
            met: 0,
            seen: [0.0; 2],
            lost: [0.0; 2],
            loss: None,
            end: None,
            assisted: false,
        }
    }

    pub(crate) fn goals(&self) -> &[GoalChecks] {
        &self.goals
    }

    pub(crate) fn solution(&self) -> &[(Tick, Order)] {
        &self.solution
    }

    pub(crate) fn goals_met(&self) -> usize {
        self.met
    }

    pub(crate) fn present_goal(&self) -> Option<&GoalChecks> {
        self.goals.get(self.met)
    }

    pub(crate) fn meet_goal(&mut self) {
        self.met += 1;
    }

    /// Adds what the craft has lost since it was last seen.
    pub(crate) fn tally(&mut self, propellant: f64, hp: f64) {
        for ((lost, seen), now) in self.lost.iter_mut().zip(&mut self.seen).zip([propellant, hp]) {
            *lost += (std::mem::replace(seen, now) - now).max(0.0);
        }
    }

    /// Leaves out of the next tally what a stage takes with it, which was neither burnt nor damaged.
    pub(crate) fn discount(&mut self, propellant: f64, hp: f64) {
        self.seen = [self.seen[0] - propellant, self.seen[1] - hp];
    }

    /// Propellant burnt so far, kg.
    pub(crate) fn burnt(&self) -> f64 {
        self.lost[0]
    }

    /// Hit points lost so far.
    pub(crate) fn damage(&self) -> f64 {
        self.lost[1]
    }

    pub(crate) fn loss(&self) -> Option<&str> {
        self.loss.as_deref()
    }

    /// Keeps the cause of a craft's loss, if it is the first of those that had to survive.
    pub(crate) fn note_loss(&mut self, craft: CraftId, cause: String) {
        if craft == MISSION_CRAFT || self.protect.contains(&craft) {
            self.loss.get_or_insert(cause);
        }
    }

    pub(crate) fn note_autopilot(&mut self) {
        self.assisted |= self.end.is_none();
    }

    pub(crate) fn is_assisted(&self) -> bool {
        self.assisted
    }

    pub(crate) fn end(&self) -> Option<(Tick, Option<&str>)> {
        self.end.as_ref().map(|(tick, failure)| (*tick, failure.as_deref()))
    }

    pub(crate) fn finish(&mut self, now: Tick, failure: Option<String>) {
        self.end = Some((now, failure));
    }

    /// A check looks for each body that it names, so it may name one that is gone.
    pub(super) fn validate(&self, handles: &Handles) -> Validated {
        ensure(handles.has_craft(MISSION_CRAFT) && self.met <= self.goals.len(), "mission")
    }
}
