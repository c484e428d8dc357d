//! Advances in slices, with a look at the clock after each, so that a frame ends on time.
//!
//! A slice is either one jump over ticks in which nothing is due, or a few ticks in which something is. So no slice
//! that was sized for a coast can run on into a pile-up, and the number of slices follows the work and not the warp.

use std::time::Duration;

use periapse_career::Career;
use periapse_game::{Event, EventKind, Game, Tick};

use crate::journal::Journal;
use crate::moment::Moment;

/// The most ticks in a slice in which anything may happen. Such ticks can turn a million times dearer with no
/// warning, and one to a slice would spend a fifth of a burn on looking at the clock.
const MAX_BUSY_TICKS: Tick = 8;
/// A slice should take about this share of a frame's budget.
const SLICE_SHARE: f64 = 0.2;

/// The real time that one frame may spend on simulating.
pub(crate) struct FrameBudget<'a> {
    clock: &'a mut dyn FnMut() -> Duration,
    start: Duration,
    limit: Duration,
    spent: f64,
}

impl<'a> FrameBudget<'a> {
    pub(crate) fn new(limit: Duration, clock: &'a mut dyn FnMut() -> Duration) -> Self {
        Self { start: clock(), clock, limit, spent: 0.0 }
    }

    /// Real seconds, as of the last look at the clock.
    pub(crate) fn spent(&self) -> f64 {
        self.spent
    }

    /// The real time that was allowed.
    pub(crate) fn limit(&self) -> Duration {
        self.limit
    }

    /// Real seconds since the last look at the clock.
    pub(crate) fn lap(&mut self) -> f64 {
        let before = self.spent;
        self.spent = (self.clock)().saturating_sub(self.start).as_secs_f64();
        self.spent - before
    }
}

/// Remembers from frame to frame how many ticks fit in a slice.
#[derive(Clone, Copy)]
pub(crate) struct Slicer {
    busy_ticks: Tick,
    /// A jump costs by its length only where bodies take single ticks, as they all do with strides off.
    quiet_ticks: Tick,
    /// Real seconds that the slowest slice of the last advance took.
    pub(crate) slowest: f64,
    /// Whether an advance ends with the slice in which a craft may need the player. At a high warp, the rest of the
    /// frame would carry them far past that moment.
    pub(crate) stops_for_player: bool,
}

impl Default for Slicer {
    fn default() -> Self {
        Self { busy_ticks: 1, quiet_ticks: 1, slowest: 0.0, stops_for_player: false }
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
        let limit = budget.limit.as_secs_f64();
        self.slowest = 0.0;
        while moment.tick() < target {
            let from = moment.tick();
            let quiet = quiet_until(&moment.game).min(journal.next_order(moment)).saturating_sub(from);
            let (size, most, ticks) = match quiet > self.busy_ticks {
                true => (&mut self.quiet_ticks, Tick::MAX, quiet),
                false => (&mut self.busy_ticks, MAX_BUSY_TICKS, MAX_BUSY_TICKS),
            };
            let ticks = ticks.min(*size).min(target - from);
            let known = events.len();
            journal.advance(moment, from + ticks, events);

            let lap = budget.lap();
            let fitting = (ticks as f64 * SLICE_SHARE * limit / lap.max(1e-9)) as Tick;
            // A slice that was cut short and quick says nothing about longer ones.
            if fitting < ticks || ticks == *size {
                *size = fitting.clamp(1, ticks.saturating_mul(2).min(most));
            }
            self.slowest = self.slowest.max(lap);
            let is_called = || events[known..].iter().any(|event| may_need_player(&event.kind));
            if moment.tick() < from + ticks || self.stops_for_player && is_called() {
                break;
            }
            if from + ticks < target && budget.spent >= limit {
                return false;
            }
        }
        true
    }
}

fn may_need_player(event: &EventKind) -> bool {
    matches!(
        event,
        EventKind::GoalMet { .. }
            | EventKind::AutopilotDone { .. }
            | EventKind::OrderFailed { .. }
            | EventKind::Bulletin { about: Some(_), .. }
    )
}

/// The first tick on which the world or a rule has work to do.
pub(crate) fn quiet_until(game: &Game) -> Tick {
    let rules = game.next_due().into_iter().chain(Career::of(game).and_then(Career::next_due));
    rules.fold(game.world().quiet_until(), Tick::min)
}
