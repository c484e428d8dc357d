use fastrand::Rng;
use periapse_geometry::*;

use crate::oracle::*;

#[test]
fn overlap_and_distance_agree_with_brute_force() {
    let mut rng = Rng::with_seed(1);
    let mut overlapping = 0;
    for case in 0..6000 {
        let (a, b) = (random_shape(&mut rng, 10.0), random_shape(&mut rng, 10.0));
        let [pose_a, pose_b] =
            [(); 2].map(|()| Pose::new(in_square(&mut rng, 9.0), between(&mut rng, -4.0, 4.0)));
        let wanted = slow_distance(&a, pose_a, &b, pose_b);
        assert_eq!(overlap(&a, pose_a, &b, pose_b), wanted == 0.0, "case {case}");
        assert!((distance(&a, pose_a, &b, pose_b) - wanted).abs() < 1e-12, "case {case}");
        overlapping += usize::from(wanted == 0.0);
    }
    assert!((2000..4000).contains(&overlapping));
}

#[test]
fn touching_collinear_and_nested_outlines_agree_with_their_cells() {
    let mut rng = Rng::with_seed(2);
    let mut touching = 0;
    for case in 0..6000 {
        let ((a, cells_a), (b, cells_b)) = (random_skyline(&mut rng), random_skyline(&mut rng));
        // Upright, or hanging upside down so that the two interlock.
        let (shift, sign) = ((rng.i32(-6..10), rng.i32(-5..10)), if rng.bool() { 1 } else { -1 });
        let place = |cell: i32, shift: i32| shift + sign * cell + (sign - 1) / 2;
        let steps = |&(x, y): &(i32, i32), &(u, v): &(i32, i32)| {
            (place(u, shift.0) - x).abs().max((place(v, shift.1) - y).abs())
        };
        let apart = cells_a.iter().flat_map(|a| cells_b.iter().map(|b| steps(a, b))).min().unwrap();
        let pose = Pose {
            position: DVec2::new(shift.0.into(), shift.1.into()),
            rotation: DVec2::X * f64::from(sign),
        };

        assert_eq!(overlap(&a, Pose::IDENTITY, &b, pose), apart <= 1, "case {case}");
        assert_eq!(interpenetrate(&a, Pose::IDENTITY, &b, pose), apart == 0, "case {case}");
        let wanted = slow_distance(&a, Pose::IDENTITY, &b, pose);
        assert!((distance(&a, Pose::IDENTITY, &b, pose) - wanted).abs() < 1e-12, "case {case}");
        touching += usize::from(apart == 1);
    }
    assert!(touching > 500);
}

#[test]
fn equal_boxes_face_to_face_touch_at_both_corners_along_the_face() {
    let square = Shape::polygon(polygon(&[(0.0, 0.0), (2.0, 0.0), (2.0, 2.0), (0.0, 2.0)]).unwrap());
    let mut found = Vec::new();
    contacts(&square, Pose::IDENTITY, &square, Pose::new(DVec2::new(2.0, 0.0), 0.0), |contact| {
        found.push(contact)
    });
    assert!(
        found.iter().all(|contact| contact.normal.distance(DVec2::X) < 1e-9 && contact.gap.abs() < 1e-12)
    );
    for corner in [DVec2::new(2.0, 0.0), DVec2::new(2.0, 2.0)] {
        assert!(found.iter().any(|contact| contact.point.distance(corner) < 0.003));
    }
}
