//! The orders of a flight, given in it or recorded.

use periapse_game::{Event, Tick};
use periapse_scene::JournalEntry;

use crate::moment::Moment;
use crate::playback::Playback;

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

    /// The tick of the first order that `moment` has not had.
    pub(crate) fn next_order(&self, moment: &Moment) -> Tick {
        self.entries().get(moment.orders).map_or(Tick::MAX, |entry| entry.tick)
    }

    /// The last tick to which `moment`'s game can be advanced by orders alone: before a recording's next checkpoint
    /// or its end.
    pub(crate) fn unchecked_until(&self, moment: &Moment) -> Tick {
        self.playback.as_ref().map_or(Tick::MAX, |playback| playback.next_stop(moment).saturating_sub(1))
    }

    /// The orders that `moment` has not had, up to and on `tick`.
    pub(crate) fn orders_until(&self, moment: &Moment, tick: Tick) -> &[JournalEntry] {
        let ahead = &self.entries()[moment.orders..];
        &ahead[..ahead.partition_point(|entry| entry.tick <= tick)]
    }

    /// Every order, whether given here or recorded.
    pub(crate) fn entries(&self) -> &[JournalEntry] {
        self.playback.as_ref().map_or(&self.entries, |playback| playback.recording().orders())
    }
}
