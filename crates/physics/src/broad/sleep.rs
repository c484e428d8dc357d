//! One look at a pair: for how long can nothing happen between them?

use glam::DVec2;
use periapse_geometry::{Shape, Uncertainty, clear_time};

use super::epoch::Epoch;
use super::proxy::Proxy;
use super::tide::{MAX_STRETCH, Tide};
use super::tube::{Tube, Window};
use crate::handle::Index;
use crate::motion::{Mount, Sample};
use crate::pair::{Pair, Solid};
use crate::sensor::Sensor;
use crate::state::State;

/// Bounding circles decide when they give a sleep of this many ticks. Outlines may give more, but cost far more.
const TRUSTED_CIRCLE_TICKS: f64 = 4.0;
/// Kept off the rim of a circle against rounding, m.
const MARGIN: f64 = 1e-3;

/// One of a pair, at the moment of the look.
struct PairMember<'a> {
    shape: &'a Shape,
    sample: Sample,
    reach: f64,
    /// How far it may depart from free fall.
    drift: Uncertainty,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Wake {
    /// Into the epoch.
    pub(super) tick: u32,
    pub(super) pair: Pair,
    pub(super) stamp: u32,
}

/// The bounds on motion in the present epoch, from which pairs' sleeps are worked out.
pub(super) struct MotionBounds<'a> {
    pub(super) epoch: &'a Epoch,
    pub(super) tide: &'a Tide,
    pub(super) proxies: &'a [Proxy],
    pub(super) stamp: u32,
}

impl MotionBounds<'_> {
    /// The first tick in which a pair might touch or be sensed, judged `seconds` into this one.
    /// `None` if there is none in this epoch.
    pub(super) fn wake_for(&self, state: &State, pair: Pair, seconds: f64) -> Option<Wake> {
        let now = state.now();
        let elapsed = (now.tick - self.epoch.start) as u32;
        let left = f64::from(self.epoch.ticks - elapsed) * now.dt - seconds;
        let sleep = self.sleep_time(state, pair, seconds, left)?;
        let tick = elapsed.saturating_add(((seconds + sleep) / now.dt * (1.0 - 1e-9)) as u32);
        Some(Wake { tick, pair, stamp: self.stamp })
    }

    #[inline]
    fn sleep_time(&self, state: &State, pair: Pair, seconds: f64, left: f64) -> Option<f64> {
        let (collides, sensed) = (state.can_collide(pair), state.sensed(pair));
        if !collides && sensed.is_none() {
            return None;
        }
        let (a, b) =
            (self.observe(state, Solid::body(pair.a), seconds), self.observe(state, pair.b, seconds));
        let (position, velocity) =
            (b.sample.position.minus(a.sample.position), b.sample.velocity - a.sample.velocity);
        let apart = Tube { position, velocity, radius: a.reach + b.reach };

        let (gradient, dt) = (self.tide.gradient, state.now().dt);
        // Chords are not quite tangents, by as much as the pair's relative acceleration gives in a tick.
        let extra_acceleration = a.drift.acceleration + b.drift.acceleration;
        let speed = a.drift.speed
            + b.drift.speed
            + (extra_acceleration + gradient * position.abs().element_sum()) * dt;
        let drift_in =
            |seconds: f64| MAX_STRETCH * (speed + extra_acceleration * seconds / 2.0) * seconds + MARGIN;
        let drift_tube = Tube { radius: drift_in(left), ..Tube::default() };
        if !apart.may_meet(&drift_tube, Window { from: 0.0, to: left, gradient }) {
            return None;
        }

        // The tide grows with distance, so a fast pair is judged only until it has passed.
        let horizon = if gradient > 0.0 { left.min(apart.time_to_pass()) } else { left };
        let farthest = MAX_STRETCH * apart.farthest(horizon) + drift_in(horizon);
        let uncertainty = Uncertainty { speed, acceleration: extra_acceleration + gradient * farthest };
        let mut sleep = horizon;
        if collides {
            sleep = sleep.min(circles_clear_for(&a, &b, &apart, uncertainty));
            if sleep < horizon.min(TRUSTED_CIRCLE_TICKS * dt) {
                let [first, second] =
                    [&a, &b].map(|member| member.sample.sweep_from(&a.sample, member.shape));
                sleep = sleep.max(clear_time(&first, &second, uncertainty, horizon));
            }
        }
        if let Some(other) = sensed {
            sleep = sleep.min(sensors_quiet_for(state, (pair.a, &a), (other, &b), uncertainty));
        }
        (sleep < left).then_some(sleep)
    }

    #[inline]
    fn observe<'a>(&self, state: &'a State, solid: Solid, seconds: f64) -> PairMember<'a> {
        let (shape, sample) = state.solid_in_tick(solid, seconds);
        let Some(index) = solid.as_body() else {
            return PairMember {
                shape,
                sample,
                reach: shape.bounding_radius(),
                drift: Uncertainty::default(),
            };
        };
        let root = state.root(index);
        let centripetal =
            if root == index { 0.0 } else { sample.spin * sample.spin * state.mount(index).offset.length() };
        let extent = sample.position.high.abs()
            + sample.velocity.abs() * (f64::from(self.epoch.ticks) * state.now().dt);
        let speed = self.proxies[root as usize].drift_speed(state, root, extent.max_element());
        let drift =
            Uncertainty { speed, acceleration: centripetal + self.tide.constraint_acceleration(state, root) };
        PairMember { shape, sample, reach: state.reach(index), drift }
    }
}

#[inline]
fn circles_clear_for(a: &PairMember, b: &PairMember, apart: &Tube, uncertainty: Uncertainty) -> f64 {
    let distance = apart.position.length();
    let gap = distance * (1.0 - 1e-14) - a.shape.bounding_radius() - b.shape.bounding_radius() - MARGIN;
    uncertainty.time_to_close(gap, -apart.position.dot(apart.velocity) / distance)
}

fn sensors_quiet_for(
    state: &State,
    a: (Index, &PairMember),
    b: (Index, &PairMember),
    uncertainty: Uncertainty,
) -> f64 {
    let (sample_a, sample_b) = (a.1.sample, b.1.sample);
    let speed = sample_a.velocity.distance(sample_b.velocity);
    let distance = sample_a.position.minus(sample_b.position).length();
    let mut quiet = f64::INFINITY;
    for (host, other) in [(a.0, b.0), (b.0, a.0)] {
        for (_, sensor) in state.sensors_on(host) {
            if let Sensor::Zone { radius, hits, ref inside } = *sensor
                && hits & state.body(other).filter.is != 0
            {
                let to_rim =
                    if inside.binary_search(&other).is_ok() { radius - distance } else { distance - radius };
                quiet = quiet.min(uncertainty.time_to_close(to_rim - MARGIN, speed));
            }
        }
    }
    if !state.body(a.0).has_sensors || !state.body(b.0).has_sensors {
        return quiet;
    }
    let beacon = |host: Sample, offset: DVec2| {
        (host.at_mount(Mount { offset, angle: 0.0 }).position, host.spin.abs() * offset.length())
    };
    for (_, offset, first_range) in state.beacons_on(a.0) {
        let (first, first_speed) = beacon(sample_a, offset);
        for (_, offset, range) in state.beacons_on(b.0) {
            let (second, second_speed) = beacon(sample_b, offset);
            let gap = first.minus(second).length() - first_range.max(range) - MARGIN;
            quiet = quiet.min(uncertainty.time_to_close(gap, speed + first_speed + second_speed));
        }
    }
    quiet
}
