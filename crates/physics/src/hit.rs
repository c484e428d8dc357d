use glam::DVec2;
use periapse_geometry::{CastHit, Pose, Shape, cast_ray, cast_shape};

use crate::Collider;

/// What a [ray](crate::World::cast_ray) or a [shape](crate::World::cast_shape) meets first.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// What it meets.
    pub collider: Collider,
    /// How far it has gone, m.
    pub distance: f64,
    /// Where they meet.
    pub point: DVec2,
    /// The unit normal there, out of the collider. It is zero if the cast starts inside.
    pub normal: DVec2,
}

/// A cast of the `moving` shape, or with none of a ray.
#[inline]
pub(crate) fn cast_at(
    moving: Option<&Shape>,
    start: Pose,
    direction: DVec2,
    shape: &Shape,
    pose: Pose,
    limit: f64,
) -> Option<CastHit> {
    match moving {
        Some(moving) => cast_shape(moving, start, direction, shape, pose, limit),
        None => cast_ray(start.position, direction, shape, pose, limit),
    }
}
