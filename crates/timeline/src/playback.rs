//! Plays a recording, and holds it to its checkpoints.

use std::sync::Arc;

use periapse_game::{Event, REVISION, Tick, seconds_in};
use periapse_scene::{Diagnostic, Recording};

use crate::moment::Moment;

/// The first checkpoint at which a recording played under its own rules came out differently.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "checkpoint {index}, at tick {tick} ({:.3} s), differs: the recording has the hash {recorded:016x}, and playing \
     it gives {played:016x}",
    seconds_in(*tick)
)]
#[non_exhaustive]
pub struct Divergence {
    /// Its place in the recording. The start is 0.
    pub index: usize,
    /// Its tick.
    pub tick: Tick,
    /// The hash in the file.
    pub recorded: u64,
    /// The hash that playing gave.
    pub played: u64,
}

/// A recording being played.
///
/// Under the rules that it was made with, each checkpoint's hash is checked. Under others, and once a hash has
/// differed, the game is put back on course at each checkpoint that holds a state.
#[derive(Clone)]
pub struct Playback {
    recording: Arc<Recording>,
    marks: Arc<[(Tick, String)]>,
    divergence: Option<Divergence>,
    damage: Option<Diagnostic>,
}

impl Playback {
    pub(crate) fn new(recording: Recording) -> Self {
        let marks = recording.marks().iter().map(|mark| (mark.tick, mark.kind.replace('_', " "))).collect();
        Self { recording: Arc::new(recording), marks, divergence: None, damage: None }
    }

    /// What is being played.
    pub fn recording(&self) -> &Recording {
        &self.recording
    }

    /// Its first tick.
    pub fn start(&self) -> Tick {
        self.recording.checkpoints()[0].tick
    }

    /// Its last tick.
    pub fn end(&self) -> Tick {
        self.recording.summary().tick
    }

    /// Its events, in order: a tick and a word or two for each.
    pub fn marks(&self) -> &[(Tick, String)] {
        &self.marks
    }

    /// The first checkpoint that has been found to differ.
    pub fn divergence(&self) -> Option<Divergence> {
        self.divergence
    }

    /// Why a checkpoint's state could not be decoded, if one that was needed could not.
    pub fn damage(&self) -> Option<&Diagnostic> {
        self.damage.as_ref()
    }

    /// Whether, as far as is known, what is shown is what was flown, bit for bit.
    pub fn is_exact(&self) -> bool {
        self.recording.revision() == REVISION && self.divergence.is_none()
    }

    pub(crate) fn advance(&mut self, moment: &mut Moment, target: Tick, events: &mut Vec<Event>) {
        let target = target.min(self.end());
        let passed = self.checkpoints_passed(moment);
        for index in passed..self.recording.checkpoints().partition_point(|point| point.tick <= target) {
            let checkpoint = &self.recording.checkpoints()[index];
            let (tick, recorded) = (checkpoint.tick, checkpoint.hash);
            // A game that other rules have halted lags behind its orders.
            let orders = checkpoint.orders.max(moment.orders);
            moment.follow(&self.recording.orders()[..orders], tick, events);
            if self.is_exact() {
                let played = moment.game.hash();
                self.divergence =
                    (played != recorded).then_some(Divergence { index, tick, recorded, played });
            }
            if !self.is_exact()
                && let Some(recorded) = self.moment_at(index)
            {
                *moment = recorded;
            }
        }
        moment.follow(self.recording.orders(), target, events);
    }

    /// The tick of the next checkpoint, or else of the end.
    pub(crate) fn next_stop(&self, moment: &Moment) -> Tick {
        let next = self.recording.checkpoints().get(self.checkpoints_passed(moment));
        next.map_or(self.end(), |point| point.tick.min(self.end()))
    }

    fn checkpoints_passed(&self, moment: &Moment) -> usize {
        self.recording.checkpoints().partition_point(|point| point.position() <= moment.position())
    }

    /// The last stored state that is no later than `tick`, if it is later than `after`.
    pub(crate) fn stored_moment(&mut self, after: Option<Tick>, tick: Tick) -> Option<Moment> {
        let checkpoints = self.recording.checkpoints();
        let index = checkpoints.iter().rposition(|point| point.tick <= tick && point.has_state())?;
        if Some(checkpoints[index].tick) > after { self.moment_at(index) } else { None }
    }

    fn moment_at(&mut self, index: usize) -> Option<Moment> {
        let orders = Some(&self.recording.checkpoints()[index]).filter(|point| point.has_state())?.orders;
        let game = self.recording.state(index).map_err(|damage| self.damage = Some(damage)).ok()?;
        Some(Moment { game: Arc::new(game), orders })
    }
}
