use periapse_geometry::*;

use crate::oracle::polygon;

#[test]
fn an_ell_far_from_the_origin_has_the_mass_properties_of_its_two_rectangles() {
    let far = DVec2::new(1e7, -3e6);
    let outline = [(0.0, 0.0), (12.0, 0.0), (12.0, 3.0), (4.0, 3.0), (4.0, 9.0), (0.0, 9.0)];
    let ell = Polygon::new(&outline.map(|point| far + DVec2::from(point))).unwrap();
    assert_eq!(ell.area(), 60.0);
    assert!(ell.centroid().distance(far + DVec2::new(4.4, 3.3)) < 1e-8);
    let parallel_axes = 36.0 * 24.0 / 60.0 * (16.0 + 20.25);
    assert!(
        (ell.inertia_per_kg() - (36.0 * 153.0 / 12.0 + 24.0 * 52.0 / 12.0 + parallel_axes) / 60.0).abs()
            < 1e-9
    );
    assert!(!ell.is_convex());
}

#[test]
fn repeats_straight_runs_and_winding_are_tidied() {
    let untidy = [(-5.0, -2.0), (-5.0, 2.0), (0.0, 2.0), (5.0, 2.0), (5.0, 2.0), (5.0, -2.0), (-5.0, -2.0)];
    let tidy = polygon(&untidy).unwrap();
    assert_eq!((tidy.vertices().len(), tidy.area(), tidy.is_convex()), (4, 40.0, true));
    assert!((tidy.inertia_per_kg() - 116.0 / 12.0).abs() < 1e-12);
}

#[test]
fn what_is_no_simple_polygon_is_refused_by_cause() {
    let flat: [&[_]; 4] =
        [&[], &[(1.0, 1.0); 4], &[(0.0, 0.0), (1.0, 0.0)], &[(0.0, 0.0), (0.1, 0.1), (0.7, 0.7), (0.3, 0.3)]];
    flat.into_iter().for_each(|points| assert_eq!(polygon(points), Err(PolygonError::Flat)));
    let bow_tie: &[_] = &[(0.0, 0.0), (2.0, 2.0), (2.0, 0.0), (0.0, 2.0)];
    let pinched = &[(0.0, 0.0), (4.0, 0.0), (4.0, 2.0), (2.0, 0.0), (0.0, 2.0)];
    let whisker = &[(0.0, 0.0), (4.0, 0.0), (2.0, 0.0), (2.0, 2.0)];
    for points in [bow_tie, pinched, whisker] {
        assert!(matches!(polygon(points), Err(PolygonError::SelfCrossing(..))), "{points:?}");
    }
    assert_eq!(polygon(&[(0.0, 0.0), (f64::NAN, 0.0), (0.0, 1.0)]), Err(PolygonError::NotFinite));
    assert_eq!(polygon(&[(0.0, 0.0); 5000]), Err(PolygonError::TooManyVertices(5000)));
}

#[test]
fn a_ray_meets_the_nearest_edge_even_through_a_corner() {
    let diamond = polygon(&[(2.0, 0.0), (0.0, 2.0), (-2.0, 0.0), (0.0, -2.0)]).unwrap();
    assert_eq!(diamond.cast_ray(DVec2::new(-5.0, 0.0), DVec2::X), Some(3.0));
    assert_eq!(diamond.cast_ray(DVec2::new(0.0, 1.0), DVec2::X), Some(1.0));
    assert_eq!(diamond.cast_ray(DVec2::new(5.0, 0.0), DVec2::X), None);
}

#[test]
fn a_long_outline_is_refused_wherever_it_crosses_itself() {
    let corner = |index: usize| periapse_geometry::direction(index as f64 * std::f64::consts::TAU / 100.0);
    let round: Vec<_> = (0..100).map(corner).collect();
    assert!(Polygon::new(&round).is_ok());
    for index in 0..100 {
        let mut twisted = round.clone();
        twisted.swap(index, (index + 1) % 100);
        assert!(matches!(Polygon::new(&twisted), Err(PolygonError::SelfCrossing(..))), "{index}");
    }
}
