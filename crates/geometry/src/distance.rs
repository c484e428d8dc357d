use glam::DVec2;

use crate::feature::for_each_feature_pair;
use crate::segment::Segment;
use crate::{Polygon, Pose, Shape, Sweep, overlap};

/// The least distance between two shapes; 0 if they overlap.
pub fn distance(a: &Shape, pose_a: Pose, b: &Shape, pose_b: Pose) -> f64 {
    if overlap(a, pose_a, b, pose_b) {
        return 0.0;
    }
    let (b_in_a, a_in_b) = (pose_a.inverse_transform_pose(pose_b), pose_b.inverse_transform_pose(pose_a));
    let nearest_vertex = |edges: &Polygon, vertices: &Polygon, pose: Pose| {
        let placed = vertices.vertices().iter().map(|&vertex| pose.transform_point(vertex));
        placed.map(|vertex| edges.distance_to_outline(vertex)).fold(f64::INFINITY, f64::min)
    };
    match (&a.polygon, &b.polygon) {
        (None, None) => (b_in_a.position.length() - a.bounding_radius() - b.bounding_radius()).max(0.0),
        (Some(a), None) => a.distance_to_outline(b_in_a.position) - b.bounding_radius(),
        (None, Some(b)) => b.distance_to_outline(a_in_b.position) - a.bounding_radius(),
        (Some(a), Some(b)) => nearest_vertex(a, b, b_in_a).min(nearest_vertex(b, a, a_in_b)),
    }
}

/// Whether two shapes overlap by more than a touch: about 2 mm, and less for thin ones.
pub fn interpenetrate(a: &Shape, pose_a: Pose, b: &Shape, pose_b: Pose) -> bool {
    if !overlap(a, pose_a, b, pose_b) {
        return false;
    }
    let b_in_a = pose_a.inverse_transform_pose(pose_b);
    let a = Sweep::new(a, Pose::IDENTITY, DVec2::ZERO, 0.0);
    let b = Sweep::new(b, b_in_a, DVec2::ZERO, 0.0);
    let mut is_deep = false;
    for_each_feature_pair(&a, &b, 0.0, |feature| {
        is_deep |= feature.is_deep();
        0.0
    });
    is_deep || cores_cross(&a, &b) || core_is_within(&a, &b) || core_is_within(&b, &a)
}

fn core_edges<'a>(sweep: &Sweep<'a>) -> impl Iterator<Item = Segment> + use<'a> {
    let pose = sweep.pose;
    sweep.shape.core.iter().map(move |edge| Segment {
        from: pose.transform_point(edge.start),
        to: pose.transform_point(edge.start + edge.tangent * edge.length),
    })
}

fn cores_cross(a: &Sweep, b: &Sweep) -> bool {
    core_edges(b).any(|edge| core_edges(a).any(|other| edge.meets(other)))
}

fn core_is_within(inner: &Sweep, outer: &Sweep) -> bool {
    let Some(polygon) = &outer.shape.polygon else { return false };
    core_edges(inner).all(|edge| polygon.contains(outer.pose.inverse_transform_point(edge.from)))
}
