//! The picture on a celestial's disc: a globe in hatching and outlines, with a day side and a night side.

mod craters;
mod face;
mod hatching;

use face::Face;

use super::Painter;
use super::skyline::Skyline;
use crate::atlas::Page;
use crate::viewport::ramp;

/// The radii between which the picture gives way to the ground seen from close by, in layout units.
const HANDOVER: [f64; 2] = [5000.0, 12_000.0];
/// The shortest step along an outline, in layout units.
const FINEST_STEP: f64 = 2.6;
/// What is left of an outline at night: enough to know the world by.
const NIGHT: f64 = 0.3;

pub(super) fn draw(painter: &mut Painter<'_>, skyline: &Skyline<'_>, page: &Page) {
    let disc = &skyline.disc;
    let strength = ramp(disc.size, 7.0, 26.0) * ramp(disc.size, HANDOVER[1], HANDOVER[0]);
    if strength > 0.0 && disc.sees_between(0.0, disc.top) {
        let face = Face { disc, skyline, art: &page.art, chart: page.chart(disc.terrain), strength };
        hatching::draw(painter, face);
        outlines(painter, face);
        craters::draw(painter, face);
    }
}

fn outlines(painter: &mut Painter<'_>, face: Face<'_>) {
    let finest = (FINEST_STEP / face.disc.size).powi(2);
    // On a small disc, outlines at full strength would run together.
    let strength = face.strength * (0.6 + 0.4 * ramp(face.disc.size, 40.0, 200.0));
    for (index, points) in &face.chart.strokes {
        let marking = &face.art.markings[*index];
        let pen = painter.theme.pen(face.disc.tint(marking.colour)).fade(marking.edge * strength);
        let (mut from, mut has_begun) = (points[0], false);
        for (place, &to) in points.iter().enumerate().skip(1) {
            let is_last = has_begun && place + 1 == points.len();
            if is_last || from.truncate().distance_squared(to.truncate()) > finest {
                let shine = face.disc.light.on_ground(to, NIGHT) * (0.3 + 0.7 * ramp(to.z, 0.0, 0.3));
                face.line(painter, [from, to], pen.fade(shine));
                (from, has_begun) = (to, true);
            }
        }
    }
}
