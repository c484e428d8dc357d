//! Writes a recording as the flight goes.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use periapse_game::{Game, REVISION, Tick};

use super::container::{FileKind, Header, check_replaceable, finished_file};
use super::recording::{Extent, JournalEntry, Mark, Recording};
use crate::{WriteError, is_stream, write_atomically};

/// A recording in the making. Each [`flush`](Self::flush) appends to the file, so that a kill loses only what
/// came after it, and [`finish`](Self::finish) replaces the file with a compact, sealed one.
///
/// The whole recording is also kept in memory: a write that fails loses nothing that a later one cannot make up.
#[derive(Debug)]
pub struct Recorder {
    path: PathBuf,
    recording: Recording,
    /// The open file and how much of the recording it holds. `None` until it is written, and after a failure.
    written: Option<(File, Extent)>,
}

impl Recorder {
    /// Starts a recording at the present state of `game`. Nothing is written before the first flush, and nothing
    /// but a sound recording is replaced.
    pub fn new(path: &Path, game: &Game) -> Result<Self, WriteError> {
        Self::check_destination(path)?;
        Ok(Self {
            path: path.to_owned(),
            recording: Recording::new(path.display().to_string(), game),
            written: None,
        })
    }

    /// Whether a recorder would agree to replace what is at `path`.
    pub fn check_destination(path: &Path) -> Result<(), WriteError> {
        check_replaceable(path, FileKind::Recording)
    }

    /// Adds the orders and marks since the last call, and notes the tick that the flight has reached.
    pub fn extend(&mut self, orders: Vec<JournalEntry>, marks: Vec<Mark>, reached: Tick) {
        self.recording.orders.extend(orders);
        self.recording.marks.extend(marks);
        self.recording.summary.tick = reached;
    }

    /// Adds the hash of `game`, which has had every order so far, and if asked its whole state.
    pub fn checkpoint(&mut self, game: &Game, with_state: bool) {
        self.recording.push_checkpoint(game, with_state);
    }

    /// Notes that time has been run back during the flight.
    pub fn set_rewound(&mut self) {
        self.recording.summary.rewound = true;
    }

    /// Notes that a bot has given orders in the flight.
    pub fn set_flown_by_bot(&mut self) {
        self.recording.summary.flown_by_bot = true;
    }

    /// Forgets all that came after `game`, an earlier state of the flight, and with it the last `undone` orders.
    /// If that is before the recording's start, the recording starts again from there.
    pub fn rewind_to(&mut self, game: &Game, undone: usize) {
        let recording = &mut self.recording;
        let kept = recording.orders.len().checked_sub(undone).map_or(Extent::default(), |orders| Extent {
            orders,
            checkpoints: recording
                .checkpoints
                .partition_point(|point| point.position() <= (game.tick(), orders)),
            marks: recording.marks.partition_point(|mark| mark.tick <= game.tick()),
        });
        recording.truncate(kept);
        recording.summary.tick = game.tick();
        if kept.checkpoints == 0 {
            recording.push_checkpoint(game, true);
        }
        if let Some((_, written)) = &mut self.written {
            written.orders = written.orders.min(kept.orders);
            written.checkpoints = written.checkpoints.min(kept.checkpoints);
            written.marks = written.marks.min(kept.marks);
        }
    }

    /// Brings the file up to date.
    pub fn flush(&mut self) -> Result<(), WriteError> {
        let file = match self.written.take() {
            Some((mut file, written)) => {
                let mut frames = Vec::new();
                self.recording.push_frames(&mut frames, written);
                file.write_all(&frames).map(|()| file)
            }
            // A device or a pipe cannot be replaced at the end, so it gets the finished recording alone.
            None if is_stream(&self.path) => return Ok(()),
            None => {
                let mut bytes =
                    Header { kind: FileKind::Recording, revision: REVISION, length: None }.encode();
                self.push_all_frames(&mut bytes);
                write_atomically(&self.path, &bytes)?;
                File::options().append(true).open(&self.path)
            }
        };
        self.written = Some((file.map_err(WriteError::at(&self.path))?, self.recording.extent()));
        Ok(())
    }

    /// Ends the recording with the state of `game`, which has had every order so far.
    pub fn finish(mut self, game: &Game) -> Result<(), WriteError> {
        let end = (game.tick(), self.recording.orders.len());
        if !self.recording.checkpoints.last().is_some_and(|last| last.position() == end && last.has_state()) {
            self.checkpoint(game, true);
        }
        // If there is no room for a second copy, the open file can still be made to reach the end.
        if self.written.is_some() {
            self.flush().ok();
        }
        self.written = None;
        write_atomically(
            &self.path,
            &finished_file(FileKind::Recording, REVISION, |file| self.push_all_frames(file)),
        )
    }

    fn push_all_frames(&self, file: &mut Vec<u8>) {
        self.recording.summary.push_frame(file);
        self.recording.push_frames(file, Extent::default());
    }
}
