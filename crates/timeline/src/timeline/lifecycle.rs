//! Opening, restarting and finishing a flight.

use std::sync::Arc;

use periapse_career::Career;
use periapse_game::{Game, REVISION, SetupError};
use periapse_scene::{Diagnostic, Recording, Source};

use super::Timeline;
use crate::branch::restart;
use crate::{Notice, Playback};

/// Starting and ending.
impl Timeline {
    /// Starts a scene at the warp that it asks for, tries out a class, continues a save, or plays a recording.
    pub fn open(source: Source) -> Result<Self, Diagnostic> {
        match source {
            Source::Save(mut save) => {
                Career::check(&save.game)?;
                Arc::make_mut(&mut save.game).prepare();
                let mut timeline = Self::new(save.game);
                (timeline.was_rewound, timeline.archive.draft) = (save.rewound, save.draft);
                timeline.archive.was_flown_by_bot = save.flown_by_bot;
                Ok(timeline)
            }
            Source::Recording(recording) => Self::play(recording),
            source => source.into_game().map(Self::at_start),
        }
    }

    fn at_start(mut game: Game) -> Self {
        game.prepare();
        Self::at_scenes_warp(game)
    }

    fn play(recording: Recording) -> Result<Self, Diagnostic> {
        let mut timeline = Self::new(recording.state(0)?);
        Career::check(timeline.game())?;
        timeline.was_rewound = recording.summary().rewound;
        timeline.archive.was_flown_by_bot = recording.summary().flown_by_bot;
        timeline
            .notices
            .extend((recording.revision() != REVISION).then(|| Notice::OtherRules(recording.revision())));
        timeline.notices.extend((!recording.is_finished()).then_some(Notice::Unfinished));
        timeline.journal.playback = Some(Playback::new(recording));
        Ok(timeline)
    }

    /// A new flight of the same scene from its start, with another seed if one is given. It works for a save and
    /// a recording too, but a career stays as it is. It fails only if the seed's rocks do not fit their field.
    pub fn restarted(&self, seed: Option<u64>) -> Result<Self, SetupError> {
        restart(self.game(), seed).map(Self::at_start)
    }

    /// Writes the autosave and seals the recording, and waits until both are on the disk.
    pub fn finish(&mut self) -> Vec<Notice> {
        self.set_rewinding(false);
        self.abandon_run();
        self.archive.finish_recording(&self.present.moment, self.journal.entries());
        if self.playback().is_none() {
            self.archive.autosave(&self.present.moment, self.was_rewound);
        }
        self.archive.autosave = None;
        self.wait_for_files();
        self.take_notices()
    }
}

impl Drop for Timeline {
    fn drop(&mut self) {
        // A panic may have left the game in mid-tick, unfit to be saved. The recording has its orders.
        if std::thread::panicking() {
            self.wait_for_files();
        } else {
            self.finish();
        }
    }
}
