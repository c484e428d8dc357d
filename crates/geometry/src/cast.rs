//! Casts: how far a ray or a shape can go in a straight line before it meets a shape.

use glam::DVec2;

use crate::segment::Segment;
use crate::{Pose, Shape, overlap};

/// Where a cast ends.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CastHit {
    /// How many of its directions the ray or the shape has gone: metres, if that is a unit vector.
    pub distance: f64,
    /// Where they meet.
    pub point: DVec2,
    /// The unit normal there, out of what was hit. It is zero if the cast starts inside.
    pub normal: DVec2,
}

impl CastHit {
    fn inside(point: DVec2) -> Self {
        Self { distance: 0.0, point, normal: DVec2::ZERO }
    }

    /// The same hit in the outer frame, if it is given in the frame of `pose`.
    #[must_use]
    pub fn transformed(self, pose: Pose) -> Self {
        Self { point: pose.transform_point(self.point), normal: pose.transform_vector(self.normal), ..self }
    }
}

/// Where a ray from `origin` first meets a shape, within `limit` directions. One that starts inside meets it at once.
pub fn cast_ray(origin: DVec2, direction: DVec2, shape: &Shape, pose: Pose, limit: f64) -> Option<CastHit> {
    let (from, along) = (pose.inverse_transform_point(origin), pose.inverse_transform_vector(direction));
    let is_inside =
        shape.as_polygon().map_or(from.length() <= shape.bounding_radius(), |outline| outline.contains(from));
    if is_inside {
        return Some(CastHit::inside(origin));
    }
    let hit = match shape.as_polygon() {
        Some(outline) => {
            nearest(outline.edges().filter_map(|edge| ball_on_edge(from, 0.0, along, edge.into())))
        }
        None => ball_on_ball(from, 0.0, along, DVec2::ZERO, shape.bounding_radius()),
    };
    hit.filter(|hit| hit.distance <= limit).map(|hit| hit.transformed(pose))
}

/// Where `moving`, going along `direction` without turning, first meets `shape`, within `limit` directions. Shapes that
/// start overlapping meet at once, at the moving one's origin. The outlines are exact, and may be concave.
///
/// For shapes that turn as they go, see [`time_of_impact`](crate::time_of_impact()).
pub fn cast_shape(
    moving: &Shape,
    start: Pose,
    direction: DVec2,
    shape: &Shape,
    pose: Pose,
    limit: f64,
) -> Option<CastHit> {
    let (from, along) = (pose.inverse_transform_pose(start), pose.inverse_transform_vector(direction));
    let reach = moving.bounding_radius() + shape.bounding_radius();
    if from.position.length() <= reach {
        if overlap(moving, start, shape, pose) {
            return Some(CastHit::inside(start.position));
        }
    } else if ball_on_ball(from.position, 0.0, along, DVec2::ZERO, reach)?.distance > limit {
        return None;
    }
    let hit = match shape.as_polygon() {
        Some(outline) => {
            nearest(outline.edges().filter_map(|edge| shape_on_edge(moving, from, along, edge.into())))
        }
        None => shape_on_ball(moving, from, along, DVec2::ZERO, shape.bounding_radius()),
    };
    hit.filter(|hit| hit.distance <= limit).map(|hit| hit.transformed(pose))
}

/// The same for a ray, or a shape, and the edges through `corners`, which are solid to their left: a stretch of an
/// outline that is too long to hold whole. What starts behind an edge passes out through it.
pub fn cast_at_edges(
    moving: Option<&Shape>,
    start: Pose,
    direction: DVec2,
    corners: &[DVec2],
    limit: f64,
) -> Option<CastHit> {
    let hit = |&[from, to]: &[DVec2; 2]| match moving {
        Some(moving) => shape_on_edge(moving, start, direction, Segment { from, to }),
        None => ball_on_edge(start.position, 0.0, direction, Segment { from, to }),
    };
    nearest(corners.array_windows().filter_map(hit)).filter(|hit| hit.distance <= limit)
}

fn nearest(hits: impl IntoIterator<Item = CastHit>) -> Option<CastHit> {
    hits.into_iter().min_by(|a, b| a.distance.total_cmp(&b.distance))
}

/// Against an edge's outer side, and the corner at which it starts.
fn shape_on_edge(moving: &Shape, start: Pose, direction: DVec2, edge: Segment) -> Option<CastHit> {
    let on_face = match moving.as_polygon() {
        Some(outline) => {
            let corners = outline.vertices().iter().map(|&corner| start.transform_point(corner));
            nearest(corners.filter_map(|corner| ball_on_edge(corner, 0.0, direction, edge)))
        }
        None => ball_on_edge(start.position, moving.bounding_radius(), direction, edge),
    };
    nearest(on_face.into_iter().chain(shape_on_ball(moving, start, direction, edge.from, 0.0)))
}

/// A polygon's edges meet the ball as it would meet them if it went the other way.
fn shape_on_ball(
    moving: &Shape,
    start: Pose,
    direction: DVec2,
    centre: DVec2,
    radius: f64,
) -> Option<CastHit> {
    let Some(outline) = moving.as_polygon() else {
        return ball_on_ball(start.position, moving.bounding_radius(), direction, centre, radius);
    };
    let hits = |(from, to): (DVec2, DVec2)| {
        let edge = Segment { from: start.transform_point(from), to: start.transform_point(to) };
        let on_face = ball_on_edge(centre, radius, -direction, edge).map(|hit| CastHit {
            point: hit.point + direction * hit.distance,
            normal: -hit.normal,
            ..hit
        });
        [on_face, (radius > 0.0).then(|| ball_on_ball(edge.from, 0.0, direction, centre, radius)).flatten()]
    };
    nearest(outline.edges().flat_map(hits).flatten())
}

/// Against the outer side of an edge, between its ends.
fn ball_on_edge(centre: DVec2, radius: f64, direction: DVec2, edge: Segment) -> Option<CastHit> {
    let normal = -(edge.to - edge.from).normalize_or_zero().perp();
    let (origin, closing) = (centre - normal * radius, -normal.dot(direction));
    // Sides, not a fraction of the edge: a ray through a corner cannot slip between its two edges.
    let is_between =
        direction.perp_dot(edge.from - origin) >= 0.0 && direction.perp_dot(edge.to - origin) <= 0.0;
    let distance = normal.dot(origin - edge.from) / closing;
    (closing > 0.0 && is_between && distance >= 0.0).then(|| CastHit {
        distance,
        point: origin + direction * distance,
        normal,
    })
}

/// The half chord comes from the line's distance off centre, which keeps its digits from far away where the usual
/// discriminant would not.
fn ball_on_ball(
    start: DVec2,
    own_radius: f64,
    direction: DVec2,
    centre: DVec2,
    radius: f64,
) -> Option<CastHit> {
    let ((along, speed), offset) = (direction.normalize_and_length(), centre - start);
    let (ahead, aside, reach) = (along.dot(offset), along.perp_dot(offset), own_radius + radius);
    let half_chord = ((reach - aside) * (reach + aside)).sqrt();
    (speed > 0.0 && ahead >= half_chord).then(|| {
        let normal = -(along * half_chord + along.perp() * aside) / reach;
        CastHit { distance: (ahead - half_chord) / speed, point: centre + normal * radius, normal }
    })
}
