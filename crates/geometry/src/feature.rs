//! A *feature pair* is one corner of a core against one edge of the other core. Two outlines can first meet only at
//! such a pair, and each is a convex problem whatever the outlines are. All the moving queries are built on them.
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
//! outlines was rejected because it has no single answer where corners meet, as they do in any pile of boxes.

use glam::DVec2;

use crate::shape::CoreEdge;
use crate::{Shape, Sweep};

/// A gap below this counts as touching, m.
const GAP_TOLERANCE: f64 = 1e-6;
/// Closing slower than this is no impact, m/s. Solvers need not be exact, and touching pairs may sleep.
pub(crate) const MIN_CLOSING_SPEED: f64 = 1e-4;
/// The sine of the angle by which a normal may lie outside a corner's normal cone. It lets both ends of a flat base
/// count against the slight curve of a planet.
const NORMAL_CONE_TOLERANCE: f64 = 1e-3;
/// Outlines may dent each other by this share of the allowed penetration before they are eased apart: 1 mm at most.
pub(crate) const DENT_SHARE: f64 = 0.25;
/// A ball that is this many times the size of a polygon is ground to it, and has no seams.
const FLAT_BALL_RATIO: f64 = 100.0;

/// Two shapes in the frame of one of them, `edges`, against whose edges the other's corners are tested.
pub(crate) struct EdgeFrame<'a> {
    pub(crate) corners: Sweep<'a>,
    pub(crate) edges: &'a Sweep<'a>,
    /// Whether `edges` is the first shape of the pair.
    pub(crate) edges_are_first: bool,
    /// Each corner-to-corner contact is seen from both frames. Only one of them reports it.
    reports_corners: bool,
    /// The sum of both skins: how far apart the cores are when the outlines touch.
    pub(crate) skins: f64,
    /// The sum of both shapes' limits. It is at most `skins`, so at any lesser depth the cores are still apart.
    pub(crate) max_penetration: f64,
    pub(crate) gap_tolerance: f64,
}

/// One corner against one edge, in the edge's frame.
pub(crate) struct FeaturePair<'a> {
    pub(crate) frame: &'a EdgeFrame<'a>,
    corner: &'a CoreEdge,
    edge: &'a CoreEdge,
    corner_position: DVec2,
    /// How far along the edge the corner projects; it may be off either end.
    along: f64,
    pub(crate) nearest: DVec2,
    /// From the edge towards the corner. Arbitrary if the cores touch.
    pub(crate) normal: DVec2,
    pub(crate) gap: f64,
}

/// Visits every feature pair whose gap is within `reach`. Each visit returns the reach for the rest, so a search
/// can narrow as it goes.
#[inline]
pub(crate) fn for_each_feature_pair(
    a: &Sweep,
    b: &Sweep,
    reach: f64,
    mut visit: impl FnMut(&FeaturePair) -> f64,
) {
    let a_reports_corners = !a.shape.is_ball() || b.shape.is_ball();
    let reach = EdgeFrame::new(a, b, false, a_reports_corners).scan(reach, &mut visit);
    if !(a.shape.is_ball() && b.shape.is_ball()) {
        EdgeFrame::new(b, a, true, !a_reports_corners).scan(reach, &mut visit);
    }
}

impl<'a> EdgeFrame<'a> {
    #[inline]
    fn new(corners: &Sweep<'a>, edges: &'a Sweep<'a>, edges_are_first: bool, reports_corners: bool) -> Self {
        let pose = edges.pose.inverse_transform_pose(corners.pose);
        let velocity = edges.pose.inverse_transform_vector(corners.velocity - edges.velocity);
        let skins = corners.shape.skin + edges.shape.skin;
        let max_penetration = corners.shape.max_penetration + edges.shape.max_penetration;
        Self {
            corners: Sweep { pose, velocity, ..*corners },
            edges,
            edges_are_first,
            reports_corners,
            skins,
            max_penetration,
            // A gap against a star is a difference of huge numbers, and only as fine as they are.
            gap_tolerance: GAP_TOLERANCE.min(max_penetration / 1000.0) + 8.0 * f64::EPSILON * skins,
        }
    }

    #[inline]
    fn scan(&self, mut reach: f64, visit: &mut impl FnMut(&FeaturePair) -> f64) -> f64 {
        let within = |reach: f64| reach.max(0.0) + self.skins + self.gap_tolerance;
        let edges_radius = self.edges.shape.core_radius();
        for corner in &self.corners.shape.core {
            let corner_position = self.corners.pose.transform_point(corner.start);
            if corner_position.length_squared() > squared(within(reach) + edges_radius) {
                continue;
            }
            for edge in &self.edges.shape.core {
                let along = (corner_position - edge.start).dot(edge.tangent);
                let nearest = edge.start + edge.tangent * along.max(0.0).min(edge.length);
                let distance_squared = corner_position.distance_squared(nearest);
                if distance_squared > squared(within(reach)) {
                    continue;
                }
                let distance = distance_squared.sqrt();
                let normal = if distance > 0.0 { (corner_position - nearest) / distance } else { DVec2::X };
                let gap = distance - self.skins;
                reach = visit(&FeaturePair {
                    frame: self,
                    corner,
                    edge,
                    corner_position,
                    along,
                    nearest,
                    normal,
                    gap,
                });
            }
        }
        reach
    }
}

impl FeaturePair<'_> {
    /// Whether half of the allowed penetration is used up.
    #[inline]
    pub(crate) fn is_deep(&self) -> bool {
        self.gap < -self.frame.max_penetration / 2.0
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

    /// Whether this is a contact between the outlines, and not merely a close pair.
    ///
    /// A corner touches the inside of an edge only from the front. It touches another corner only if the normal
    /// lies in the normal cones of both (each is in the other's Voronoi region). Otherwise an edge is nearer, and a
    /// sliding body would trip on corners that it is passing: a ghost collision.
    #[inline]
    pub(crate) fn is_valid_contact(&self) -> bool {
        if self.is_beside_edge() {
            return !self.is_behind_edge();
        }
        let is_in_normal_cone = |corner: &CoreEdge, outward: DVec2| {
            corner.tangent.dot(outward) <= NORMAL_CONE_TOLERANCE
                && corner.arriving.dot(outward) >= -NORMAL_CONE_TOLERANCE
        };
        let frame = self.frame;
        let outward = frame.corners.pose.inverse_transform_vector(-self.normal);
        let is_deep_in_ball = frame.edges.shape.is_ball() && self.is_deep();
        // Two edges share each corner, and the one that starts there reports it. A ball that is penetrated deeply
        // skips the cone test, so that it is always pushed out.
        frame.reports_corners
            && self.along <= 0.0
            && (is_deep_in_ball
                || is_in_normal_cone(self.corner, outward) && is_in_normal_cone(self.edge, self.normal))
    }

    /// The normal along which a touch acts.
    ///
    /// Where flush slabs meet, the next one's rounded corner stands in the way of whatever has dented the last one,
    /// however slightly. The line between the cores leans by √(2 dent / skins), which is a degree for a micrometre. So
    /// where two corners overlap across one of their faces by no more than a dent, that face's normal is taken.
    #[inline]
    pub(crate) fn contact_normal(&self) -> DVec2 {
        let frame = self.frame;
        let [first, second] = [frame.corners.shape, frame.edges.shape].map(Shape::bounding_radius);
        if self.is_beside_edge() || frame.skins > FLAT_BALL_RATIO * first.min(second) {
            return self.normal;
        }
        let of_corner = |tangent: DVec2| frame.corners.pose.transform_vector(tangent).perp();
        let faces = [
            -self.edge.tangent.perp(),
            -self.edge.arriving.perp(),
            of_corner(self.corner.tangent),
            of_corner(self.corner.arriving),
        ];
        // A ball's tangents are zero, and never pass.
        let across = |face: &DVec2| face.dot(self.normal) * (frame.skins + self.gap) - frame.skins;
        let nearest = faces.into_iter().max_by(|a, b| across(a).total_cmp(&across(b)));
        let dent = DENT_SHARE * frame.max_penetration;
        nearest.filter(|face| across(face) >= self.gap.min(0.0) - dent).unwrap_or(self.normal)
    }

    /// How fast the contact closes, along [that](Self::contact_normal).
    #[inline]
    pub(crate) fn contact_closing_speed(&self) -> f64 {
        self.contact_normal().dot(self.approach_to(self.nearest))
    }

    #[inline]
    fn approach_to(&self, point: DVec2) -> DVec2 {
        let EdgeFrame { corners, edges, .. } = self.frame;
        let corner = corners.velocity + (self.corner_position - corners.pose.position).perp() * corners.spin;
        point.perp() * edges.spin - corner
    }

    /// How fast the corner closes, along the normal, on a point that is fixed to the edge's body.
    #[inline]
    fn closing_speed_at(&self, point: DVec2) -> f64 {
        self.normal.dot(self.approach_to(point))
    }

    #[inline]
    pub(crate) fn closing_speed(&self) -> f64 {
        self.closing_speed_at(self.nearest)
    }

    /// A bound on the corner's acceleration in the edge's rotating frame, for the next `seconds`.
    ///
    /// Let the corner's shape start at p with velocity v and spin ω, and the corner be at r from its origin. Let
    /// the edge's shape spin at Ω, and R be a rotation. Then the corner's path q in the edge's frame obeys
    ///
    /// ```text
    /// q(t)  = R((ω − Ω) t) r + R(−Ω t) (p + v t)
    /// |q''| ≤ (ω − Ω)² |r|  +  Ω² (|p| + |v| t)  +  2 |Ω| |v|
    ///         centripetal      centrifugal          Coriolis
    /// ```
    #[inline]
    pub(crate) fn acceleration_in_edge_frame(&self, seconds: f64) -> f64 {
        let EdgeFrame { corners, edges, .. } = self.frame;
        let relative_centripetal = squared(corners.spin - edges.spin) * corners.shape.core_radius();
        if edges.spin == 0.0 {
            return relative_centripetal;
        }
        let speed = corners.velocity.length();
        let farthest = corners.pose.position.length() + speed * seconds;
        relative_centripetal + squared(edges.spin) * farthest + 2.0 * edges.spin.abs() * speed
    }

    /// A lower bound on the time in which the gap can shrink by `distance`, valid up to `horizon`. The true
    /// relative motion may depart from the sweeps by `speed` t + `acceleration` t²/2.
    ///
    /// An edge is convex, so it lies wholly behind the line through `nearest` across the normal, and the corner's
    /// height above that line never exceeds its distance from the edge. That height now falls at the closing speed
    /// c, and its second derivative is at most some A, so
    ///
    /// ```text
    /// gap(t) ≥ gap(0) − (c + speed) t − (A + acceleration) t²/2
    /// ```
    ///
    /// The line can be held still in either of two frames. Both bounds hold, so the later time is returned.
    ///
    /// - In the edge's frame, A is [`acceleration_in_edge_frame`](Self::acceleration_in_edge_frame). This is tight
    ///   for rolling and sliding, but loose against a planet, whose far centre whirls through that frame.
    /// - In the frame that does not rotate, A is the sum of the two centripetal accelerations. The edge turns
    ///   there, so the height is taken above each of its ends, one of which is always its highest point.
    #[inline]
    pub(crate) fn time_to_close_by(&self, distance: f64, speed: f64, acceleration: f64, horizon: f64) -> f64 {
        let max_acceleration = self.acceleration_in_edge_frame(horizon);
        let in_edge_frame =
            time_to_cover(distance, self.closing_speed() + speed, max_acceleration + acceleration);
        let EdgeFrame { corners, edges, .. } = self.frame;
        if in_edge_frame >= horizon || edges.spin == 0.0 {
            return in_edge_frame;
        }
        let max_acceleration = corners.rim_acceleration() + edges.rim_acceleration();
        let against_end = |end: DVec2| {
            // An end that starts below the line has that much farther to come.
            let distance = distance + self.normal.dot(self.nearest - end).max(0.0);
            time_to_cover(distance, self.closing_speed_at(end) + speed, max_acceleration + acceleration)
        };
        let end = self.edge.start + self.edge.tangent * self.edge.length;
        in_edge_frame.max(against_end(self.edge.start).min(against_end(end)))
    }
}

/// The positive root t of `speed` t + `acceleration` t²/2 = `distance`. Only `speed` may be negative.
///
/// It is 0 if there is no distance to cover, and infinite if it is never covered. With s = √(v² + 2 a d), the root
/// is both (s − v)/a and 2 d/(s + v); the form that does not subtract nearly equal numbers is used.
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
