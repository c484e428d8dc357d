use fastrand::Rng;
use periapse_geometry::*;

use crate::oracle::*;

#[test]
fn a_cast_ends_where_the_outlines_first_touch() {
    let (mut rng, speck, mut hits) = (Rng::with_seed(1), Shape::ball(1e-12), 0);
    for case in 0..1500 {
        let (moving, shape) = (rng.bool().then(|| random_shape(&mut rng, 5.0)), random_shape(&mut rng, 10.0));
        let [start, pose] =
            [20.0, 3.0].map(|half| Pose::new(in_square(&mut rng, half), between(&mut rng, -4.0, 4.0)));
        let (along, limit) = (in_square(&mut rng, 8.0) - start.position, between(&mut rng, 0.5, 2.0));
        let hit = match &moving {
            Some(moving) => cast_shape(moving, start, along, &shape, pose, limit),
            None => cast_ray(start.position, along, &shape, pose, limit),
        };
        let gap = |share: f64| {
            let moved = Pose { position: start.position + along * share, ..start };
            slow_distance(moving.as_ref().unwrap_or(&speck), moved, &shape, pose)
        };
        let end = hit.map_or(limit, |hit| hit.distance);
        assert!(
            end <= limit && (end == 0.0 || (0..100).all(|step| gap(end * f64::from(step) / 100.0) > 0.0)),
            "case {case}"
        );
        let Some(hit) = hit else { continue };
        assert!(gap(end) < 1e-9, "case {case}");
        if end > 0.0 {
            assert!(slow_distance(&speck, Pose::new(hit.point, 0.0), &shape, pose) < 1e-9, "case {case}");
            assert!(hit.normal.is_normalized() && hit.normal.dot(along) < 0.0, "case {case}");
            hits += 1;
        }
    }
    assert!(hits > 400);
}

#[test]
fn a_ray_does_not_slip_in_through_a_corner() {
    let diamond = Shape::polygon(polygon(&[(1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0)]).unwrap());
    for step in 0..2000 {
        let pose = Pose::new(DVec2::new(0.1, 0.7), f64::from(step) * 0.013);
        let along = pose.transform_vector(DVec2::X);
        let hit = cast_ray(pose.position - 5.0 * along, along, &diamond, pose, 10.0).unwrap();
        assert!((hit.distance - 4.0).abs() < 1e-12, "step {step}");
    }
}
