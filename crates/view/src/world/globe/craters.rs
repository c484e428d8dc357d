//! Craters on a globe: rims that catch the light, and the shadow within.

use std::f64::consts::{PI, TAU};

use glam::DVec2;
use periapse_canvas::Color;

use super::face::Face;
use crate::atlas::Crater;
use crate::viewport::ramp;
use crate::world::Painter;

/// What is left of a rim at night.
const NIGHT: f64 = 0.2;

pub(super) fn draw(painter: &mut Painter<'_>, face: Face<'_>) {
    for crater in &face.chart.craters {
        let size = crater.radius * face.disc.size;
        let is_seen =
            || face.disc.area.distance_to(face.place(crater.centre)) < crater.radius * face.disc.top;
        if size > 1.6 && is_seen() {
            draw_crater(painter, face, crater, size);
        }
    }
}

/// `size` is its radius in layout units.
fn draw_crater(painter: &mut Painter<'_>, face: Face<'_>, crater: &Crater, size: f64) {
    let (centre, light) = (crater.centre, face.disc.light);
    let sunward =
        light.bearing().extend(0.3).reject_from(centre).normalize_or(centre.any_orthonormal_vector());
    let shine =
        face.strength * ramp(size, 1.6, 4.0) * light.on_ground(centre, NIGHT) * ramp(centre.z, 0.0, 0.25);
    let pen = painter.theme.pen(face.disc.color.mix(Color::WHITE, 0.2)).fade(shine);
    let point = |offset: DVec2| {
        (centre + (sunward * offset.x + centre.cross(sunward) * offset.y) * crater.radius).normalize()
    };
    let mut arc = |middle: DVec2, radius: f64, [first, last]: [f64; 2], shine: &dyn Fn(f64) -> f64| {
        let count =
            ((last - first) * (0.3 * size * radius).sqrt()).clamp(3.0, 40.0).max((last - first) * 1.1).ceil();
        let angle = |index: f64| first + (last - first) * index / count;
        for index in (0..count as u32).map(f64::from) {
            let [from, to] =
                [index, index + 1.0].map(|end| point(middle + DVec2::from_angle(angle(end)) * radius));
            if from.z.min(to.z) > 0.0 {
                face.line(painter, [from, to], pen.fade(shine(angle(index + 0.5))));
            }
        }
    };
    // The wall that is furthest from the sun faces it.
    arc(DVec2::ZERO, 1.0, [0.0, TAU], &|angle| 0.66 - 0.3 * angle.cos());
    if size > 6.0 {
        let inner = ramp(size, 6.0, 12.0);
        arc(DVec2::X * 0.08, 0.82, [0.55 * PI, 1.45 * PI], &|angle| inner * (0.15 - 0.4 * angle.cos()));
    }
    if size > 9.0 && crater.radius > 0.04 {
        painter.canvas.dot(face.place(centre), pen.widen(1.5).fade(0.7 * ramp(size, 9.0, 14.0)));
    }
}
