//! A mission with its names looked up, and how far it has come.

use std::sync::Arc;

use periapse_physics::Tick;
use serde::{Deserialize, Serialize};

use super::validation::{Handles, Validated, ensure};
use crate::condition::Check;
use crate::{CraftId, Mission, Order, Scenario};

/// The craft that a mission is set for: the scene's first.
pub(crate) const MISSION_CRAFT: CraftId = CraftId(0);

/// One goal's condition, and those of its prompts.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct GoalChecks {
    pub(crate) goal: Check,
    pub(crate) prompts: Vec<Check>,
    #[serde(default)]
    pub(crate) any_order: bool,
}

/// When a goal was met, and what had been burnt by then.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Split {
    /// Its place in the mission.
    pub goal: usize,
    /// When.
    pub tick: Tick,
    /// kg.
    pub propellant: f64,
}

/// A wave that has not arrived.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct HeldWave {
    /// Its place in the mission.
    pub(crate) wave: usize,
    pub(crate) craft: Vec<CraftId>,
    pub(crate) when: Option<Check>,
    pub(crate) at: Option<Tick>,
}

/// A mission that one craft has been set in mid-flight.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Assignment {
    pub(crate) craft: CraftId,
    pub(crate) mission: Arc<Mission>,
    pub(crate) progress: Progress,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Progress {
    #[serde(rename = "stages")]
    goals: Vec<GoalChecks>,
    protect: Vec<CraftId>,
    solution: Vec<(Tick, Order)>,
    /// How many goals have been met from the first on, with no gap.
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
    /// In the order in which they were met. A flight from before these were kept lacks its first ones.
    #[serde(default)]
    splits: Vec<Split>,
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
            splits: Vec::new(),
        }
    }

    pub(crate) fn goals(&self) -> &[GoalChecks] {
        &self.goals
    }

    pub(crate) fn solution(&self) -> &[(Tick, Order)] {
        &self.solution
    }

    pub(crate) fn splits(&self) -> &[Split] {
        &self.splits
    }

    pub(crate) fn is_met(&self, goal: usize) -> bool {
        goal < self.met || self.splits.iter().any(|split| split.goal == goal)
    }

    /// Those that can be met now: the first that has not been, and any that go with it in any order.
    pub(crate) fn open_goals(&self) -> impl Iterator<Item = usize> {
        let ahead = &self.goals[self.met..];
        let count = ahead.iter().take_while(|goal| goal.any_order).count().max(1).min(ahead.len());
        (self.met..self.met + count).filter(|&goal| !self.is_met(goal))
    }

    pub(crate) fn meet_goal(&mut self, goal: usize, tick: Tick) {
        self.splits.push(Split { goal, tick, propellant: self.burnt() });
        while self.met < self.goals.len() && self.is_met(self.met) {
            self.met += 1;
        }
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

    pub(crate) fn protected(&self) -> &[CraftId] {
        &self.protect
    }

    /// Keeps the cause of the first loss that fails the mission.
    pub(crate) fn note_loss(&mut self, cause: String) {
        self.loss.get_or_insert(cause);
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
    pub(super) fn validate(&self, own: CraftId, handles: &Handles) -> Validated {
        let splits_fit = self.splits.iter().all(|split| split.goal < self.goals.len());
        ensure(handles.has_craft(own) && self.met <= self.goals.len() && splits_fit, "mission")
    }
}

impl HeldWave {
    /// Its craft are the scenario's own, so that they can be built again, and are not in the world.
    pub(super) fn validate(&self, scenario: &Scenario, handles: &Handles) -> Validated {
        let is_held = |id: &CraftId| {
            id.index() < scenario.craft.len()
                && handles.craft.get(id.index()).is_some_and(|craft| !handles.world.contains(craft.body))
        };
        ensure(self.craft.iter().all(is_held), "waves")
    }
}
