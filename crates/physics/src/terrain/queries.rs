//! A terrain as piles and casts see it: by its edges.

use glam::DVec2;
use periapse_geometry::{CastHit, Piece, Pose, Shape, cast_at_edges};

use super::whole::Terrain;
use crate::circles::Circle;
use crate::hit::cast_at;

/// A piece's number has that of its tile or its structure above these bits.
const PIECE_BITS: u32 = 20;
const STRUCTURE: u64 = 1 << 63;
/// A cast looks at the ground's edges this much of its way at a time, m.
const CAST_STEP: f64 = 16.0;

impl Terrain {
    /// The convex pieces that reach into a circle, in order of a number that is always the same for each.
    pub(crate) fn pieces_near(&self, near: Circle) -> Vec<(u64, Piece, Pose)> {
        let mut pieces = Vec::new();
        let mut keep = |number: u64, piece: Piece, pose: Pose| {
            let (centre, radius) = piece.bounding_circle();
            if near.meets(Circle { centre: pose.transform_point(centre), radius }) {
                pieces.push((number, piece, pose));
            }
        };
        self.tiles.for_each_near(&self.ground, near.centre, near.radius, |tile| {
            let points = [&tile.ghosts[..1], &tile.corners, &tile.ghosts[1..]].concat();
            for (number, &edge) in (tile.index << PIECE_BITS..).zip(points.array_windows()) {
                keep(
                    number,
                    Piece::of_edge(edge, self.ground.edge_length() / 4.0),
                    Pose { position: tile.origin, ..Pose::IDENTITY },
                );
            }
        });
        for (structure, (shape, pose)) in (0..).zip(&self.structures) {
            if near.meets(Circle { centre: pose.position, radius: shape.bounding_radius() }) {
                let numbers = STRUCTURE | structure << PIECE_BITS..;
                numbers.zip(shape.pieces()).for_each(|(number, piece)| keep(number, piece.clone(), *pose));
            }
        }
        pieces.sort_by_key(|piece| piece.0);
        pieces.dedup_by_key(|piece| piece.0);
        pieces
    }

    /// Where a ray, or a shape, first meets it along a unit `direction`, all in the celestial's frame.
    pub(crate) fn cast(
        &self,
        moving: Option<&Shape>,
        start: Pose,
        direction: DVec2,
        limit: f64,
    ) -> Option<CastHit> {
        let radius = moving.map_or(0.0, Shape::bounding_radius);
        let nearer = |a: Option<CastHit>, b: Option<CastHit>| {
            a.into_iter().chain(b).min_by(|a, b| a.distance.total_cmp(&b.distance))
        };
        if start.position.length() < self.radius() + self.height(periapse_geometry::angle_of(start.position))
        {
            return cast_at(None, start, direction, &Shape::ball(1.0), start, 0.0);
        }
        let solids = self
            .structures
            .iter()
            .map(|(shape, pose)| (shape, *pose))
            .chain([(&self.bedrock, Pose::IDENTITY)]);
        let mut hit = solids
            .map(|(shape, pose)| cast_at(moving, start, direction, shape, pose, limit))
            .fold(None, nearer);

        // Only the chord through the circle that holds the ground can meet it. Halves of that are tried, nearer first.
        let (ahead, aside) = (-start.position.dot(direction), start.position.perp_dot(direction));
        let top = self.top_radius() + radius;
        let half_chord = ((top - aside) * (top + aside)).max(0.0).sqrt();
        let mut open = vec![((ahead - half_chord).max(0.0), (ahead + half_chord).min(limit))];
        while let Some((from, to)) = open.pop() {
            if from > to || hit.is_some_and(|hit| hit.distance < from) {
                continue;
            }
            let (centre, reach) =
                (start.position + direction * from.midpoint(to), radius + (to - from) / 2.0);
            if to - from > CAST_STEP.max(radius) {
                if self.tiles.may_reach(&self.ground, centre, reach) {
                    open.extend([(from.midpoint(to), to), (from, from.midpoint(to))]);
                }
                continue;
            }
            self.tiles.for_each_near(&self.ground, centre, reach, |tile| {
                let frame = Pose { position: tile.origin, ..Pose::IDENTITY };
                let found = cast_at_edges(
                    moving,
                    frame.inverse_transform_pose(start),
                    direction,
                    &tile.corners,
                    limit,
                );
                hit = nearer(hit, found.map(|found| found.transformed(frame)));
            });
        }
        hit
    }
}
