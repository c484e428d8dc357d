//! The signs of the display. Each has its own shape, so that none depends on its colour.
//!
//! Sizes are radii in pixels, and directions are unit vectors on the screen.

use glam::{DVec2, dvec2};
use periapse_canvas::{Canvas, Pen, Rect};
pub(crate) use periapse_widgets::bracket;

/// Any sign that needs only a place and a size.
pub(crate) type Sign = fn(&mut Canvas, DVec2, f64, Pen);

const AXES: [DVec2; 4] = [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y];

fn placed<const N: usize>(points: [(f64, f64); N], at: DVec2, along: DVec2) -> [DVec2; N] {
    points.map(|(x, y)| at + along.rotate(dvec2(x, y)))
}

/// A ship too small to see: a dart along its nose.
pub(crate) fn ship(canvas: &mut Canvas, at: DVec2, nose: DVec2, size: f64, pen: Pen) {
    canvas.polygon(placed([(1.0, 0.0), (-0.8, 0.65), (-0.4, 0.0), (-0.8, -0.65)], at, nose * size), pen);
}

/// A hostile ship: a dart with barbs.
pub(crate) fn hostile(canvas: &mut Canvas, at: DVec2, nose: DVec2, size: f64, pen: Pen) {
    let barbed = [(1.0, 0.0), (-0.1, 0.35), (0.2, 0.95), (-0.9, 0.0), (0.2, -0.95), (-0.1, -0.35)];
    canvas.polygon(placed(barbed, at, nose * size), pen);
}

/// A station too small to see: a square with a hub.
pub(crate) fn station(canvas: &mut Canvas, at: DVec2, size: f64, pen: Pen) {
    canvas.rect(Rect::around(at, DVec2::splat(1.4 * size)), pen);
    canvas.dot(at, pen.widen(2.0));
}

pub(crate) fn diamond(canvas: &mut Canvas, at: DVec2, size: f64, pen: Pen) {
    canvas.polygon(AXES.map(|axis| at + axis * size), pen);
}

pub(crate) fn cross(canvas: &mut Canvas, at: DVec2, size: f64, pen: Pen) {
    for diagonal in [dvec2(0.7, 0.7), dvec2(0.7, -0.7)] {
        canvas.line(at - diagonal * size, at + diagonal * size, pen);
    }
}

pub(crate) fn plus(canvas: &mut Canvas, at: DVec2, size: f64, pen: Pen) {
    for axis in [DVec2::X, DVec2::Y] {
        canvas.line(at - axis * size, at + axis * size, pen);
    }
}

/// The way that the ship is going: a circle with wings and a fin.
pub(crate) fn prograde(canvas: &mut Canvas, at: DVec2, size: f64, pen: Pen) {
    canvas.circle(at, 0.6 * size, pen);
    canvas.dot(at, pen.widen(1.4));
    for axis in [DVec2::X, DVec2::NEG_X, DVec2::NEG_Y] {
        canvas.line(at + axis * 0.6 * size, at + axis * 1.2 * size, pen);
    }
}

/// The way that the ship has come: a crossed circle.
pub(crate) fn retrograde(canvas: &mut Canvas, at: DVec2, size: f64, pen: Pen) {
    canvas.circle(at, 0.7 * size, pen);
    cross(canvas, at, 0.7 * size, pen);
}

/// Where to aim.
pub(crate) fn reticle(canvas: &mut Canvas, at: DVec2, size: f64, pen: Pen) {
    canvas.circle(at, 0.7 * size, pen);
    for axis in AXES {
        canvas.line(at + axis * 0.35 * size, at + axis * 1.1 * size, pen);
    }
}

/// An open arrowhead with its tip at `tip`.
pub(crate) fn chevron(canvas: &mut Canvas, tip: DVec2, along: DVec2, size: f64, pen: Pen) {
    canvas.polyline(placed([(-1.0, 0.65), (0.0, 0.0), (-1.0, -0.65)], tip, along * size), pen);
}

/// A closed arrowhead with its tip at `tip`.
pub(crate) fn pointer(canvas: &mut Canvas, tip: DVec2, along: DVec2, size: f64, pen: Pen) {
    canvas.polygon(placed([(-1.0, 0.55), (0.0, 0.0), (-1.0, -0.55)], tip, along * size), pen);
}

/// A line with a head no longer than `head`.
pub(crate) fn arrow(canvas: &mut Canvas, from: DVec2, to: DVec2, head: f64, pen: Pen) {
    let (along, length) = (to - from).normalize_and_length();
    if length >= 1.0 {
        canvas.line(from, to, pen);
        chevron(canvas, to, along, head.min(length / 2.0), pen);
    }
}

/// Short rays between two radii, on the diagonals or all round.
pub(crate) fn rays(canvas: &mut Canvas, at: DVec2, radii: [f64; 2], count: u32, pen: Pen) {
    for index in 0..count {
        let along = DVec2::from_angle(std::f64::consts::TAU * (f64::from(index) + 0.5) / f64::from(count));
        canvas.line(at + along * radii[0], at + along * radii[1], pen);
    }
}

/// The selected body.
pub(crate) fn target(canvas: &mut Canvas, at: DVec2, size: f64, pen: Pen) {
    bracket(
        canvas,
        Rect::around(at, DVec2::splat(2.0 * size)),
        0.55 * size.min(16.0 * f64::from(pen.width)),
        pen,
    );
}

/// The lowest point of an orbit: a triangle that points down.
pub(crate) fn periapsis(canvas: &mut Canvas, at: DVec2, size: f64, pen: Pen) {
    pointer(canvas, at + DVec2::Y * 0.8 * size, DVec2::Y, 1.3 * size, pen);
}

/// The highest point of an orbit: a triangle that points up.
pub(crate) fn apoapsis(canvas: &mut Canvas, at: DVec2, size: f64, pen: Pen) {
    periapsis(canvas, at, -size, pen);
}

/// Where another celestial becomes the primary: two rings.
pub(crate) fn handover(canvas: &mut Canvas, at: DVec2, size: f64, pen: Pen) {
    [0.35, 0.8].into_iter().for_each(|share| canvas.circle(at, share * size, pen));
}

/// A place on the ground: a pin that stands on it.
pub(crate) fn spot(canvas: &mut Canvas, at: DVec2, up: DVec2, size: f64, pen: Pen) {
    chevron(canvas, at, -up, 1.1 * size, pen);
    canvas.circle(at + up * 1.4 * size, 0.45 * size, pen);
}

/// Where a stage is dropped: a square in two halves.
pub(crate) fn parting(canvas: &mut Canvas, at: DVec2, size: f64, pen: Pen) {
    for side in [-0.6, 0.6] {
        canvas.rect(Rect::around(at + DVec2::Y * side * size, dvec2(1.6, 0.6) * size), pen);
    }
}
