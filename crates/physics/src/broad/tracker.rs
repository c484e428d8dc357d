//! One epoch's tubes, tree and sleeping pairs, kept up to date as bodies are invalidated.

use std::cmp::Reverse;

use super::beds::{self, Beds};
use super::epoch::Epoch;
use super::proxy::Proxy;
use super::sleep::{MotionBounds, Wake};
use super::tide::Tide;
use super::tree::{Leaf, Tree};
use super::{enclose, pairs};
use crate::Tick;
use crate::handle::Index;
use crate::pair::{Pair, Solid};
use crate::queue::Queue;
use crate::state::State;

/// An epoch of this many ticks is no longer one of the first.
const WARM_TICKS: u32 = 4096;
/// Tuning builds so many more epochs at most, each longer than the last.
const TUNING_BUILDS: u32 = 3;
/// Fewer bodies than this are not worth other threads.
const BODIES_WORTH_THREADS: usize = 8192;

#[derive(Clone, Debug, Default)]
pub(crate) struct Tracker {
    pub(super) epoch: Epoch,
    pub(super) tide: Tide,
    pub(super) tree: Tree,
    pub(super) beds: Beds,
    /// By body.
    pub(super) proxies: Vec<Proxy>,
    /// Bodies that were added, removed or pushed since their tubes were made.
    pub(super) dirty: Vec<Index>,
    /// The sleeping pairs, soonest first. Stale entries are not removed, but known by their stamp.
    pub(super) wakes: Queue<Reverse<Wake>>,
    /// Counts the times that dirty tubes have been replaced in this epoch.
    stamp: u32,
    found: Vec<Index>,
}

impl Tracker {
    /// With no epoch yet. The proxies carry their thrust margins over.
    pub(super) fn new(proxies: Vec<Proxy>) -> Self {
        Self { proxies, ..Self::default() }
    }

    pub(super) fn invalidate(&mut self, index: Index) {
        let proxy = self.proxy_mut(index);
        let is_in_bed = proxy.leaf == Proxy::IN_BED;
        let was_dirty = std::mem::replace(&mut proxy.stamp, Proxy::DIRTY) == Proxy::DIRTY;
        self.beds.is_stale |= is_in_bed;
        if !was_dirty {
            self.dirty.push(index);
        }
    }

    pub(super) fn proxy_mut(&mut self, index: Index) -> &mut Proxy {
        if self.proxies.len() <= index as usize {
            self.proxies.resize(index as usize + 1, Proxy::NEW);
        }
        &mut self.proxies[index as usize]
    }

    /// Gives the epoch up.
    pub(super) fn void(&mut self) {
        (self.epoch, self.beds) = (Epoch::default(), Beds::default());
        self.dirty.clear();
        self.wakes.clear();
    }

    #[inline]
    pub(super) fn is_over(&self, state: &State) -> bool {
        self.epoch.is_over(state.now().tick, self.dirty.len(), state.solid_count())
    }

    /// The next tick on which a pair wakes, or the epoch ends.
    #[inline]
    pub(super) fn next_due(&self) -> Tick {
        let end = self.epoch.end().min(self.beds.next_due());
        match self.wakes.peek() {
            _ if !self.dirty.is_empty() => 0,
            Some(Reverse(wake)) => end.min(self.epoch.start + Tick::from(wake.tick)),
            None => end,
        }
    }

    /// Within a tick, at its start: checks up to `most` of the pairs that are due, and returns whether that was all.
    #[inline]
    pub(super) fn check_wakes(&mut self, state: &State, mut most: usize, awake: &mut Vec<Pair>) -> bool {
        while let Some(&Reverse(wake)) = self.wakes.peek()
            && self.epoch.start + Tick::from(wake.tick) <= state.now().tick
            && most > 0
        {
            most -= 1;
            self.wakes.pop();
            if self.is_current(wake.pair, wake.stamp) {
                self.check_pair(state, wake.pair, 0.0, awake);
            }
        }
        most > 0
    }

    /// Within a tick, at its start: begins a first epoch that is about as long as later ones will be.
    pub(super) fn tune(&mut self, state: &State) {
        self.rebuild_for(state, self.wanted(state));
        for _ in 0..TUNING_BUILDS {
            let Some(ticks) = self.epoch.longer_ticks(state.solid_count()) else { break };
            self.rebuild_for(state, ticks * state.now().dt);
        }
    }

    /// Within a tick, at its start: begins an epoch.
    pub(super) fn rebuild(&mut self, state: &State) {
        let (was_warming_up, before) = (self.epoch.is_void() || self.epoch.is_warming_up, self.epoch.ticks);
        self.rebuild_for(state, self.wanted(state));
        self.epoch.is_warming_up = was_warming_up
            && self.epoch.has_threads
            && (before.saturating_mul(8)..WARM_TICKS).contains(&self.epoch.ticks);
    }

    /// How long the next epoch should be, s.
    pub(super) fn wanted(&self, state: &State) -> f64 {
        self.epoch.next_ticks(state.now().tick, state.solid_count()).ceil() * state.now().dt
    }

    fn rebuild_for(&mut self, state: &State, wanted: f64) {
        self.reset_proxies(state);
        let use_threads = state.solid_count() >= BODIES_WORTH_THREADS && rayon::current_num_threads() > 1;
        match &self.beds.loose {
            Some(loose) => {
                self.tree.leaves.clear();
                enclose::add_leaves(
                    &mut self.tree.leaves,
                    state,
                    &self.proxies,
                    wanted,
                    loose.iter().copied(),
                );
            }
            None => enclose::gather_leaves(&mut self.tree.leaves, state, &self.proxies, wanted, use_threads),
        }
        let length = self.begin_epoch(state, wanted);
        self.epoch.has_threads = use_threads;
        self.tree.build(length);
        self.place_leaves();
        let wakes = self.wakes.take_room();
        self.set_pairs(state, pairs::find_pairs(state, &self.tree, &self.bounds(), wakes, use_threads));
    }

    /// Once the leaves are gathered: settles the epoch's length, and returns it in seconds.
    pub(super) fn begin_epoch(&mut self, state: &State, wanted: f64) -> f64 {
        let now = state.now();
        // The tide is fitted to the tubes, and may shorten the epoch. Tubes that are good for longer stay good.
        let allowed = self.tide.fit(state, &mut self.tree.leaves, wanted);
        let ticks = ((allowed / now.dt + 1e-6) as u32).max(1);
        self.epoch = Epoch::new(now.tick, ticks, allowed < wanted);
        let window = self.epoch.remaining(now, &self.tide);
        // A ride's drift depends on the tide, so it can only be added now.
        for leaf in self.tree.leaves.iter_mut().filter(|leaf| leaf.is_riding) {
            leaf.tube.radius += enclose::ride_drift(state, &self.tide, leaf.body, window.to);
        }
        window.to
    }

    pub(super) fn place_leaves(&mut self) {
        for (place, leaf) in (0..).zip(&self.tree.leaves) {
            self.proxies[leaf.body as usize].leaf = place;
        }
    }

    pub(super) fn set_pairs(&mut self, state: &State, found: pairs::Found) {
        self.epoch.first_work = found.work;
        self.wakes.fill(found.wakes);
        self.begin_bed_wakes(state);
    }

    /// Also settles which bodies lie in beds, and which get tubes.
    pub(super) fn reset_proxies(&mut self, state: &State) {
        self.proxies.reserve_exact(state.bodies.capacity().saturating_sub(self.proxies.len()));
        let is_first = self.epoch.is_void();
        self.proxies.resize(state.bodies.len(), Proxy::NEW);
        // Where most lie in beds, only the others are gone over.
        let mut loose = std::mem::take(&mut self.beds.loose);
        if is_first || self.beds.is_empty() {
            loose = None;
        }
        if let Some(loose) = &mut loose {
            loose.append(&mut self.dirty);
            loose.sort_unstable();
            loose.dedup();
        }
        let (proxies, mut settled) = (&mut self.proxies, Vec::new());
        let mut reset = |index: Index| {
            let proxy = &mut proxies[index as usize];
            let keeps_margin =
                proxy.thrust_margin > 0.0 && (state.is_thrusting(index) || state.may_feel_air_in_tick(index));
            *proxy = if keeps_margin { Proxy { leaf: Leaf::NONE, stamp: 0, ..*proxy } } else { Proxy::NEW };
            if beds::lies_in_bed(state, index) {
                proxy.leaf = Proxy::IN_BED;
                settled.push(index);
            }
        };
        match &loose {
            Some(loose) => loose.iter().copied().for_each(&mut reset),
            None => (0..state.bodies.len() as Index).for_each(&mut reset),
        }
        self.stamp = 0;
        self.dirty.clear();
        self.beds.remake(state, &self.proxies, loose, settled);
    }

    /// Within a tick: gives the dirty bodies new tubes, and finds their pairs again.
    pub(super) fn update_dirty(&mut self, state: &State, seconds: f64, awake: &mut Vec<Pair>) {
        if self.dirty.is_empty() {
            return;
        }
        self.stamp += 1;
        self.proxies.resize(state.bodies.len(), Proxy::NEW);
        let (mut dirty, mut found) = (std::mem::take(&mut self.dirty), std::mem::take(&mut self.found));
        for &index in &dirty {
            self.update_tube(state, index);
        }
        let window = self.epoch.remaining(state.now(), &self.tide);
        for index in dirty.drain(..).filter(|&index| state.body(index).is_solid() && !state.is_piled(index)) {
            found.clear();
            let tube = self.tree.leaves[self.proxies[index as usize].leaf as usize].tube;
            let tests = self.tree.query(&tube, window, |other| found.push(other));
            self.epoch.add_work(tests, found.len());
            // Of two bodies that are updated together, the earlier finds the pair. One that is still dirty finds it later.
            found.retain(|&other| {
                let stamp = self.proxies[other as usize].stamp;
                stamp < self.stamp || stamp == self.stamp && other > index
            });
            for other in
                found.iter().copied().map(Solid::body).chain(state.ephemeris.ids().map(Solid::celestial))
            {
                self.check_pair(state, Pair::new(index, other), seconds, awake);
            }
            for bed in 0..self.beds.len() {
                self.check_bed(state, index, bed, seconds, awake);
            }
        }
        (self.dirty, self.found) = (dirty, found);
    }

    fn update_tube(&mut self, state: &State, index: Index) {
        let mut old = self.proxies[index as usize].leaf;
        if old == Proxy::IN_BED {
            old = Leaf::NONE;
        }
        if old == Leaf::NONE {
            self.beds.note_loose(index);
        }
        let leaf = if state.body(index).is_solid() && !state.is_piled(index) {
            let window = self.epoch.remaining(state.now(), &self.tide);
            let (leaf, is_within_tide_bound) =
                enclose::leaf_in_mid_epoch(state, &self.proxies, &self.tide, window, index);
            if !is_within_tide_bound {
                self.epoch.end_after(state.now().tick);
            }
            self.tree.replace(old, leaf)
        } else {
            self.tree.remove(old);
            Leaf::NONE
        };
        let proxy = &mut self.proxies[index as usize];
        (proxy.leaf, proxy.stamp) = (leaf, self.stamp);
    }

    /// Checks a pair, and puts it to sleep for as long as is safe.
    #[inline]
    fn check_pair(&mut self, state: &State, pair: Pair, seconds: f64, awake: &mut Vec<Pair>) {
        let Some(mut wake) = self.bounds().wake_for(state, pair, seconds) else { return };
        if self.epoch.start + Tick::from(wake.tick) == state.now().tick {
            awake.push(pair);
            wake.tick += 1;
        }
        self.wakes.push(Reverse(wake));
    }

    #[inline]
    pub(super) fn bounds(&self) -> MotionBounds<'_> {
        MotionBounds { epoch: &self.epoch, tide: &self.tide, proxies: &self.proxies, stamp: self.stamp }
    }

    /// What marks something found now, for [`is_current`](Self::is_current).
    #[inline]
    pub(crate) fn stamp(&self) -> u32 {
        self.stamp
    }

    /// Whether neither of a pair has been invalidated since `stamp`.
    #[inline]
    pub(crate) fn is_current(&self, pair: Pair, stamp: u32) -> bool {
        let is_current = |index: Index| self.proxies[index as usize].stamp <= stamp;
        is_current(pair.a) && pair.b.as_body().is_none_or(is_current)
    }
}
