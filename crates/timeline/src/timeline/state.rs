//! What a timeline holds.

use std::sync::Arc;

use periapse_game::{Event, Game};

use crate::archive::Archive;
use crate::history::{History, Odometer, Snapshot};
use crate::journal::Journal;
use crate::moment::Moment;
use crate::seek::{Rewind, Seek};
use crate::slicer::Slicer;
use crate::{Notice, Pace, Playback};

/// One flight, being flown or played back. Dropping it is as good as [`finish`](Self::finish), but tells nothing.
pub struct Timeline {
    pub(super) present: Snapshot,
    pub(super) journal: Journal,
    pub(super) pace: Pace,
    pub(super) slicer: Slicer,
    pub(super) history: History,
    pub(super) seek: Option<Seek>,
    pub(super) rewind: Option<Rewind>,
    pub(super) was_rewound: bool,
    pub(super) archive: Archive,
    /// Those that no frame has handed out yet.
    pub(super) events: Vec<Event>,
    pub(super) notices: Vec<Notice>,
    pub(super) has_reported_divergence: bool,
}

impl Timeline {
    /// A flight from the game's present state, in real time.
    pub fn new(game: impl Into<Arc<Game>>) -> Self {
        Self {
            present: Snapshot {
                moment: Moment { game: game.into(), orders: 0 },
                odometer: Odometer::default(),
            },
            journal: Journal::default(),
            pace: Pace::default(),
            slicer: Slicer::default(),
            history: History::default(),
            seek: None,
            rewind: None,
            was_rewound: false,
            archive: Archive::default(),
            events: Vec::new(),
            notices: Vec::new(),
            has_reported_divergence: false,
        }
    }

    /// The game as it stands.
    pub fn game(&self) -> &Game {
        &self.present.moment.game
    }

    /// The warp, the pause and the fraction between ticks.
    pub fn pace(&self) -> &Pace {
        &self.pace
    }

    /// For changing the warp and pausing.
    pub fn pace_mut(&mut self) -> &mut Pace {
        &mut self.pace
    }

    /// The recording being played, if this is one.
    pub fn playback(&self) -> Option<&Playback> {
        self.journal.playback.as_ref()
    }

    /// Appends the flight so far to the recording. [`frame`](Self::frame) does this by itself.
    pub fn flush_recording(&mut self) {
        if self.rewind.is_none() {
            self.archive.flush(&self.present.moment, self.journal.entries());
        }
    }
}
