//! Giving orders, and moving on by frames or by ticks.

use std::time::Duration;

use periapse_game::{Action, Event, Order, Tick};
use periapse_scene::JournalEntry;

use super::Timeline;
use crate::history::Snapshot;
use crate::slicer::FrameBudget;

/// A longer frame counts as this long, so that the flight does not leap after a stall or a sleep.
const MAX_FRAME_S: f64 = 0.25;

/// What one frame did.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Frame {
    /// What happened since the last frame, in time order.
    pub events: Vec<Event>,
    /// Whether the game went back, or jumped: trails and predictions no longer hold.
    pub has_jumped: bool,
    /// The real time spent on simulating.
    pub work: Duration,
}

/// Flying.
impl Timeline {
    /// Whether orders are taken: not during playback, and not while time runs back.
    pub fn takes_orders(&self) -> bool {
        self.playback().is_none() && self.rewind.is_none()
    }

    /// Journals an order and carries it out, if [orders are taken](Self::takes_orders). A flight key brings a
    /// high warp down.
    pub fn order(&mut self, order: Order) {
        if !self.takes_orders() {
            return;
        }
        if is_by_hand(&order.action) {
            self.pace.yield_to_hand();
        }
        self.history.offer(&self.present);
        let tick = self.game().tick();
        self.journal.entries.push(JournalEntry { tick, order });
        self.advance(tick);
    }

    /// Advances to that tick with no clock and no snapshots, and returns the events on the way. It stops short
    /// at the end of a recording, or if two celestials touch.
    pub fn advance_until(&mut self, tick: Tick) -> Vec<Event> {
        self.set_rewinding(false);
        self.abandon_seek();
        self.advance(tick);
        std::mem::take(&mut self.events)
    }

    fn advance(&mut self, tick: Tick) {
        let known = self.events.len();
        self.journal.advance(&mut self.present.moment, tick, &mut self.events);
        self.archive.mark(&self.events[known..]);
    }

    /// Moves the flight on, or back, by a frame that took `elapsed` of real time. It stops simulating soon after
    /// `budget` is spent, as told by `clock`, which gives the real time since any fixed instant.
    pub fn frame(
        &mut self,
        elapsed: Duration,
        budget: Duration,
        mut clock: impl FnMut() -> Duration,
    ) -> Frame {
        let seconds = elapsed.as_secs_f64().min(MAX_FRAME_S);
        let mut budget = FrameBudget::new(budget, &mut clock);
        let mut has_jumped = false;
        match &mut self.rewind {
            Some(rewind) => rewind.run(seconds, &self.present, &mut self.history, &mut self.seek),
            None => self.history.offer(&self.present),
        }
        if let Some(seek) = &mut self.seek {
            has_jumped = seek.advance(&mut self.journal, &mut self.history, &mut self.slicer, &mut budget);
        } else if self.rewind.is_none() && self.is_running() && seconds > 0.0 {
            self.fly(seconds, &mut budget);
        } else {
            self.flush_recording();
        }
        if let Some(seek) = self.seek.take_if(|_| has_jumped) {
            self.present = seek.found;
            self.pace.forget_predictions();
        }
        Frame {
            events: std::mem::take(&mut self.events),
            has_jumped,
            work: Duration::from_secs_f64(budget.spent()),
        }
    }

    /// Whether frames change anything. If not, there is no need to call for one until there is input.
    pub fn is_running(&self) -> bool {
        let has_ended = self.game().halted_by().is_some()
            || self.playback().is_some_and(|playback| self.game().tick() >= playback.end());
        self.seek.is_some() || self.rewind.is_some() || !(self.pace.is_paused() || has_ended)
    }

    fn fly(&mut self, seconds: f64, budget: &mut FrameBudget) {
        let (Snapshot { moment, odometer }, known) = (&mut self.present, self.events.len());
        let from = moment.tick();
        let target = self.pace.aim(from, seconds);
        let is_on_time = self.slicer.advance(&mut self.journal, moment, target, budget, &mut self.events);
        self.pace.settle(from, moment.tick(), seconds, !is_on_time);
        odometer.flown += seconds;
        odometer.work += budget.spent();
        self.archive.mark(&self.events[known..]);
        if self.journal.playback.is_none() {
            self.archive.pass_time(seconds, moment, &self.journal.entries, self.was_rewound);
        }
    }
}

/// Whether an action needs the player's hand to be able to follow what comes of it.
fn is_by_hand(action: &Action) -> bool {
    match action {
        Action::Controls(controls) => !controls.is_neutral(),
        Action::Engines(level) => *level > 0.0,
        Action::Trigger(is_held) => *is_held,
        Action::Throttle(_) | Action::Fire { .. } | Action::Stage => true,
        Action::Undock | Action::UndockFrom(_) => true,
        _ => false,
    }
}
