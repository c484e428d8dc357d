//! The pairs with which an epoch begins.

use std::cmp::Reverse;

use rayon::prelude::*;

use super::sleep::{MotionBounds, Wake};
use super::tree::Tree;
use crate::pair::{Pair, Solid};
use crate::state::State;

/// A wake for each pair whose tubes meet, and which might touch in the epoch. `wakes` is only reused for its capacity.
pub(super) fn find_pairs(
    state: &State,
    tree: &Tree,
    bounds: &MotionBounds,
    wakes: Vec<Reverse<Wake>>,
    use_threads: bool,
) -> Found {
    let mut found = Found { wakes, work: 0 };
    found.wakes.clear();
    let from_bucket = |mut found: Found, node: usize| {
        found.add_bucket(state, tree, bounds, node);
        found
    };
    let nodes = 0..tree.nodes.len();
    found = if use_threads {
        found.and(nodes.into_par_iter().fold(Found::default, from_bucket).reduce(Found::default, Found::and))
    } else {
        nodes.fold(found, from_bucket)
    };
    found.add_celestials(state, tree, bounds);
    found
}

#[derive(Debug, Default)]
pub(super) struct Found {
    pub(super) wakes: Vec<Reverse<Wake>>,
    /// How many of the pairs that were checked start apart.
    pub(super) work: usize,
}

impl Found {
    /// Adds the pairs that a node has with itself and those after it, if it is a bucket.
    #[inline]
    pub(super) fn add_bucket(&mut self, state: &State, tree: &Tree, bounds: &MotionBounds, node: usize) {
        if tree.nodes[node].is_bucket() {
            tree.for_each_pair(node, bounds.epoch.remaining(state.now(), bounds.tide), |a, b| {
                let reach = state.reach(a.body) + state.reach(b.body);
                self.work += usize::from(a.tube.position.distance_squared(b.tube.position) > reach * reach);
                self.wakes
                    .extend(bounds.wake_for(state, Pair::new(a.body, Solid::body(b.body)), 0.0).map(Reverse));
            });
        }
    }

    pub(super) fn add_celestials(&mut self, state: &State, tree: &Tree, bounds: &MotionBounds) {
        let window = bounds.epoch.remaining(state.now(), bounds.tide);
        for (id, tube) in state.ephemeris.ids().zip(&bounds.tide.tubes) {
            tree.query(tube, window, |body| {
                self.wakes
                    .extend(bounds.wake_for(state, Pair::new(body, Solid::celestial(id)), 0.0).map(Reverse));
            });
        }
    }

    fn and(mut self, mut other: Self) -> Self {
        self.wakes.append(&mut other.wakes);
        Self { work: self.work + other.work, ..self }
    }
}
