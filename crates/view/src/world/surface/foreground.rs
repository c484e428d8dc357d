//! The ground on this side of the solid line: rows of folds, craters, stones and waves that come towards the viewer.
//!
//! Rows lie at depths that grow in a fixed ratio, and all in a row is sized by its depth. That reads as perspective,
//! and is the same picture at every zoom: rows spread downwards and fade as new ones part from the solid line. They
//! are fixed to the ground, so they also show how fast it is passing.

use std::f64::consts::{PI, TAU};

use glam::{DVec2, dvec2};
use periapse_canvas::Pen;

use super::land::Land;
use crate::noise::{Dice, mix, wave};
use crate::viewport::ramp;
use crate::world::Painter;

/// How many rows there are for each doubling of the depth.
const ROWS_AN_OCTAVE: f64 = 2.0;
/// The depths between which rows are seen, in layout units.
const DEPTHS: [f64; 2] = [3.0, 520.0];
/// The shortest step along a row, in layout units.
const FINEST_STEP: f64 = 5.0;
/// The radii between which the rows take over from the picture of the globe, in layout units.
const HANDOVER: [f64; 2] = [4000.0, 11_000.0];
/// The most cells round a row. Beyond it, angles would have too few digits to tell them apart.
const MOST_CELLS: f64 = 1e14;

pub(super) fn draw(painter: &mut Painter<'_>, land: &Land<'_>) {
    let disc = land.disc;
    let strength = ramp(disc.size, HANDOVER[0], HANDOVER[1]);
    // Deep inside a celestial, a great length of its ground lies round the camera, and all of it out of sight.
    let [from, to] = disc.seen_angles();
    if strength <= 0.0 || (to - from) * disc.radius > 4.0 * disc.area.size().length() {
        return;
    }
    let daylight = disc.light.on_limb(DVec2::from_angle(disc.middle_angle()), 0.65);
    let [first, last] = DEPTHS.map(|depth| ROWS_AN_OCTAVE * (depth / disc.size).log2());
    for index in first.ceil() as i32..=last.floor() as i32 {
        let share = (f64::from(index) / ROWS_AN_OCTAVE).exp2();
        let depth = share * disc.size;
        let shine = ramp(depth, DEPTHS[0], 9.0) * ramp(depth.ln(), DEPTHS[1].ln(), 4.2);
        let row =
            Row { land, share, seed: mix(land.page.seed, index as u64), shine: strength * daylight * shine };
        row.folds(painter);
        if depth > 7.0 {
            row.things(painter);
        }
    }
}

struct Row<'a> {
    land: &'a Land<'a>,
    /// Its depth as a share of the radius, and so also the angle of a length that equals its depth.
    share: f64,
    seed: u64,
    shine: f64,
}

impl Row<'_> {
    /// The number of cells round the celestial that are about so many depths long.
    fn cells(&self, depths: f64) -> f64 {
        (TAU / (depths * self.share)).round().clamp(1.0, MOST_CELLS)
    }

    /// The places of the cells that are seen, among so many.
    fn seen(&self, cells: f64) -> std::ops::RangeInclusive<i64> {
        let [first, last] = self.land.disc.seen_angles().map(|angle| (angle / TAU * cells).floor() as i64);
        first - 1..=last + 1
    }

    fn noise(&self, part: u64, angle: f64, depths: f64) -> f64 {
        let cells = self.cells(depths);
        wave(self.seed ^ part, angle / TAU * cells, cells as i64)
    }

    /// The point that is so many of the row's depths under the ground.
    fn point(&self, angle: f64, depths: f64) -> DVec2 {
        let disc = self.land.disc;
        disc.polar(angle, disc.ground_at(angle) - depths * self.share * disc.radius)
    }

    fn pen(&self, painter: &Painter<'_>, angle: f64) -> Pen {
        painter.theme.pen(self.land.color_at(angle)).fade(self.shine)
    }

    /// A broken line along the row, on land.
    fn folds(&self, painter: &mut Painter<'_>) {
        let shortest = (FINEST_STEP / (self.share * self.land.disc.size)).max(0.11);
        let cells = self.cells(shortest).log2().floor().exp2();
        let mut last = None;
        for cell in self.seen(cells) {
            let angle = cell as f64 * TAU / cells;
            let shine = ramp(self.noise(1, angle, 2.6), -0.55, 0.5);
            if self.land.is_sea(angle) {
                last = None;
                continue;
            }
            let at =
                self.point(angle, 1.0 + 0.13 * self.noise(2, angle, 2.1) + 0.04 * self.noise(3, angle, 0.6));
            if let Some(from) = last.replace(at).filter(|_| shine > 0.0) {
                self.line(painter, [from, at], self.pen(painter, angle).fade(0.42 * shine));
            }
        }
    }

    /// What lies between this row and the next.
    fn things(&self, painter: &mut Painter<'_>) {
        let (cells, has_craters) = (self.cells(1.6), self.land.page.art.scattered_craters > 0);
        for cell in self.seen(cells) {
            let dice = &mut Dice(mix(self.seed, cell.rem_euclid(cells as i64) as u64));
            let (angle, chance) =
                ((cell as f64 + dice.between(0.2, 0.8)) * TAU / cells, dice.between(0.0, 1.0));
            let pen = self.pen(painter, angle);
            if self.land.inland(angle) < -0.6 * self.share {
                self.swell(painter, angle, dice, pen);
            } else if self.land.inland(angle) < self.share {
                continue;
            } else if has_craters && chance < 0.2 {
                self.crater(painter, angle, dice.between(0.2, 0.62), pen);
            } else if self.land.page.is_solid && chance > 0.72 {
                self.stone(painter, angle, dice, pen);
            }
        }
    }

    /// A crest that rises and sinks.
    fn swell(&self, painter: &mut Painter<'_>, angle: f64, dice: &mut Dice, pen: Pen) {
        let (half, depths) = (dice.between(0.3, 0.62), dice.between(0.9, 1.3));
        let life = 0.6 + 0.4 * (dice.between(0.0, TAU) + 0.9 * self.land.disc.age).sin();
        let section: &[[f64; 2]] = if self.share * self.land.disc.size < 20.0 {
            &[[-1.0, 0.0], [1.0, 0.0]]
        } else {
            &[[-1.0, 0.1], [-0.6, 0.0], [-0.25, 0.3], [0.0, 1.0], [0.25, 0.3], [0.6, 0.0], [1.0, 0.1]]
        };
        let points =
            section.iter().map(|[x, y]| self.point(angle + x * half * self.share, depths - 0.055 * y * life));
        painter.canvas.polyline(points, pen.fade(0.62 * life));
    }

    /// Seen from low down: a flat oval, whose far wall is the brighter. `radius` is in the row's depths.
    fn crater(&self, painter: &mut Painter<'_>, angle: f64, radius: f64, pen: Pen) {
        let size = radius * self.share * self.land.disc.size;
        let [left, right] = [1.0, -1.0].map(|side| self.point(angle + side * radius * self.share, 1.21));
        let (middle, along) = (left.midpoint(right), (right - left) / 2.0);
        let down = self.land.disc.vector(DVec2::from_angle(angle)) * -painter.units(0.19 * size);
        // On a steep wall an oval would look like a slide of rock.
        let pen = pen.fade(ramp(along.normalize_or_zero().dot(down.normalize_or_zero()).abs(), 0.35, 0.2));
        let count = (1.6 * size.sqrt()).clamp(4.0, 12.0) as u32;
        for (scale, start, shine) in
            [(dvec2(1.0, 1.0), 0.0, 0.34), (dvec2(1.0, 1.0), PI, 0.62), (dvec2(0.8, 0.35), PI, 0.26)]
        {
            let point = |step: u32| {
                let offset = DVec2::from_angle(start + PI * f64::from(step) / f64::from(count)) * scale;
                middle + along * offset.x + down * (offset.y + 1.0 - scale.x)
            };
            for step in (0..count).filter(|_| size > 8.0 || scale.x == 1.0) {
                self.line(painter, [point(step), point(step + 1)], pen.fade(shine * ramp(size, 2.0, 5.0)));
            }
        }
    }

    fn stone(&self, painter: &mut Painter<'_>, angle: f64, dice: &mut Dice, pen: Pen) {
        let (foot, up) =
            (self.point(angle, dice.between(1.15, 1.3)), self.land.disc.vector(DVec2::from_angle(angle)));
        let size = dice.between(0.02, 0.05) * self.share * self.land.disc.radius;
        if size < painter.units(1.5) {
            return painter.canvas.dot(foot, pen.fade(0.5));
        }
        let corners = [
            [-1.2, 0.0],
            [-0.7, dice.between(0.5, 1.0)],
            [0.3, dice.between(0.7, 1.2)],
            [1.0, 0.3],
            [1.1, 0.0],
        ];
        painter.canvas.polyline(corners.map(|[x, y]| foot + (up.perp() * x + up * y) * size), pen.fade(0.45));
    }

    /// A long step could cut across a narrow valley, where it would look solid.
    fn line(&self, painter: &mut Painter<'_>, [from, to]: [DVec2; 2], pen: Pen) {
        if [0.0, 0.25, 0.5, 0.75, 1.0].into_iter().all(|share| self.land.skyline.covers(from.lerp(to, share)))
        {
            painter.canvas.line(from, to, pen);
        }
    }
}
