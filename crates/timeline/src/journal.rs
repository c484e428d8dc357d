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

    /// Every order, whether given here or recorded.
    pub(crate) fn entries(&self) -> &[JournalEntry] {
        self.playback.as_ref().map_or(&self.entries, |playback| playback.recording().orders())
    }
}
