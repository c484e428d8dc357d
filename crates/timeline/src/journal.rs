//! The orders of a flight, and the one way in which its game moves on.

use std::sync::Arc;

use periapse_game::{Event, Game, Tick};
use periapse_scene::JournalEntry;

use crate::playback::Playback;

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
            game.advance_until(entry.tick);
            game.give(entry.order.clone());
        }
        game.advance_until(target);
        self.orders += due.len();
        events.append(&mut game.take_events());
    }
}

/// Every order of the flight. Those beyond a moment are its future: a recording's, or one being rewound.
#[derive(Default)]
pub(crate) struct Journal {
    pub(crate) entries: Vec<JournalEntry>,
    pub(crate) playback: Option<Playback>,
}

impl Journal {
    /// Advances `moment` to `target`, or to where its recording or its game ends.
    pub(crate) fn advance(&mut self, moment: &mut Moment, target: Tick, events: &mut Vec<Event>) {
        match &mut self.playback {
            Some(playback) => playback.advance(moment, target, events),
            None => moment.follow(&self.entries, target, events),
        }
    }

    /// Every order, whether given here or recorded.
    pub(crate) fn entries(&self) -> &[JournalEntry] {
        self.playback.as_ref().map_or(&self.entries, |playback| playback.recording().orders())
    }
}
