use glam::DVec2;

use crate::{Pose, Shape, Sweep};

/// A stretch of an outline that is too long to hold whole, such as a planet's. It is solid on its left.
///
/// Each stretch is given one *ghost* point of its neighbour at either end, so that a body slides from one to the next
/// as it would along a single outline.
#[derive(Clone, Debug)]
pub struct Chain(Shape);

impl Chain {
    /// The edges between all but the first and the last of `points`. What dents it by less than `skin` metres is
    /// pushed out again, and its outward corners are rounded to that radius. Keep it well under the shortest edge.
    ///
    /// # Panics
    /// If there are fewer than four points, or `skin` is not positive.
    pub fn new(points: &[DVec2], skin: f64) -> Self {
        assert!(points.len() >= 4 && skin > 0.0, "a chain needs an edge, two ghost points and a skin");
        Self(Shape::open(points, skin))
    }

    /// The radius of the smallest circle about the origin that holds its edges.
    pub fn bounding_radius(&self) -> f64 {
        self.0.bounding_radius()
    }

    /// Its motion, for [`time_of_impact`](crate::time_of_impact()) and [`sweep_contacts`](crate::sweep_contacts).
    pub fn sweep(&self, pose: Pose, velocity: DVec2, spin: f64) -> Sweep<'_> {
        Sweep::new(&self.0, pose, velocity, spin)
    }
}
