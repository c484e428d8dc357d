//! Money.

use std::fmt;
use std::iter::Sum;
use std::ops::{Add, AddAssign, Neg, Sub};

use serde::{Deserialize, Serialize};

/// Whole dollars, so that no sum gains by rounding. Arithmetic stops at the ends of the range.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Dollars(pub i64);

impl Dollars {
    /// The least that covers an amount.
    pub fn covering(amount: f64) -> Self {
        Self(amount.ceil() as i64)
    }

    /// That share of it, rounded down.
    #[must_use]
    pub fn share(self, share: f64) -> Self {
        Self((self.0 as f64 * share).floor() as i64)
    }
}

/// Such as `$450 k`, `$27.3 M` or `$1.25 B`.
impl fmt::Display for Dollars {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (sign, size) = (if self.0 < 0 { "−" } else { "" }, self.0.unsigned_abs() as f64);
        match size {
            ..1000.0 => write!(f, "{sign}${size}"),
            ..999_500.0 => write!(f, "{sign}${:.0}\u{a0}k", size / 1e3),
            ..999_950_000.0 => write!(f, "{sign}${:.1}\u{a0}M", size / 1e6),
            _ => write!(f, "{sign}${:.2}\u{a0}B", size / 1e9),
        }
    }
}

impl Add for Dollars {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl AddAssign for Dollars {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Dollars {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl Neg for Dollars {
    type Output = Self;

    fn neg(self) -> Self {
        Self(self.0.saturating_neg())
    }
}

impl Sum for Dollars {
    fn sum<I: Iterator<Item = Self>>(amounts: I) -> Self {
        amounts.fold(Self(0), Add::add)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sum_takes_the_next_unit_before_it_would_round_up_to_it() {
        let texts = [0, 999_499, 999_500, -27_340_000, 999_950_000].map(|it| Dollars(it).to_string());
        assert_eq!(texts.join(",").replace('\u{a0}', " "), "$0,$999 k,$1.0 M,−$27.3 M,$1.00 B");
    }
}
