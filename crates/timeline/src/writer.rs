//! The thread that encodes and writes, so that no frame waits for a large scene or a slow disk.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;

use periapse_career::Career;
use periapse_scene::{Recorder, Save, Source, WriteError, write_atomically};

use crate::Notice;

type Job = Box<dyn FnOnce(&mut Worker) + Send>;

/// What the thread works with.
pub(crate) struct Worker {
    pub(crate) recorder: Option<Recorder>,
    /// A recording that keeps failing is reported once.
    is_failing: bool,
    notices: Sender<Notice>,
}

impl Worker {
    pub(crate) fn notify(&self, notice: Notice) {
        // Nobody is listening once the timeline is gone.
        self.notices.send(notice).ok();
    }

    pub(crate) fn flush(&mut self) {
        let error = self.recorder.as_mut().and_then(|recorder| recorder.flush().err());
        let was_failing = std::mem::replace(&mut self.is_failing, error.is_some());
        if let Some(error) = error.filter(|_| !was_failing) {
            self.notify(Notice::WriteFailed(error));
        }
    }

    /// Writes a save, and says whether it could. The player did not choose what is at the path, so a file that
    /// may not be replaced is renamed: refusing would lose every later quick save and autosave.
    pub(crate) fn save(&self, save: &Save, path: &Path, keeps_previous: bool) -> bool {
        let cleared =
            if keeps_previous && save.game.annex().is_some() { keep_previous(save, path) } else { Ok(()) };
        let result = match cleared.and_then(|()| save.write(path)) {
            Err(WriteError::Occupied { .. }) => set_aside(path).and_then(|kept| {
                self.notify(Notice::SetAside(kept));
                save.write(path)
            }),
            result => result,
        };
        result.map_err(|error| self.notify(Notice::WriteFailed(error))).is_ok()
    }
}

/// Where the autosave of a career keeps the one before it.
pub fn previous_save(path: &Path) -> PathBuf {
    path.with_added_extension("previous")
}

/// Copies the career that a save is about to replace. Checksums do not show that it opens, and one that does not must
/// neither be replaced nor take the place of one that does.
fn keep_previous(save: &Save, path: &Path) -> Result<(), WriteError> {
    save.check_replaces(path)?;
    let Some(old) = fs::read(path).ok().filter(|old| !old.is_empty()) else { return Ok(()) };
    match Source::from_bytes("", &old).and_then(Source::into_game).and_then(|game| Career::check(&game)) {
        Ok(()) => write_atomically(&previous_save(path), &old),
        Err(fault) => Err(WriteError::Occupied { path: path.to_owned(), reason: fault.cause().to_owned() }),
    }
}

fn set_aside(path: &Path) -> Result<PathBuf, WriteError> {
    let mut names = (1u64..).map(|number| path.with_added_extension(format!("kept-{number}")));
    let kept = names.find(|name| !name.exists()).expect("there are more numbers than files");
    fs::rename(path, &kept).map_err(WriteError::at(path))?;
    Ok(kept)
}

/// Does jobs in the order in which they are handed over.
pub(crate) struct WriterThread {
    jobs: Sender<Job>,
    notices: Receiver<Notice>,
}

impl WriterThread {
    pub(crate) fn start() -> Self {
        let ((jobs, inbox), (outbox, notices)) = (channel::<Job>(), channel());
        let mut worker = Worker { recorder: None, is_failing: false, notices: outbox };
        thread::spawn(move || inbox.into_iter().for_each(|job| job(&mut worker)));
        Self { jobs, notices }
    }

    pub(crate) fn submit(&self, job: impl FnOnce(&mut Worker) + Send + 'static) {
        // The thread ends early only by a panic, which has been reported, and which should not end the flight.
        self.jobs.send(Box::new(job)).ok();
    }

    /// Blocks until every job so far is done.
    pub(crate) fn wait(&self) {
        let (done, signal) = channel::<()>();
        self.submit(move |_| drop(done));
        signal.recv().ok();
    }

    pub(crate) fn take_notices(&self) -> impl Iterator<Item = Notice> {
        self.notices.try_iter()
    }
}
