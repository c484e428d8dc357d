//! An epoch is the time for which one tree holds. A long one spreads the cost of building thinly but finds many
//! pairs that come to nothing, so each epoch's length is tuned by the work that the last one made.

use std::cmp::Reverse;

use rayon::prelude::*;

use super::tide::{STRETCH, Tide};
use super::tree::Leaf;
use super::tube::{Tube, Window};
use super::{Broad, Track, Wake};
use crate::Tick;
use crate::body::Regime;
use crate::handle::Index;
use crate::settings::Instant;
use crate::state::{Pair, Solid, State};

/// Short, so that even a dense, fast scene's first tree finds few pairs.
const FIRST_TICKS: f64 = 8.0;
const MOST_TICKS: f64 = (1_u64 << 31) as f64;
/// Building costs about this many looks at a pair for each body, and an epoch aims to spend as much on looks.
const LOOKS_PER_BODY: usize = 2;
/// And this many whatever its size.
const LEAST_LOOKS: usize = 128;
const TUBE_TESTS_PER_LOOK: usize = 32;
/// Added to every tube against chords and rounding, m.
const MARGIN: f64 = 0.01;
/// Fewer bodies than this are not worth other threads.
const BODIES_WORTH_THREADS: usize = 8192;

#[derive(Clone, Debug, Default)]
pub(super) struct Epoch {
    pub(super) start: Tick,
    /// What the tubes are good for; 0 before the first epoch.
    pub(super) ticks: u32,
    end: Tick,
    was_cut_by_tide: bool,
    /// Looks at pairs that a shorter epoch would not have found, when building and since.
    first_work: usize,
    later_work: usize,
}

fn work_budget(bodies: usize) -> usize {
    LOOKS_PER_BODY * bodies + LEAST_LOOKS
}

impl Epoch {
    #[inline]
    pub(super) fn is_void(&self) -> bool {
        self.ticks == 0
    }

    #[inline]
    pub(super) fn end(&self) -> Tick {
        self.end
    }

    pub(super) fn end_after(&mut self, tick: Tick) {
        self.end = self.end.min(tick + 1);
    }

    #[inline]
    pub(super) fn is_over(&self, now: Tick, pending: usize, bodies: usize) -> bool {
        // Bodies that are new go loose, and each loose one is tried against all the others.
        now >= self.end || self.later_work + pending * pending / TUBE_TESTS_PER_LOOK > 2 * work_budget(bodies)
    }

    #[inline]
    pub(super) fn add_work(&mut self, tube_tests: usize, looks: usize) {
        self.later_work += tube_tests / TUBE_TESTS_PER_LOOK + looks;
    }

    /// From the start of the present tick to the end.
    #[inline]
    pub(super) fn rest(&self, now: Instant, tide: &Tide) -> Window {
        Window {
            from: now.seconds_since(self.start),
            to: f64::from(self.ticks) * now.dt,
            gradient: tide.gradient,
        }
    }

    fn next_ticks(&self, now: Tick, bodies: usize) -> f64 {
        if self.is_void() {
            return FIRST_TICKS;
        }
        let spare = work_budget(bodies) as f64 / (self.first_work + self.later_work + 1) as f64;
        let most_growth = if self.was_cut_by_tide { 1.25 } else { 16.0 };
        // Work grows with the length, or with its square, so the root errs on the safe side.
        let grown = f64::from(self.ticks) * spare.sqrt().clamp(0.25, most_growth);
        grown.min(16.0 * (now - self.start) as f64).clamp(1.0, MOST_TICKS)
    }
}

impl Broad {
    /// Within a tick, at its start: begins an epoch.
    pub(super) fn rebuild(&mut self, state: &State) {
        let now = state.now();
        let wanted = self.epoch.next_ticks(now.tick, state.solid_count()).ceil() * now.dt;
        self.reset_tracks(state);
        let use_threads = state.solid_count() >= BODIES_WORTH_THREADS && rayon::current_num_threads() > 1;
        self.gather_leaves(state, wanted, use_threads);

        let allowed = self.tide.fit(&state.ephemeris, &self.tree.leaves, wanted);
        let ticks = ((allowed / now.dt + 1e-6) as u32).max(1);
        let end = now.tick + Tick::from(ticks);
        self.epoch =
            Epoch { start: now.tick, ticks, end, was_cut_by_tide: allowed < wanted, ..Epoch::default() };
        let window = self.epoch.rest(now, &self.tide);
        for leaf in self.tree.leaves.iter_mut().filter(|leaf| leaf.is_riding) {
            leaf.tube.radius += ride_slack(state, &self.tide, leaf.body, window.to);
        }

        self.tree.build(window.to);
        for (place, leaf) in (0..).zip(&self.tree.leaves) {
            self.tracks[leaf.body as usize].leaf = place;
        }
        self.find_pairs(state, window, use_threads);
    }

    fn reset_tracks(&mut self, state: &State) {
        self.serial = 0;
        self.pending.clear();
        self.tracks.reserve_exact(state.bodies.capacity().saturating_sub(self.tracks.len()));
        self.tracks.resize(state.bodies.len(), Track::NEW);
        for (index, track) in (0..).zip(&mut self.tracks) {
            let keeps_leeway = track.leeway > 0.0 && state.is_thrusting(index);
            *track = if keeps_leeway { Track { leaf: Leaf::NONE, serial: 0, ..*track } } else { Track::NEW };
        }
    }

    fn gather_leaves(&mut self, state: &State, seconds: f64, use_threads: bool) {
        let mut leaves = std::mem::take(&mut self.tree.leaves);
        leaves.clear();
        leaves.reserve_exact(state.bodies.len());
        let leaf = |index: Index| {
            let gone = Leaf { tube: Tube::default(), body: Leaf::NONE, is_riding: false };
            if state.body(index).is_solid() { self.leaf_from_now(state, index, seconds) } else { gone }
        };
        let all = 0..state.bodies.len() as Index;
        if use_threads {
            all.into_par_iter().map(leaf).collect_into_vec(&mut leaves);
        } else {
            leaves.extend(all.map(leaf));
        }
        if leaves.len() > state.solid_count() {
            leaves.retain(|leaf| leaf.body != Leaf::NONE);
        }
        self.tree.leaves = leaves;
    }

    /// A body's tube for the next `seconds`, less what a ride adds.
    #[inline]
    fn leaf_from_now(&self, state: &State, index: Index, seconds: f64) -> Leaf {
        let root = state.root(index);
        let (position, velocity) = state.launch(root);
        let position = position.rounded();
        let extent = (position.abs() + velocity.abs() * seconds).max_element();
        let arm = if root == index { 0.0 } else { state.mount(index).offset.length() };
        let stray =
            STRETCH * self.stray_speed(state, root, extent) * seconds + MARGIN + 64.0 * f64::EPSILON * extent;
        let is_riding = matches!(state.body(root).regime, Regime::Riding(_));
        Leaf {
            tube: Tube { position, velocity, radius: state.reach(index) + arm + stray },
            body: index,
            is_riding,
        }
    }

    /// In mid-epoch: a body's leaf, and whether it keeps to the bounds that the tide was fitted to.
    pub(super) fn trace_tube(&self, state: &State, index: Index) -> (Leaf, bool) {
        let window = self.epoch.rest(state.now(), &self.tide);
        let left = window.to - window.from;
        let mut leaf = self.leaf_from_now(state, index, left);
        let keeps_to_tide = self.tide.holds_for(&state.ephemeris, &leaf.tube, left);
        if leaf.is_riding {
            leaf.tube.radius += ride_slack(state, &self.tide, index, left);
        }
        leaf.tube = self.tide.trace_back(state, leaf.tube, window.from, window.to);
        (leaf, keeps_to_tide)
    }

    fn find_pairs(&mut self, state: &State, window: Window, use_threads: bool) {
        let mut found = Found { wakes: std::mem::take(&mut self.wakes).into_vec(), work: 0 };
        found.wakes.clear();
        let from_bucket = |mut found: Found, node: usize| {
            if self.tree.nodes[node].is_bucket() {
                self.tree.for_each_pair(node, window, |a, b| {
                    let reach = state.reach(a.body) + state.reach(b.body);
                    found.work +=
                        usize::from(a.tube.position.distance_squared(b.tube.position) > reach * reach);
                    found.wakes.extend(
                        self.wake_for(state, Pair::new(a.body, Solid::body(b.body)), 0.0).map(Reverse),
                    );
                });
            }
            found
        };
        let nodes = 0..self.tree.nodes.len();
        found = if use_threads {
            found.and(
                nodes.into_par_iter().fold(Found::default, from_bucket).reduce(Found::default, Found::and),
            )
        } else {
            nodes.fold(found, from_bucket)
        };
        for (id, tube) in state.ephemeris.ids().zip(&self.tide.tubes) {
            self.tree.query(tube, window, |body| {
                found
                    .wakes
                    .extend(self.wake_for(state, Pair::new(body, Solid::celestial(id)), 0.0).map(Reverse));
            });
        }
        self.epoch.first_work = found.work;
        self.wakes = found.wakes.into();
    }
}

#[derive(Default)]
struct Found {
    wakes: Vec<Reverse<Wake>>,
    work: usize,
}

impl Found {
    fn and(mut self, mut other: Self) -> Self {
        self.wakes.append(&mut other.wakes);
        Self { work: self.work + other.work, ..self }
    }
}

/// How far a ride can take a body from free fall in `seconds`.
fn ride_slack(state: &State, tide: &Tide, index: Index, seconds: f64) -> f64 {
    STRETCH * tide.support(state, state.root(index)) * seconds * seconds / 2.0
}
