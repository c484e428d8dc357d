//! Where the window's thread and the bot's leave word for each other.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use periapse_game::{Event, Tick};
use periapse_timeline::{Branch, Course};

use crate::reply::Intervention;

/// The flight as the player has left it, which replaces the bot's.
pub(super) struct Handover {
    pub(super) branch: Branch,
    /// The last tick on which the two flights were still the same.
    pub(super) parting: Tick,
    /// What happened while the player flew.
    pub(super) events: Vec<Event>,
}

/// Written by the bot's thread.
#[derive(Default)]
pub(super) struct ForWindow {
    /// Where to go at once, before following the course.
    pub(super) jump: Option<Branch>,
    pub(super) course: Option<Course>,
    /// The last request that failed, and why.
    pub(super) error: Option<String>,
    /// Why the bot is gone.
    pub(super) ending: Option<String>,
}

/// Written by the window's thread.
#[derive(Default)]
pub(super) struct ForBot {
    /// The bot may hear of the flight up to this tick.
    pub(super) wanted: Tick,
    /// Whether the player is flying or rewinding.
    pub(super) is_held: bool,
    pub(super) handover: Option<Handover>,
    pub(super) interventions: Vec<Intervention>,
    pub(super) is_closed: bool,
}

impl ForBot {
    /// Whether what the bot flies now will never be shown.
    pub(super) fn is_overruled(&self) -> bool {
        self.is_held || self.handover.is_some() || self.is_closed
    }
}

#[derive(Default)]
pub(super) struct Notes {
    pub(super) for_window: ForWindow,
    pub(super) for_bot: ForBot,
}

/// Neither thread simulates, reads or writes while it holds the lock.
#[derive(Default)]
pub(super) struct Board {
    notes: Mutex<Notes>,
    changed: Condvar,
}

impl Board {
    pub(super) fn lock(&self) -> MutexGuard<'_, Notes> {
        self.notes.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Changes the notes, and wakes the bot's thread.
    pub(super) fn post<T>(&self, change: impl FnOnce(&mut Notes) -> T) -> T {
        let result = change(&mut self.lock());
        self.changed.notify_one();
        result
    }

    /// Blocks until that holds, or the window is gone.
    pub(super) fn wait_for(&self, is_ready: impl Fn(&ForBot) -> bool) -> MutexGuard<'_, Notes> {
        self.changed
            .wait_while(self.lock(), |notes| !notes.for_bot.is_closed && !is_ready(&notes.for_bot))
            .unwrap_or_else(PoisonError::into_inner)
    }
}
