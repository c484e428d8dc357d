//! The broad phase: which pairs need an exact look in this tick. Nearly always, none.
//!
//! ```text
//!  epoch start                                          epoch end
//!      │ a tube round each body's free fall ──► tree ──► pairs whose tubes meet
//!      │                                                    │ look
//!      │            ┌────── asleep until the gap could close ◄┘
//!      │            └─► look again ─► could touch in this tick? ─► awake
//!      │ a push gives its body a new tube, voids its pairs, and finds them again
//! ```
//!
//! Everything is measured between bodies, never against fixed space, so a ring that streams past at 17 km/s costs
//! what a field at rest does. A grid was rejected: it needs a frame that follows the flow, and one cell size.
//!
//! All of this is a cache. It only ever skips ticks in which the exact look would find nothing, so dropping it,
//! or choosing other epochs, changes no bit of the state.

mod enclose;
mod epoch;
mod look;
mod near;
mod pairs;
mod tide;
mod track;
mod tree;
mod tube;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::DVec2;

use self::epoch::Epoch;
use self::look::{MotionBounds, Wake};
use self::tide::Tide;
use self::track::Track;
use self::tree::{Leaf, Tree};
use crate::Tick;
use crate::handle::Index;
use crate::pair::{Pair, Solid};
use crate::state::State;

/// A new leeway covers this many ticks of the thrust that used up the last.
const LEEWAY_TICKS: f64 = 48.0;
/// Fewer bodies than this are not worth other threads.
const BODIES_WORTH_THREADS: usize = 8192;

#[derive(Clone, Debug, Default)]
pub(crate) struct Broad {
    epoch: Epoch,
    tide: Tide,
    tree: Tree,
    /// By body.
    tracks: Vec<Track>,
    /// Bodies that were added, removed or pushed since their tubes were drawn.
    pending: Vec<Index>,
    wakes: BinaryHeap<Reverse<Wake>>,
    /// Counts the times that tubes have been redrawn in this epoch.
    serial: u32,
    found: Vec<Index>,
}

impl Broad {
    /// Notes that a body has come, gone or changed.
    pub(crate) fn disturb_body(&mut self, index: Index) {
        if self.epoch.is_void() {
            return;
        }
        let track = self.track_mut(index);
        if std::mem::replace(&mut track.serial, Track::PENDING) != Track::PENDING {
            self.pending.push(index);
        }
    }

    /// Notes that a body's motion has changed, and so that of all that is joined to it.
    pub(crate) fn disturb(&mut self, state: &State, index: Index) {
        for &part in state.parts(&state.root(index)) {
            self.disturb_body(part);
        }
    }

    /// Notes that thrust has changed the speed of some point of a root by up to `speed`. Redrawing its tube on
    /// every tick of a burn would be slow, so it is drawn with leeway, and again only when that is spent.
    pub(crate) fn spend(&mut self, state: &State, root: Index, speed: f64) {
        let track = self.track_mut(root);
        // Rounded up, since these are kept in single precision.
        let speed = speed * 1.001;
        track.spent = (track.spent + speed as f32).next_up();
        if track.spent > track.leeway {
            (track.leeway, track.spent) = ((LEEWAY_TICKS * speed) as f32, speed as f32);
            self.disturb(state, root);
        }
    }

    fn track_mut(&mut self, index: Index) -> &mut Track {
        if self.tracks.len() <= index as usize {
            self.tracks.resize(index as usize + 1, Track::NEW);
        }
        &mut self.tracks[index as usize]
    }

    /// The next tick that cannot be jumped over.
    #[inline]
    pub(crate) fn next_due(&self) -> Tick {
        match self.wakes.peek() {
            _ if !self.pending.is_empty() => 0,
            Some(Reverse(wake)) => self.epoch.end().min(self.epoch.start + Tick::from(wake.tick)),
            None => self.epoch.end(),
        }
    }

    /// Within a tick, at its start: adds to `awake` every pair that might touch or be sensed in it.
    pub(crate) fn begin_tick(&mut self, state: &State, awake: &mut Vec<Pair>) {
        let now = state.now().tick;
        if self.epoch.is_over(now, self.pending.len(), state.solid_count()) {
            self.rebuild(state);
        }
        self.redraw(state, 0.0, awake);
        while let Some(&Reverse(wake)) = self.wakes.peek()
            && self.epoch.start + Tick::from(wake.tick) <= now
        {
            self.wakes.pop();
            if self.is_current(wake.pair, wake.serial) {
                self.watch(state, wake.pair, 0.0, awake);
            }
        }
    }

    /// Within a tick, at its start: begins an epoch.
    fn rebuild(&mut self, state: &State) {
        let now = state.now();
        let wanted = self.epoch.next_ticks(now.tick, state.solid_count()).ceil() * now.dt;
        self.reset_tracks(state);
        let use_threads = state.solid_count() >= BODIES_WORTH_THREADS && rayon::current_num_threads() > 1;
        enclose::gather_leaves(&mut self.tree.leaves, state, &self.tracks, wanted, use_threads);

        let allowed = self.tide.fit(&state.ephemeris, &self.tree.leaves, wanted);
        let ticks = ((allowed / now.dt + 1e-6) as u32).max(1);
        self.epoch = Epoch::new(now.tick, ticks, allowed < wanted);
        let window = self.epoch.rest(now, &self.tide);
        for leaf in self.tree.leaves.iter_mut().filter(|leaf| leaf.is_riding) {
            leaf.tube.radius += enclose::ride_slack(state, &self.tide, leaf.body, window.to);
        }

        self.tree.build(window.to);
        for (place, leaf) in (0..).zip(&self.tree.leaves) {
            self.tracks[leaf.body as usize].leaf = place;
        }
        let wakes = std::mem::take(&mut self.wakes).into_vec();
        let found = pairs::find_pairs(state, &self.tree, &self.bounds(), wakes, use_threads);
        self.epoch.first_work = found.work;
        self.wakes = found.wakes.into();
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

    /// Within a tick: draws new tubes for the bodies that were disturbed `seconds` into it, and adds to `awake`
    /// those of their pairs that might touch in the rest of it.
    pub(crate) fn redraw(&mut self, state: &State, seconds: f64, awake: &mut Vec<Pair>) {
        if self.pending.is_empty() {
            return;
        }
        self.serial += 1;
        self.tracks.resize(state.bodies.len(), Track::NEW);
        let (mut pending, mut found) = (std::mem::take(&mut self.pending), std::mem::take(&mut self.found));
        for &index in &pending {
            self.redraw_tube(state, index);
        }
        let window = self.epoch.rest(state.now(), &self.tide);
        for index in pending.drain(..).filter(|&index| state.body(index).is_solid()) {
            found.clear();
            let tube = self.tree.leaves[self.tracks[index as usize].leaf as usize].tube;
            let tests = self.tree.query(&tube, window, |other| found.push(other));
            self.epoch.add_work(tests, found.len());
            // Of two bodies that are redrawn together, the earlier finds the pair.
            found.retain(|&other| other > index || self.tracks[other as usize].serial != self.serial);
            for other in
                found.iter().copied().map(Solid::body).chain(state.ephemeris.ids().map(Solid::celestial))
            {
                self.watch(state, Pair::new(index, other), seconds, awake);
            }
        }
        (self.pending, self.found) = (pending, found);
    }

    fn redraw_tube(&mut self, state: &State, index: Index) {
        let old = self.tracks[index as usize].leaf;
        let leaf = if state.body(index).is_solid() {
            let window = self.epoch.rest(state.now(), &self.tide);
            let (leaf, keeps_to_tide) = enclose::trace_tube(state, &self.tracks, &self.tide, window, index);
            if !keeps_to_tide {
                self.epoch.end_after(state.now().tick);
            }
            self.tree.replace(old, leaf)
        } else {
            self.tree.remove(old);
            Leaf::NONE
        };
        let track = &mut self.tracks[index as usize];
        (track.leaf, track.serial) = (leaf, self.serial);
    }

    /// Looks at a pair, and puts it to sleep for as long as is safe.
    #[inline]
    fn watch(&mut self, state: &State, pair: Pair, seconds: f64, awake: &mut Vec<Pair>) {
        let Some(mut wake) = self.bounds().wake_for(state, pair, seconds) else { return };
        if self.epoch.start + Tick::from(wake.tick) == state.now().tick {
            awake.push(pair);
            wake.tick += 1;
        }
        self.wakes.push(Reverse(wake));
    }

    #[inline]
    fn bounds(&self) -> MotionBounds<'_> {
        MotionBounds { epoch: &self.epoch, tide: &self.tide, tracks: &self.tracks, serial: self.serial }
    }

    /// What marks something found now, for [`is_current`](Self::is_current).
    #[inline]
    pub(crate) fn serial(&self) -> u32 {
        self.serial
    }

    /// Whether neither of a pair has been disturbed since `serial`.
    #[inline]
    pub(crate) fn is_current(&self, pair: Pair, serial: u32) -> bool {
        let is_current = |index: Index| self.tracks[index as usize].serial <= serial;
        is_current(pair.a) && pair.b.as_body().map_or(true, is_current)
    }

    /// Within a tick: visits, in no fixed order, every other body that might touch this one in it.
    pub(crate) fn for_each_neighbour(&self, state: &State, index: Index, mut visit: impl FnMut(Index)) {
        let tube = self.tree.leaves[self.tracks[index as usize].leaf as usize].tube;
        let window = self.epoch.rest(state.now(), &self.tide).first(state.now().dt);
        self.tree.query(&tube, window, |other| {
            if other != index {
                visit(other);
            }
        });
    }

    /// Between ticks: visits every body that reaches into a circle, and some that are merely close to it.
    pub(crate) fn for_each_near(
        &self,
        state: &State,
        centre: DVec2,
        radius: f64,
        mut visit: impl FnMut(Index),
    ) {
        if self.epoch.is_void() {
            return state.solids().for_each(visit);
        }
        // Nearly always none is pending, and looking each one up would miss the cache.
        let is_pending =
            |body: Index| !self.pending.is_empty() && self.tracks[body as usize].serial == Track::PENDING;
        near::for_each_near(state, &self.tree, is_pending, centre, radius, &mut visit);
        self.pending.iter().copied().filter(|&index| state.body(index).is_solid()).for_each(visit);
    }
}
