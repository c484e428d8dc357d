//! Where two convex pieces touch, or are about to: one normal and up to two points.
//!
//! Between polygons, the edge that the other lies farthest beyond gives the normal (the separating axis test). The
//! other's most opposed edge is then clipped to that edge's length, and its ends are the points.

use glam::DVec2;

use crate::Pose;
use crate::piece::{Piece, PieceEdge};

/// The first piece's edge is preferred by this much, m, so that rounding does not flip a manifold from tick to tick.
const PREFERENCE: f64 = 2e-4;
/// Pieces that would only catch each other's corners by less than this do not touch, m. Without it, a box that has
/// sunk by a hair would be stopped by the side of the next flush slab.
const LEAST_OVERLAP: f64 = 0.005;
/// Nor by less than this share of the smaller piece's radius.
const LEAST_OVERLAP_SHARE: f64 = 0.05;

/// Where two pieces touch, in the frame in which their poses were given.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Manifold {
    /// The unit normal, from the first piece towards the second.
    pub normal: DVec2,
    points: [ManifoldPoint; 2],
    count: usize,
}

/// One point of a [`Manifold`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ManifoldPoint {
    /// Midway between the two outlines.
    pub point: DVec2,
    /// The distance between them along the normal; negative where they overlap.
    pub gap: f64,
}

impl Manifold {
    /// One or two, in order along the normal's perpendicular.
    #[inline]
    pub fn points(&self) -> &[ManifoldPoint] {
        &self.points[..self.count]
    }

    #[inline]
    fn at(normal: DVec2, point: DVec2, gap: f64) -> Self {
        Self { normal, points: [ManifoldPoint { point, gap }; 2], count: 1 }
    }

    /// The same for the pieces the other way round.
    #[inline]
    fn reversed(self) -> Self {
        let [first, second] = self.points;
        Self { normal: -self.normal, points: [second, first], ..self }
    }

    #[inline]
    fn transformed(self, pose: Pose) -> Self {
        let moved = |each: ManifoldPoint| ManifoldPoint { point: pose.transform_point(each.point), ..each };
        let [first, second] = self.points;
        Self { normal: pose.transform_vector(self.normal), points: [moved(first), moved(second)], ..self }
    }
}

/// Where two pieces overlap, however deeply, or are within `reach` metres of it.
///
/// A second point is given even if it is farther off, so that a solver can see a face coming down.
#[inline]
pub fn manifold(a: &Piece, pose_a: Pose, b: &Piece, pose_b: Pose, reach: f64) -> Option<Manifold> {
    match (a.is_ball(), b.is_ball()) {
        (true, true) => balls(a.radius, pose_a.position, b.radius, pose_b.position, reach),
        (false, true) => Some(
            against_ball(a, pose_a.inverse_transform_point(pose_b.position), b.radius, reach)?
                .transformed(pose_a),
        ),
        (true, false) => manifold(b, pose_b, a, pose_a, reach).map(Manifold::reversed),
        (false, false) => polygons(a, pose_a, b, pose_b, reach),
    }
}

#[inline]
fn balls(radius_a: f64, a: DVec2, radius_b: f64, b: DVec2, reach: f64) -> Option<Manifold> {
    let distance = a.distance(b);
    let normal = if distance > 0.0 { (b - a) / distance } else { DVec2::X };
    let gap = distance - radius_a - radius_b;
    // From the smaller, since the other may be a planet.
    let point = if radius_a <= radius_b {
        a + normal * (radius_a + gap / 2.0)
    } else {
        b - normal * (radius_b + gap / 2.0)
    };
    (gap <= reach).then(|| Manifold::at(normal, point, gap))
}

#[inline]
fn next(piece: &Piece, edge: usize) -> &PieceEdge {
    piece.edges.get(edge + 1).unwrap_or(&piece.edges[0])
}

/// In the polygon's frame.
#[inline]
fn against_ball(piece: &Piece, centre: DVec2, radius: f64, reach: f64) -> Option<Manifold> {
    let axes = Axes::of(piece, radius + reach, |edge| edge.normal.dot(centre - edge.start))?;
    let touch = |normal: DVec2, distance: f64| {
        let gap = distance - radius;
        (gap <= reach).then(|| Manifold::at(normal, centre - normal * (radius + gap / 2.0), gap))
    };
    if axes.any.1 <= 0.0 {
        return touch(piece.edges[axes.outer?.0].normal, axes.outer?.1);
    }
    let nearest = |(number, edge): (usize, &PieceEdge)| {
        let (along, end) = (edge.normal.perp(), next(piece, number));
        let corner = if along.dot(centre - edge.start) <= 0.0 {
            Some(*edge)
        } else {
            (along.dot(centre - end.start) >= 0.0).then_some(*end)
        };
        let height = edge.normal.dot(centre - edge.start);
        let squared = corner.map_or(height * height, |corner| corner.start.distance_squared(centre));
        (height > 0.0).then_some((squared, *edge, corner))
    };
    let (squared, edge, corner) =
        piece.edges.iter().enumerate().filter_map(nearest).min_by(|a, b| a.0.total_cmp(&b.0))?;
    let distance = squared.sqrt();
    let Some(corner) = corner else { return edge.is_outer.then(|| touch(edge.normal, distance))? };
    // A corner counts only where the whole outline has nothing nearer: between its two edges' normals.
    let (normal, [arriving, leaving]) = ((centre - corner.start) / distance, corner.tangents);
    (arriving.dot(normal) >= -1e-9 && leaving.dot(normal) <= 1e-9).then(|| touch(normal, distance))?
}

/// The edges of one piece that something lies farthest beyond, and how far.
struct Axes {
    any: (usize, f64),
    outer: Option<(usize, f64)>,
}

impl Axes {
    /// None if it lies more than `reach` beyond any.
    #[inline]
    fn of(piece: &Piece, reach: f64, separation: impl Fn(&PieceEdge) -> f64) -> Option<Self> {
        let (mut any, mut outer) = ((0, f64::NEG_INFINITY), (0, f64::NEG_INFINITY));
        for (number, edge) in piece.edges.iter().enumerate() {
            let separation = separation(edge);
            if separation > reach {
                return None;
            }
            any = if separation > any.1 { (number, separation) } else { any };
            outer = if separation > outer.1 && edge.is_outer { (number, separation) } else { outer };
        }
        Some(Self { any, outer: (outer.1 > f64::NEG_INFINITY).then_some(outer) })
    }

    #[inline]
    fn against(piece: &Piece, other: &Piece, other_pose: Pose, reach: f64) -> Option<Self> {
        Self::of(piece, reach, |edge| {
            let normal = other_pose.inverse_transform_vector(edge.normal);
            let least = |least: f64, corner: &PieceEdge| {
                let height = normal.dot(corner.start);
                if height < least { height } else { least }
            };
            other.edges.iter().fold(f64::INFINITY, least) + edge.normal.dot(other_pose.position - edge.start)
        })
    }
}

#[inline]
fn polygons(a: &Piece, pose_a: Pose, b: &Piece, pose_b: Pose, reach: f64) -> Option<Manifold> {
    let (b_in_a, a_in_b) = (pose_a.inverse_transform_pose(pose_b), pose_b.inverse_transform_pose(pose_a));
    let of_a = Axes::against(a, b, b_in_a, reach)?;
    let of_b = Axes::against(b, a, a_in_b, reach)?;
    let separation = |axes: &Axes| axes.outer.map_or(f64::NEG_INFINITY, |outer| outer.1);
    // Pieces that only a cut keeps apart are left to the piece beyond that cut.
    if of_a.any.1.max(of_b.any.1) > separation(&of_a).max(separation(&of_b)).max(0.0) + PREFERENCE {
        return None;
    }
    if separation(&of_b) > separation(&of_a) + PREFERENCE {
        Some(clip(b, of_b.outer?.0, a, a_in_b, reach)?.transformed(pose_b).reversed())
    } else {
        Some(clip(a, of_a.outer?.0, b, b_in_a, reach)?.transformed(pose_a))
    }
}

/// In the frame of `piece`, whose edge `reference` gives the normal.
#[inline]
fn clip(piece: &Piece, reference: usize, other: &Piece, other_pose: Pose, reach: f64) -> Option<Manifold> {
    let PieceEdge { start, normal, .. } = piece.edges[reference];
    let (along, seen_normal) = (normal.perp(), other_pose.inverse_transform_vector(normal));
    let mut incident = (0, f64::INFINITY);
    for (number, edge) in other.edges.iter().enumerate() {
        let alignment = edge.normal.dot(seen_normal);
        incident = if alignment < incident.1 { (number, alignment) } else { incident };
    }
    // Each end as its distance along the reference edge, and above it. An opposed edge runs the other way.
    let measured = |corner: &PieceEdge| {
        let offset = other_pose.transform_point(corner.start) - start;
        DVec2::new(along.dot(offset), normal.dot(offset))
    };
    let (low, high) = (measured(next(other, incident.0)), measured(&other.edges[incident.0]));
    let length = along.dot(next(piece, reference).start - start);
    let least = LEAST_OVERLAP.min(LEAST_OVERLAP_SHARE * piece.radius.min(other.radius)).min(length / 4.0);
    if high.x < least || low.x > length - least {
        return None;
    }
    let slope = (high.y - low.y) / (high.x - low.x).max(f64::MIN_POSITIVE);
    let low = if low.x < 0.0 { DVec2::new(0.0, low.y - slope * low.x) } else { low };
    let high = if high.x > length { DVec2::new(length, high.y + slope * (length - high.x)) } else { high };
    let point =
        |end: DVec2| ManifoldPoint { point: start + along * end.x + normal * (end.y / 2.0), gap: end.y };
    (low.y.min(high.y) <= reach).then(|| Manifold { normal, points: [point(low), point(high)], count: 2 })
}

/// The same for a piece, taken as the first, and a disc that is far larger, such as a planet.
///
/// A ball would be met by a face at one point, on which a box would rock. Here each end of the face stands on the disc.
#[inline]
pub fn manifold_on_disc(
    piece: &Piece,
    pose: Pose,
    centre: DVec2,
    radius: f64,
    reach: f64,
) -> Option<Manifold> {
    let (down, distance) = (centre - pose.transform_point(piece.centre)).normalize_and_length();
    if distance - radius - piece.radius > reach {
        return None;
    }
    if piece.is_ball() {
        return balls(piece.radius, pose.position, radius, centre, reach);
    }
    let seen_down = pose.inverse_transform_vector(down);
    let lowest = (0..piece.edges.len()).max_by(|&a, &b| {
        piece.edges[a].normal.dot(seen_down).total_cmp(&piece.edges[b].normal.dot(seen_down))
    })?;
    let point = |corner: &PieceEdge| {
        let corner = pose.transform_point(corner.start);
        let gap = corner.distance(centre) - radius;
        ManifoldPoint { point: corner + down * (gap / 2.0), gap }
    };
    let points = [point(&piece.edges[lowest]), point(next(piece, lowest))];
    (points[0].gap.min(points[1].gap) <= reach).then_some(Manifold { normal: down, points, count: 2 })
}
