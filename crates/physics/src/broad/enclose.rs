//! The tube that encloses a body, at the start of an epoch or in the middle of one.

use rayon::prelude::*;

use super::proxy::Proxy;
use super::tide::{MAX_STRETCH, Tide};
use super::tree::Leaf;
use super::tube::{Tube, Window};
use crate::body::Regime;
use crate::handle::Index;
use crate::state::State;

/// Added to every tube, m, for the differences between free fall and the path that is flown: the straight chord
/// within a tick, and the integrator's truncation error.
///
/// It is a fixed allowance, not a derived bound. A chord departs from its arc by a dt²/8, which at 120 ticks a
/// second stays within it up to an acceleration a of 1,100 m/s². For more, see [`Tide::allow_for_chords`].
const MARGIN: f64 = 0.01;

/// Replaces `leaves` with one for each body, by [`leaf_from_now`].
pub(super) fn gather_leaves(
    leaves: &mut Vec<Leaf>,
    state: &State,
    proxies: &[Proxy],
    seconds: f64,
    use_threads: bool,
) {
    leaves.clear();
    leaves.reserve_exact(state.bodies.len());
    let leaf = |index: Index| {
        let gone = Leaf { tube: Tube::default(), body: Leaf::NONE, is_riding: false };
        if needs_tube(state, proxies, index) { leaf_from_now(state, proxies, index, seconds) } else { gone }
    };
    let all = 0..state.bodies.len() as Index;
    if use_threads {
        all.into_par_iter().map(leaf).collect_into_vec(leaves);
    } else {
        leaves.extend(all.map(leaf));
    }
    if leaves.iter().any(|leaf| leaf.body == Leaf::NONE) {
        leaves.retain(|leaf| leaf.body != Leaf::NONE);
    }
}

#[inline]
fn needs_tube(state: &State, proxies: &[Proxy], index: Index) -> bool {
    proxies[index as usize].leaf != Proxy::IN_BED && state.body(index).is_solid() && !state.is_piled(index)
}

/// Adds those of some of the bodies.
pub(super) fn add_leaves(
    leaves: &mut Vec<Leaf>,
    state: &State,
    proxies: &[Proxy],
    seconds: f64,
    bodies: impl Iterator<Item = Index>,
) {
    let solids = bodies.filter(|&index| needs_tube(state, proxies, index));
    leaves.extend(solids.map(|index| leaf_from_now(state, proxies, index, seconds)));
}

/// A body's tube for the next `seconds`, less what a ride adds.
///
/// The centre is the free fall of its root. The radius is the sum of:
///
/// - the reach of its outline and sensors, and its distance from the root, which cover any rotation;
/// - the drift from thrust and rounding, s t for a speed of at most s, and a t²/2 in a stride under thrust or drag,
///   stretched by the tide;
/// - [`MARGIN`], and a few roundings of the largest coordinate.
#[inline]
fn leaf_from_now(state: &State, proxies: &[Proxy], index: Index, seconds: f64) -> Leaf {
    let root = state.root(index);
    let (position, velocity) = state.free_fall_start(root);
    let position = position.rounded();
    let extent = (position.abs() + velocity.abs() * seconds).max_element();
    let arm = if root == index { 0.0 } else { state.mount(index).offset.length() };
    let push =
        state.powered_stride(root).map_or(state.body(root).drag_bound().into(), |powered| powered.allowance);
    let drift = MAX_STRETCH
        * (proxies[root as usize].drift_speed(state, root, extent) + push * seconds / 2.0)
        * seconds
        + MARGIN
        + 64.0 * f64::EPSILON * extent;
    let is_riding = matches!(state.body(root).regime, Regime::Riding(_));
    Leaf {
        tube: Tube { position, velocity, radius: state.reach(index) + arm + drift },
        body: index,
        is_riding,
    }
}

/// In mid-epoch: a body's leaf, and whether it keeps to the bounds that the tide was fitted to.
pub(super) fn leaf_in_mid_epoch(
    state: &State,
    proxies: &[Proxy],
    tide: &Tide,
    window: Window,
    index: Index,
) -> (Leaf, bool) {
    let left = window.to - window.from;
    let mut leaf = leaf_from_now(state, proxies, index, left);
    tide.allow_for_chords(state, &mut leaf);
    let is_within_tide_bound = tide.holds_for(&state.ephemeris, &leaf.tube, left);
    if leaf.is_riding {
        leaf.tube.radius += ride_drift(state, tide, index, left);
    }
    leaf.tube = tide.trace_back(state, leaf.tube, window.from, window.to);
    (leaf, is_within_tide_bound)
}

/// How far a ride can take a body from free fall in `seconds`: a t²/2, stretched by the tide.
pub(super) fn ride_drift(state: &State, tide: &Tide, index: Index, seconds: f64) -> f64 {
    MAX_STRETCH * tide.constraint_acceleration(state, state.root(index)) * seconds * seconds / 2.0
}
