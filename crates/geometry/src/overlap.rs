use fearless_simd::{dispatch, f64x8, prelude::*};
use glam::DVec2;

use crate::lanes::{Block, EdgeLanes, LANES};
use crate::segment::Segment;
use crate::{Polygon, Pose, Shape, simd_level};

/// Whether two shapes share a point: crossing, touching, or one inside the other.
#[inline]
pub fn overlap(a: &Shape, pose_a: Pose, b: &Shape, pose_b: Pose) -> bool {
    let apart_squared = pose_a.position.distance_squared(pose_b.position);
    let (outer, inner) = (a.bounding_radius() + b.bounding_radius(), a.inscribed_radius + b.inscribed_radius);
    // The margin keeps rounding in the radii from parting two corners that touch exactly.
    if apart_squared > outer * outer * (1.0 + 1e-12) {
        return false;
    }
    // Inscribed circles that meet settle it. The square keeps its sign, so a shape with no such circle never
    // passes.
    apart_squared <= inner * inner.abs() || outlines_overlap(a, pose_a, b, pose_b)
}

fn outlines_overlap(a: &Shape, pose_a: Pose, b: &Shape, pose_b: Pose) -> bool {
    let (b_in_a, a_in_b) = (pose_a.inverse_transform_pose(pose_b), pose_b.inverse_transform_pose(pose_a));
    let meets_ball = |polygon: &Polygon, centre: DVec2, radius: f64| {
        polygon.distance_to_outline(centre) <= radius || polygon.contains(centre)
    };
    match (&a.polygon, &b.polygon) {
        (None, None) => false,
        (Some(polygon), None) => meets_ball(polygon, b_in_a.position, b.bounding_radius()),
        (None, Some(polygon)) => meets_ball(polygon, a_in_b.position, a.bounding_radius()),
        (Some(polygon_a), Some(polygon_b)) => {
            let a = Side { shape: a, polygon: polygon_a, other: b_in_a };
            let b = Side { shape: b, polygon: polygon_b, other: a_in_b };
            dispatch!(simd_level(), simd => polygons_overlap(simd, &a, &b))
        }
    }
}

/// One of two polygons, with the other's pose in its frame.
struct Side<'a> {
    shape: &'a Shape,
    polygon: &'a Polygon,
    other: Pose,
}

#[inline(always)]
fn polygons_overlap<S: Simd>(simd: S, a: &Side, b: &Side) -> bool {
    // Along the line of centres, scaled by its length. Most near misses end here.
    let reach = support_towards_other(simd, a) + support_towards_other(simd, b);
    if reach * (1.0 + 1e-12) < a.other.position.length_squared() {
        return false;
    }
    // The separating axis theorem: convex polygons are apart exactly when an edge of one has all of the other
    // outside it.
    if a.shape.is_convex && b.shape.is_convex {
        return !has_separating_edge(simd, a, b) && !has_separating_edge(simd, b, a);
    }
    // If no edges cross, the outlines are apart or nested, and any one vertex tells which.
    let holds = |outer: &Side, inner: &Side| {
        outer.polygon.contains(outer.other.transform_point(inner.polygon.vertices()[0]))
    };
    edges_meet(simd, a, b) || holds(a, b) || holds(b, a)
}

/// The support function along the line of centres, scaled by that line's length.
#[inline(always)]
fn support_towards_other<S: Simd>(simd: S, side: &Side) -> f64 {
    let axis = side.other.position;
    let mut farthest = f64x8::splat(simd, f64::NEG_INFINITY);
    for block in side.shape.lanes.blocks() {
        let starts = Points::starts(simd, block);
        farthest = farthest.max(starts.x * axis.x + starts.y * axis.y);
    }
    farthest.reduce_max()
}

/// Whether all of `other` lies outside one edge of `side`.
#[inline(always)]
fn has_separating_edge<S: Simd>(simd: S, side: &Side, other: &Side) -> bool {
    for block in side.shape.lanes.blocks() {
        let from = Points::starts(simd, block).transformed(other.other);
        let along = Points::ends(simd, block).transformed(other.other).minus(from);
        let mut deepest = f64x8::splat(simd, f64::NEG_INFINITY);
        for vertex in other.shape.lanes.corners() {
            deepest = deepest.max(along.x * vertex.y - along.y * vertex.x);
        }
        if deepest.simd_lt(along.x * from.y - along.y * from.x).any_true() {
            return true;
        }
    }
    false
}

#[inline(always)]
fn edges_meet<S: Simd>(simd: S, a: &Side, b: &Side) -> bool {
    let axis = a.other.position;
    let reach = support_towards_other(simd, a);
    let limit = reach + 1e-12 * reach.abs();
    for block in b.shape.lanes.blocks() {
        // Only edges of `b` that come within `a`'s reach along the line of centres can meet it.
        let from = Points::starts(simd, block).transformed(a.other);
        let to = Points::ends(simd, block).transformed(a.other);
        let nearest = (from.x * axis.x + from.y * axis.y).min(to.x * axis.x + to.y * axis.y);
        let mut near = nearest.simd_le(limit).to_bitmask();
        while near != 0 {
            let lane = near.trailing_zeros() as usize;
            near &= near - 1;
            if meets_any(simd, Segment { from: from.lane(lane), to: to.lane(lane) }, &a.shape.lanes) {
                return true;
            }
        }
    }
    false
}

#[inline(always)]
fn meets_any<S: Simd>(simd: S, edge: Segment, outline: &EdgeLanes) -> bool {
    let along = edge.to - edge.from;
    for block in outline.blocks() {
        let (from, to) = (Points::starts(simd, block), Points::ends(simd, block));
        let theirs = to.minus(from);
        let (from_x, from_y) = (from.x - edge.from.x, from.y - edge.from.y);
        // Two segments cross when each has its ends on opposite sides of the other: both products are at most zero.
        let their_sides = (from_y * along.x - from_x * along.y)
            * ((to.y - edge.from.y) * along.x - (to.x - edge.from.x) * along.y);
        let our_sides = (theirs.x * from_y - theirs.y * from_x)
            * (theirs.x * (from.y - edge.to.y) - theirs.y * (from.x - edge.to.x));
        // Collinear edges pass this test even when they are apart, so each hit is confirmed.
        let mut hits = their_sides.max(our_sides).simd_le(0.0).to_bitmask();
        while hits != 0 {
            if edge.meets(block.edge(hits.trailing_zeros() as usize).into()) {
                return true;
            }
            hits &= hits - 1;
        }
    }
    false
}

#[derive(Clone, Copy)]
struct Points<S: Simd> {
    x: f64x8<S>,
    y: f64x8<S>,
}

impl<S: Simd> Points<S> {
    #[inline(always)]
    fn starts(simd: S, block: Block) -> Self {
        Self { x: f64x8::from_slice(simd, &block.x[..LANES]), y: f64x8::from_slice(simd, &block.y[..LANES]) }
    }

    #[inline(always)]
    fn ends(simd: S, block: Block) -> Self {
        Self { x: f64x8::from_slice(simd, &block.x[1..]), y: f64x8::from_slice(simd, &block.y[1..]) }
    }

    #[inline(always)]
    fn transformed(self, pose: Pose) -> Self {
        let DVec2 { x: cos, y: sin } = pose.rotation;
        Self {
            x: self.x * cos - self.y * sin + pose.position.x,
            y: self.x * sin + self.y * cos + pose.position.y,
        }
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
    }

    #[inline(always)]
    fn lane(&self, lane: usize) -> DVec2 {
        DVec2::new(self.x.as_slice()[lane], self.y.as_slice()[lane])
    }
}
