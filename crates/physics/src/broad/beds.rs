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
use periapse_geometry::{Pose, Uncertainty};

use super::BroadPhase;
use super::proxy::Proxy;
use super::tide::MAX_STRETCH;
use super::tube::Tube;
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
    beds: Vec<Bed>,
    /// While there are beds: every body that may have a tube, and every place that has been used in this epoch.
    pub(super) loose: Option<Vec<Index>>,
    /// A body has left one.
    pub(super) is_stale: bool,
    wakes: BinaryHeap<Reverse<BedWake>>,
}

#[derive(Clone, Debug)]
struct Bed {
    ground: Ground,
    /// In the ground's frame, by body. Those that have left are known by their proxies.
    circles: CircleTree,
    /// How far from the frame's origin they reach.
    top: f64,
    /// The pairs in it whose sensors may notice each other.
    sensing: Vec<Pair>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct BedWake {
    tick: Tick,
    body: Index,
    bed: usize,
    stamp: u32,
}

/// A zone may be so wide that others are always inside it. They then sleep better against its host alone.
pub(super) fn lies_in_bed(state: &State, index: Index) -> bool {
    let is_bed = |ground: Ground| ground != Ground::Fixed || state.ephemeris.records().is_empty();
    let has_zone = || state.sensors_on(index).count() > state.beacons_on(index).count();
    state.body(state.root(index)).ground().is_some_and(is_bed) && state.body(index).is_solid() && !has_zone()
}

/// Within a tick: the motion of a ground's frame.
fn frame_in_tick(state: &State, ground: Ground, seconds: f64) -> Sample {
    ground.celestial().map_or(crate::Motion::default().into(), |id| state.celestial_in_tick(id, seconds))
}

fn pose_of(frame: Sample) -> Pose {
    Pose::new(frame.position.rounded(), frame.heading)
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

impl BroadPhase {
    fn is_in_bed(&self, body: Index) -> bool {
        self.proxies[body as usize].leaf == Proxy::IN_BED
    }

    /// When an epoch begins: makes a wake of each body that might come near a bed in it.
    pub(super) fn begin_bed_wakes(&mut self, state: &State) {
        let (now, window) = (state.now().tick, self.epoch.remaining(state.now(), &self.tide));
        let disc = |bed: &Bed| {
            bed.ground.celestial().map(|id| Tube { radius: bed.top, ..self.tide.tubes[id.index()] })
        };
        let mut pairs = Vec::new();
        for (number, bed) in self.beds.beds.iter().enumerate() {
            let mut wake = |body: Index| {
                self.beds.wakes.push(Reverse(BedWake { tick: now, body, bed: number, stamp: 0 }))
            };
            pairs.extend(&bed.sensing);
            let Some(own) = disc(bed) else {
                self.tree.leaves.iter().for_each(|leaf| wake(leaf.body));
                continue;
            };
            self.tree.query(&own, window, wake);
            // Two celestials may pass so close that what stands on one meets the other, or what stands on that.
            let bodies = |bed: &Bed| Vec::from_iter(bed.circles.items().iter().map(|item| item.1));
            for (id, tube) in state.ephemeris.ids().zip(&self.tide.tubes) {
                let other = self.beds.beds.iter().find(|other| other.ground == Ground::Celestial(id));
                let tube = Tube { radius: other.map_or(0.0, |other| other.top).max(tube.radius), ..*tube };
                if bed.ground != Ground::Celestial(id) && own.may_meet(&tube, window) {
                    let others =
                        other.filter(|other| other.ground > bed.ground).map(bodies).unwrap_or_default();
                    let solids = others.into_iter().map(Solid::body).chain([Solid::celestial(id)]);
                    solids.for_each(|solid| {
                        pairs.extend(bodies(bed).into_iter().map(|body| Pair::new(body, solid)))
                    });
                }
            }
        }
        for pair in pairs {
            let wake = self.bounds().wake_for(state, pair, 0.0);
            self.wakes.extend(wake.map(Reverse));
        }
    }

    /// Within a tick, at its start.
    #[inline]
    pub(super) fn check_bed_wakes(&mut self, state: &State, awake: &mut Vec<Pair>) {
        while let Some(&Reverse(wake)) = self.beds.wakes.peek()
            && wake.tick <= state.now().tick
        {
            self.beds.wakes.pop();
            if self.proxies[wake.body as usize].stamp <= wake.stamp {
                self.check_bed(state, wake.body, wake.bed, 0.0, awake);
            }
        }
    }

    /// Adds to `awake` the pairs of a body with a bed that might touch in this tick, and sets its next wake.
    ///
    /// Let the body move at u against the ground under it, which turns at ω. What lies a distance d away then closes at
    /// u + ω d at most. The time to cover a gap at that speed grows with the gap, so the nearest circle decides.
    pub(super) fn check_bed(
        &mut self,
        state: &State,
        body: Index,
        number: usize,
        seconds: f64,
        awake: &mut Vec<Pair>,
    ) {
        let (now, bed, bounds) = (state.now(), &self.beds.beds[number], self.bounds());
        let (frame, (sample, reach, drift)) =
            (frame_in_tick(state, bed.ground, seconds), bounds.motion_of(state, body, seconds));
        let (offset, velocity) = (sample.position.minus(frame.position), sample.velocity - frame.velocity);
        let left = (self.epoch.start + Tick::from(self.epoch.ticks) - now.tick) as f64 * now.dt - seconds;
        let farthest = MAX_STRETCH
            * (offset.length() + (velocity.length() + drift.speed + drift.acceleration * left / 2.0) * left);
        let falling =
            drift.acceleration + self.tide.gradient * farthest + state.ephemeris.uniform_gravity().length();
        let speed = drift.speed + falling * now.dt;

        let (distance, radial) = (offset.length(), offset.normalize_or_zero().dot(velocity));
        let above =
            Uncertainty { speed, acceleration: falling }.time_to_close(distance - reach - bed.top, -radial);
        if above >= left {
            return;
        }
        let centre = Pose::new(DVec2::ZERO, frame.heading).inverse_transform_vector(offset);
        let (spin, is_on_it) = (frame.spin.abs(), state.body(state.root(body)).ground() == Some(bed.ground));
        let over_ground = (velocity - offset.perp() * frame.spin).length() + spin * reach;
        let unsure = Uncertainty { speed, acceleration: falling + spin * spin * bed.top };
        let (mut sleep, mut due, mut near) = (above, Tick::MAX, Vec::new());
        if is_on_it {
            sleep = left;
            bed.circles.for_each_where(
                |circle| circle.meets(Circle { centre, radius: reach }),
                |_, other| near.push(other),
            );
        } else if above < 4.0 * now.dt || distance < 2.0 * bed.top {
            // Those that it could reach within a tick or two are asked one by one.
            let nearby = 4.0 * now.dt * (over_ground + speed + unsure.acceleration * now.dt);
            let gap = (bed.circles.distance_to(centre) - reach).max(nearby);
            sleep = sleep.max(unsure.time_to_close(gap, over_ground + spin * gap));
            if gap <= nearby {
                let radius = if sleep < now.dt { f64::INFINITY } else { reach + gap };
                bed.circles.for_each_where(
                    |circle| circle.meets(Circle { centre, radius }),
                    |_, other| near.push(other),
                );
            }
        }
        for other in near.into_iter().filter(|&other| self.is_in_bed(other)) {
            let pair = Pair::new(body, Solid::body(other));
            let Some(wake) = bounds.wake_for(state, pair, seconds) else { continue };
            due = due.min(self.epoch.start + Tick::from(wake.tick));
            awake.extend((self.epoch.start + Tick::from(wake.tick) == now.tick).then_some(pair));
        }
        if sleep < left {
            due = due.min(now.tick + ((seconds + sleep) / now.dt * (1.0 - 1e-9)) as Tick);
        }
        if due < Tick::MAX {
            self.beds.wakes.push(Reverse(BedWake {
                tick: due.max(now.tick + 1),
                body,
                bed: number,
                stamp: self.stamp,
            }));
        }
    }

    /// Within a tick: visits what might reach into a circle that goes straight on from where it is at the tick's start.
    pub(super) fn for_each_in_bed_on_chord(
        &self,
        state: &State,
        circle: Circle,
        velocity: DVec2,
        mut visit: impl FnMut(Index),
    ) {
        for bed in &self.beds.beds {
            let (frame, dt) = (frame_in_tick(state, bed.ground, 0.0), state.now().dt);
            let (pose, offset) = (pose_of(frame), circle.centre - frame.position.rounded());
            let travel = (velocity - frame.velocity - offset.perp() * frame.spin) * dt;
            let turn = frame.spin.abs() * dt;
            let curving = turn * (circle.radius + 2.0 * travel.length() + turn * offset.length());
            let circle =
                Circle { centre: pose.inverse_transform_vector(offset), radius: circle.radius + curving };
            let travel = pose.inverse_transform_vector(travel);
            bed.circles.for_each_where(
                |other| circle.meets_moving(travel, other),
                |_, body| {
                    self.is_in_bed(body).then(|| visit(body));
                },
            );
        }
    }

    /// Between ticks.
    pub(super) fn for_each_in_bed_where(
        &self,
        state: &State,
        test: &impl Fn(Circle) -> bool,
        mut visit: impl FnMut(Index),
    ) {
        for bed in &self.beds.beds {
            let pose = bed
                .ground
                .celestial()
                .map_or(Pose::IDENTITY, |id| state.ephemeris.celestial(id).motion.pose());
            let passes =
                |circle: Circle| test(Circle { centre: pose.transform_point(circle.centre), ..circle });
            bed.circles.for_each_where(passes, |_, body| {
                self.is_in_bed(body).then(|| visit(body));
            });
        }
    }
}
