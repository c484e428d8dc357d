//! Decides which frames' ticks go to the runner.
//!
//! The runner works on a copy of the game. A small game is copied for every frame. A larger one is copied only when
//! a slow tick is to be expected: the last frame had one, or an autopilot is about to plan.

use std::sync::Arc;
use std::time::Duration;

use periapse_game::{Action, Game, Tick};
use periapse_scene::JournalEntry;

use crate::history::copy_time;

/// A game is copied for every frame if that takes less than this share of the budget.
const COPY_SHARE: f64 = 0.15;

#[derive(Default)]
pub(crate) struct Foresight {
    /// Whether an autopilot was due in the last frame, and has had no order since.
    was_steering: bool,
}

/// The ticks that a frame is about to run.
pub(crate) struct Stretch<'a> {
    pub(crate) game: &'a Arc<Game>,
    pub(crate) end: Tick,
    /// A recording's orders on the way.
    pub(crate) orders: &'a [JournalEntry],
    /// Real seconds that the slowest slice of the last frame took.
    pub(crate) slowest: f64,
}

impl Foresight {
    pub(crate) fn note_order(&mut self, action: &Action) {
        self.was_steering &= !may_start_planning(action);
    }

    /// Whether the runner should take them, in a frame that may simulate for `budget`.
    pub(crate) fn wants_runner(&mut self, stretch: &Stretch<'_>, budget: Duration) -> bool {
        let (copying, budget) = (copy_time(stretch.game), budget.as_secs_f64());
        // A game that a snapshot or a save shares must be copied in any case.
        let is_cheap = Arc::strong_count(stretch.game) > 1 || copying <= COPY_SHARE * budget;
        let was_slow = stretch.slowest > budget + 2.0 * copying;

        let is_ordered = stretch.orders.iter().any(|entry| may_start_planning(&entry.order.action));
        let is_steering = stretch.game.next_planning().is_some_and(|tick| tick < stretch.end);
        let was_steering = std::mem::replace(&mut self.was_steering, is_steering);
        // An autopilot that burns or docks is due on every tick. To copy a huge game for each frame of that would
        // slow the flight to a crawl, so there it is copied only when the autopilot starts or wakes.
        let may_plan = is_ordered || is_steering && (copying <= budget || !was_steering);
        is_cheap || was_slow || may_plan
    }
}

/// Flying by hand gives orders on nearly every frame, and none of those starts an autopilot.
fn may_start_planning(action: &Action) -> bool {
    !matches!(action, Action::Controls(_) | Action::Engines(_) | Action::Throttle(_) | Action::Trigger(_))
}
