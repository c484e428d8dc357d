//! How far a mission has come, and the rule that moves it on.

use periapse_physics::{Thrust, Tick};
use serde::{Deserialize, Serialize};

use super::{Check, PUPIL};
use crate::agenda::Job;
use crate::{Craft, CraftId, EventKind, Game, Mission, Order, ticks_in};

/// Ticks between looks while the craft's engines fire, and the fewest at any time.
const SHORTEST_LOOK: Tick = 6;

/// One goal's condition, and those of its prompts.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Stage {
    pub(crate) goal: Check,
    pub(crate) prompts: Vec<Check>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Progress {
    pub(super) stages: Vec<Stage>,
    protect: Vec<CraftId>,
    pub(super) solution: Vec<(Tick, Order)>,
    /// How many goals have been met.
    pub(super) met: usize,
    /// Propellant and hit points as last seen, and how much of each has been lost. Refuelling and repair undo nothing.
    seen: [f64; 2],
    lost: [f64; 2],
    /// How a craft that had to survive was destroyed.
    loss: Option<String>,
    /// When it ended, and why if it failed.
    pub(super) end: Option<(Tick, Option<String>)>,
}

impl Progress {
    pub(crate) fn new(stages: Vec<Stage>, protect: Vec<CraftId>, solution: Vec<(Tick, Order)>) -> Self {
        Self { stages, protect, solution, met: 0, seen: [0.0; 2], lost: [0.0; 2], loss: None, end: None }
    }

    /// Propellant burnt so far, kg.
    pub(super) fn burnt(&self) -> f64 {
        self.lost[0]
    }

    fn tally(&mut self, now: [f64; 2]) {
        for ((lost, seen), now) in self.lost.iter_mut().zip(&mut self.seen).zip(now) {
            *lost += (std::mem::replace(seen, now) - now).max(0.0);
        }
    }

    fn broken_limit(&self, game: &Game, mission: &Mission) -> Option<String> {
        let over = |limit: Option<f64>, value: f64| limit.is_some_and(|limit| value > limit);
        if self.loss.is_some() {
            self.loss.clone()
        } else if over(mission.damage_limit, self.lost[1]) {
            Some(format!("{} took too much damage", game.describe(PUPIL.into())))
        } else if over(mission.propellant_limit, self.burnt()) {
            Some("the propellant allowed has been burnt".into())
        } else {
            mission.time_limit.filter(|&limit| game.tick() >= ticks_in(limit)).map(|_| "time ran out".into())
        }
    }
}

impl Game {
    /// Has the mission looked at before the world next moves, since something has happened that may bear on it.
    pub(crate) fn review_mission(&mut self) {
        if self.state.mission.as_ref().is_some_and(|progress| progress.end.is_none()) {
            self.wake(Job::Mission);
        }
    }

    /// Like [`Self::review_mission`], and keeps the cause of a loss, which only its event knows.
    pub(crate) fn tell_mission(&mut self, event: &EventKind) {
        self.review_mission();
        let &EventKind::Destroyed { craft, by, closing_speed } = event else { return };
        let (name, cause) = (self.describe(craft.into()), self.name(by).map(|by| format!(" with {by}")));
        let story = format!(
            "{name} was destroyed in an impact{} at {closing_speed:.0} m/s",
            cause.unwrap_or_default()
        );
        if let Some(progress) =
            self.state.mission.as_mut().filter(|progress| craft == PUPIL || progress.protect.contains(&craft))
        {
            progress.loss.get_or_insert(story);
        }
    }

    pub(crate) fn judge_mission(&mut self) -> Option<Tick> {
        // While it is out of the state, the events told here do not wake this job again.
        let mut progress = self.state.mission.take()?;
        let next = if progress.end.is_none() { self.judge(&mut progress) } else { None };
        self.state.mission = Some(progress);
        next
    }

    fn judge(&mut self, progress: &mut Progress) -> Option<Tick> {
        let (scenario, now) = (self.scenario.clone(), self.tick());
        let mission = scenario.mission.as_ref()?;
        if let Some(craft) = self.craft(PUPIL) {
            progress.tally([craft.propellant(), craft.hp()]);
        }
        if let Some(reason) = progress.broken_limit(self, mission) {
            progress.end = Some((now, Some(reason.clone())));
            self.tell(EventKind::MissionFailed { craft: PUPIL, reason });
            return None;
        }
        while let Some(stage) = progress.stages.get(progress.met) {
            let craft = self.craft(PUPIL)?;
            if let Some(seconds) = stage.goal.wait(craft) {
                let deadline = mission.time_limit.map(ticks_in);
                return next_look(craft, seconds).into_iter().chain(deadline).min();
            }
            self.tell(EventKind::GoalMet { craft: PUPIL, goal: progress.met });
            progress.met += 1;
        }
        progress.end = Some((now, None));
        self.tell(EventKind::MissionComplete { craft: PUPIL });
        None
    }
}

fn next_look(craft: Craft<'_>, seconds: f64) -> Option<Tick> {
    let is_firing = craft.game.world().thrust(craft.body()) != Thrust::NONE;
    craft.game.tick().checked_add(if is_firing {
        SHORTEST_LOOK
    } else {
        ticks_in(seconds).max(SHORTEST_LOOK)
    })
}
