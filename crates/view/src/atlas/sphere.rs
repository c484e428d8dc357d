//! From longitude and latitude to the disc.

use std::f64::consts::FRAC_PI_2;

use glam::{DMat3, DVec2, DVec3};
use periapse_game::Art;

/// An orthographic view of a unit globe. Its results are in the celestial's own frame, with z towards the viewer.
#[derive(Clone, Copy)]
pub(crate) struct Sphere {
    /// Its columns are the ways to longitudes 0 and 90 on the equator, and to the north pole.
    pub axes: DMat3,
}

impl Sphere {
    pub(crate) fn of(art: &Art) -> Self {
        let face = direction(art.face);
        let east = DVec2::from_angle(art.face.x.to_radians()).perp().extend(0.0);
        let upright = DMat3::from_cols(east, face.cross(east), face).transpose();
        Self { axes: DMat3::from_rotation_z(art.north_deg.to_radians() - FRAC_PI_2) * upright }
    }

    /// Of `[longitude, latitude]` in degrees.
    pub(crate) fn point(&self, place: DVec2) -> DVec3 {
        self.axes * direction(place)
    }

    /// The longitude and latitude of a point, in degrees.
    pub(crate) fn place(&self, point: DVec3) -> DVec2 {
        let way = self.axes.transpose() * point;
        DVec2::new(way.y.atan2(way.x), way.z.clamp(-1.0, 1.0).asin()).map(f64::to_degrees)
    }
}

fn direction(place: DVec2) -> DVec3 {
    let (up, out) = place.y.to_radians().sin_cos();
    (DVec2::from_angle(place.x.to_radians()) * out).extend(up)
}

/// The point of the near side that is seen at a point of the unit disc, or at the limb nearest to one outside it.
pub(crate) fn lift(point: DVec2) -> DVec3 {
    let point = point.clamp_length_max(1.0);
    point.extend((1.0 - point.length_squared()).max(0.0).sqrt())
}
