//! A *feature* is one corner of a core against one edge of the other core. Two outlines can first meet only at
//! a feature, and each is a convex problem whatever the outlines are. All the moving queries are built on them.
//!
//! ```text
//!          \   /
//!           \ /   corner
//!            •
//!            ↑ normal          gap = distance − both skins
//!     •──────•─────────•  edge
//!          nearest
//! ```
//!
//! Convex pieces were rejected because bodies snag on the edges between pieces. Signed depth along the exact
//! outlines was rejected because it has no single answer where corners meet, as they do in any stack of boxes.

use glam::DVec2;

use crate::Sweep;
use crate::shape::CoreEdge;

/// A gap below this is closed, m.
const CLOSED_GAP: f64 = 1e-6;
/// Closing slower than this is no impact, m/s. Solvers need not be exact, and touching pairs may sleep.
pub(crate) const CREEP_SPEED: f64 = 1e-4;
/// The sine of the angle by which a normal may lean out of a corner's cone. It lets both ends of a flat base
/// count against the slight curve of a planet.
const CONE_LEAN: f64 = 1e-3;

/// What the features of one pair have in common when `corners` meet `edges`, in the frame of `edges`.
pub(crate) struct Facing<'a> {
    pub(crate) corners: Sweep<'a>,
    pub(crate) edges: &'a Sweep<'a>,
    /// Whether `edges` is the first shape of the pair.
    pub(crate) edges_are_first: bool,
    /// Both facings see each meeting of two corners. Only one of them reports it.
    reports_corners: bool,
    pub(crate) skins: f64,
    pub(crate) give: f64,
    pub(crate) closed_gap: f64,
}

pub(crate) struct Feature<'a> {
    pub(crate) facing: &'a Facing<'a>,
    corner: &'a CoreEdge,
    edge: &'a CoreEdge,
    at: DVec2,
    /// How far along the edge the corner projects; it may be off either end.
    along: f64,
    pub(crate) nearest: DVec2,
    pub(crate) normal: DVec2,
    pub(crate) gap: f64,
}

/// Visits every feature whose gap is within reach. Each visit returns the reach for the rest.
#[inline]
pub(crate) fn for_each_feature(a: &Sweep, b: &Sweep, reach: f64, mut visit: impl FnMut(&Feature) -> f64) {
    let a_reports_corners = !a.shape.is_ball() || b.shape.is_ball();
    let reach = Facing::new(a, b, false, a_reports_corners).scan(reach, &mut visit);
    if !(a.shape.is_ball() && b.shape.is_ball()) {
        Facing::new(b, a, true, !a_reports_corners).scan(reach, &mut visit);
    }
}

impl<'a> Facing<'a> {
    #[inline]
    fn new(corners: &Sweep<'a>, edges: &'a Sweep<'a>, edges_are_first: bool, reports_corners: bool) -> Self {
        let pose = edges.pose.inverse_transform_pose(corners.pose);
        let velocity = edges.pose.inverse_transform_vector(corners.velocity - edges.velocity);
        let skins = corners.shape.skin + edges.shape.skin;
        let give = corners.shape.give + edges.shape.give;
        Self {
            corners: Sweep { pose, velocity, ..*corners },
            edges,
            edges_are_first,
            reports_corners,
            skins,
            give,
            // A gap against a star is a difference of huge numbers, and only as fine as they are.
            closed_gap: CLOSED_GAP.min(give / 1000.0) + 8.0 * f64::EPSILON * skins,
        }
    }

    #[inline]
    fn scan(&self, mut reach: f64, visit: &mut impl FnMut(&Feature) -> f64) -> f64 {
        let within = |reach: f64| reach.max(0.0) + self.skins + self.closed_gap;
        let edges_radius = self.edges.shape.core_radius();
        for corner in &self.corners.shape.core {
            let at = self.corners.pose.transform_point(corner.start);
            if at.length_squared() > squared(within(reach) + edges_radius) {
                continue;
            }
            for edge in &self.edges.shape.core {
                let along = (at - edge.start).dot(edge.tangent);
                let nearest = edge.start + edge.tangent * along.max(0.0).min(edge.length);
                let distance_squared = at.distance_squared(nearest);
                if distance_squared > squared(within(reach)) {
                    continue;
                }
                let distance = distance_squared.sqrt();
                let normal = if distance > 0.0 { (at - nearest) / distance } else { DVec2::X };
                let gap = distance - self.skins;
                reach = visit(&Feature { facing: self, corner, edge, at, along, nearest, normal, gap });
            }
        }
        reach
    }
}

impl Feature<'_> {
    /// Whether the dent is so deep that the pair should be pushed apart.
    #[inline]
    pub(crate) fn is_sunk(&self) -> bool {
        self.gap < -self.facing.give / 2.0
    }

    #[inline]
    fn is_beside_edge(&self) -> bool {
        self.along > 0.0 && self.along < self.edge.length
    }

    /// From the nearest point to each end of the edge, unless it is at one of them.
    #[inline]
    pub(crate) fn to_ends(&self) -> Option<[DVec2; 2]> {
        let ends = [-self.along, self.edge.length - self.along];
        self.is_beside_edge().then(|| ends.map(|end| self.edge.tangent * end))
    }

    /// Whether the corner is on the solid side of the edge. Such a corner is free to leave.
    #[inline]
    pub(crate) fn is_behind_edge(&self) -> bool {
        self.is_beside_edge() && self.edge.tangent.perp_dot(self.normal) > 0.0
    }

    /// Whether the outlines really bear on each other here. Corner meets corner only when neither has an edge
    /// that is nearer; otherwise a sliding body would trip on corners that it is passing.
    #[inline]
    pub(crate) fn can_bear(&self) -> bool {
        if self.is_beside_edge() {
            return !self.is_behind_edge();
        }
        let points_along = |corner: &CoreEdge, outward: DVec2| {
            corner.tangent.dot(outward) <= CONE_LEAN && corner.arriving.dot(outward) >= -CONE_LEAN
        };
        let facing = self.facing;
        let outward = facing.corners.pose.inverse_transform_vector(-self.normal);
        let is_deep_in_ball = facing.edges.shape.is_ball() && self.is_sunk();
        facing.reports_corners
            && self.along <= 0.0
            && (is_deep_in_ball || points_along(self.corner, outward) && points_along(self.edge, self.normal))
    }

    /// How fast the corner closes along the normal on a point of the edge's body.
    #[inline]
    fn closing_on(&self, point: DVec2) -> f64 {
        let Facing { corners, edges, .. } = self.facing;
        let corner = corners.velocity + (self.at - corners.pose.position).perp() * corners.spin;
        self.normal.dot(point.perp() * edges.spin - corner)
    }

    #[inline]
    pub(crate) fn closing_speed(&self) -> f64 {
        self.closing_on(self.nearest)
    }

    /// A bound on the corner's acceleration over `seconds`, as the turning edge sees it.
    #[inline]
    pub(crate) fn acceleration_in_edge_frame(&self, seconds: f64) -> f64 {
        let Facing { corners, edges, .. } = self.facing;
        let own_turn = squared(corners.spin - edges.spin) * corners.shape.core_radius();
        if edges.spin == 0.0 {
            return own_turn;
        }
        let speed = corners.velocity.length();
        let farthest = corners.pose.position.length() + speed * seconds;
        own_turn + squared(edges.spin) * farthest + 2.0 * edges.spin.abs() * speed
    }

    /// A time, sure up to `horizon`, before which the gap cannot shrink by `room`, even if the motion is off by
    /// `speed` and `acceleration`.
    ///
    /// The edge's own frame gives a tight bound for rolling and sliding. A fixed plane through the edge gives
    /// one against a planet, whose far centre would whirl through the edge's frame. Both hold, so the later wins.
    #[inline]
    pub(crate) fn time_to_lose(&self, room: f64, speed: f64, acceleration: f64, horizon: f64) -> f64 {
        let bending = self.acceleration_in_edge_frame(horizon);
        let in_edge_frame = time_to_cover(room, self.closing_speed() + speed, bending + acceleration);
        let Facing { corners, edges, .. } = self.facing;
        if in_edge_frame >= horizon || edges.spin == 0.0 {
            return in_edge_frame;
        }
        let bending = corners.rim_acceleration() + edges.rim_acceleration();
        let against_end = |end: DVec2| {
            let room = room + self.normal.dot(self.nearest - end).max(0.0);
            time_to_cover(room, self.closing_on(end) + speed, bending + acceleration)
        };
        let end = self.edge.start + self.edge.tangent * self.edge.length;
        in_edge_frame.max(against_end(self.edge.start).min(against_end(end)))
    }
}

/// When something that starts at `speed`, which may be negative, and gains `acceleration` has gone `distance`.
#[inline]
pub(crate) fn time_to_cover(distance: f64, speed: f64, acceleration: f64) -> f64 {
    if distance <= 0.0 {
        return 0.0;
    }
    let arrival_speed = (speed * speed + 2.0 * acceleration * distance).sqrt();
    if speed > 0.0 {
        2.0 * distance / (speed + arrival_speed)
    } else if acceleration > 0.0 {
        (arrival_speed - speed) / acceleration
    } else {
        f64::INFINITY
    }
}

#[inline]
fn squared(value: f64) -> f64 {
    value * value
}
