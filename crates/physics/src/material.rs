use serde::{Deserialize, Serialize};

/// How a body's surface bounces and grips. Celestials, and bodies that are given none, have the world's
/// [settings](crate::Settings).
///
/// A pair has the mean of its restitutions, and the geometric mean of its frictions, so ice slides on anything.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Material {
    /// The share of closing speed that a bounce gives back, 0 to 1.
    pub restitution: f64,
    /// The Coulomb coefficient.
    pub friction: f64,
}

impl Material {
    /// A surface with this restitution and friction.
    pub fn new(restitution: f64, friction: f64) -> Self {
        Self { restitution, friction }
    }

    pub(crate) fn is_valid(&self) -> bool {
        (0.0..=1.0).contains(&self.restitution) && (0.0..f64::INFINITY).contains(&self.friction)
    }

    #[inline]
    pub(crate) fn against(self, other: Self) -> Self {
        if self == other {
            return self;
        }
        Self::new(self.restitution.midpoint(other.restitution), self.friction.sqrt() * other.friction.sqrt())
    }
}
