//! One piece of arithmetic for every width. Kernels are written over [`Lanes`], whose operations are all correctly
//! rounded and act on each lane alone, so scalar and SIMD give the same bits by construction.

use std::ops::{Add, Div, Mul, Sub};
use std::sync::LazyLock;

use fearless_simd::{Level, Simd, f64x4, f64x8, prelude::*};

/// Which instructions do the arithmetic. The results are the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kernels {
    /// The widest that the processor has, or that the environment variable `PERIAPSE_SIMD` allows: it may be `avx2`,
    /// `sse2` or `scalar`.
    Widest,
    /// One number at a time.
    Scalar,
}

/// `Scalar` if the environment variable `PERIAPSE_SIMD` is `scalar`, and otherwise `Widest`.
impl Default for Kernels {
    fn default() -> Self {
        static FORCED: LazyLock<bool> =
            LazyLock::new(|| std::env::var_os("PERIAPSE_SIMD").is_some_and(|value| value == "scalar"));
        if *FORCED { Self::Scalar } else { Self::Widest }
    }
}

impl Kernels {
    /// For a kernel that gathers its numbers from all over. AVX-512's own gathers are slower than AVX2's plain loads.
    #[inline]
    pub(crate) fn level_for_gathering(self) -> Option<Level> {
        let level = self.level()?;
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        let level = level.as_avx2().map_or(level, Level::Avx2);
        Some(level)
    }

    /// None for one number at a time.
    #[inline]
    pub(crate) fn level(self) -> Option<Level> {
        (self == Self::Widest).then(periapse_geometry::simd_level)
    }
}

pub(crate) trait Lanes:
    Copy
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Sub<f64, Output = Self>
    + Mul<f64, Output = Self>
{
    /// The proof that the processor has the instructions.
    type Token: Copy;
    const WIDTH: usize;

    fn broadcast(token: Self::Token, value: f64) -> Self;
    fn load(token: Self::Token, values: &[f64]) -> Self;
    fn store(self, values: &mut [f64]);
    fn lane(&self, lane: usize) -> f64;
    fn square_root(self) -> Self;
}

impl Lanes for f64 {
    type Token = ();
    const WIDTH: usize = 1;

    #[inline(always)]
    fn broadcast((): (), value: f64) -> Self {
        value
    }

    #[inline(always)]
    fn load((): (), values: &[f64]) -> Self {
        values[0]
    }

    #[inline(always)]
    fn store(self, values: &mut [f64]) {
        values[0] = self;
    }

    #[inline(always)]
    fn lane(&self, _: usize) -> f64 {
        *self
    }

    #[inline(always)]
    fn square_root(self) -> Self {
        self.sqrt()
    }
}

macro_rules! lanes {
    ($vector:ident, $width:literal) => {
        impl<S: Simd> Lanes for $vector<S> {
            type Token = S;
            const WIDTH: usize = $width;

            #[inline(always)]
            fn broadcast(simd: S, value: f64) -> Self {
                Self::splat(simd, value)
            }

            #[inline(always)]
            fn load(simd: S, values: &[f64]) -> Self {
                Self::from_slice(simd, &values[..$width])
            }

            #[inline(always)]
            fn store(self, values: &mut [f64]) {
                self.store_slice(&mut values[..$width]);
            }

            #[inline(always)]
            fn lane(&self, lane: usize) -> f64 {
                self.as_slice()[lane]
            }

            #[inline(always)]
            fn square_root(self) -> Self {
                self.sqrt()
            }
        }
    };
}

lanes!(f64x4, 4);
lanes!(f64x8, 8);
