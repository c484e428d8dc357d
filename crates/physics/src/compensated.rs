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

    /// Adds `vector` × `factor`, and keeps in `low` all that the product and the sum round away (Dekker's product).
    #[inline]
    pub(crate) fn plus_product(self, vector: DVec2, factor: f64) -> Self {
        // Veltkamp's split, into halves whose products are exact.
        let split = |whole: DVec2| {
            let scaled = whole * 134_217_729.0;
            let upper = scaled - (scaled - whole);
            (upper, whole - upper)
        };
        let ((a, b), (c, d), product) = (split(vector), split(DVec2::splat(factor)), vector * factor);
        let lost = (((a * c - product) + a * d) + b * c) + b * d;
        Self { high: self.high, low: product }.normalised().plus(self.low + lost)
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
