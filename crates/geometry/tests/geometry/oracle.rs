//! Random shapes, and slow answers that share no code with the crate's.

use std::f64::consts::TAU;

use fastrand::Rng;
use periapse_geometry::*;

pub(crate) fn between(rng: &mut Rng, low: f64, high: f64) -> f64 {
    low + (high - low) * rng.f64()
}

pub(crate) fn in_square(rng: &mut Rng, half: f64) -> DVec2 {
    DVec2::new(between(rng, -half, half), between(rng, -half, half))
}

pub(crate) fn polygon(points: &[(f64, f64)]) -> Result<Polygon, PolygonError> {
    Polygon::new(&points.iter().map(|&point| point.into()).collect::<Vec<_>>())
}

/// A ball, a convex polygon or a spiky one, of any size from a tenth of `size` up, not always round its origin.
pub(crate) fn random_shape(rng: &mut Rng, size: f64) -> Shape {
    let size = size * between(rng, 0.1, 1.0);
    let (corners, kind) = (rng.usize(3..26), rng.u8(..5));
    if kind == 0 {
        return Shape::ball(size);
    }
    let shift = in_square(rng, size / 2.0);
    let corner = |number: usize| {
        let radius = if kind == 1 { size } else { size * between(rng, 0.4, 1.0) };
        shift + direction(TAU * number as f64 / corners as f64) * radius
    };
    Shape::polygon(Polygon::new(&(0..corners).map(corner).collect::<Vec<_>>()).unwrap())
}

/// A row of columns on whole numbers, with its cells. Two of these often touch, along edges or at corners.
pub(crate) fn random_skyline(rng: &mut Rng) -> (Shape, Vec<(i32, i32)>) {
    let heights: Vec<i32> = (0..rng.i32(1..7)).map(|_| rng.i32(1..6)).collect();
    let mut outline = vec![(heights.len() as f64, 0.0), (0.0, 0.0)];
    let mut cells = Vec::new();
    for (x, &height) in (0..).zip(&heights) {
        outline.extend([x, x + 1].map(|x| (f64::from(x), f64::from(height))));
        cells.extend((0..height).map(|y| (x, y)));
    }
    (Shape::polygon(polygon(&outline).unwrap()), cells)
}

/// A shape's edges in the outer frame, and the radius round them. A ball is one edge of no length.
fn placed(shape: &Shape, pose: Pose) -> (Vec<[DVec2; 2]>, f64) {
    match shape.as_polygon() {
        Some(polygon) => {
            (polygon.edges().map(|(a, b)| [a, b].map(|end| pose.transform_point(end))).collect(), 0.0)
        }
        None => (vec![[pose.position; 2]], shape.bounding_radius()),
    }
}

fn to_edge(point: DVec2, [from, to]: [DVec2; 2]) -> f64 {
    let is_beside = (point - from).dot(to - from) > 0.0 && (point - to).dot(from - to) > 0.0;
    if is_beside {
        (to - from).normalize().perp_dot(point - from).abs()
    } else {
        point.distance(from).min(point.distance(to))
    }
}

fn between_edges(a: [DVec2; 2], b: [DVec2; 2]) -> f64 {
    let across = (a[1] - a[0]).perp_dot(b[1] - b[0]);
    let fractions = [b, a].map(|edge| (b[0] - a[0]).perp_dot(edge[1] - edge[0]) / across);
    if fractions.iter().all(|fraction| (0.0..=1.0).contains(fraction)) {
        return 0.0;
    }
    to_edge(a[0], b).min(to_edge(a[1], b)).min(to_edge(b[0], a)).min(to_edge(b[1], a))
}

/// By winding number.
fn surrounds(edges: &[[DVec2; 2]], point: DVec2) -> bool {
    let swept = |[from, to]: [DVec2; 2]| angle_of(DVec2::new(from.dot(to), from.perp_dot(to)));
    edges.iter().map(|edge| swept(edge.map(|end| end - point))).sum::<f64>().abs() > 3.0
}

pub(crate) fn slow_distance(a: &Shape, pose_a: Pose, b: &Shape, pose_b: Pose) -> f64 {
    let ((a, radius_a), (b, radius_b)) = (placed(a, pose_a), placed(b, pose_b));
    if surrounds(&a, b[0][0]) || surrounds(&b, a[0][0]) {
        return 0.0;
    }
    let least =
        a.iter().flat_map(|&a| b.iter().map(move |&b| between_edges(a, b))).fold(f64::INFINITY, f64::min);
    (least - radius_a - radius_b).max(0.0)
}
