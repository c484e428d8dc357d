use glam::DVec2;

use crate::{Pose, Shape, direction};

/// A shape that moves in a straight line and turns steadily about its origin.
///
/// Far from the origin, give positions and velocities relative to one of the pair.
#[derive(Clone, Copy, Debug)]
pub struct Sweep<'a> {
    pub(crate) shape: &'a Shape,
    pub(crate) pose: Pose,
    pub(crate) velocity: DVec2,
    pub(crate) spin: f64,
}

impl<'a> Sweep<'a> {
    /// `shape` starting at `pose`, with `velocity` in m/s and `spin` in rad/s.
    #[inline]
    pub fn new(shape: &'a Shape, pose: Pose, velocity: DVec2, spin: f64) -> Self {
        // A ball's spin moves none of its outline, and would only loosen every bound.
        Self { shape, pose, velocity, spin: if shape.is_ball() { 0.0 } else { spin } }
    }

    /// The same motion, starting `seconds` later.
    #[inline]
    #[must_use]
    pub fn after(&self, seconds: f64) -> Self {
        let turn = self.spin * seconds;
        let rotation =
            if turn == 0.0 { self.pose.rotation } else { self.pose.rotation.rotate(direction(turn)) };
        Self { pose: Pose { position: self.pose.position + self.velocity * seconds, rotation }, ..*self }
    }

    /// The fastest that turning moves any point of the core.
    #[inline]
    pub(crate) fn rim_speed(&self) -> f64 {
        self.spin.abs() * self.shape.core_radius()
    }

    /// The greatest centripetal acceleration of any point of the core.
    #[inline]
    pub(crate) fn rim_acceleration(&self) -> f64 {
        self.spin.abs() * self.rim_speed()
    }

    /// The fastest that any point of this core can close on any point of the other.
    #[inline]
    pub(crate) fn max_closing_speed(&self, other: &Self) -> f64 {
        self.velocity.distance(other.velocity) + self.rim_speed() + other.rim_speed()
    }
}
