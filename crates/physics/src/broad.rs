//! The broad phase: which pairs must be swept in this tick. Nearly always, none.
//!
//! ```text
//!  epoch start                                          epoch end
//!      │ a tube round each body's free fall ──► tree ──► pairs whose tubes meet
//!      │                                                    │ check
//!      │            ┌────── asleep until the gap could close ◄┘
//!      │            └─► check again ─► could touch in this tick? ─► awake
//!      │ a push gives its body a new tube, voids its pairs, and finds them again
//! ```
//!
//! Everything is measured between bodies, never against fixed space, so a ring that streams past at 17 km/s costs
//! what a field at rest does. A grid was rejected: it needs a frame that follows the flow, and one cell size.
//!
//! No contact is missed, by a chain of bounds. Each is derived, with its assumptions, in its own module:
//!
//! 1. [`tide`]: two points in free fall accelerate apart by at most a constant times their distance.
//! 2. [`tube`]: so their separation stays near a straight line, and two tubes can be tested as lines.
//! 3. [`enclose`]: each body stays in its tube until the epoch ends or it is invalidated.
//! 4. [`tree`]: a node passes the test whenever one of its leaves could meet the query.
//! 5. [`sleep`]: a pair that is found sleeps no longer than its gap needs to close.
//!
//! Whatever changes a body's motion, other than gravity, must therefore call [`BroadPhase::invalidate`] or
//! [`BroadPhase::add_thrust`]. A stride under thrust or drag states a bound on its own acceleration, which tubes and
//! sleeps allow for, so it is invalidated only when that bound changes.
//!
//! A few bodies in separate orbits need none of this: [`shell`] shows that they meet nothing for many revolutions.
//! Bodies at rest lie in [`beds`], and those in a pile are left to it. A large world builds its next epoch ahead, as a
//! [`successor`].
//!
//! All of this is a cache. It only ever skips ticks in which the sweep would find nothing, so dropping it, or
//! choosing other epochs, changes no bit of the state.

mod bed_wakes;
mod beds;
mod builder;
mod enclose;
mod epoch;
mod pairs;
mod proxy;
mod search;
mod shell;
mod sleep;
mod successor;
mod tide;
mod tracker;
mod tree;
mod tube;

use self::shell::Calm;
use self::successor::{BODIES_WORTH_SPREADING, Successor};
use self::tracker::Tracker;
use crate::Tick;
use crate::handle::Index;
use crate::pair::Pair;
use crate::state::State;
use crate::thrust::Burn;

/// A new thrust margin covers this many ticks of the thrust that used up the last.
const THRUST_MARGIN_TICKS: f64 = 48.0;

#[derive(Clone, Debug, Default)]
pub(crate) struct BroadPhase {
    tracker: Tracker,
    calm: Calm,
    successor: Successor,
}

impl BroadPhase {
    /// For searching it, and for asking what is current.
    #[inline]
    pub(crate) fn tracker(&self) -> &Tracker {
        &self.tracker
    }

    /// Notes that a body has come, gone or changed.
    pub(crate) fn invalidate_body(&mut self, index: Index) {
        self.calm.until = 0;
        if !self.tracker.epoch.is_void() {
            self.successor.log(&[index]);
            self.tracker.invalidate(index);
        }
    }

    /// Notes that a body's motion has changed, and so that of all that is joined to it.
    pub(crate) fn invalidate(&mut self, state: &State, index: Index) {
        for &part in state.parts(&state.root(index)) {
            self.invalidate_body(part);
        }
    }

    /// Notes that thrust has changed the velocity of some point of an assembly by up to `speed`.
    ///
    /// Replacing its tubes on every tick of a burn would be slow, so tubes and sleeps allow for a margin of speed,
    /// as a fattened bounding box does of distance. By the triangle inequality the sum of the changes bounds their
    /// net effect, so nothing need be done until that sum passes the margin.
    pub(crate) fn add_thrust(&mut self, state: &State, root: Index, speed: f64) {
        if state.is_piled(root) {
            return;
        }
        self.calm.until = 0;
        if self.successor.is_under_way() {
            // The next epoch's margins know nothing of this.
            self.successor.log(state.parts(&root));
        }
        let proxy = self.tracker.proxy_mut(root);
        // Rounded up, since these are kept in single precision.
        let speed = speed * 1.001;
        proxy.margin_used = (proxy.margin_used + speed as f32).next_up();
        if proxy.margin_used > proxy.thrust_margin {
            (proxy.thrust_margin, proxy.margin_used) = ((THRUST_MARGIN_TICKS * speed) as f32, speed as f32);
            self.invalidate(state, root);
        }
    }

    /// The same for one tick's burn.
    pub(crate) fn add_burn(&mut self, state: &State, &Burn { root, total, .. }: &Burn) {
        self.add_thrust(state, root, total.velocity.length() + total.spin.abs() * state.extent(root));
    }

    /// The next tick that cannot be jumped over.
    #[inline]
    pub(crate) fn next_due(&self) -> Tick {
        if self.calm.until > 0 {
            return self.calm.until;
        }
        self.tracker.next_due().min(self.successor.next_due(&self.tracker))
    }

    /// Within a tick, at its start: adds to `awake` every pair that might touch or be sensed in it.
    pub(crate) fn begin_tick(&mut self, state: &State, awake: &mut Vec<Pair>) {
        if self.tracker.tree.leaves.len() >= BODIES_WORTH_SPREADING && !state.has_substeps() {
            self.successor.tend(&mut self.tracker, state);
        }
        if self.tracker.is_over(state) || state.has_substeps() {
            self.successor.abandon();
            if self.is_calm(state) {
                return;
            }
            self.tracker.rebuild(state);
        }
        self.tracker.update_dirty(state, 0.0, awake);
        self.tracker.check_wakes(state, usize::MAX, awake);
        self.tracker.check_bed_wakes(state, awake);
    }

    /// Within a tick: makes new tubes for the bodies that were invalidated `seconds` into it, and adds to `awake`
    /// those of their pairs that might touch in the rest of it.
    #[inline]
    pub(crate) fn update_dirty(&mut self, state: &State, seconds: f64, awake: &mut Vec<Pair>) {
        self.tracker.update_dirty(state, seconds, awake);
    }

    /// Between ticks: if a large world has no epoch, tunes one now, as its first ticks would have to.
    pub(crate) fn prepare(&mut self, state: &State) {
        if self.tracker.epoch.is_void()
            && state.solid_count() >= BODIES_WORTH_SPREADING
            && !state.ephemeris.may_need_substeps()
        {
            let mut within_tick = state.clone();
            within_tick.integrate(1);
            self.tracker.tune(&within_tick);
        }
    }

    /// Within a tick, at its start: whether no epoch is needed for now.
    fn is_calm(&mut self, state: &State) -> bool {
        let (was_calm, epoch) = (self.calm.until > 0, &self.tracker.epoch);
        if state.now().tick < self.calm.until {
            return true;
        }
        if !(was_calm || epoch.was_cut_by_tide) || !self.calm.begin(state, epoch.ticks) {
            return false;
        }
        self.tracker.void();
        true
    }
}
