//! Paths as Taylor polynomials in time, and the recurrence that finds their terms under gravity.

use glam::DVec2;
use serde::{Deserialize, Serialize};

use crate::compensated::Compensated;
use crate::kernels::Lanes;

/// Degree 10. With a stride of a sixteenth of the time scale, degree 8 loses metres in a month of low orbit.
pub(crate) const TERMS: usize = 11;
/// The terms of the acceleration that those need.
pub(crate) const ORDERS: usize = TERMS - 2;
/// A stride lasts this share of the shortest time scale.
pub(crate) const STRIDE_SHARE: f64 = 1.0 / 16.0;
/// About 207 days at 120 ticks a second. It keeps a stride's length in 32 bits.
const LONGEST_STRIDE_TICKS: f64 = (1_u64 << 31) as f64;

/// Position against seconds since its start.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Series {
    pub(crate) terms: [DVec2; TERMS],
    /// What rounding took from the first term.
    pub(crate) carry: DVec2,
}

impl Series {
    /// A straight line, to which gravity's terms can be added.
    #[inline]
    pub(crate) fn starting(position: Compensated, velocity: DVec2) -> Self {
        let Compensated { high, low } = position.normalised();
        let mut terms = [DVec2::ZERO; TERMS];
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
        (1..TERMS).rev().fold(DVec2::ZERO, |sum, power| sum * seconds + self.terms[power] * power as f64)
    }

    pub(crate) fn acceleration(&self, seconds: f64) -> DVec2 {
        let term = |power: usize| self.terms[power] * (power * (power - 1)) as f64;
        (2..TERMS).rev().fold(DVec2::ZERO, |sum, power| sum * seconds + term(power))
    }

    #[inline]
    pub(crate) fn state(&self, seconds: f64) -> (Compensated, DVec2) {
        (self.position(seconds), self.velocity(seconds))
    }

    /// The same path against the time since `seconds` into it: a Taylor shift, by repeated Horner's rule.
    pub(crate) fn shifted(&self, seconds: f64) -> Self {
        let mut terms = self.terms;
        for pass in 0..TERMS - 1 {
            // What the first term gains goes to the carry.
            for power in (pass.max(1)..TERMS - 1).rev() {
                terms[power] += terms[power + 1] * seconds;
            }
        }
        Self { terms, carry: self.position(seconds).low }
    }

    /// Sets the term that the acceleration's term of this `order` gives.
    #[inline(always)]
    pub(crate) fn integrate(&mut self, order: usize, acceleration: DVec2) {
        self.terms[order + 2] = acceleration * (1.0 / ((order + 1) * (order + 2)) as f64);
    }

    /// How many ticks this series is good for. Where gravity changes within a few ticks the higher terms would
    /// diverge, so they are dropped, leaving one tick at constant acceleration.
    pub(crate) fn limit_to(&mut self, time_scale: f64, dt: f64) -> u32 {
        if time_scale < 4.0 * dt {
            self.terms[3..].fill(DVec2::ZERO);
        }
        ((STRIDE_SHARE * time_scale / dt).min(LONGEST_STRIDE_TICKS) as u32).max(1)
    }

    pub(crate) fn is_finite(&self) -> bool {
        self.carry.is_finite() && self.terms.iter().all(|term| term.is_finite())
    }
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
pub(crate) struct GravitySeries<L> {
    pub(crate) x: [L; ORDERS],
    pub(crate) y: [L; ORDERS],
    squared: [L; ORDERS],
    inverse_cube: [L; ORDERS],
    inverse_square: L,
}

impl<L: Lanes> GravitySeries<L> {
    #[inline(always)]
    pub(crate) fn new(zero: L) -> Self {
        let zeros = [zero; ORDERS];
        Self { x: zeros, y: zeros, squared: zeros, inverse_cube: zeros, inverse_square: zero }
    }

    /// The term of this `order`, once the separation is filled in that far and the lower orders are done.
    #[inline(always)]
    pub(crate) fn term(&mut self, token: L::Token, order: usize) -> (L, L) {
        let zero = L::broadcast(token, 0.0);
        let mut squared = zero;
        // The convolution of d with itself is symmetric: half of it is summed and doubled, and the middle term
        // added.
        for low in 0..order.div_ceil(2) {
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
            for low in 0..order {
                let weight = (0.5 * low as f64 - 1.5 * order as f64) / order as f64;
                sum = sum + self.squared[order - low] * weight * self.inverse_cube[low];
            }
            sum * self.inverse_square
        };

        let (mut x, mut y) = (zero, zero);
        for low in 0..=order {
            x = x + self.x[order - low] * self.inverse_cube[low];
            y = y + self.y[order - low] * self.inverse_cube[low];
        }
        (x, y)
    }
}

/// Runs a block for each order with the order as a constant, so that the recurrence's loops unroll.
macro_rules! for_each_order {
    ($order:ident => $body:block) => {
        for_each_order!($order => $body, 0, 1, 2, 3, 4, 5, 6, 7, 8);
        const _: () = assert!($crate::series::ORDERS == 9);
    };
    ($order:ident => $body:block, $($value:literal),+) => {
        $({
            let $order: usize = $value;
            $body
        })+
    };
}
pub(crate) use for_each_order;
