//! Sleeping pairs: a lower bound on the time before anything can happen between two solids.
//!
//! This is one step of conservative advancement, which may span many ticks. Against the straight line of its
//! present relative motion, a pair is off after a time t by at most s t + a t²/2, where
//!
//! - s is both bodies' thrust margins and rounding, and the difference between a chord's velocity and the true one;
//! - a is what rides, thrust or drag in a stride, and an assembly's spin add to free fall, and the tide: k times the
//!   greatest distance between the two.
//!
//! So a gap g that now closes at c lasts at least until (c + s) t + a t²/2 = g. The pair sleeps until the tick that
//! holds that time, and is then checked again. Only relative motion counts, so neighbours in a fast orbit sleep as
//! long as they would at rest. A push on either body voids the sleep.

use glam::DVec2;
use periapse_geometry::{Pose, Shape, Uncertainty, clear_time};

use super::epoch::Epoch;
use super::proxy::Proxy;
use super::tide::{MAX_STRETCH, Tide};
use super::tube::{Tube, Window};
use crate::handle::Index;
use crate::motion::{Mount, Sample};
use crate::pair::{Pair, Solid};
use crate::sensor::Sensor;
use crate::state::State;
use crate::terrain::{Approach, Terrain};

/// Bounding circles decide when they give a sleep of this many ticks. Outlines may give more, but cost far more.
const TRUSTED_CIRCLE_TICKS: f64 = 4.0;
/// The disc that holds a terrain decides while a body is this share of the terrain's range of heights above it.
const TRUSTED_DISC_SHARE: f64 = 0.02;
/// Kept off the rim of a circle against rounding, m.
const MARGIN: f64 = 1e-3;

/// One of a pair, at the moment of the check.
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
        // Rounded down, so that a time on the boundary of two ticks wakes the pair in the earlier.
        let tick = elapsed.saturating_add(((seconds + sleep) / now.dt * (1.0 - 1e-9)) as u32);
        Some(Wake { tick, pair, stamp: self.stamp })
    }

    /// Seconds for which the pair may sleep; `None` if that is all of the `left` seconds of the epoch.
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
        // The velocities are those of chords, which differ from the true ones by less than the pair's relative
        // acceleration gives in a tick.
        let extra_acceleration = a.drift.acceleration + b.drift.acceleration;
        let speed = a.drift.speed
            + b.drift.speed
            + (extra_acceleration + gradient * position.abs().element_sum()) * dt;
        let drift_in =
            |seconds: f64| MAX_STRETCH * (speed + extra_acceleration * seconds / 2.0) * seconds + MARGIN;
        // First the cheap test: tubes that start now, swollen by the drift, may miss each other for the rest of the
        // epoch.
        let drift_tube = Tube { radius: drift_in(left), ..Tube::default() };
        if !apart.may_meet(&drift_tube, Window { from: 0.0, to: left, gradient }) {
            return None;
        }

        // The tide grows with distance, so a fast pair is judged only until it has passed. It wakes then at the
        // latest.
        let horizon = if gradient > 0.0 { left.min(apart.time_to_pass()) } else { left };
        let farthest = MAX_STRETCH * apart.farthest(horizon) + drift_in(horizon);
        let uncertainty = Uncertainty { speed, acceleration: extra_acceleration + gradient * farthest };
        let mut sleep = horizon;
        if collides {
            sleep = sleep.min(circles_clear_for(&a, &b, &apart, uncertainty));
            // Circles and outlines each give a valid bound, so the longer holds.
            if let Some(terrain) = pair.b.as_celestial().and_then(|id| state.ephemeris.terrain(id)) {
                if sleep < horizon {
                    sleep = sleep.max(terrain_clear_for(&a, (&b, terrain), uncertainty, horizon));
                }
            } else if sleep < horizon.min(TRUSTED_CIRCLE_TICKS * dt) {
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

    /// Within a tick: a body's motion, its reach, and how far it may depart from free fall.
    pub(super) fn motion_of(&self, state: &State, index: Index, seconds: f64) -> (Sample, f64, Uncertainty) {
        let PairMember { sample, reach, drift, .. } = self.observe(state, Solid::body(index), seconds);
        (sample, reach, drift)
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
        // A part goes round its root, while its sweep goes straight.
        let centripetal =
            if root == index { 0.0 } else { sample.spin * sample.spin * state.mount(index).offset.length() };
        let extent = sample.position.high.abs()
            + sample.velocity.abs() * (f64::from(self.epoch.ticks) * state.now().dt);
        let speed = self.proxies[root as usize].drift_speed(state, root, extent.max_element());
        let push = match state.powered_stride(root) {
            Some(powered) => powered.allowance,
            None => {
                centripetal
                    + self.tide.constraint_acceleration(state, root)
                    + f64::from(state.body(root).drag_bound())
            }
        };
        let drift = Uncertainty { speed, acceleration: push };
        PairMember { shape, sample, reach: state.reach(index), drift }
    }
}

/// How long the bounding circles stay apart. The distance between their centres is never less than its projection
/// on the present line of centres, so the closing speed along that line is enough. It is 0 if they overlap.
#[inline]
fn circles_clear_for(a: &PairMember, b: &PairMember, apart: &Tube, uncertainty: Uncertainty) -> f64 {
    let distance = apart.position.length();
    let gap = distance * (1.0 - 1e-14) - a.shape.bounding_radius() - b.shape.bounding_radius() - MARGIN;
    uncertainty.time_to_close(gap, -apart.position.dot(apart.velocity) / distance)
}

/// How long a body's bounding circle stays clear of a terrain; or 0, if the disc round that will do.
fn terrain_clear_for(
    body: &PairMember,
    (celestial, terrain): (&PairMember, &Terrain),
    uncertainty: Uncertainty,
    horizon: f64,
) -> f64 {
    let position = body.sample.position.minus(celestial.sample.position);
    if position.length() - celestial.reach
        > TRUSTED_DISC_SHARE * (terrain.highest() - terrain.lowest()) + body.reach
    {
        return 0.0;
    }
    let axes = Pose::new(DVec2::ZERO, celestial.sample.heading);
    let velocity = body.sample.velocity - celestial.sample.velocity;
    let state = (axes.inverse_transform_vector(position), axes.inverse_transform_vector(velocity));
    let approach =
        Approach::new(state, body.shape.bounding_radius(), celestial.sample.spin, uncertainty, horizon);
    terrain.clear_time(&approach, horizon)
}

/// How long until a centre could cross a zone's rim, either way, or two beacons could come into range. The full
/// relative speed is taken for the closing speed.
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
