//! Eight numbers at once. Each operation is correctly rounded and acts on each lane alone, so the bits are the same
//! whichever instructions the compiler makes of it.

use std::array::from_fn;
use std::ops::{Add, Div, Mul, Neg, Sub};

pub(super) const LANES: usize = 8;

#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
pub(super) struct Wide(pub(super) [f64; LANES]);

impl Wide {
    pub(super) const ZERO: Self = Self([0.0; LANES]);

    #[inline(always)]
    pub(super) fn splat(value: f64) -> Self {
        Self([value; LANES])
    }

    /// `then` in the lanes where this is less than `other`, and `otherwise` in the rest.
    #[inline(always)]
    pub(super) fn if_less(self, other: Self, then: Self, otherwise: Self) -> Self {
        let mut chosen = otherwise;
        for lane in 0..LANES {
            chosen.0[lane] = if self.0[lane] < other.0[lane] { then.0[lane] } else { otherwise.0[lane] };
        }
        chosen
    }

    #[inline(always)]
    pub(super) fn max(self, other: Self) -> Self {
        other.if_less(self, self, other)
    }

    #[inline(always)]
    pub(super) fn min(self, other: Self) -> Self {
        self.if_less(other, self, other)
    }
}

macro_rules! operator {
    ($name:ident, $method:ident) => {
        impl $name for Wide {
            type Output = Self;

            #[inline(always)]
            fn $method(mut self, other: Self) -> Self {
                for lane in 0..LANES {
                    self.0[lane] = self.0[lane].$method(other.0[lane]);
                }
                self
            }
        }
    };
}

operator!(Add, add);
operator!(Sub, sub);
operator!(Mul, mul);
operator!(Div, div);

impl Neg for Wide {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self(from_fn(|lane| -self.0[lane]))
    }
}
