//! An epoch that is built from a snapshot a slice at a time. A slice takes about a fifth of a millisecond, except for
//! the few that pass over every leaf.

use super::proxy::Proxy;
use super::tracker::Tracker;
use super::tree::Growth;
use super::{enclose, pairs};
use crate::handle::Index;
use crate::pair::Pair;
use crate::state::State;

/// What one slice does of each kind of work.
const TUBES: usize = 4096;
const NODES: usize = 96;
const DIRTY_TUBES: usize = 64;
const WAKES: usize = 256;

#[derive(Debug)]
pub(super) struct Builder {
    /// Within a tick, at its start. It is let go as soon as may be, since it keeps old pages of bodies alive.
    snapshot: Option<State>,
    tracker: Tracker,
    /// The length that is asked for, s.
    wanted: f64,
    step: Step,
    /// How many have been taken.
    pub(super) slices: usize,
    /// How many it has been given; 0 once its epoch has been taken.
    pub(super) snapshots: u32,
}

#[derive(Debug)]
enum Step {
    /// From this body on.
    Tubes(usize),
    Tide,
    Tree(Growth),
    /// From this node on.
    Pairs(usize, pairs::Found),
    /// These bodies have yet to get new tubes, and then the wakes that are due are checked.
    CatchUp(Vec<Index>),
}

impl Builder {
    pub(super) fn new(snapshot: State, proxies: Vec<Proxy>, wanted: f64) -> Self {
        let tracker = Tracker::new(proxies);
        Self { snapshot: Some(snapshot), tracker, wanted, step: Step::Tubes(0), slices: 0, snapshots: 1 }
    }

    pub(super) fn is_done(&self) -> bool {
        self.snapshot.is_none()
    }

    /// Once it is done: goes on to a later snapshot, before which the `changed` bodies were invalidated.
    pub(super) fn catch_up(&mut self, snapshot: State, changed: impl Iterator<Item = Index>) {
        self.snapshots += 1;
        changed.for_each(|index| self.tracker.invalidate(index));
        (self.snapshot, self.step) = (Some(snapshot), Step::CatchUp(std::mem::take(&mut self.tracker.dirty)));
    }

    /// Once it is done: gives up the epoch.
    pub(super) fn finish(&mut self) -> Tracker {
        self.snapshots = 0;
        std::mem::take(&mut self.tracker)
    }

    /// Returns whether there was one to take.
    pub(super) fn take_slice(&mut self) -> bool {
        let (Some(state), tracker) = (&self.snapshot, &mut self.tracker) else { return false };
        self.slices += 1;
        match &mut self.step {
            Step::Tubes(first) => {
                if *first == 0 {
                    tracker.reset_proxies(state);
                    tracker.tree.leaves.reserve_exact(state.bodies.len());
                }
                let bodies = *first..state.bodies.len().min(*first + TUBES);
                *first = bodies.end;
                enclose::add_leaves(
                    &mut tracker.tree.leaves,
                    state,
                    &tracker.proxies,
                    self.wanted,
                    bodies.map(|index| index as Index),
                );
                if *first == state.bodies.len() {
                    self.step = Step::Tide;
                }
            }
            Step::Tide => {
                let length = tracker.begin_epoch(state, self.wanted);
                self.step = Step::Tree(tracker.tree.start_growing(length));
            }
            Step::Tree(growth) => {
                if !tracker.tree.grow(growth) {
                    tracker.place_leaves();
                    self.step = Step::Pairs(0, pairs::Found::default());
                }
            }
            Step::Pairs(first, found) => {
                let nodes = *first..tracker.tree.nodes.len().min(*first + NODES);
                *first = nodes.end;
                for node in nodes {
                    found.add_bucket(state, &tracker.tree, &tracker.bounds(), node);
                }
                if *first == tracker.tree.nodes.len() {
                    found.add_celestials(state, &tracker.tree, &tracker.bounds());
                    found.wakes.shrink_to(found.wakes.len() + found.wakes.len() / 8);
                    tracker.set_pairs(state, std::mem::take(found));
                    self.snapshot = None;
                }
            }
            Step::CatchUp(dirty) => {
                // The pairs that are awake in the snapshot's tick are due again after it, so this list is not needed.
                let mut awake: Vec<Pair> = Vec::new();
                if !dirty.is_empty() {
                    tracker.dirty.extend(dirty.drain(dirty.len().saturating_sub(DIRTY_TUBES)..));
                    tracker.update_dirty(state, 0.0, &mut awake);
                } else if tracker.check_wakes(state, WAKES, &mut awake) {
                    self.snapshot = None;
                }
            }
        }
        true
    }
}
