use std::hint::black_box;

use parry2d_f64::math::Pose as ParryPose;
use parry2d_f64::query::intersection_test;
use parry2d_f64::shape::{Compound, SharedShape, TriMesh};
use periapse_benches::{Encounter, concave_outline, convex_outline, encounters};
use periapse_geometry::{DVec2, Polygon, Pose, Shape, overlap};

use crate::Outcome;
use crate::rapier::vector;
use crate::timing::{best_time, print_ratio};

const PAIRS: usize = 1024;

/// A convex polygon, or else a compound of the convex pieces that parry itself finds.
pub(crate) fn parry_shape(polygon: &Polygon) -> SharedShape {
    let points = polygon.vertices().iter().copied().map(vector).collect();
    let shape = if polygon.is_convex() {
        SharedShape::convex_polyline(points)
    } else {
        TriMesh::from_polygon(points).as_ref().and_then(Compound::decompose_trimesh).map(SharedShape::new)
    };
    shape.expect("the polygon is simple")
}

pub(crate) fn compare() -> Outcome {
    // At these depths a half to two thirds of the pairs overlap, so neither answer is the rare one.
    compare_on("convex 10-gons", &encounters(PAIRS, 0.1, |rng, radius| convex_outline(rng, 10, radius)))?;
    compare_on("concave 24-gons", &encounters(PAIRS, 0.35, |rng, radius| concave_outline(rng, 24, radius)))
}

fn compare_on(name: &str, pairs: &[Encounter]) -> Outcome {
    fn prepare<S, P>(
        pairs: &[Encounter],
        shape: impl Fn(&Polygon) -> S,
        pose: impl Fn(DVec2, f64) -> P,
    ) -> Vec<([S; 2], [P; 2])> {
        let poses =
            |pair: &Encounter| [pose(DVec2::ZERO, pair.headings[0]), pose(pair.offset, pair.headings[1])];
        pairs.iter().map(|pair| (pair.outlines.each_ref().map(&shape), poses(pair))).collect()
    }
    let ours = prepare(pairs, |outline| Shape::polygon(outline.clone()), Pose::new);
    let theirs = prepare(pairs, parry_shape, |position, heading| ParryPose::new(vector(position), heading));

    let (mut our_answers, mut their_answers) = (vec![false; PAIRS], vec![false; PAIRS]);
    let our_time = best_time(|| {
        for (answer, ([a, b], [pose_a, pose_b])) in our_answers.iter_mut().zip(black_box(&ours)) {
            *answer = overlap(a, *pose_a, b, *pose_b);
        }
    });
    let their_time = best_time(|| {
        for (answer, ([a, b], [pose_a, pose_b])) in their_answers.iter_mut().zip(black_box(&theirs)) {
            *answer = intersection_test(pose_a, &**a, pose_b, &**b).is_ok_and(|found| found.intersecting);
        }
    });
    print_ratio(
        &format!("overlap of two {name}"),
        our_time / PAIRS as f64,
        "parry",
        their_time / PAIRS as f64,
    );
    println!("    {} of {PAIRS} pairs overlap", our_answers.iter().filter(|&&answer| answer).count());
    if our_answers == their_answers { Ok(()) } else { Err("the answers differ".into()) }
}
