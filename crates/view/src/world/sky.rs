//! Stars and the reference grid: what shows motion and scale when nothing else is near.

use std::f64::consts::TAU;

use glam::{DVec2, dvec2};

use super::cover::Cover;
use super::{Painter, Rank};
use crate::context::DrawContext;
use crate::format;
use crate::viewport::{ramp, scatter};

/// Stars in each million square layout units.
const STAR_DENSITY: f64 = 230.0;
/// How fast the nearest stars pass for each tenfold of speed, in layout units a second.
const DRIFT_PER_DECADE: f64 = 7.0;
/// The closest that grid lines come before they have faded out, in layout units.
const FINEST_GRID: f64 = 22.0;
/// The speeds across the screen between which the grid fades, as it would only flicker, in layout units a second.
const GRID_BLUR: [f64; 2] = [700.0, 2500.0];

/// Real stars would never move. These drift gently against the velocity, to show which way the ship is going.
#[derive(Default)]
pub(crate) struct Stars {
    drift: DVec2,
}

impl Stars {
    /// `velocity` is the camera's, m/s, turned as the screen shows it.
    pub(crate) fn drift(&mut self, velocity: DVec2, real_seconds: f64) {
        let pace = DRIFT_PER_DECADE * (1.0 + velocity.length()).log10();
        self.drift -= velocity.normalize_or_zero() * pace * real_seconds;
    }

    pub(crate) fn draw(&self, painter: &mut Painter<'_>, cover: &Cover<'_>) {
        let (size, unit) = (painter.viewport.area.size(), painter.theme.unit);
        let count = (size.x * size.y / (unit * unit) / 1e6 * STAR_DENSITY) as u64;
        let pen = painter.theme.pen(painter.theme.palette.text).fade(cover.darkness);
        for star in 0..count {
            let [x, y, depth] = [0, 1, 2].map(|part| scatter(3 * star + part));
            let nearness = 0.2 + 0.8 * depth.powi(3);
            let at = (dvec2(x, y) * size + self.drift * nearness * unit).rem_euclid(size);
            if !cover.hides(at) {
                painter.canvas.dot(at, pen.widen(0.8 + 0.6 * nearness as f32).fade(0.1 + 0.5 * nearness));
            }
        }
    }
}

/// Draws a grid fixed to the frame of reference, which passes the camera at `speed` metres per real second.
/// Where that is too fast to follow, rings about the ship show the scale instead.
pub(crate) fn grid(painter: &mut Painter<'_>, context: &DrawContext<'_>, speed: f64, cover: &Cover<'_>) {
    let (viewport, unit) = (painter.viewport, painter.theme.unit);
    let blur = ramp(viewport.pixels(speed) / unit, GRID_BLUR[0], GRID_BLUR[1]);
    if blur > 0.0 {
        let ship = context.subject.map(|subject| viewport.point(context.motion(subject).position));
        range_rings(
            painter,
            cover,
            ship.filter(|&at| viewport.area.contains(at)).unwrap_or(viewport.area.centre()),
            blur,
        );
    }
    if blur == 1.0 {
        return;
    }
    let finest = 10_f64.powf((FINEST_GRID * unit * viewport.metres_per_pixel).log10().ceil());
    for spacing in [finest, 10.0 * finest].map(|metres| viewport.pixels(metres)) {
        let strength = ramp((spacing / unit / FINEST_GRID).log10(), 0.0, 1.1).powf(0.8);
        let pen = painter.theme.pen(painter.theme.palette.faint).fade(0.4 * strength * (1.0 - blur));
        // The lines stay upright. In a frame that turns they are pinned at a crossing near the middle.
        let metres = spacing * viewport.metres_per_pixel;
        let crossing = (context.axes.local_point(viewport.centre) / metres).round() * metres;
        let first = viewport.point(context.axes.world_point(crossing)).rem_euclid(DVec2::splat(spacing));
        for axis in 0..2 {
            for line in 0..(viewport.area.size()[axis] / spacing).ceil() as u32 {
                let mut ends = viewport.area;
                ends.min[axis] = first[axis] + f64::from(line) * spacing;
                ends.max[axis] = ends.min[axis];
                for [from, to] in cover.uncovered([ends.min, ends.max]) {
                    painter.canvas.line(from, to, pen);
                }
            }
        }
    }
}

fn range_rings(painter: &mut Painter<'_>, cover: &Cover<'_>, centre: DVec2, strength: f64) {
    let (viewport, theme) = (painter.viewport, painter.theme);
    let step = format::round_down(0.48 * viewport.area.size().y * viewport.metres_per_pixel);
    let pen = theme.pen(theme.palette.faint).fade(0.7 * strength).widen(1.3);
    for metres in (1..=(2.0 * viewport.reach() / step) as u32).map(|ring| f64::from(ring) * step) {
        let radius = viewport.pixels(metres);
        let count = (TAU * radius / (11.0 * theme.unit)).round();
        let dots =
            (0..count as u32).map(|dot| centre + DVec2::from_angle(TAU * f64::from(dot) / count) * radius);
        dots.filter(|&at| viewport.area.contains(at) && !cover.hides(at))
            .for_each(|at| painter.canvas.dot(at, pen));
        let (at, color) = (centre + DVec2::from_angle(0.2) * radius, theme.palette.dim.fade(0.55 * strength));
        painter.labels.add(Rank::Detail, at, 0.0, format::round_distance(metres), color);
    }
}
