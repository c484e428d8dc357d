//! Advances in slices, with a look at the clock after each, so that a frame ends on time.

use std::time::Duration;

use periapse_game::{Event, Tick};

use crate::journal::Journal;
use crate::moment::Moment;

/// A burn or a contact can make ticks a million times dearer in mid-slice. This many of the dearest still take
/// a fraction of a second, and at the top warp the slices of a frame still cost little.
const MAX_SLICE_TICKS: Tick = 1 << 13;
/// A slice should take about this share of a frame's budget.
const SLICE_SHARE: f64 = 0.2;

/// The real time that one frame may spend on simulating.
pub(crate) struct FrameBudget<'a> {
    clock: &'a mut dyn FnMut() -> Duration,
    start: Duration,
    limit: f64,
    spent: f64,
}

impl<'a> FrameBudget<'a> {
    pub(crate) fn new(limit: Duration, clock: &'a mut dyn FnMut() -> Duration) -> Self {
        Self { start: clock(), clock, limit: limit.as_secs_f64(), spent: 0.0 }
    }

    /// Real seconds, as of the last look at the clock.
    pub(crate) fn spent(&self) -> f64 {
        self.spent
    }

    /// Real seconds since the last look at the clock.
    fn lap(&mut self) -> f64 {
        let before = self.spent;
        self.spent = (self.clock)().saturating_sub(self.start).as_secs_f64();
        self.spent - before
    }
}

/// Remembers from frame to frame how many ticks fit in a slice.
pub(crate) struct Slicer {
    ticks: Tick,
}

impl Default for Slicer {
    fn default() -> Self {
        Self { ticks: 1 }
    }
}

impl Slicer {
    /// Advances by at least one slice. Returns `false` if the budget ran out before the target or the end.
    pub(crate) fn advance(
        &mut self,
        journal: &mut Journal,
        moment: &mut Moment,
        target: Tick,
        budget: &mut FrameBudget,
        events: &mut Vec<Event>,
    ) -> bool {
        while moment.tick() < target {
            let from = moment.tick();
            let aim = target.min(from.saturating_add(self.ticks));
            journal.advance(moment, aim, events);
            let fitting = (aim - from) as f64 * SLICE_SHARE * budget.limit / budget.lap().max(1e-9);
            self.ticks = (fitting as Tick).clamp(1, (2 * self.ticks).min(MAX_SLICE_TICKS));
            if moment.tick() < aim {
                break;
            }
            if aim < target && budget.spent >= budget.limit {
                return false;
            }
        }
        true
    }
}
