//! What a timeline holds.

use std::sync::Arc;

use periapse_game::{Event, Game, Order, Tick};
use periapse_scene::JournalEntry;

use crate::archive::Archive;
use crate::foresight::Foresight;
use crate::history::{History, Odometer, Snapshot};
use crate::journal::Journal;
use crate::moment::Moment;
use crate::runner::{Run, Runner};
use crate::seek::{Rewind, Seek};
use crate::slicer::Slicer;
use crate::{Notice, Pace, Playback};

/// Ticks that were handed to the runner and have not come back.
pub(super) struct Away {
    pub(super) run: Run,
    /// The real seconds of all the frames that they stand for.
    pub(super) seconds: f64,
    /// Whether they will fall short of those, however quick they are.
    pub(super) is_late: bool,
    /// Given since, and to be carried out on the tick that comes back.
    pub(super) orders: Vec<Order>,
}

/// One flight, being flown or played back. Dropping it is as good as [`finish`](Self::finish), but tells nothing.
pub struct Timeline {
    pub(super) present: Snapshot,
    pub(super) journal: Journal,
    pub(super) pace: Pace,
    pub(super) slicer: Slicer,
    pub(super) runner: Runner,
    pub(super) foresight: Foresight,
    pub(super) away: Option<Away>,
    pub(super) history: History,
    pub(super) seek: Option<Seek>,
    pub(super) rewind: Option<Rewind>,
    pub(super) was_rewound: bool,
    /// The start of the branch that it follows, or has followed.
    pub(super) origin: Option<Arc<Game>>,
    /// While it follows a branch, the tick that that has reached.
    pub(super) horizon: Option<Tick>,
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
            runner: Runner::default(),
            foresight: Foresight::default(),
            away: None,
            history: History::default(),
            seek: None,
            rewind: None,
            was_rewound: false,
            origin: None,
            horizon: None,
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

    /// Flies on by itself from where it stands, and forgets the part of a followed course that it had not reached.
    pub fn stop_following(&mut self) {
        if self.horizon.take().is_some() {
            self.abandon_run();
            self.advance(self.game().tick());
            self.journal.entries.truncate(self.present.moment.orders);
        }
    }

    /// A flight at the warp that its scene asks for.
    pub(super) fn at_scenes_warp(game: impl Into<Arc<Game>>) -> Self {
        let mut timeline = Self::new(game);
        timeline.pace.set_warp(timeline.game().scenario().view.warp.unwrap_or(1.0));
        timeline
    }

    /// Journals an order on the present tick, and carries it out.
    pub(super) fn carry_out(&mut self, order: Order) {
        self.history.offer(&self.present);
        self.foresight.note_order(&order.action);
        let tick = self.game().tick();
        self.journal.entries.push(JournalEntry { tick, order });
        self.advance(tick);
    }

    pub(super) fn advance(&mut self, tick: Tick) {
        let known = self.events.len();
        self.journal.advance(&mut self.present.moment, tick, &mut self.events);
        self.archive.mark(&self.events[known..]);
    }

    /// Gives up the ticks that are away, and carries out the orders that waited for them.
    pub(super) fn abandon_run(&mut self) {
        let orders = self.away.take().map(|away| away.orders).unwrap_or_default();
        orders.into_iter().for_each(|order| self.carry_out(order));
    }
}
