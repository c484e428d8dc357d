//! Paths as Taylor polynomials in time, and the recurrence that finds their terms under gravity.

use glam::DVec2;
use serde::{Deserialize, Serialize};

use crate::compensated::Compensated;
use crate::kernels::Lanes;

/// Degree 10. With a stride of a sixteenth of the time scale, degree 8 loses metres in a month of low orbit.
pub(crate) const TERMS: usize = 11;
/// The terms of the acceleration that those need.
pub(crate) const ORDERS: usize = TERMS - 2;
/// A rounded constant such as 1/6 errs the same way in every stride, which would put a low orbit a millimetre out in a
/// month. So below this order a long series divides instead.
const EXACT_ORDERS: usize = 6;
/// A stride lasts this share of the shortest time scale.
pub(crate) const STRIDE_SHARE: f64 = 1.0 / 16.0;
/// About 207 days at 120 ticks a second. It keeps a stride's length in 32 bits.
const LONGEST_STRIDE_TICKS: f64 = (1_u64 << 31) as f64;

/// Position against seconds since its start.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(bound(serialize = "[DVec2; N]: Serialize", deserialize = "[DVec2; N]: Deserialize<'de>"))]
pub(crate) struct Series<const N: usize = TERMS> {
    pub(crate) terms: [DVec2; N],
    /// What rounding took from the first term.
    pub(crate) carry: DVec2,
}

impl Default for Series {
    fn default() -> Self {
        Self { terms: [DVec2::ZERO; TERMS], carry: DVec2::ZERO }
    }
}

impl<const N: usize> Series<N> {
    /// A straight line, to which gravity's terms can be added.
    #[inline]
    pub(crate) fn starting(position: Compensated, velocity: DVec2) -> Self {
        let Compensated { high, low } = position.normalised();
        let mut terms = [DVec2::ZERO; N];
        (terms[0], terms[1]) = (high, velocity);
        Self { terms, carry: low }
    }

    #[inline]
    pub(crate) fn position(&self, seconds: f64) -> Compensated {
        let travelled = self.terms[1..].iter().rev().fold(DVec2::ZERO, |sum, &term| (sum + term) * seconds);
        Compensated { high: self.terms[0], low: self.carry + travelled }
    }

    #[inline]
    pub(crate) fn velocity(&self, seconds: f64) -> DVec2 {
        (1..N).rev().fold(DVec2::ZERO, |sum, power| sum * seconds + self.terms[power] * power as f64)
    }

    pub(crate) fn acceleration(&self, seconds: f64) -> DVec2 {
        let term = |power: usize| self.terms[power] * (power * (power - 1)) as f64;
        (2..N).rev().fold(DVec2::ZERO, |sum, power| sum * seconds + term(power))
    }

    #[inline]
    pub(crate) fn state(&self, seconds: f64) -> (Compensated, DVec2) {
        (self.position(seconds), self.velocity(seconds))
    }

    /// The same path against the time since `seconds` into it: a Taylor shift, by repeated Horner's rule.
    pub(crate) fn shifted(&self, seconds: f64) -> Self {
        let mut terms = self.terms;
        for pass in 0..N - 1 {
            // What the first term gains goes to the carry.
            for power in (pass.max(1)..N - 1).rev() {
                terms[power] += terms[power + 1] * seconds;
            }
        }
        Self { terms, carry: self.position(seconds).low }
    }

    /// Hermite's cubic, which goes from one position and velocity to another in `seconds`.
    pub(crate) fn joining(from: (Compensated, DVec2), to: (Compensated, DVec2), seconds: f64) -> Self {
        let (mut series, mean) = (Self::starting(from.0, from.1), to.0.minus(from.0) / seconds);
        let (early, late) = (mean - from.1, to.1 - mean);
        series.terms[2] = (2.0 * early - late) / seconds;
        series.terms[3] = (late - early) / (seconds * seconds);
        series
    }

    /// Only the terms of a short series.
    pub(crate) fn truncated(&self) -> Series {
        Series { terms: std::array::from_fn(|power| self.terms[power]), carry: self.carry }
    }

    /// Sets the term that the acceleration's term of this `order` gives.
    #[inline(always)]
    pub(crate) fn integrate(&mut self, order: usize, acceleration: DVec2) {
        let divisor = ((order + 1) * (order + 2)) as f64;
        let is_exact = N > TERMS && (1..EXACT_ORDERS).contains(&order);
        self.terms[order + 2] =
            if is_exact { acceleration / divisor } else { acceleration * (1.0 / divisor) };
    }

    /// How many ticks this series is good for. Where a pull changes within a few ticks the higher terms would
    /// diverge, so they are dropped, leaving one tick at constant acceleration. Only a negligible pull gets here: the
    /// others take [substeps](crate::substep).
    pub(crate) fn limit_to(&mut self, time_scale: f64, dt: f64) -> u32 {
        if time_scale < 4.0 * dt {
            self.terms[3..].fill(DVec2::ZERO);
        }
        whole_ticks(STRIDE_SHARE * time_scale, dt)
    }

    pub(crate) fn is_finite(&self) -> bool {
        self.carry.is_finite() && self.terms.iter().all(|term| term.is_finite())
    }
}

/// The point of a straight line between two offsets that is nearest to the origin.
#[inline]
pub(crate) fn nearest_on_chord(from: DVec2, to: DVec2) -> DVec2 {
    let step = to - from;
    from + step * (-from.dot(step) / step.length_squared().max(f64::MIN_POSITIVE)).clamp(0.0, 1.0)
}

/// The length of a stride that is good for `seconds`.
#[inline]
pub(crate) fn whole_ticks(seconds: f64, dt: f64) -> u32 {
    ((seconds / dt).min(LONGEST_STRIDE_TICKS) as u32).max(1)
}

/// The square of the time in which a pull changes: the lesser of r/|v| and √(r³/GM).
#[inline]
pub(crate) fn time_scale_squared(distance_squared: f64, speed_squared: f64, gm: f64) -> f64 {
    distance_squared / speed_squared.max(gm / distance_squared.sqrt())
}

/// The series of d/|d|³ for a separation d, built one order at a time (the Taylor method, by automatic
/// differentiation).
///
/// With s = d·d and w = s^(−3/2), the pull is d w. Products of series are convolutions. Differentiating w gives s
/// w' = −(3/2) s' w, and equating the terms of that gives each term of w from those before it:
///
/// ```text
/// w(n) = Σ (j/2 − 3n/2) s(n − j) w(j) / (n s(0))        for j < n
/// ```
///
/// The pull's term n needs d only up to n, and gives the path's term n + 2, so the recurrence feeds itself.
#[derive(Clone, Copy, Debug)]
pub(crate) struct GravitySeries<L, const K: usize = ORDERS> {
    pub(crate) x: [L; K],
    pub(crate) y: [L; K],
    squared: [L; K],
    inverse_cube: [L; K],
    inverse_square: L,
}

impl<L: Lanes, const K: usize> GravitySeries<L, K> {
    #[inline(always)]
    pub(crate) fn new(zero: L) -> Self {
        let zeros = [zero; K];
        Self { x: zeros, y: zeros, squared: zeros, inverse_cube: zeros, inverse_square: zero }
    }

    /// The term of this `order`, once the separation is filled in that far and the lower orders are done.
    ///
    /// Each sum takes its newest terms last, so that the processor can work on the rest while it waits for those.
    #[inline(always)]
    pub(crate) fn term(&mut self, token: L::Token, order: usize) -> (L, L) {
        let zero = L::broadcast(token, 0.0);
        let mut squared = zero;
        // The convolution of d with itself is symmetric: half of it is summed and doubled, and the middle term
        // added.
        for low in (0..order.div_ceil(2)).rev() {
            squared = squared + (self.x[low] * self.x[order - low] + self.y[low] * self.y[order - low]);
        }
        squared = squared + squared;
        if order.is_multiple_of(2) {
            let half = order / 2;
            squared = squared + (self.x[half] * self.x[half] + self.y[half] * self.y[half]);
        }
        self.squared[order] = squared;

        self.inverse_cube[order] = if order == 0 {
            self.inverse_square = L::broadcast(token, 1.0) / squared;
            self.inverse_square / squared.square_root()
        } else {
            // The power rule for series, with the exponent −3/2.
            let mut sum = zero;
            for step in 0..order {
                let low = if step + 1 == order { 0 } else { step + 1 };
                let weight = 0.5 * low as f64 - 1.5 * order as f64;
                sum = sum + self.squared[order - low] * weight * self.inverse_cube[low];
            }
            if K > ORDERS && order < EXACT_ORDERS {
                sum * (self.inverse_square / L::broadcast(token, order as f64))
            } else {
                sum * (self.inverse_square * (1.0 / order as f64))
            }
        };

        let (mut x, mut y) = (zero, zero);
        for low in 0..order + 1 {
            x = x + self.x[order - low] * self.inverse_cube[low];
            y = y + self.y[order - low] * self.inverse_cube[low];
        }
        (x, y)
    }
}

/// Runs a block for each order below a constant, with the order as a constant, so that the recurrence's loops unroll.
macro_rules! for_each_order {
    ($order:ident < $count:ident => $body:block) => {
        for_each_order!($order < $count => $body, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18);
        const { assert!($count <= 19) };
    };
    ($order:ident < $count:ident => $body:block, $($value:literal),+) => {
        $(if const { $value < $count } {
            let $order: usize = $value;
            $body
        })+
    };
}
pub(crate) use for_each_order;
