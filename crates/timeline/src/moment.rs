//! A game at one point in its journal, and the one way in which it moves on.

use std::sync::Arc;

use periapse_career::{advance_until, give};
use periapse_game::{Event, Game, Tick};
use periapse_scene::JournalEntry;

/// A game, and how much of the journal it has had. A clone shares the game until one of the two moves on.
#[derive(Clone)]
pub(crate) struct Moment {
    pub(crate) game: Arc<Game>,
    pub(crate) orders: usize,
}

impl Moment {
    pub(crate) fn tick(&self) -> Tick {
        self.game.tick()
    }

    /// Later moments have greater positions, within one tick too.
    pub(crate) fn position(&self) -> (Tick, usize) {
        (self.tick(), self.orders)
    }

    /// Advances to `target`, giving each of `entries` on its tick, those of `target` itself included.
    pub(crate) fn follow(&mut self, entries: &[JournalEntry], target: Tick, events: &mut Vec<Event>) {
        let due = &entries[self.orders..];
        let due = &due[..due.partition_point(|entry| entry.tick <= target)];
        if due.is_empty() && target <= self.tick() {
            return;
        }
        let game = Arc::make_mut(&mut self.game);
        for entry in due {
            advance_until(game, entry.tick, events);
            give(game, entry.order.clone(), events);
        }
        advance_until(game, target, events);
        self.orders += due.len();
    }
}
