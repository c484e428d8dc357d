//! Beds: the bodies that lie still on one ground, kept out of the tree.
//!
//! A body at rest is far from free fall, so its tube is kilometres wide by the end of an epoch, and a heap's tubes would
//! all meet. But in its ground's own frame it never moves. Each ground's bodies are therefore kept in a tree of still
//! circles that outlasts the epochs, and any other body has one wake for the whole bed.
//!
//! A body joins a bed only when an epoch begins, so no wake is ever set too late. It leaves when it is invalidated.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::DVec2;
use periapse_geometry::Pose;

use super::proxy::Proxy;
use crate::Tick;
use crate::circles::{Circle, CircleTree};
use crate::handle::Index;
use crate::motion::Sample;
use crate::pair::{Pair, Solid};
use crate::ride::Ground;
use crate::state::State;

/// Added to each circle, m, against rounding and for the chords within a tick.
const MARGIN: f64 = 0.02;

#[derive(Clone, Debug, Default)]
pub(super) struct Beds {
    pub(super) beds: Vec<Bed>,
    /// While there are beds: every body that may have a tube, and every place that has been used in this epoch.
    pub(super) loose: Option<Vec<Index>>,
    /// A body has left one.
    pub(super) is_stale: bool,
    pub(super) wakes: BinaryHeap<Reverse<BedWake>>,
}

#[derive(Clone, Debug)]
pub(super) struct Bed {
    pub(super) ground: Ground,
    /// In the ground's frame, by body. Those that have left are known by their proxies.
    pub(super) circles: CircleTree,
    /// How far from the frame's origin they reach.
    pub(super) top: f64,
    /// The pairs in it whose sensors may notice each other.
    pub(super) sensing: Vec<Pair>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct BedWake {
    pub(super) tick: Tick,
    pub(super) body: Index,
    pub(super) bed: usize,
    pub(super) stamp: u32,
}

/// A zone may be so wide that others are always inside it. They then sleep better against its host alone.
pub(super) fn lies_in_bed(state: &State, index: Index) -> bool {
    let is_bed = |ground: Ground| ground != Ground::Fixed || state.ephemeris.records().is_empty();
    let has_zone = || state.sensors_on(index).count() > state.beacons_on(index).count();
    state.body(state.root(index)).ground().is_some_and(is_bed) && state.body(index).is_solid() && !has_zone()
}

/// Within a tick: the motion of a ground's frame.
pub(super) fn frame_in_tick(state: &State, ground: Ground, seconds: f64) -> Sample {
    ground.celestial().map_or(crate::Motion::default().into(), |id| state.celestial_in_tick(id, seconds))
}

impl Bed {
    /// Within a tick, at its start.
    fn new(state: &State, ground: Ground, bodies: &[Index]) -> Self {
        let frame = frame_in_tick(state, ground, 0.0);
        let axes = Pose::new(DVec2::ZERO, frame.heading);
        let circles = CircleTree::new(bodies.iter().map(|&body| {
            let position = state.sample_in_tick(body, 0.0).position;
            let radius = state.reach(body) + MARGIN + 64.0 * f64::EPSILON * position.high.length();
            (Circle { centre: axes.inverse_transform_vector(position.minus(frame.position)), radius }, body)
        }));
        let top = circles
            .items()
            .iter()
            .map(|(circle, _)| circle.centre.length() + circle.radius)
            .fold(0.0, f64::max);
        let mut sensing = Vec::new();
        for &(circle, body) in circles.items().iter().filter(|&&(_, body)| state.body(body).has_sensors) {
            circles.for_each_where(
                |other| other.meets(circle),
                |_, other| {
                    let pair = Pair::new(body, Solid::body(other));
                    sensing.extend((other > body && state.sensed(pair).is_some()).then_some(pair));
                },
            );
        }
        Self { ground, circles, top, sensing }
    }
}

impl Beds {
    pub(super) fn len(&self) -> usize {
        self.beds.len()
    }

    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.beds.is_empty()
    }

    #[inline]
    pub(super) fn next_due(&self) -> Tick {
        self.wakes.peek().map_or(Tick::MAX, |wake| wake.0.tick)
    }

    pub(super) fn note_loose(&mut self, index: Index) {
        if let Some(loose) = &mut self.loose {
            loose.push(index);
        }
    }

    /// When an epoch begins. Those that have `settled` are among the `loose` bodies; with no such list, they are all.
    pub(super) fn remake(
        &mut self,
        state: &State,
        proxies: &[Proxy],
        loose: Option<Vec<Index>>,
        mut settled: Vec<Index>,
    ) {
        self.wakes.clear();
        let is_in_bed = |&index: &Index| proxies[index as usize].leaf == Proxy::IN_BED;
        let has_left = |&index: &Index| !is_in_bed(&index);
        let items = || self.beds.iter().flat_map(|bed| bed.circles.items()).map(|item| item.1);
        if loose.is_none() || !settled.is_empty() || self.is_stale {
            if loose.is_some() {
                settled.extend(items().filter(is_in_bed));
            }
            let ground = |&index: &Index| state.body(state.root(index)).ground();
            settled.sort_unstable_by_key(|index| (ground(index), *index));
            settled.dedup();
            let bed = |bodies: &[Index]| Some(Bed::new(state, ground(&bodies[0])?, bodies));
            self.beds = settled.chunk_by(|a, b| ground(a) == ground(b)).filter_map(bed).collect();
        }
        self.is_stale = false;
        self.loose = (!self.is_empty()).then(|| match loose {
            Some(loose) => {
                loose.into_iter().filter(has_left).filter(|&index| state.body(index).is_solid()).collect()
            }
            None => state.solids().filter(has_left).collect(),
        });
    }
}
