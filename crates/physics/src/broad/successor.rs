//! Building a large world's next epoch while the present one still holds, so that no one tick pays for all of it.
//!
//! ```text
//!  present epoch ───────────────────────────────────────────┬─ ─ ─ ─ ┤ its end
//!                  │ snapshot               │ snapshot      │ takes over
//!  next epoch      └─ tubes, tree, pairs ───┴─ catches up ──┴────────────────────►
//! ```
//!
//! The next epoch starts at the first snapshot. Every body that is invalidated after that is logged, and is invalidated
//! in the next epoch too, just as if that had been in use. It catches up with the log from later snapshots, until so
//! little is left that one tick can do the rest.
//!
//! The work is cut into slices. With a second thread, that takes them all, and starts early enough to have the time.
//! Whatever is not done on schedule, the ticks do themselves. When the next epoch takes over therefore depends on the
//! threads, but like the rest of the broad phase that never reaches the state.

use std::sync::{Arc, Mutex, MutexGuard, Weak};

use super::builder::Builder;
use super::epoch::Epoch;
use super::tracker::Tracker;
use crate::Tick;
use crate::handle::Index;
use crate::state::State;

/// With fewer bodies, a whole rebuild fits in a frame.
pub(super) const BODIES_WORTH_SPREADING: usize = 32_768;
/// Ticks take slices in the last of so many parts of an epoch. A rebuild is about a quarter of an epoch's work, so they
/// then cost four times as much as usual. Starting earlier would leave more to catch up with.
const PARTS_OF_EPOCH: u32 = 12;
/// Another thread starts so many of those parts before the end.
const PARTS_FOR_THREAD: u32 = 6;
/// A first guess at the number of slices.
const BODIES_PER_SLICE: usize = 384;
/// The next epoch takes over once the log has one entry for so many bodies, or after so many snapshots.
const BODIES_PER_LOGGED: usize = 256;
const MAX_SNAPSHOTS: u32 = 6;
/// Another thread takes so many slices at a time, and then lets other work in.
const SLICES_PER_TURN: u32 = 4;

#[derive(Clone, Debug, Default)]
pub(super) struct Successor {
    work: Option<Work>,
    /// How many slices the last one took.
    slices: usize,
}

/// Copies of a world share the builder, since the copy that goes on flying must not have to start again. What is built
/// from a snapshot that they have in common serves both. The first to move it on from there takes it from the others.
#[derive(Clone, Debug)]
struct Work {
    builder: Arc<Mutex<Builder>>,
    /// The bodies that have been invalidated since the last snapshot, some more than once.
    log: Vec<Index>,
    /// How many the builder has had from this world and its forebears.
    snapshots: u32,
    /// The ticks between which the slices are due, and the next on which to look.
    from: Tick,
    until: Tick,
    next_visit: Tick,
}

fn has_threads() -> bool {
    rayon::current_num_threads() > 1
}

fn lock(builder: &Mutex<Builder>) -> MutexGuard<'_, Builder> {
    builder.lock().expect("a thread has panicked while it built the broad phase")
}

/// Has another thread take slices for as long as there are any, and they are still wanted.
fn hand_over(builder: Weak<Mutex<Builder>>) {
    rayon::spawn(move || {
        let Some(shared) = builder.upgrade() else { return };
        let mut locked = lock(&shared);
        if (0..SLICES_PER_TURN).all(|_| locked.take_slice()) {
            drop(locked);
            hand_over(builder);
        }
    });
}

impl Successor {
    #[inline]
    pub(super) fn log(&mut self, bodies: &[Index]) {
        if let Some(work) = &mut self.work {
            work.log.extend_from_slice(bodies);
        }
    }

    #[inline]
    pub(super) fn is_under_way(&self) -> bool {
        self.work.is_some()
    }

    pub(super) fn abandon(&mut self) {
        self.work = None;
    }

    /// The next tick on which there is something to do.
    #[inline]
    pub(super) fn next_due(&self, present: &Tracker) -> Tick {
        let (epoch, bodies) = (&present.epoch, present.tree.leaves.len());
        match &self.work {
            Some(work) => work.next_visit,
            None if bodies < BODIES_WORTH_SPREADING
                || epoch.ticks < PARTS_OF_EPOCH
                || epoch.is_warming_up =>
            {
                Tick::MAX
            }
            None => {
                epoch.end().saturating_sub(Tick::from(epoch.ticks / PARTS_OF_EPOCH * epoch.parts_to_build()))
            }
        }
    }
}

impl Epoch {
    fn parts_to_build(&self) -> u32 {
        if self.has_threads { PARTS_FOR_THREAD } else { 1 }
    }
}

impl Successor {
    /// Within a tick, at its start: does what is due of building the next epoch, and lets that take over if it is ready
    /// or must.
    pub(super) fn tend(&mut self, present: &mut Tracker, state: &State) {
        let (now, bodies) = (state.now().tick, state.solid_count());
        let must_end = present.is_over(state);
        let is_wanted = now >= self.next_due(present);
        if !self.is_under_way() {
            let is_weary = bodies >= BODIES_WORTH_SPREADING && present.epoch.is_nearly_spent(bodies);
            if !must_end && (is_wanted || is_weary) {
                self.start(present, state);
            }
        } else if (must_end || is_wanted)
            && let Some(next) = self.advance(state, must_end)
        {
            Self::take_over(present, next, state);
        }
    }

    fn start(&mut self, present: &Tracker, state: &State) {
        let (now, part) = (state.now().tick, Tick::from(present.epoch.ticks / PARTS_OF_EPOCH).max(1));
        let builder =
            Arc::new(Mutex::new(Builder::new(state.clone(), present.proxies.clone(), present.wanted(state))));
        if has_threads() {
            hand_over(Arc::downgrade(&builder));
        }
        // An epoch that has made too much work is given up early.
        let is_early = now < self.next_due(present);
        let end = if is_early { present.epoch.end().min(now + part) } else { present.epoch.end() };
        let (from, until) = (end.saturating_sub(part).max(now), end - part / 8);
        self.work = Some(Work { builder, log: Vec::new(), snapshots: 1, from, until, next_visit: now + 1 });
        if self.slices == 0 {
            self.slices = state.solid_count() / BODIES_PER_SLICE;
        }
    }

    fn take_over(present: &mut Tracker, (mut next, log): (Tracker, Vec<Index>), state: &State) {
        for index in log {
            next.invalidate(index);
            // This tick's burns have been added to the present margins already.
            for index in [index, state.root(index)] {
                let (old, new) = (*present.proxy_mut(index), next.proxy_mut(index));
                (new.thrust_margin, new.margin_used) = (old.thrust_margin, old.margin_used);
            }
        }
        next.epoch.has_threads = has_threads();
        *present = next;
    }

    /// Returns the next epoch, and what it has still to hear of, once it should take over.
    fn advance(&mut self, state: &State, must_end: bool) -> Option<(Tracker, Vec<Index>)> {
        let (work, now) = (self.work.as_mut()?, state.now().tick);
        let span = work.until.saturating_sub(work.from).max(1);
        work.next_visit = now + (span / self.slices as Tick).max(1);
        let due = if must_end {
            usize::MAX
        } else {
            (now.saturating_sub(work.from) * self.slices as Tick / span) as usize
        };
        // Until slices are due, another thread that is busy with one is not waited for.
        let mut builder = if must_end { lock(&work.builder) } else { work.builder.try_lock().ok()? };
        if builder.snapshots != work.snapshots {
            drop(builder);
            self.work = None;
            return None;
        }
        while builder.slices < due && builder.take_slice() {}
        if !builder.is_done() {
            return None;
        }
        let is_near = work.log.len() <= state.solid_count() / BODIES_PER_LOGGED;
        if must_end || is_near || work.snapshots == MAX_SNAPSHOTS {
            self.slices = builder.slices.max(1);
            let next = (builder.finish(), std::mem::take(&mut work.log));
            drop(builder);
            self.work = None;
            return Some(next);
        }
        builder.catch_up(state.clone(), work.log.drain(..));
        work.snapshots += 1;
        if has_threads() {
            hand_over(Arc::downgrade(&work.builder));
        }
        None
    }
}
