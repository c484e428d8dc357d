//! A bot's flight, and what each request does to it.

use std::io::{self, BufRead, BufWriter, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use periapse_scene::{Diagnostic, Request, Source, is_stream};
use periapse_timeline::Branch;
use serde_json::Value;

use crate::fault::Fault;
use crate::line::Lines;
use crate::reply::{Answer, greet, reply};
use crate::snapshots::Snapshots;
use crate::step::{Stepped, step};

/// About a gigabyte of them: two on every tick for six hours.
const MAX_ORDERS: usize = 5_000_000;

/// One flight that moves only when a bot asks.
pub struct Session {
    pub(crate) branch: Branch,
    opening: Branch,
    snapshots: Snapshots,
    /// Recordings that `record` would otherwise agree to replace, each with what it is to this flight.
    protected: Vec<(PathBuf, &'static str)>,
}

impl Session {
    /// Opens a built-in scene or class, or a scene, class, save or recording at that path.
    pub fn open(source: &Path) -> Result<Self, Diagnostic> {
        Ok(Self::new(Branch::open(Source::open(source)?)?).protecting_source(source))
    }

    /// A session that starts from `branch`.
    pub fn new(branch: Branch) -> Self {
        Self { opening: branch.clone(), branch, snapshots: Snapshots::default(), protected: Vec::new() }
    }

    /// Keeps `record` from replacing the file that the flight was opened from.
    pub fn protecting_source(mut self, path: &Path) -> Self {
        self.protected.push((path.to_owned(), "the file that this flight was opened from"));
        self
    }

    /// Keeps `record` from replacing a recording that something else is writing.
    pub fn protecting_recording(mut self, path: &Path) -> Self {
        self.protected.push((path.to_owned(), "the recording that the window is writing"));
        self
    }

    /// The flight as it stands.
    pub fn branch(&self) -> &Branch {
        &self.branch
    }

    /// Writes the greeting, and then answers each line of `input` until that ends.
    pub fn serve(&mut self, input: impl BufRead, output: impl Write) -> io::Result<()> {
        let (mut lines, mut output) = (Lines::new(input), BufWriter::new(output));
        greet(&mut output, &self.branch)?;
        while let Some(line) = lines.read()? {
            let answer = self
                .understand(line.json)
                .and_then(|request| self.carry_out(request, &mut |_| ControlFlow::Continue(())));
            reply(&mut output, line.id, &answer.unwrap_or_else(Answer::Error), &self.branch, &[])?;
        }
        Ok(())
    }

    pub(crate) fn understand(&self, json: Result<Value, Fault>) -> Result<Request, Fault> {
        Ok(Request::from_json(&json?, self.branch.game())?)
    }

    /// A request that fails changes nothing. `on_the_way` sees a step's progress, and may end it.
    pub(crate) fn carry_out(
        &mut self,
        request: Request,
        on_the_way: &mut dyn FnMut(&Branch) -> ControlFlow<()>,
    ) -> Result<Answer, Fault> {
        Ok(match request {
            Request::Step { orders, ticks, until, look, .. } => {
                self.check_step(orders.len(), ticks > 0)?;
                Answer::Report(step(&mut self.branch, orders, ticks, until, on_the_way), look)
            }
            Request::Snapshot => Answer::Snapshot(self.snapshots.keep(&self.branch)?),
            Request::Restore { snapshot, look, .. } => {
                let kept = self.snapshots.get(snapshot)?.clone();
                let has_moved = kept.course() != self.branch.course() || self.branch.was_rewound();
                self.branch = kept;
                if has_moved {
                    self.branch.set_rewound();
                }
                Answer::Report(Stepped::default(), look)
            }
            Request::Forget { snapshot, .. } => {
                self.snapshots.forget(snapshot)?;
                Answer::Snapshot(snapshot)
            }
            Request::Reset { seed, look, .. } => {
                self.branch = match seed {
                    Some(_) => self.opening.restarted(seed)?,
                    None => self.opening.clone(),
                };
                Answer::Report(Stepped::default(), look)
            }
            Request::Predict { ticks, .. } => Answer::Forecast(ticks),
            Request::Save { file, .. } => {
                refuse_stream(&file)?;
                self.branch.to_save().write(&file)?;
                Answer::File(file)
            }
            Request::Record { file, .. } => {
                refuse_stream(&file)?;
                self.refuse_protected(&file)?;
                self.branch.record_to(&file)?;
                Answer::File(file)
            }
            other => unreachable!("the two crates are released together, and this one lacks {other:?}"),
        })
    }

    fn check_step(&self, orders: usize, takes_time: bool) -> Result<(), Fault> {
        let game = self.branch.game();
        match game.halted_by().map(|pair| pair.map(|id| game.name(id).unwrap_or_default().to_owned())) {
            Some([a, b]) if takes_time => Err(Fault::Halted(a, b)),
            _ if self.branch.order_count() + orders > MAX_ORDERS => Err(Fault::TooManyOrders(MAX_ORDERS)),
            _ => Ok(()),
        }
    }

    fn refuse_protected(&self, file: &Path) -> Result<(), Fault> {
        let Ok(file) = file.canonicalize() else { return Ok(()) };
        match self.protected.iter().find(|(path, _)| path.canonicalize().is_ok_and(|path| path == file)) {
            Some((path, role)) => Err(Fault::Protected { path: path.clone(), role }),
            None => Ok(()),
        }
    }
}

/// It may be the very pipe that the replies go through, or one that nobody reads.
fn refuse_stream(path: &Path) -> Result<(), Fault> {
    match is_stream(path) {
        true => Err(Fault::Protected { path: path.to_owned(), role: "a device or a pipe" }),
        false => Ok(()),
    }
}
