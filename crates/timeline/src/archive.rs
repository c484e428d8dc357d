//! Decides when the recording and the autosave are written, and with what.

use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use periapse_game::{Burn, Event, Game, Tick};
use periapse_scene::{JournalEntry, Recorder, Save};

use crate::Notice;
use crate::marks::Marks;
use crate::moment::Moment;
use crate::writer::{Worker, WriterThread};

/// Real seconds of flying between appends to the recording: what a kill can lose.
const FLUSH_INTERVAL_S: f64 = 2.0;
/// Real seconds of flying between checkpoints. Without orders the gaps grow, so a long coast takes little room.
const CHECKPOINT_INTERVAL_S: f64 = 10.0;
const CHECKPOINT_GAP_PER_QUIET_S: f64 = 0.25;
/// One checkpoint in so many holds the whole state.
pub(crate) const CHECKPOINTS_PER_STATE: u32 = 12;
/// Real seconds of flying between autosaves, for a small scene and for the largest.
const AUTOSAVE_INTERVAL_S: [f64; 2] = [60.0, 300.0];
/// With more bodies than this, checkpoints and autosaves are spaced out in proportion.
const SMALL_SCENE_BODIES: f64 = 10_000.0;

/// The recording's progress, as the flight's own thread knows it.
#[derive(Default)]
struct RecordingProgress {
    /// How much of the journal, and up to which tick, the recorder has been told.
    sent: (Tick, usize),
    marks: Marks,
    checkpoints: u32,
    /// Real seconds of flying.
    since_flush: f64,
    since_checkpoint: f64,
    since_order: f64,
}

pub(crate) struct Archive {
    /// Most timelines of tests and backdrops write nothing, and need no thread.
    writer: LazyLock<WriterThread>,
    progress: Option<RecordingProgress>,
    /// Where the last recording went.
    path: PathBuf,
    pub(crate) autosave: Option<PathBuf>,
    since_autosave: f64,
    /// What goes into saves beside the game.
    pub(crate) draft: Vec<Burn>,
    pub(crate) was_flown_by_bot: bool,
}

impl Default for Archive {
    fn default() -> Self {
        Self {
            writer: LazyLock::new(WriterThread::start),
            progress: None,
            path: PathBuf::new(),
            autosave: None,
            since_autosave: 0.0,
            draft: Vec::new(),
            was_flown_by_bot: false,
        }
    }
}

impl Archive {
    pub(crate) fn start_recording(&mut self, path: &Path, present: &Moment, rewound: bool) {
        path.clone_into(&mut self.path);
        let (path, game, by_bot) = (path.to_owned(), Arc::clone(&present.game), self.was_flown_by_bot);
        self.progress = Some(RecordingProgress { sent: present.position(), ..RecordingProgress::default() });
        self.writer.submit(move |worker| {
            worker.recorder =
                Recorder::new(&path, &game).map_err(|error| worker.notify(Notice::WriteFailed(error))).ok();
            worker.recorder.iter_mut().filter(|_| rewound).for_each(Recorder::set_rewound);
            worker.recorder.iter_mut().filter(|_| by_bot).for_each(Recorder::set_flown_by_bot);
            worker.flush();
        });
    }

    /// Replaces the recording that is being made, if one is, with one that starts at `present`.
    pub(crate) fn restart_recording(&mut self, present: &Moment, rewound: bool) {
        if self.is_recording() {
            self.start_recording(&self.path.clone(), present, rewound);
        }
    }

    pub(crate) fn set_flown_by_bot(&mut self) {
        if !std::mem::replace(&mut self.was_flown_by_bot, true) && self.is_recording() {
            self.writer.submit(|worker| worker.recorder.iter_mut().for_each(Recorder::set_flown_by_bot));
        }
    }

    pub(crate) fn is_recording(&self) -> bool {
        self.progress.is_some()
    }

    pub(crate) fn mark(&mut self, events: &[Event]) {
        self.progress.iter_mut().for_each(|progress| progress.marks.note(events));
    }

    /// Writes whatever has become due in so many real seconds of flying.
    pub(crate) fn pass_time(
        &mut self,
        seconds: f64,
        present: &Moment,
        journal: &[JournalEntry],
        rewound: bool,
    ) {
        let spacing = (present.game.world().body_count() as f64 / SMALL_SCENE_BODIES).max(1.0);
        let [least, most] = AUTOSAVE_INTERVAL_S;
        self.since_autosave += seconds;
        if self.since_autosave >= (least * spacing).min(most) {
            self.autosave(present, rewound);
        }
        let Some(progress) = &mut self.progress else { return };
        progress.since_flush += seconds;
        progress.since_checkpoint += seconds;
        progress.since_order =
            if present.orders > progress.sent.1 { 0.0 } else { progress.since_order + seconds };
        let gap = (CHECKPOINT_INTERVAL_S * spacing).max(CHECKPOINT_GAP_PER_QUIET_S * progress.since_order);
        if progress.since_checkpoint >= gap {
            self.checkpoint(present, journal);
        } else if progress.since_flush >= FLUSH_INTERVAL_S {
            self.flush(present, journal);
        }
    }

    pub(crate) fn flush(&mut self, present: &Moment, journal: &[JournalEntry]) {
        if self.progress.as_ref().is_some_and(|progress| progress.sent != present.position()) {
            self.record(present, journal, |_| {});
        }
    }

    pub(crate) fn checkpoint(&mut self, present: &Moment, journal: &[JournalEntry]) {
        let Some(progress) = &mut self.progress else { return };
        (progress.checkpoints, progress.since_checkpoint) = (progress.checkpoints + 1, 0.0);
        let (game, with_state) =
            (Arc::clone(&present.game), progress.checkpoints % CHECKPOINTS_PER_STATE == 0);
        self.record(present, journal, move |recorder| recorder.checkpoint(&game, with_state));
    }

    /// Takes the recording back to `present`. It must have been flushed before the flight went back.
    pub(crate) fn rewind_to(&mut self, present: &Moment, journal: &[JournalEntry]) {
        let Some(progress) = &mut self.progress else { return };
        let (game, undone) = (Arc::clone(&present.game), progress.sent.1 - present.orders);
        *progress = RecordingProgress {
            sent: present.position(),
            checkpoints: progress.checkpoints,
            ..RecordingProgress::default()
        };
        self.writer.submit(move |worker| {
            if let Some(recorder) = &mut worker.recorder {
                recorder.rewind_to(&game, undone);
                recorder.set_rewound();
            }
        });
        self.record(present, journal, |_| {});
    }

    /// Brings the recorder up to the present, lets `then` add to it, and writes.
    fn record(
        &mut self,
        present: &Moment,
        journal: &[JournalEntry],
        then: impl FnOnce(&mut Recorder) + Send + 'static,
    ) {
        let Some(progress) = &mut self.progress else { return };
        let orders = journal[progress.sent.1..present.orders].to_vec();
        let (marks, tick) = (progress.marks.take(), present.tick());
        (progress.sent, progress.since_flush) = (present.position(), 0.0);
        self.writer.submit(move |worker| {
            if let Some(recorder) = &mut worker.recorder {
                recorder.extend(orders, marks, tick);
                then(recorder);
            }
            worker.flush();
        });
    }

    pub(crate) fn finish_recording(&mut self, present: &Moment, journal: &[JournalEntry]) {
        self.record(present, journal, |_| {});
        if self.progress.take().is_some() {
            let game = Arc::clone(&present.game);
            self.writer.submit(move |worker: &mut Worker| {
                if let Some(Err(error)) = worker.recorder.take().map(|recorder| recorder.finish(&game)) {
                    worker.notify(Notice::WriteFailed(error));
                }
            });
        }
    }

    pub(crate) fn autosave(&mut self, present: &Moment, rewound: bool) {
        self.since_autosave = 0.0;
        if let Some(path) = self.autosave.clone() {
            let save = self.save_of(&present.game, rewound);
            self.writer.submit(move |worker| _ = worker.save(&save, &path, true));
        }
    }

    pub(crate) fn save(&self, path: &Path, save: Save) {
        let path = path.to_owned();
        self.writer.submit(move |worker| {
            if worker.save(&save, &path, false) {
                worker.notify(Notice::Saved(path));
            }
        });
    }

    pub(crate) fn save_of(&self, game: &Arc<Game>, rewound: bool) -> Save {
        let mut save = Save::new(Arc::clone(game));
        (save.rewound, save.flown_by_bot, save.draft) = (rewound, self.was_flown_by_bot, self.draft.clone());
        save
    }

    pub(crate) fn wait(&self) {
        LazyLock::get(&self.writer).into_iter().for_each(WriterThread::wait);
    }

    pub(crate) fn take_notices(&self) -> impl Iterator<Item = Notice> {
        LazyLock::get(&self.writer).into_iter().flat_map(WriterThread::take_notices)
    }
}
