//! The thread that simulates a copy of the game, so that a frame need not wait for a slow tick.
//!
//! A tick cannot be cut short, and nothing tells beforehand that the next will take a second: a pile collapses, or an
//! autopilot plans. The frame keeps the game as it was, and can draw that for as long as the copy takes.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, LazyLock};
use std::thread;
use std::time::{Duration, Instant};

use periapse_game::{Event, Game};

use crate::foresight::Stretch;
use crate::journal::Journal;
use crate::moment::Moment;
use crate::slicer::{FrameBudget, Slicer};

/// As much as a main thread has, since the same rules run on either.
const STACK_BYTES: usize = 8 << 20;

type Job = Box<dyn FnOnce() + Send>;

/// What came of one frame's ticks.
pub(crate) struct Outcome {
    pub(crate) game: Arc<Game>,
    /// How many of the orders that it took along it has given.
    pub(crate) orders: usize,
    pub(crate) slicer: Slicer,
    pub(crate) events: Vec<Event>,
    pub(crate) is_on_time: bool,
    /// Real seconds.
    pub(crate) spent: f64,
}

/// One frame's ticks, under way. Dropping it drops their outcome, and the flight is as if they had not begun.
pub(crate) struct Run(Receiver<thread::Result<Outcome>>);

impl Run {
    /// The outcome, if it comes within that time. A panic in the rules goes on from here.
    pub(crate) fn wait(&self, patience: Duration) -> Option<Outcome> {
        Some(self.0.recv_timeout(patience).ok()?.unwrap_or_else(|panic| resume_unwind(panic)))
    }
}

/// Its thread starts with the first job.
pub(crate) struct Runner(LazyLock<Sender<Job>>);

impl Default for Runner {
    fn default() -> Self {
        Self(LazyLock::new(|| {
            let (jobs, inbox) = channel::<Job>();
            let builder = thread::Builder::new().name("simulation".into()).stack_size(STACK_BYTES);
            // If there is no thread to be had, the inbox goes with the closure and `submit` does each job itself.
            builder.spawn(move || inbox.into_iter().for_each(|job| job())).ok();
            jobs
        }))
    }
}

impl Runner {
    /// Starts to advance a copy of the game through a stretch, for about `budget` of real time.
    pub(crate) fn start(&self, stretch: &Stretch<'_>, mut slicer: Slicer, budget: Duration) -> Run {
        let (mut moment, (outbox, outcome)) =
            (Moment { game: Arc::clone(stretch.game), orders: 0 }, channel());
        let (mut journal, target) =
            (Journal { entries: stretch.orders.to_vec(), playback: None }, stretch.end);
        let advance = move || {
            let (start, mut events) = (Instant::now(), Vec::new());
            let mut clock = || start.elapsed();
            let mut budget = FrameBudget::new(budget, &mut clock);
            // Copied first, so that the time for that is not taken for a slow tick's.
            Arc::make_mut(&mut moment.game);
            budget.lap();
            let is_on_time = slicer.advance(&mut journal, &mut moment, target, &mut budget, &mut events);
            Outcome {
                game: moment.game,
                orders: moment.orders,
                slicer,
                events,
                is_on_time,
                spent: budget.spent(),
            }
        };
        self.submit(move || _ = outbox.send(catch_unwind(AssertUnwindSafe(advance))));
        Run(outcome)
    }

    /// Jobs are done in the order in which they are handed over.
    pub(crate) fn submit(&self, job: impl FnOnce() + Send + 'static) {
        self.0.send(Box::new(job)).unwrap_or_else(|unsent| unsent.0());
    }
}
