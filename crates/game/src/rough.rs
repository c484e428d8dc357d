//! The outline of a rock that is made from the seed.

use std::f64::consts::TAU;

use glam::DVec2;
use periapse_geometry::{Polygon, direction};

use crate::random::Random;

/// How far in from a rock's radius a corner may lie, as a share of it.
const ROUGHNESS: f64 = 0.27;

/// An irregular outline of 8 to 12 corners, whose farthest is at `radius` from its centroid.
pub(crate) fn rough_outline(radius: f64, random: &mut Random) -> Polygon {
    let corners = 8 + random.below(5);
    let mut corner = |index: usize| {
        direction(TAU * (index as f64 + random.spread(0.3)) / corners as f64)
            * (1.0 - ROUGHNESS * random.unit())
    };
    let simple =
        |points: Vec<DVec2>| Polygon::new(&points).expect("corners in order round a point make a polygon");
    let unit = simple((0..corners).map(&mut corner).collect()).centred();
    let scale = radius / unit.bounding_radius();
    simple(unit.vertices().iter().map(|&vertex| vertex * scale).collect()).centred()
}
