use periapse_geometry::Polygon;
use serde::{Deserialize, Serialize};

/// What is needed to [make a terrain](crate::Terrain::new), and all that is stored of one.
///
/// Angles are radians in the celestial's own frame, which turns with it. Heights are metres above its radius.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[must_use]
pub struct TerrainDef {
    pub(super) radius: f64,
    pub(super) profile: Vec<[f64; 2]>,
    pub(super) relief: f64,
    pub(super) seed: u64,
    pub(super) craters: f64,
    pub(super) levels: Vec<Level>,
    pub(super) structures: Vec<(f64, Polygon)>,
    pub(super) rolling_resistance: f64,
}

/// A stretch of ground at one height.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Level {
    /// Of its middle.
    pub(super) angle: f64,
    /// m.
    pub(super) width: f64,
    /// Whether it lies at height 0, and not at that of the ground at its middle.
    pub(super) is_sea: bool,
}

impl TerrainDef {
    /// That of a boulder on firm soil.
    pub const ROLLING_RESISTANCE: f64 = 0.1;

    /// Smooth ground for a celestial of that radius, m.
    pub fn new(radius: f64) -> Self {
        Self {
            radius,
            profile: Vec::new(),
            relief: 0.0,
            seed: 0,
            craters: 1.0,
            levels: Vec::new(),
            structures: Vec::new(),
            rolling_resistance: Self::ROLLING_RESISTANCE,
        }
    }

    /// Lays the ground through these `[angle, height]` corners. Between them, and from the last round to the first,
    /// the height is linear in the angle.
    pub fn profile(self, corners: &[[f64; 2]]) -> Self {
        Self { profile: corners.to_vec(), ..self }
    }

    /// Adds hills and craters at every scale, within that height either way.
    pub fn relief(self, height: f64, seed: u64) -> Self {
        Self { relief: height, seed, ..self }
    }

    /// Keeps only that share of the relief's craters, 0 to 1.
    pub fn craters(self, share: f64) -> Self {
        Self { craters: share, ..self }
    }

    /// Levels `width` metres about an angle, at the height that the ground has there or at that of an earlier level
    /// which it overlaps. The ground to either side is graded to meet it.
    pub fn level(mut self, angle: f64, width: f64) -> Self {
        self.levels.push(Level { angle, width, is_sea: false });
        self
    }

    /// The same at height 0.
    pub fn sea(mut self, angle: f64, width: f64) -> Self {
        self.levels.push(Level { angle, width, is_sea: true });
        self
    }

    /// Fixes a solid outline to the celestial. Its origin is on the ground at that angle, and its +y is up.
    pub fn structure(mut self, angle: f64, outline: Polygon) -> Self {
        self.structures.push((angle, outline));
        self
    }

    /// Sets the tangent of the steepest slope on which a ball stays put.
    pub fn rolling_resistance(self, coefficient: f64) -> Self {
        Self { rolling_resistance: coefficient, ..self }
    }

    pub(super) fn is_in_range(&self) -> bool {
        let is_size = |size: f64| (0.0..1e30).contains(&size);
        let angles =
            self.profile.iter().map(|corner| corner[0]).chain(self.structures.iter().map(|each| each.0));
        self.radius > 0.0
            && [self.radius, self.relief, self.rolling_resistance].into_iter().all(is_size)
            && (0.0..=1.0).contains(&self.craters)
            && self.profile.iter().all(|corner| is_size(corner[1].abs()))
            && self.levels.iter().all(|level| level.angle.is_finite() && is_size(level.width))
            && angles.into_iter().all(f64::is_finite)
    }
}

/// Why a terrain cannot be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TerrainError {
    /// A number is not finite, or a size is negative.
    #[error("a figure of the terrain is out of range")]
    OutOfRange,
    /// The heights could reach the centre.
    #[error("the ground would go below the centre")]
    BelowCentre,
}
