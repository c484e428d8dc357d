//! Rewinding, scrubbing a recording, and taking it over.

use periapse_game::Tick;

use super::Timeline;
use crate::seek::{Rewind, Seek};

/// Rewinding and playback.
impl Timeline {
    /// Runs time back from now on, or stops doing so. On stopping, the flight goes on from where it then stands,
    /// and what had come after is forgotten; a recording that is being played keeps it. The craft's controls are
    /// as they were then, so give the present ones again.
    pub fn set_rewinding(&mut self, is_held: bool) {
        if is_held && self.rewind.is_none() && !self.is_being_copied() {
            self.stop_following();
            self.abandon_seek();
            self.abandon_run();
            self.flush_recording();
            self.rewind = Some(Rewind::new(&self.present));
        } else if let Some(rewind) = self.rewind.take_if(|_| !is_held) {
            self.abandon_seek();
            self.pace.yield_to_hand();
            if self.playback().is_none() && self.present.moment.position() != rewind.from {
                self.was_rewound = true;
                self.journal.entries.truncate(self.present.moment.orders);
                self.archive.rewind_to(&self.present.moment, &self.journal.entries);
            }
        }
    }

    /// Whether time is running back.
    pub fn is_rewinding(&self) -> bool {
        self.rewind.is_some()
    }

    /// Whether this flight was ever rewound, or taken over from a recording.
    pub fn was_rewound(&self) -> bool {
        self.was_rewound
    }

    /// Changes the memory that snapshots may take from [`REWIND_BUDGET_BYTES`](crate::REWIND_BUDGET_BYTES).
    pub fn set_rewind_budget(&mut self, bytes: usize) {
        self.history.budget_bytes = bytes;
    }

    /// About how much memory the snapshots take now.
    pub fn rewind_bytes(&self) -> usize {
        self.history.bytes()
    }

    /// Scrubs a recording to that tick. The game stays as it is until the next frames have found the place.
    pub fn seek(&mut self, tick: Tick) {
        let Some(playback) = self.playback().filter(|_| !self.is_being_copied()) else { return };
        let target = tick.clamp(playback.start(), playback.end());
        self.rewind = None;
        self.abandon_run();
        self.history.push(self.seek.take().map_or_else(|| self.present.clone(), |seek| seek.found));
        self.seek = Seek::in_recording(target, &mut self.journal, &mut self.history);
    }

    /// Stops playing the recording, and flies on from where it stands. The file is left as it is.
    pub fn take_over(&mut self) {
        self.set_rewinding(false);
        self.abandon_seek();
        self.abandon_run();
        let Some(playback) = self.journal.playback.take() else { return };
        self.journal.entries = playback.recording().orders()[..self.present.moment.orders].to_vec();
        self.was_rewound |= self.game().tick() < playback.end();
        self.pace.yield_to_hand();
        if !playback.is_exact() {
            // Without the recording's states, the orders alone would not lead from these snapshots to here.
            self.history.keep_first(0);
        }
    }

    /// Whether a recording is played and recorded anew at once, so that it can only go forward.
    fn is_being_copied(&self) -> bool {
        self.playback().is_some() && self.archive.is_recording()
    }

    pub(super) fn abandon_seek(&mut self) {
        if self.seek.take().is_some() {
            self.history.forget_after(self.present.moment.position());
        }
    }
}
