//! Reading motion, between ticks and within one.
//!
//! Within a tick the ticking bodies have already been moved to its end. Every body is then taken to travel a
//! straight *chord* that arrives there, so any moment of the tick can be found by going back along it.

use glam::DVec2;

use super::State;
use crate::CelestialId;
use crate::body::{Regime, Ticking};
use crate::compensated::Compensated;
use crate::handle::Index;
use crate::motion::{Sample, Turn};
use crate::settings::Instant;

/// Over a tick in which a path turns too far for any one moment's velocity to stand for it.
#[cold]
fn mean_velocity(state: &dyn Fn(Instant) -> (Compensated, DVec2), end: Compensated, now: Instant) -> DVec2 {
    end.minus(state(now).0) / now.dt
}

impl State {
    #[inline]
    pub(super) fn packed_state(&self, ticking: &Ticking) -> (Compensated, DVec2) {
        if ticking.has_carry {
            self.with_carry.get(ticking.slot)
        } else {
            self.without_carry.get(ticking.slot)
        }
    }

    /// Between ticks: a body's motion `seconds` from now, if nothing pushes it but a powered stride.
    #[inline]
    pub(crate) fn sample(&self, index: Index, seconds: f64) -> Sample {
        let (body, at) = (self.body(index), self.now().plus(seconds));
        let state = match &body.regime {
            Regime::Striding(stride) => stride.state(at),
            Regime::LongStriding(stride) => stride.state(at),
            Regime::Powered(powered) => return Sample::new(powered.stride.state(at), powered.turn(at), at),
            Regime::Riding(ride) => ride.state(&self.ephemeris, at),
            Regime::Ticking(ticking) => {
                let (position, chord) = self.packed_state(ticking);
                let mut acceleration = self.ephemeris.gravity_at(position, self.now());
                if ticking.support.until == at.tick {
                    acceleration += ticking.support.velocity / at.dt;
                }
                // The stored velocity is the last chord's, half a kick behind the true one.
                let velocity = chord + acceleration * (at.dt / 2.0);
                (
                    position.plus((velocity + acceleration * (seconds / 2.0)) * seconds),
                    velocity + acceleration * seconds,
                )
            }
            &Regime::Joined { root, mount } => return self.sample_root(root, seconds).at_mount(mount),
            Regime::Vacant => unreachable!("a vacant place has no motion"),
        };
        Sample::new(state, body.turn, at)
    }

    #[inline(never)]
    fn sample_root(&self, root: Index, seconds: f64) -> Sample {
        self.sample(root, seconds)
    }

    /// How a root turns: always, or in a powered stride for a moment about `at`.
    #[inline]
    pub(crate) fn turn_at(&self, root: Index, at: Instant) -> Turn {
        match &self.body(root).regime {
            Regime::Powered(powered) => powered.turn(at),
            _ => self.body(root).turn,
        }
    }

    /// Within a tick: where a root's chord ends, and its velocity.
    #[inline]
    pub(super) fn chord(&self, root: Index) -> (Compensated, DVec2) {
        match &self.body(root).regime {
            Regime::Ticking(ticking) => self.packed_state(ticking),
            Regime::Striding(stride) => self.chord_of(|at| stride.state(at)),
            Regime::LongStriding(stride) => self.chord_of(|at| stride.state(at)),
            Regime::Powered(powered) => self.chord_of(|at| powered.stride.state(at)),
            Regime::Riding(ride) => self.chord_of(|at| ride.state(&self.ephemeris, at)),
            Regime::Joined { .. } | Regime::Vacant => unreachable!("only a root has a chord"),
        }
    }

    /// The velocity in mid-tick stands for the chord's: a difference of positions would be mostly rounding.
    #[inline(always)]
    fn chord_of(&self, state: impl Fn(Instant) -> (Compensated, DVec2)) -> (Compensated, DVec2) {
        let now = self.now();
        let end = state(now.plus_ticks(1)).0;
        if self.ephemeris.takes_substeps() {
            return (end, mean_velocity(&state, end, now));
        }
        (end, state(now.plus(now.dt / 2.0)).1)
    }

    #[inline]
    fn on_chord(&self, (end, velocity): (Compensated, DVec2), turn: Turn, seconds: f64) -> Sample {
        let at = self.now().plus(seconds);
        Sample::new((end.plus(velocity * (seconds - at.dt)), velocity), turn, at)
    }

    /// Within a tick: a body's motion `seconds` into it.
    #[inline]
    pub(crate) fn sample_in_tick(&self, index: Index, seconds: f64) -> Sample {
        let root = self.root(index);
        let turn = self.turn_at(root, self.now().plus(self.now().dt / 2.0));
        let sample = self.on_chord(self.chord(root), turn, seconds);
        match self.body(index).regime {
            Regime::Joined { mount, .. } => sample.at_mount(mount),
            _ => sample,
        }
    }

    #[inline]
    pub(crate) fn celestial_in_tick(&self, id: CelestialId, seconds: f64) -> Sample {
        self.on_chord(
            self.chord_of(|at| self.ephemeris.state(id, at)),
            self.ephemeris.record(id).turn,
            seconds,
        )
    }

    /// Within a tick: the position and velocity at its start from which free fall gives a root's present chord.
    #[inline]
    pub(crate) fn free_fall_start(&self, root: Index) -> (Compensated, DVec2) {
        let now = self.now();
        match &self.body(root).regime {
            Regime::Striding(stride) => stride.state(now),
            Regime::LongStriding(stride) => stride.state(now),
            Regime::Powered(powered) => powered.stride.state(now),
            Regime::Riding(ride) => ride.state(&self.ephemeris, now),
            _ => {
                let (end, chord) = self.chord(root);
                let start = end.plus(chord * -now.dt);
                (start, chord - self.ephemeris.gravity_at(start, now) * (now.dt / 2.0))
            }
        }
    }
}
