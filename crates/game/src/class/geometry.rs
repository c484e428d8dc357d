//! Directions and lines of fire in a hull's coordinates.

use glam::DVec2;
use periapse_geometry::{Polygon, direction};

/// The unit vector at an angle in degrees, exact along the axes so that symmetric layouts balance exactly.
pub(crate) fn facing(degrees: f64) -> DVec2 {
    let vector = direction(degrees.to_radians());
    if degrees % 90.0 == 0.0 { vector.round() + DVec2::ZERO } else { vector }
}

/// Whether a shot from that point, in that direction, misses the hull.
pub(crate) fn is_clear(hull: &Polygon, muzzle: DVec2, aim: DVec2) -> bool {
    !hull.contains(muzzle) && hull.cast_ray(muzzle, aim).is_none()
}
