//! A long stride: the free fall of a precise body, at twice the degree and for about seven times as long.
//!
//! A series costs the square of its degree, while the stride that it is good for grows far faster at first. Rocks keep
//! the short series, which takes half the memory and is half the work to read. So do the celestials: every body reads
//! their series, and their time scales are seldom the shortest.
//!
//! The length comes from the last two terms (Jorba and Zou's rule), so that what is left out is below rounding. That
//! leaves rounding as the only error. It makes the energy walk at random, and the body drift along its orbit as t^(3/2).
//! So the velocity keeps a carry as the position does, and a stride's largest products are taken exactly.

use glam::DVec2;
use serde::{Deserialize, Serialize};

use crate::air::{clears_air, ticks_above_air};
use crate::compensated::Compensated;
use crate::series::{STRIDE_SHARE, Series, whole_ticks};
use crate::settings::Instant;
use crate::stride::{LONG_ORDERS, Nearest, Stride, add_long_gravity};
use crate::{Ephemeris, Kernels, Tick};

/// Degree 20.
const LONG_TERMS: usize = LONG_ORDERS + 2;
/// Each of the last two terms moves a body by at most this share of its distance from the nearest celestial.
const TOLERANCE: f64 = 2e-18;
/// The most of the shortest time scale. A series diverges at no less than about two thirds of it, in a straight fall.
const LONGEST_SHARE: f64 = 0.5;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct LongStride {
    path: Series<LONG_TERMS>,
    /// What rounding took from the velocity.
    velocity_carry: DVec2,
    start: Tick,
    ticks: u32,
    /// What a short stride would last.
    short_ticks: u32,
}

/// A stride of either length.
#[derive(Clone, Copy, Debug)]
pub(crate) enum AnyStride {
    Short(Stride),
    Long(LongStride),
}

impl AnyStride {
    /// Starts at the ephemeris' present tick, in a vacuum. It is short where a long one would last no longer, or if it
    /// `feels_air` and might reach some.
    pub(crate) fn longest(
        ephemeris: &Ephemeris,
        (position, velocity): (Compensated, Compensated),
        feels_air: bool,
        kernels: Kernels,
    ) -> Self {
        if ephemeris.records().is_empty() {
            return Self::Short(Stride::new(ephemeris, (position, velocity.high), kernels));
        }
        let (dt, most) = (ephemeris.seconds_per_tick(), ephemeris.stride_ticks());
        let mut path = Series::starting(position, velocity.high);
        let enough = f64::from(most) * dt / STRIDE_SHARE;
        let nearest = add_long_gravity(&mut path, ephemeris, enough, kernels);
        let short_ticks = whole_ticks(STRIDE_SHARE * nearest.time_scale, dt);
        if nearest.time_scale < enough && short_ticks > 1 {
            let ticks = whole_ticks(lasts(&path, nearest), dt).min(most);
            if ticks > short_ticks && (!feels_air || clears_air(ephemeris, &path, f64::from(ticks) * dt)) {
                let (velocity_carry, start) = (velocity.low, ephemeris.tick());
                return Self::Long(LongStride { path, velocity_carry, start, ticks, short_ticks });
            }
        }
        let mut path = path.truncated();
        let ticks = path.limit_to(nearest.time_scale, dt).min(most);
        let ticks = if feels_air { ticks_above_air(ephemeris, &path, ticks) } else { ticks };
        Self::Short(Stride { path, start: ephemeris.tick(), ticks, drag_bound: 0.0 })
    }

    #[inline]
    pub(crate) fn end(&self) -> Tick {
        match self {
            Self::Short(stride) => stride.end(),
            Self::Long(stride) => stride.end(),
        }
    }

    #[inline]
    pub(crate) fn state(&self, at: Instant) -> (Compensated, DVec2) {
        match self {
            Self::Short(stride) => stride.state(at),
            Self::Long(stride) => stride.state(at),
        }
    }

    /// The state from which the next stride starts.
    #[inline]
    pub(crate) fn exact_state(&self, at: Instant) -> (Compensated, Compensated) {
        match self {
            Self::Short(stride) => {
                let (position, velocity) = stride.state(at);
                (position, velocity.into())
            }
            Self::Long(stride) => stride.exact_state(at),
        }
    }
}

impl LongStride {
    #[inline]
    pub(crate) fn end(&self) -> Tick {
        self.start.saturating_add(self.ticks.into())
    }

    #[inline]
    pub(crate) fn state(&self, at: Instant) -> (Compensated, DVec2) {
        self.path.state(at.seconds_since(self.start))
    }

    /// The same, with the first-order terms unrounded.
    pub(crate) fn exact_state(&self, at: Instant) -> (Compensated, Compensated) {
        let (seconds, terms) = (at.seconds_since(self.start), &self.path.terms);
        let (mut bend, mut gain) = (DVec2::ZERO, DVec2::ZERO);
        for power in (3..LONG_TERMS).rev() {
            (bend, gain) = ((bend + terms[power]) * seconds, (gain + terms[power] * power as f64) * seconds);
        }
        let bend = ((bend + terms[2]) * seconds + self.velocity_carry) * seconds;
        let position = Compensated { high: terms[0], low: self.path.carry }.plus_product(terms[1], seconds);
        let velocity =
            Compensated { high: terms[1], low: self.velocity_carry }.plus_product(2.0 * terms[2], seconds);
        (position.plus(bend).normalised(), velocity.plus(gain * seconds).normalised())
    }

    /// The next tick after `tick` that cuts it into even pieces, each no longer than a short stride.
    pub(crate) fn next_sample(&self, tick: Tick) -> Tick {
        let piece = Tick::from(self.ticks.div_ceil(self.ticks.div_ceil(self.short_ticks)));
        self.end().min(tick + piece - (tick - self.start) % piece)
    }

    /// Whether a loaded one could have been saved on `tick`.
    pub(crate) fn is_valid(&self, tick: Tick) -> bool {
        self.path.is_finite()
            && self.velocity_carry.is_finite()
            && self.short_ticks > 0
            && (self.start..self.end()).contains(&tick)
    }
}

/// How long a series is good for, s. Two terms are tried, since by symmetry one may be nearly zero.
fn lasts(path: &Series<LONG_TERMS>, nearest: Nearest) -> f64 {
    let limit = |power: usize| {
        rough_root(TOLERANCE * nearest.distance / path.terms[power].abs().element_sum(), power as i64)
    };
    // At time scales of millennia the last terms underflow, and say nothing.
    if path.terms[LONG_TERMS - 1].abs().element_sum() < 1e-280 || !path.is_finite() {
        return 0.0;
    }
    limit(LONG_TERMS - 2).min(limit(LONG_TERMS - 1)).min(LONGEST_SHARE * nearest.time_scale)
}

/// A root to within 6%. The bits of a positive number are nearly linear in its logarithm.
fn rough_root(value: f64, degree: i64) -> f64 {
    let one = 1.0_f64.to_bits() as i64;
    f64::from_bits(((value.to_bits() as i64 - one) / degree + one) as u64)
}
