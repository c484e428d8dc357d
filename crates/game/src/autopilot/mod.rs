//! Autopilots: each is a task and its memory, asked what to do on the tick that it names.

use periapse_physics::{CelestialId, Tick};
use periapse_pilot::Firing;
use serde::{Deserialize, Serialize};

use crate::{Attitude, Berthing, Craft, Game, ObjectId};

/// What an autopilot is to do.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Task {
    /// Stop the spin.
    StopSpin,
    /// Keep the nose pointed.
    Hold(Attitude),
    /// Match a body's velocity.
    MatchVelocity(ObjectId),
    /// Come to a halt beside a body.
    Halt(ObjectId),
    /// Soft capture.
    Capture(Berthing),
    /// Rendezvous and dock.
    Dock(Berthing),
    /// Reach a circular orbit of that radius, m.
    Transfer(f64),
    /// Land.
    Land(CelestialId),
}

/// A task under way.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Autopilot {
    task: Task,
}

/// An autopilot's answer. A `wake` of `Tick::MAX` sleeps until the craft is disturbed.
#[expect(dead_code)]
pub(crate) enum Step {
    Fire { firings: Vec<Firing>, wake: Tick },
    Steer { torque: f64, wake: Tick },
    Done,
    Failed(String),
}

impl Autopilot {
    pub(crate) fn new(task: Task) -> Self {
        Self { task }
    }

    /// What it is to do.
    pub fn task(&self) -> &Task {
        &self.task
    }

    pub(crate) fn step(&mut self, _game: &Game, _craft: Craft<'_>) -> Step {
        Step::Failed("there is no autopilot for this".into())
    }
}
