//! The recording, saves and the autosave.

use std::path::Path;

use periapse_game::Burn;
use periapse_scene::{Recorder, Save, WriteError};

use super::Timeline;
use crate::{Notice, Playback};

/// Files. They are written by another thread, and a failure comes back as a [`Notice`].
impl Timeline {
    /// Records the flight from here on, after sealing any earlier recording. It refuses at once a path that holds
    /// anything but a sound recording. While a recording that is being played is recorded anew, it cannot be
    /// scrubbed: take it over first.
    pub fn record_to(&mut self, path: &Path) -> Result<(), WriteError> {
        self.set_rewinding(false);
        self.abandon_seek();
        Recorder::check_destination(path)?;
        self.archive.finish_recording(&self.present.moment, self.journal.entries());
        self.archive.start_recording(path, &self.present.moment, self.was_rewound);
        Ok(())
    }

    /// Adds a checkpoint to the recording. [`frame`](Self::frame) does this by itself.
    pub fn checkpoint(&mut self) {
        if self.rewind.is_none() {
            self.archive.checkpoint(&self.present.moment, self.journal.entries());
        }
    }

    /// Saves the flight there on a timer and when it is finished. A recording being played is not saved.
    pub fn autosave_to(&mut self, path: &Path) {
        self.archive.autosave = Some(path.to_owned());
    }

    /// Writes the autosave without waiting for the timer.
    pub fn autosave_now(&mut self) {
        if self.playback().is_none() && self.rewind.is_none() {
            self.archive.autosave(&self.present.moment, self.was_rewound);
        }
    }

    /// Saves the flight as it stands. An unreadable file at the path is renamed, never overwritten.
    pub fn save_to(&self, path: &Path) {
        self.archive.save(path, self.to_save());
    }

    /// The flight as it stands, for writing in some other way.
    pub fn to_save(&self) -> Save {
        self.archive.save_of(&self.present.moment.game, self.was_rewound)
    }

    /// The burns that saves keep beside the game: those last set, or else those of the save that was opened.
    pub fn draft(&self) -> &[Burn] {
        &self.archive.draft
    }

    /// Has every later save keep these burns, which the player has planned but not yet flown.
    pub fn set_draft(&mut self, burns: &[Burn]) {
        burns.clone_into(&mut self.archive.draft);
    }

    /// Blocks until all that has been asked for is written, as before loading a save that may be on its way.
    pub fn wait_for_files(&self) {
        self.archive.wait();
    }

    /// The news since the last call.
    pub fn take_notices(&mut self) -> Vec<Notice> {
        if let Some(divergence) =
            self.playback().and_then(Playback::divergence).filter(|_| !self.has_reported_divergence)
        {
            self.has_reported_divergence = true;
            self.notices.push(Notice::Diverged(divergence));
        }
        self.notices.drain(..).chain(self.archive.take_notices()).collect()
    }
}
