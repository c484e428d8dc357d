//! Trigonometry through `libm`, which gives the same bits on every platform where std does not.

use std::f64::consts::{PI, TAU};

use glam::DVec2;

/// The unit vector at `angle` radians, counter-clockwise from +x.
#[inline]
pub fn direction(angle: f64) -> DVec2 {
    let (sin, cos) = libm::sincos(angle);
    DVec2::new(cos, sin)
}

/// The polar angle of `vector` in [−π, π]; 0 for the zero vector.
#[inline]
pub fn angle_of(vector: DVec2) -> f64 {
    libm::atan2(vector.y, vector.x)
}

/// The same direction as `angle`, in (−π, π].
#[inline]
pub fn wrap_angle(angle: f64) -> f64 {
    if angle > -PI && angle <= PI {
        return angle;
    }
    let wrapped = libm::remainder(angle, TAU);
    if wrapped <= -PI { PI } else { wrapped }
}
