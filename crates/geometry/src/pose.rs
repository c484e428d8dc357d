use glam::DVec2;
use serde::{Deserialize, Serialize};

use crate::{angle_of, direction};

/// Where a shape is and which way it faces: a rotation about its origin, then a translation.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pose {
    /// Where the shape's origin is.
    pub position: DVec2,
    /// The cosine and sine of the angle: where the shape's +x axis points.
    pub rotation: DVec2,
}

impl Pose {
    /// At the origin, unturned.
    pub const IDENTITY: Self = Self { position: DVec2::ZERO, rotation: DVec2::X };

    /// At `position`, turned `angle` radians counter-clockwise.
    #[inline]
    pub fn new(position: DVec2, angle: f64) -> Self {
        Self { position, rotation: direction(angle) }
    }

    /// The angle in [−π, π].
    #[inline]
    pub fn angle(self) -> f64 {
        angle_of(self.rotation)
    }

    /// A point of the shape, in the outer frame.
    #[inline]
    pub fn transform_point(self, point: DVec2) -> DVec2 {
        self.position + self.transform_vector(point)
    }

    /// A direction of the shape, in the outer frame.
    #[inline]
    pub fn transform_vector(self, vector: DVec2) -> DVec2 {
        self.rotation.rotate(vector)
    }

    /// A point of the outer frame, in the shape's.
    #[inline]
    pub fn inverse_transform_point(self, point: DVec2) -> DVec2 {
        self.inverse_transform_vector(point - self.position)
    }

    /// A direction of the outer frame, in the shape's.
    #[inline]
    pub fn inverse_transform_vector(self, vector: DVec2) -> DVec2 {
        DVec2::new(self.rotation.x, -self.rotation.y).rotate(vector)
    }

    /// A pose given in this one's frame, in the outer frame.
    #[inline]
    pub fn transform_pose(self, inner: Self) -> Self {
        Self {
            position: self.transform_point(inner.position),
            rotation: self.transform_vector(inner.rotation),
        }
    }

    /// A pose of the outer frame, in this one's. Positions are subtracted first, so distance from the origin
    /// costs no accuracy.
    #[inline]
    pub fn inverse_transform_pose(self, outer: Self) -> Self {
        Self {
            position: self.inverse_transform_point(outer.position),
            rotation: self.inverse_transform_vector(outer.rotation),
        }
    }
}

impl Default for Pose {
    fn default() -> Self {
        Self::IDENTITY
    }
}
