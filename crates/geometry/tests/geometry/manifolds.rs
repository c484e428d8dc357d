use fastrand::Rng;
use periapse_geometry::*;

use crate::oracle::*;

fn least_gap(a: &Shape, pose_a: Pose, b: &Shape, pose_b: Pose, reach: f64) -> Option<f64> {
    let with =
        |piece| b.pieces().iter().filter_map(move |other| manifold(piece, pose_a, other, pose_b, reach));
    let gap = |touch: Manifold| touch.points().iter().map(|point| point.gap).reduce(f64::min);
    a.pieces().iter().flat_map(with).filter_map(gap).reduce(f64::min)
}

#[test]
fn the_pieces_of_two_outlines_overlap_just_after_the_outlines_meet_and_not_before() {
    let (mut rng, mut met, mut found) = (Rng::with_seed(1), 0, 0);
    for case in 0..2000 {
        let (a, b) = (random_shape(&mut rng, 10.0), random_shape(&mut rng, 10.0));
        let (along, pose_b) = (direction(between(&mut rng, 0.0, 7.0)), Pose::new(DVec2::ZERO, rng.f64()));
        let start = Pose::new(in_square(&mut rng, 3.0) - 50.0 * along, between(&mut rng, -4.0, 4.0));
        let Some(hit) = cast_shape(&a, start, along, &b, pose_b, 100.0) else { continue };
        let after = |depth: f64| Pose { position: start.position + along * (hit.distance + depth), ..start };
        assert!(least_gap(&a, after(-1e-3), &b, pose_b, 0.1).is_none_or(|gap| gap > -1e-9), "case {case}");
        let gap = least_gap(&a, after(0.02), &b, pose_b, 0.1);
        assert!(gap.is_none_or(|gap| gap > -0.2), "case {case}: {gap:?}");
        (met, found) = (met + 1, found + usize::from(gap.is_some_and(|gap| gap < 0.0)));
    }
    // Corners that only just catch each other are let pass.
    assert!(met > 1000 && found > met - met / 100, "{found} of {met}");
}

#[test]
fn a_face_on_a_face_has_two_points_however_deep() {
    let square = Shape::polygon(polygon(&[(1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)]).unwrap());
    let piece = &square.pieces()[0];
    for gap in [0.05, 0.0, -0.9] {
        let touch =
            manifold(piece, Pose::IDENTITY, piece, Pose::new(DVec2::new(0.5, 2.0 + gap), 0.0), 0.1).unwrap();
        assert_eq!((touch.normal, touch.points().len()), (DVec2::Y, 2));
        for (point, x) in touch.points().iter().zip([1.0, -0.5]) {
            assert!(
                (point.gap - gap).abs() < 1e-12
                    && point.point.abs_diff_eq(DVec2::new(x, 1.0 + gap / 2.0), 1e-12)
            );
        }
    }
}
