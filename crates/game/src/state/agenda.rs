//! When each rule next needs to run. The game jumps from one such tick to the next.

use std::collections::{BTreeMap, BTreeSet};

use periapse_physics::{BodyId, Tick};
use serde::{Deserialize, Serialize};

use super::validation::{Handles, Validated, ensure};
use crate::{Berthing, CraftId, PortId};

/// One rule at work on one thing. Jobs due on the same tick run in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Job {
    Expire(BodyId),
    Wrap,
    Waiting,
    Waves,
    DrawTogether(PortId),
    Passage(Berthing),
    Service(CraftId),
    Behave(CraftId),
    Defend(CraftId),
    Guns(CraftId),
    Fuse(BodyId),
    Home(BodyId),
    Hunt(BodyId),
    Storm,
    Autopilot(CraftId),
    Keep(CraftId),
    Helm(CraftId),
    Mission,
}

/// Each job is due at most once.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(from = "BTreeSet<(Tick, Job)>", into = "BTreeSet<(Tick, Job)>")]
pub(crate) struct Agenda {
    in_order: BTreeSet<(Tick, Job)>,
    by_job: BTreeMap<Job, Tick>,
}

impl Agenda {
    /// Makes a job due at that tick, unless it is due sooner already.
    pub(crate) fn schedule(&mut self, job: Job, tick: Tick) {
        if self.by_job.get(&job).is_none_or(|&due| tick < due) {
            self.cancel(job);
            self.by_job.insert(job, tick);
            self.in_order.insert((tick, job));
        }
    }

    pub(crate) fn cancel(&mut self, job: Job) {
        if let Some(tick) = self.by_job.remove(&job) {
            self.in_order.remove(&(tick, job));
        }
    }

    pub(crate) fn retain(&mut self, keeps: impl Fn(Job) -> bool) {
        self.in_order.retain(|&(_, job)| keeps(job));
        self.by_job.retain(|&job, _| keeps(job));
    }

    pub(crate) fn due(&self, job: Job) -> Option<Tick> {
        self.by_job.get(&job).copied()
    }

    pub(crate) fn next_tick(&self) -> Option<Tick> {
        self.in_order.first().map(|&(tick, _)| tick)
    }

    /// Takes the first job that is due by that tick.
    pub(crate) fn take_due(&mut self, now: Tick) -> Option<Job> {
        let &(_, job) = self.in_order.first().filter(|&&(tick, _)| tick <= now)?;
        self.cancel(job);
        Some(job)
    }

    /// Any other job looks for its subject first, and ends if that is gone.
    pub(super) fn validate(&self, handles: &Handles) -> Validated {
        ensure(
            handles.craft.iter().all(|craft| !self.by_job.contains_key(&Job::Expire(craft.body))),
            "agenda",
        )
    }
}

impl From<BTreeSet<(Tick, Job)>> for Agenda {
    fn from(jobs: BTreeSet<(Tick, Job)>) -> Self {
        let mut agenda = Self::default();
        jobs.into_iter().for_each(|(tick, job)| agenda.schedule(job, tick));
        agenda
    }
}

impl From<Agenda> for BTreeSet<(Tick, Job)> {
    fn from(agenda: Agenda) -> Self {
        agenda.in_order
    }
}
