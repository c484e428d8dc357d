//! A marking's regions, bands, spots and lines, all as runs of close points in longitude and latitude.

use std::f64::consts::TAU;

use glam::{DVec2, dvec2};
use periapse_game::{Marking, Spot};

use crate::noise::field;

/// The longest step between points, in degrees: short enough to follow the globe's curve, and a ragged edge.
const STEPS_DEG: [f64; 2] = [4.0, 1.5];
/// The most points that steps may add to one marking. Past this they lengthen.
const MOST_ADDED_POINTS: f64 = 4000.0;

pub(super) struct Shape {
    /// A closed one ends where it began.
    pub points: Vec<DVec2>,
    pub is_closed: bool,
}

pub(super) fn shapes_of(marking: &Marking) -> Vec<Shape> {
    let closed = |mut points: Vec<DVec2>| {
        points.extend(points.first().copied());
        Shape { points, is_closed: true }
    };
    let band = |[south, north]: [f64; 2]| {
        vec![dvec2(-180.0, south), dvec2(180.0, south), dvec2(180.0, north), dvec2(-180.0, north)]
    };
    let mut shapes: Vec<_> = marking.regions.iter().map(|region| closed(region.clone())).collect();
    shapes.extend(marking.bands.iter().map(|&edges| closed(band(edges))));
    shapes.extend(marking.spots.iter().map(|spot| closed(oval(spot))));
    shapes.extend(marking.lines.iter().map(|line| Shape { points: line.clone(), is_closed: false }));

    let edges = shapes.iter().flat_map(|shape| shape.points.windows(2));
    let length: f64 = edges.map(|edge| edge[0].distance(edge[1])).sum();
    let step = STEPS_DEG[usize::from(marking.ragged_deg > 0.0)].max(length / MOST_ADDED_POINTS);
    for shape in &mut shapes {
        shape.points =
            subdivided(&shape.points, step).map(|point| wander(point, marking.ragged_deg)).collect();
    }
    shapes
}

fn oval(spot: &Spot) -> Vec<DVec2> {
    let corners = (10.0 * spot.radii_deg.max_element().sqrt()).clamp(12.0, 48.0) as u32;
    let corner = |index| {
        let offset = DVec2::from_angle(TAU * f64::from(index) / f64::from(corners)) * spot.radii_deg;
        let latitude = (spot.centre.y + offset.y).clamp(-90.0, 90.0);
        dvec2(spot.centre.x + (offset.x / latitude.to_radians().cos()).clamp(-180.0, 180.0), latitude)
    };
    (0..corners).map(corner).collect()
}

fn subdivided(points: &[DVec2], step: f64) -> impl Iterator<Item = DVec2> {
    let edges = points.windows(2).flat_map(move |edge| {
        let count = (edge[0].distance(edge[1]) / step).ceil();
        (0..count as u32).map(move |index| edge[0].lerp(edge[1], f64::from(index) / count))
    });
    edges.chain(points.last().copied())
}

/// Moves a point by an amount that depends only on where it is, so that shapes which share an edge still do.
fn wander(point: DVec2, reach_deg: f64) -> DVec2 {
    if reach_deg == 0.0 {
        return point;
    }
    let along = |axis: u64| -> f64 {
        let octave = |(cells, weight): (i64, f64)| {
            let at = point * cells as f64 / 360.0;
            weight * field(axis ^ cells as u64, at.x, cells, at.y)
        };
        [(18, 0.55), (44, 0.45), (110, 0.36)].into_iter().map(octave).sum()
    };
    // The poles and the meridian of 180 stay put, so that caps and bands remain closed.
    let freedom = dvec2((180.0 - point.x.abs()).abs(), 90.0 - point.y.abs()) / (2.0 * reach_deg);
    point + dvec2(along(1 << 20), along(1 << 21)) * reach_deg * freedom.min(DVec2::ONE)
}
