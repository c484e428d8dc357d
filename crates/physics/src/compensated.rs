use glam::DVec2;
use serde::{Deserialize, Serialize};

/// A position kept as an unevaluated sum of two parts (compensated summation), so that a small step is not rounded
/// away by a large coordinate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Exact")]
pub(crate) struct Compensated {
    pub(crate) high: DVec2,
    pub(crate) low: DVec2,
}

impl From<DVec2> for Compensated {
    #[inline]
    fn from(high: DVec2) -> Self {
        Self { high, low: DVec2::ZERO }
    }
}

impl Compensated {
    #[inline]
    pub(crate) fn rounded(self) -> DVec2 {
        self.high + self.low
    }

    #[inline]
    pub(crate) fn plus(self, step: DVec2) -> Self {
        Self { high: self.high, low: self.low + step }
    }

    #[inline]
    pub(crate) fn minus(self, other: Self) -> DVec2 {
        (self.high - other.high) + (self.low - other.low)
    }

    /// The same sum, with only the rounding error left in `low` (Knuth's two-sum).
    #[inline]
    pub(crate) fn normalised(self) -> Self {
        let high = self.rounded();
        let from_low = high - self.high;
        Self { high, low: (self.high - (high - from_low)) + (self.low - from_low) }
    }

    pub(crate) fn is_finite(self) -> bool {
        self.rounded().is_finite()
    }
}
