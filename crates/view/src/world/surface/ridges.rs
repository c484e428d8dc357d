//! Far ridges behind the solid ground. They are dotted, keep their size under zoom and pass slowly, as the stars do,
//! so that nobody takes them for something to hit.

use std::f64::consts::TAU;

use super::land::Land;
use crate::noise::{mix, wave};
use crate::viewport::ramp;
use crate::world::Painter;

/// Of each ridge, from the nearest: its height and the width of a peak in layout units, how many of those it moves
/// for each metre that the camera does, and its brightness.
const RIDGES: [[f64; 4]; 2] = [[52.0, 210.0, 0.03, 0.4], [96.0, 330.0, 0.012, 0.26]];
/// Between dots, in layout units.
const PITCH: f64 = 4.0;
/// The metres in a layout unit between which ridges fade out, before they would pass faster than the ground does.
const SCALES: [f64; 2] = [12.0, 33.0];

pub(super) fn draw(painter: &mut Painter<'_>, land: &Land<'_>) {
    let disc = land.disc;
    let metres_a_unit = disc.body.radius() / disc.size;
    let relief = land.spec.map_or(0.0, |spec| spec.relief) / metres_a_unit;
    let strength = ramp(metres_a_unit, SCALES[1], SCALES[0])
        * ramp(disc.size, 6000.0, 20_000.0)
        * ramp(relief, 10.0, 60.0);
    if strength <= 0.0 {
        return;
    }
    let (middle, level) = (disc.middle_angle(), disc.level());
    let half = (disc.area.size().length() / 2.0 / painter.units(PITCH)) as i32;
    let pen = painter.theme.pen(land.color.mix(disc.tint(land.page.art.air_colour), 0.5)).widen(1.15);
    for step in -half..=half {
        let along = f64::from(step) * PITCH;
        let angle = middle + along / disc.size;
        let on_land = ramp(land.inland(angle) * disc.size, 0.0, 260.0);
        let mut nearer = 0.0;
        for (index, [height, width, pace, shine]) in (0..).zip(RIDGES) {
            let peaks = (TAU * disc.body.radius() * pace / width).round().max(8.0);
            let at = middle / TAU * peaks + along / width;
            let height = on_land * height.min(relief) * crest(mix(land.page.seed, index), at, peaks as i64);
            let point = disc.polar(angle, level + painter.units(height));
            if height > nearer && !land.skyline.covers(point) {
                painter.canvas.dot(point, pen.fade(strength * shine));
            }
            nearer = height.max(nearer);
        }
    }
}

/// From 0 to 1. Folding noise about zero turns its crossings into sharp peaks.
fn crest(seed: u64, at: f64, period: i64) -> f64 {
    let octave = |times: i64| wave(mix(seed, times as u64), at * times as f64, period.saturating_mul(times));
    0.62 * (1.0 - octave(1).abs()).powi(2) + 0.22 * (1.0 - octave(3).abs()) + 0.1 + 0.06 * octave(9)
}
