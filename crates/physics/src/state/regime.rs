//! Moving bodies between strides, single ticks and rides.

use std::cmp::Reverse;

use glam::DVec2;

use super::State;
use super::air::ThinAir;
use crate::air::{Medium, stride_through_air};
use crate::body::{Regime, RestTimer, Support, Ticking};
use crate::compensated::Compensated;
use crate::handle::Index;
use crate::long_stride::{AnyStride, LongStride};
use crate::motion::{Sample, Turn};
use crate::ride::{Ground, Ride, RideKind};
use crate::stride::Stride;
use crate::verlet::{Attractor, Ticks};
use crate::{CelestialId, Tick};

/// A body strides again after this many ticks without a push. Pushes come in runs, and a stride costs many ticks.
const QUIET_TICKS: Tick = 16;
/// And under thrust, after this many in which that has not changed either. It is longer than the period of a usual
/// control loop, which so stays on single ticks.
const STEADY_TICKS: Tick = 64;
/// A new bound on a stride's drag is this many times what is needed, and is kept until it is too little, or too much
/// by as much again. Below the least, in m/s², there is nothing to gain.
const DRAG_SLACK: f32 = 4.0;
const LEAST_DRAG_BOUND: f32 = 1e-7;
/// The most ticks that the kernel takes in one pass over the bodies.
const TICKS_PER_PASS: Tick = 64;

impl State {
    /// Between ticks: starts a body that has no regime yet.
    pub(crate) fn start_motion(&mut self, index: Index, sample: Sample) {
        match self.settings.strides.then(|| self.medium(index, sample)).flatten() {
            Some(medium) => {
                let stride = self.stride_through(medium, sample);
                self.body_mut(index).turn = Turn::new(sample.heading, sample.spin, self.now());
                self.set_regime(index, Regime::Striding(stride.staggered(index)));
            }
            None => self.set_ticking_from(index, sample),
        }
    }

    /// A short stride with no thrust that starts now.
    #[inline]
    fn stride_through(&self, medium: Medium, start: Sample) -> Stride {
        let state = (start.position, start.velocity);
        if !self.ephemeris.has_air() {
            return Stride::new(&self.ephemeris, state, self.kernels);
        }
        stride_through_air(&self.ephemeris, state, medium, self.kernels)
    }

    /// Between ticks: a root's motion, and its velocity with what a long stride keeps of the rounding.
    #[inline]
    fn exact_sample(&self, root: Index) -> (Sample, Compensated) {
        let (body, now) = (self.body(root), self.now());
        if let Regime::LongStriding(stride) = &body.regime {
            let (position, velocity) = stride.exact_state(now);
            return (Sample::new((position, velocity.high), body.turn, now), velocity);
        }
        let sample = self.sample(root, 0.0);
        (sample, sample.velocity.into())
    }

    /// The box of the stride before is used again.
    fn set_long_stride(&mut self, root: Index, stride: LongStride) {
        if let Regime::LongStriding(before) = &mut self.body_mut(root).regime {
            **before = stride;
            return self.schedule(root);
        }
        self.set_regime(root, Regime::LongStriding(Box::new(stride)));
    }

    /// Between ticks: gives a root with no thrust its next stride, or else leaves it on single ticks for a while.
    /// Returns whether the broad phase must look at it again.
    #[inline]
    fn renew_stride(&mut self, root: Index) -> bool {
        let (start, velocity) = self.exact_sample(root);
        let (mut stride, air) = match self.medium(root, start) {
            Some(Medium::Vacuum) if self.body(root).is_precise => {
                match AnyStride::longest(
                    &self.ephemeris,
                    (start.position, velocity),
                    self.ephemeris.has_air(),
                    self.kernels,
                ) {
                    AnyStride::Short(stride) => (stride, None),
                    AnyStride::Long(stride) => {
                        self.set_long_stride(root, stride);
                        return false;
                    }
                }
            }
            Some(medium) => (self.stride_through(medium, start), ThinAir::of(&medium)),
            None => {
                match self.body(root).regime {
                    Regime::Ticking(_) => self.note_push(root),
                    _ => self.set_ticking_from(root, start),
                }
                return false;
            }
        };
        let mut is_changed = false;
        if stride.drag_bound > 0.0 {
            let (before, needed) = (self.body(root).drag_bound(), stride.drag_bound.max(LEAST_DRAG_BOUND));
            is_changed = !(needed..=DRAG_SLACK * DRAG_SLACK * needed).contains(&before);
            stride.drag_bound = if is_changed { DRAG_SLACK * needed } else { before };
            self.note_thin_air(root, start.heading, air);
        }
        self.set_regime(root, Regime::Striding(stride));
        is_changed
    }

    pub(super) fn set_regime(&mut self, index: Index, regime: Regime) {
        if let Regime::Ticking(Ticking { slot, has_carry, .. }) =
            std::mem::replace(&mut self.body_mut(index).regime, regime)
        {
            let moved = if has_carry {
                self.with_carry.swap_remove(slot)
            } else {
                self.without_carry.swap_remove(slot)
            };
            if let Some(moved) = moved
                && let Regime::Ticking(ticking) = &mut self.body_mut(moved).regime
            {
                ticking.slot = slot;
            }
        }
        self.schedule(index);
    }

    /// Puts a root on single ticks, with this position and chord velocity.
    pub(super) fn set_ticking(&mut self, root: Index, state: (Compensated, DVec2), last_push: Tick) {
        let body = &mut self.bodies[root as usize];
        if let Regime::Ticking(ticking) = &mut body.regime {
            ticking.last_push = last_push;
            return if ticking.has_carry {
                self.with_carry.set(ticking.slot, state)
            } else {
                self.without_carry.set(ticking.slot, state)
            };
        }
        let rest_timer =
            RestTimer { last_supported: last_push, still_ticks: 0, has_landed: body.is_resting() };
        let has_carry = self.settings.strides || body.is_precise;
        let slot =
            if has_carry { self.with_carry.push(root, state) } else { self.without_carry.push(root, state) };
        self.set_regime(
            root,
            Regime::Ticking(Ticking { slot, has_carry, last_push, rest_timer, support: Support::default() }),
        );
    }

    /// Puts off a ticking root's next stride.
    pub(crate) fn note_push(&mut self, root: Index) {
        let now = self.now().tick;
        if let Regime::Ticking(ticking) = &mut self.body_mut(root).regime {
            ticking.last_push = now;
        }
    }

    /// Between ticks: gives a root a new motion, on single ticks.
    pub(crate) fn set_ticking_from(&mut self, root: Index, sample: Sample) {
        let now = self.now();
        self.set_ticking(root, self.with_chord_velocity(sample), now.tick);
        if let Regime::Ticking(ticking) = &mut self.body_mut(root).regime {
            ticking.support = Support::default();
        }
        self.body_mut(root).turn = Turn::new(sample.heading, sample.spin, now);
    }

    /// A position with the velocity that Verlet stores: half a kick behind the true one.
    pub(super) fn with_chord_velocity(&self, sample: Sample) -> (Compensated, DVec2) {
        let now = self.now();
        (sample.position, sample.velocity - self.ephemeris.gravity_at(sample.position, now) * (now.dt / 2.0))
    }

    /// Between ticks: fixes a root to a circle round `celestial`, where it now is.
    pub(crate) fn ride(&mut self, root: Index, celestial: CelestialId, kind: RideKind) {
        let (now, sample) = (self.now(), self.sample(root, 0.0));
        let (centre, velocity) = self.ephemeris.state(celestial, now);
        let (record, arm) = (self.ephemeris.record(celestial), sample.position.minus(centre));
        let rate = match kind {
            RideKind::Resting => record.turn.spin,
            RideKind::Anchored => {
                let radius = arm.length().max(record.radius);
                (record.gm / (radius * radius * radius))
                    .sqrt()
                    .copysign(arm.perp_dot(sample.velocity - velocity))
            }
        };
        if kind == RideKind::Resting {
            self.body_mut(root).turn = Turn::new(sample.heading, rate, now);
            self.release_canopies(root);
        }
        self.set_regime(
            root,
            Regime::Riding(Ride {
                celestial: Some(celestial),
                kind,
                arm,
                rate,
                velocity: DVec2::ZERO,
                since: now.tick,
            }),
        );
    }

    /// Between ticks: lays a root to rest where it now is.
    pub(crate) fn rest(&mut self, root: Index, ground: Ground) {
        match ground {
            Ground::Celestial(id) => self.ride(root, id, RideKind::Resting),
            Ground::Fixed => {
                let still = Sample { velocity: DVec2::ZERO, spin: 0.0, ..self.sample(root, 0.0) };
                self.ride_straight(root, still, RideKind::Resting);
            }
        }
    }

    /// Between ticks: lets a root keep this motion, with no gravity.
    pub(crate) fn ride_straight(&mut self, root: Index, sample: Sample, kind: RideKind) {
        let now = self.now();
        self.body_mut(root).turn = Turn::new(sample.heading, sample.spin, now);
        let ride = Ride::straight(kind, sample.position.rounded(), sample.velocity, now.tick);
        self.set_regime(root, Regime::Riding(ride));
    }

    /// The tick on which a root next begins a stride.
    #[inline]
    pub(crate) fn due(&self, index: Index) -> Tick {
        match &self.body(index).regime {
            Regime::Striding(stride) => stride.end(),
            Regime::LongStriding(stride) => stride.end(),
            Regime::Powered(powered) => powered.stride.end(),
            Regime::Ticking(ticking) if self.settings.strides => ticking
                .last_push
                .saturating_add(if self.is_thrusting(index) { STEADY_TICKS } else { QUIET_TICKS }),
            _ => Tick::MAX,
        }
    }

    fn schedule(&mut self, index: Index) {
        let mut due = self.due(index);
        if due < Tick::MAX {
            // Its thrust may end, which brings the stride forward.
            if matches!(self.body(index).regime, Regime::Ticking(_)) {
                due = due.min(self.now().tick + QUIET_TICKS);
            }
            self.renewals.push(Reverse((due, index)));
        }
    }

    pub(super) fn rebuild_renewals(&mut self) {
        (self.renewals, self.attractors) = Default::default();
        (0..self.bodies.len() as Index).for_each(|index| self.schedule(index));
    }

    /// The next tick on which a stride begins or ends.
    #[inline]
    pub(crate) fn next_renewal(&self) -> Tick {
        self.renewals.peek().map_or(Tick::MAX, |&Reverse((tick, _))| tick).min(self.ephemeris.next_due())
    }

    /// Between ticks: gives a new stride to each body that is due one. `invalidate` is called with each root whose
    /// tubes no longer hold.
    #[inline]
    pub(crate) fn renew_strides(&mut self, mut invalidate: impl FnMut(&Self, Index)) {
        let now = self.now();
        while let Some(&Reverse((tick, index))) = self.renewals.peek()
            && tick <= now.tick
        {
            self.renewals.pop();
            let was_ticking = matches!(self.body(index).regime, Regime::Ticking(_));
            if self.due(index) <= now.tick {
                let is_coasting = self.thrusts.is_empty() || !self.is_thrusting(index);
                let is_changed =
                    if is_coasting { self.renew_stride(index) } else { self.renew_powered_stride(index) };
                if is_changed {
                    invalidate(self, index);
                }
            }
            if was_ticking && matches!(self.body(index).regime, Regime::Ticking(_)) {
                self.schedule(index);
            }
        }
    }

    /// Whether every single tick is shared between threads.
    #[inline]
    pub(crate) fn ticks_on_threads(&self) -> bool {
        self.without_carry.is_worth_threads(1)
    }

    /// Moves the ticking bodies on by `count` ticks, within the celestials' present stride. The clock stays.
    pub(crate) fn integrate(&mut self, count: Tick) {
        if self.without_carry.owners().is_empty() && self.with_carry.owners().is_empty() {
            return;
        }
        let now = self.now();
        for first in (0..count).step_by(TICKS_PER_PASS as usize) {
            let last = count.min(first + TICKS_PER_PASS);
            let attractors = &mut self.attractors;
            attractors.clear();
            for tick in first..last {
                let seconds = self.ephemeris.seconds_into_stride(now.plus_ticks(tick));
                attractors.extend(self.ephemeris.records().iter().map(|record| Attractor {
                    position: record.path.position(seconds).rounded(),
                    gm_dt: record.gm * now.dt,
                }));
            }
            let ticks = Ticks {
                count: (last - first) as usize,
                attractors,
                uniform_kick: self.ephemeris.uniform_gravity() * now.dt,
                dt: now.dt,
                kernels: self.kernels,
            };
            self.without_carry.step(ticks);
            self.with_carry.step(ticks);
        }
    }
}
