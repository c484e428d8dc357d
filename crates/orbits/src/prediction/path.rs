//! A predicted path, and the frames in which it can be read.

use glam::DVec2;
use periapse_geometry::direction;
use periapse_physics::{CelestialId, Entry, Ephemeris, Tick, Touchdown};

use super::segment::Cubic;
use crate::{FiniteBurn, Marker, MarkerKind, Segment, State};

/// A point of view on a path. To draw a path, put the frame's origin and axes where they are now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Frame {
    /// The scene's own inertial frame.
    Scene,
    /// Centred on a celestial, with the scene's axes.
    Celestial(CelestialId),
    /// Centred on the first celestial, with +x towards the second.
    Rotating(CelestialId, CelestialId),
    /// Centred on the target, with the scene's axes. With no target it is [`Frame::Scene`].
    Target,
    /// Centred on a celestial, and turning with its ground.
    Ground(CelestialId),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Sample {
    pub(super) tick: Tick,
    pub(super) craft: State,
    pub(super) target: State,
    /// These three describe the segment that ends here.
    pub(super) joined: bool,
    pub(super) leg: usize,
    pub(super) burning: bool,
}

/// What a [`Predictor`](crate::Predictor) has found so far.
#[derive(Clone, Debug, Default)]
pub struct Path {
    pub(super) seconds_per_tick: f64,
    pub(super) samples: Vec<Sample>,
    /// Every celestial's state, sample after sample.
    celestials: Vec<State>,
    pub(super) markers: Vec<Marker>,
    pub(super) burns: Vec<FiniteBurn>,
    /// Each celestial's heading and spin at the first sample.
    turns: Vec<(f64, f64)>,
    pub(super) touchdown: Option<Touchdown>,
    pub(super) entry: Option<Entry>,
}

impl Path {
    pub(super) fn new(seconds_per_tick: f64) -> Self {
        Self { seconds_per_tick, ..Self::default() }
    }

    /// The last tick reached.
    pub fn end(&self) -> Tick {
        self.samples.last().map_or(0, |sample| sample.tick)
    }

    /// What happens along the way, in time order.
    pub fn markers(&self) -> &[Marker] {
        &self.markers
    }

    /// The burns reached so far, with their durations and propellant.
    pub fn burns(&self) -> &[FiniteBurn] {
        &self.burns
    }

    /// Where the path ends on a surface, if it does.
    pub fn impact(&self) -> Option<&Marker> {
        self.markers.last().filter(|marker| matches!(marker.kind, MarkerKind::Impact(_)))
    }

    /// The spot on the turning ground at which it does, and the speed there.
    pub fn touchdown(&self) -> Option<Touchdown> {
        self.touchdown
    }

    /// What air does to the craft along the way, if it meets any.
    pub fn entry(&self) -> Option<Entry> {
        self.entry
    }

    /// The nearest pass by the target, on the last leg that has one.
    pub fn closest_approach(&self) -> Option<&Marker> {
        let passes = self.markers.iter().filter(|marker| marker.kind == MarkerKind::Approach);
        passes.min_by(|a, b| b.leg.cmp(&a.leg).then(a.distance().total_cmp(&b.distance())))
    }

    /// The craft's path, in time order. A long wait for a burn has a gap where revolutions repeat.
    pub fn segments(&self, frame: Frame) -> impl Iterator<Item = Segment> + '_ {
        self.trace(frame, |path, index| path.samples[index].craft)
    }

    /// The target's path over the same time.
    pub fn target_segments(&self, frame: Frame) -> impl Iterator<Item = Segment> + '_ {
        self.trace(frame, |path, index| path.samples[index].target)
    }

    /// The craft's state in `frame` at a tick on the path.
    pub fn state_at(&self, frame: Frame, tick: Tick) -> Option<State> {
        self.interpolate(frame, tick, |index| self.samples[index].craft)
    }

    /// The target's state in `frame` at a tick on the path.
    pub fn target_at(&self, frame: Frame, tick: Tick) -> Option<State> {
        self.interpolate(frame, tick, |index| self.samples[index].target)
    }

    /// A celestial's state in `frame` at a tick on the path.
    pub fn celestial_at(&self, frame: Frame, tick: Tick, id: CelestialId) -> Option<State> {
        self.interpolate(frame, tick, |index| self.celestial(index, id))
    }

    /// The tick at which the path is nearest to `point` of `frame`, and how near. Of two equal passes, the first.
    pub fn nearest(&self, frame: Frame, point: DVec2) -> Option<(Tick, f64)> {
        let mut best: Option<(Tick, f64)> = None;
        for segment in self.segments(frame) {
            let to_beat = best.map_or(f64::INFINITY, |(_, distance)| distance - 1e-6 * point.length());
            let reach = segment.points.iter().map(|p| p.distance(segment.points[0])).fold(0.0, f64::max);
            if segment.points[0].distance(point) - reach < to_beat {
                let fraction = segment.nearest(point);
                let distance = segment.point(fraction).distance(point);
                if distance < to_beat {
                    best = Some((segment.tick(fraction), distance));
                }
            }
        }
        best
    }

    pub(super) fn push(&mut self, sample: Sample, ephemeris: &Ephemeris) {
        if self.samples.is_empty() {
            self.turns.extend(
                ephemeris
                    .celestials()
                    .map(|(_, celestial)| (celestial.motion.heading, celestial.motion.spin)),
            );
        }
        self.samples.push(sample);
        self.celestials.extend(ephemeris.celestials().map(|(_, celestial)| State::from(celestial.motion)));
    }

    /// Cuts the newest segment short.
    pub(super) fn end_at(&mut self, tick: Tick, ephemeris: &Ephemeris) {
        let last = self.samples.len() - 1;
        let tick = tick.max(self.samples[last - 1].tick + 1);
        let Some((craft, target)) = self.state_at(Frame::Scene, tick).zip(self.target_at(Frame::Scene, tick))
        else {
            return;
        };
        let then: Vec<_> =
            ephemeris.celestials().filter_map(|(id, _)| self.celestial_at(Frame::Scene, tick, id)).collect();
        self.celestials.splice(last * then.len().., then);
        self.samples[last] = Sample { tick, craft, target, ..self.samples[last] };
    }

    /// Drops the newest segment but keeps its end, from which the next one starts.
    pub(super) fn leave_gap(&mut self) {
        let (per_sample, last) = (self.celestials.len() / self.samples.len(), self.samples.len() - 1);
        self.samples[last].joined = false;
        if last > 1 && !self.samples[last - 1].joined {
            self.celestials.drain((last - 1) * per_sample..last * per_sample);
            self.samples.remove(last - 1);
        }
    }

    pub(super) fn celestial(&self, index: usize, id: CelestialId) -> State {
        self.celestials[index * (self.celestials.len() / self.samples.len()) + id.index()]
    }

    pub(super) fn heading_at(&self, id: CelestialId, tick: Tick) -> f64 {
        let (heading, spin) = self.turns[id.index()];
        heading + spin * (tick - self.samples[0].tick) as f64 * self.seconds_per_tick
    }

    /// The length of the segment that ends at sample `index`, s.
    pub(super) fn seconds(&self, index: usize) -> f64 {
        (self.samples[index].tick - self.samples[index - 1].tick) as f64 * self.seconds_per_tick
    }

    pub(super) fn cubic(&self, index: usize, state: impl Fn(usize) -> State) -> Cubic {
        Cubic::between(state(index - 1), state(index), self.seconds(index))
    }

    /// The segment that ends at sample `index`.
    pub(super) fn segment(&self, index: usize, state: impl Fn(usize) -> State) -> Segment {
        let Sample { tick: end, leg, burning, .. } = self.samples[index];
        Segment { points: self.cubic(index, state).0, start: self.samples[index - 1].tick, end, leg, burning }
    }

    fn trace(&self, frame: Frame, body: fn(&Self, usize) -> State) -> impl Iterator<Item = Segment> + '_ {
        let joined = (1..self.samples.len()).filter(|&index| self.samples[index].joined);
        joined.map(move |index| self.segment(index, |at| self.seen_from(frame, at, body(self, at))))
    }

    fn interpolate(&self, frame: Frame, tick: Tick, body: impl Fn(usize) -> State) -> Option<State> {
        let index = self.samples.partition_point(|sample| sample.tick < tick);
        let (sample, seen) = (self.samples.get(index)?, |at| self.seen_from(frame, at, body(at)));
        if sample.tick == tick {
            return Some(seen(index));
        }
        sample.joined.then(|| {
            let (left, seconds) = ((sample.tick - tick) as f64 * self.seconds_per_tick, self.seconds(index));
            self.cubic(index, seen).state(1.0 - left / seconds, seconds)
        })
    }

    fn seen_from(&self, frame: Frame, index: usize, state: State) -> State {
        match frame {
            Frame::Scene => state,
            Frame::Celestial(id) => state - self.celestial(index, id),
            Frame::Target => state - self.samples[index].target,
            Frame::Ground(id) => {
                let State { position, velocity } = state - self.celestial(index, id);
                let unturn = direction(-self.heading_at(id, self.samples[index].tick));
                State::new(
                    unturn.rotate(position),
                    unturn.rotate(velocity - position.perp() * self.turns[id.index()].1),
                )
            }
            Frame::Rotating(centre, other) => {
                let origin = self.celestial(index, centre);
                let (line, relative) = (self.celestial(index, other) - origin, state - origin);
                let x = line.position.normalize_or(DVec2::X);
                let unturn = |vector: DVec2| DVec2::new(x.dot(vector), x.perp_dot(vector));
                let velocity = relative.velocity - relative.position.perp() * line.angular_rate();
                State::new(unturn(relative.position), unturn(velocity))
            }
        }
    }
}
