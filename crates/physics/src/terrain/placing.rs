//! Putting bodies on the ground, and finding those that were put inside it.

use glam::DVec2;
use periapse_geometry::{Polygon, Pose, Shape, Sweep, angle_of, direction, interpenetrate, time_of_impact};

use super::whole::{Facet, Terrain};

/// An outline that is no deeper than this in the ground only touches it, m.
const TOUCH_DEPTH: f64 = 0.01;

impl Terrain {
    /// Whether a shape is in the ground or in a structure, by more than a touch.
    pub fn buries(&self, shape: &Shape, pose: Pose) -> bool {
        let radius = shape.bounding_radius();
        if pose.position.length() - radius > self.top_radius() {
            return false;
        }
        let is_under =
            |point: DVec2| point.length() + TOUCH_DEPTH < self.radius() + self.height(angle_of(point));
        let corners = shape.as_polygon().map_or(&[DVec2::ZERO][..], Polygon::vertices);
        let mut is_pierced = false;
        self.tiles.for_each_near(&self.ground, pose.position, radius, |tile| {
            let inside = |point: DVec2| pose.inverse_transform_point(tile.origin + point);
            is_pierced |=
                tile.corners.windows(2).any(|edge| pierces(shape, inside(edge[0]), inside(edge[1])));
        });
        is_pierced
            || corners.iter().any(|&corner| is_under(pose.transform_point(corner)))
            || self.structures.iter().any(|(structure, at)| interpenetrate(shape, pose, structure, *at))
    }

    /// How far from the centre a rigid set of shapes stands at an angle, with its +x up: on the ground, or on top of
    /// any structure that is in the way there.
    pub fn standing_radius(&self, parts: &[(Shape, Pose)], angle: f64) -> f64 {
        let up = direction(angle);
        let reach = parts
            .iter()
            .map(|(shape, at)| at.position.length() + shape.bounding_radius())
            .fold(0.0, f64::max);
        let placed = |radius: f64| {
            parts.iter().map(move |(shape, at)| {
                (shape, Pose { position: up * radius, rotation: up }.transform_pose(*at))
            })
        };
        // It is let fall at 1 m/s, so times are distances.
        let fall = |from: f64, by: f64, facet: Facet, at: Pose| {
            let still = facet.sweep(Pose { position: at.position - up * from, ..at }, DVec2::ZERO, 0.0);
            let drops = placed(0.0)
                .filter_map(|(shape, pose)| time_of_impact(&Sweep::new(shape, pose, -up, 0.0), &still, by));
            drops.map(|drop| from - drop).fold(f64::NEG_INFINITY, f64::max)
        };
        let (below, spread) = (self.radius() + self.height(angle), 2.0 * reach / self.radius());
        let above = self.radius() + self.highest_between(angle - spread, angle + spread, reach) + reach + 1.0;
        let (drop, mut standing) = (above - below + reach, below - reach);
        self.tiles.for_each_near(&self.ground, up * (above - drop / 2.0), reach + drop / 2.0, |tile| {
            let at = Pose { position: tile.origin, ..Pose::IDENTITY };
            standing = standing.max(fall(above, drop, Facet::Ground(&tile.chain), at));
        });
        for _ in &self.structures {
            let is_in_the_way = |(structure, at): &&(Shape, Pose)| {
                placed(standing).any(|(shape, pose)| interpenetrate(shape, pose, structure, *at))
            };
            let Some((structure, at)) = self.structures.iter().find(is_in_the_way) else { break };
            let above = at.position.length() + structure.bounding_radius() + reach + 1.0;
            standing = standing.max(fall(above, above - standing, Facet::Solid(structure), *at));
        }
        standing
    }
}

/// Whether an edge of the ground, in a shape's frame, is inside it by more than a touch: at a corner that pokes in
/// between the shape's own, or anywhere for a ball.
fn pierces(shape: &Shape, from: DVec2, to: DVec2) -> bool {
    let nearest = |point: DVec2, (a, b): (DVec2, DVec2)| {
        point.distance(a.lerp(b, ((point - a).dot(b - a) / a.distance_squared(b)).clamp(0.0, 1.0)))
    };
    match shape.as_polygon() {
        Some(outline) => {
            let along = (to - from).normalize_or_zero();
            // A needle may pass right through, with no corner inside.
            let entry = outline.cast_ray(from, along).map(|reach| reach + 2.0 * TOUCH_DEPTH);
            let entry = entry.filter(|&reach| reach < from.distance(to)).map(|reach| from + along * reach);
            let is_deep = |point: DVec2| {
                outline.contains(point) && outline.edges().all(|edge| nearest(point, edge) > TOUCH_DEPTH)
            };
            is_deep(from) || entry.is_some_and(is_deep)
        }
        None => nearest(DVec2::ZERO, (from, to)) + TOUCH_DEPTH < shape.bounding_radius(),
    }
}
