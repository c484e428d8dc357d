use glam::DVec2;

use crate::feature::{DENT_SHARE, for_each_feature_pair};
use crate::{Pose, Shape, Sweep};

/// Points within this share of the allowed penetration count as touching, 0.1 mm at most, so that a face lands on
/// both its corners at once.
const CONTACT_DISTANCE_SHARE: f64 = 1.0 / 40.0;
/// Position correction leaves this share of the allowed penetration, so that the point still touches afterwards.
const SLOP_SHARE: f64 = 1.0 / 16.0;

/// A point at which two shapes touch.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// Midway between the two outlines.
    pub point: DVec2,
    /// The unit normal, from the first shape towards the second.
    pub normal: DVec2,
    /// The distance between the outlines; negative in a dent.
    pub gap: f64,
    /// How far to part the shapes here to mend a deep dent; 0 for a shallow one. It is a few millimetres at
    /// most, so a deep overlap is undone gradually.
    pub lift: f64,
    /// Where one side touches with the inside of an edge: from `point` to each end of that edge.
    pub face: Option<[DVec2; 2]>,
}

/// Visits the points at which two shapes touch. The order depends only on the arguments.
pub fn contacts(a: &Shape, pose_a: Pose, b: &Shape, pose_b: Pose, visit: impl FnMut(Contact)) {
    sweep_contacts(&Sweep::new(a, pose_a, DVec2::ZERO, 0.0), &Sweep::new(b, pose_b, DVec2::ZERO, 0.0), visit);
}

/// The same for two sweeps, as they start.
#[inline]
pub fn sweep_contacts(a: &Sweep, b: &Sweep, mut visit: impl FnMut(Contact)) {
    let reach = CONTACT_DISTANCE_SHARE * (a.shape.max_penetration + b.shape.max_penetration);
    for_each_feature_pair(a, b, reach, |feature| {
        if feature.is_valid_contact() {
            let frame = feature.frame;
            let (edges, max_penetration) = (frame.edges, frame.max_penetration);
            let point = feature.nearest + feature.normal * (edges.shape.skin + feature.gap / 2.0);
            let normal = edges.pose.transform_vector(feature.contact_normal());
            visit(Contact {
                point: edges.pose.transform_point(point),
                normal: if frame.edges_are_first { normal } else { -normal },
                gap: feature.gap,
                lift: if feature.gap < -DENT_SHARE * max_penetration {
                    (-feature.gap - SLOP_SHARE * max_penetration).min(max_penetration)
                } else {
                    0.0
                },
                face: feature.to_ends().map(|ends| ends.map(|end| edges.pose.transform_vector(end))),
            });
        }
        reach
    });
}
