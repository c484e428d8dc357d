//! Tone without filling: fine lines along the parallels, as an engraver shades a ball.
//!
//! Every 2ⁿth of the chart's parallels is drawn, and each piece of one fades as its neighbours come too close on the
//! screen. So the lines keep one density at every zoom and up to the limb, and their number follows the area.

use std::f64::consts::TAU;

use glam::{DVec2, DVec3};
use periapse_canvas::Pen;

use super::face::Face;
use crate::atlas::{ROWS, latitude_of};
use crate::viewport::{ramp, scatter};
use crate::world::Painter;

/// The gaps to its neighbours between which a line fades in, in layout units.
const GAPS: [f64; 2] = [2.9, 4.6];
/// How far a piece may stray from its parallel, in layout units.
const TOLERANCE: f64 = 0.55;
/// The longest piece, in degrees of a great circle. Each has one brightness.
const LONGEST_PIECE_DEG: f64 = 9.5;
/// What is left of the hatching at night.
const NIGHT: f64 = 0.13;
/// Fainter pieces are left out.
const FAINTEST: f64 = 0.028;

pub(super) fn draw(painter: &mut Painter<'_>, face: Face<'_>) {
    let (middle, reach) = face.seen_cap();
    let [cap, near] = [middle, DVec3::Z].map(|point| face.chart.sphere.place(point));
    // A close view shows only the limb, and wider, fainter lines there leave room for what flies over it.
    let gaps = GAPS.map(|gap| {
        gap * (1.0 + 0.8 * ramp(face.disc.size, 260.0, 600.0) + 1.5 * ramp(face.disc.size, 1500.0, 4500.0))
    });
    let face = Face { strength: face.strength * (1.0 - 0.5 * ramp(face.disc.size, 500.0, 2500.0)), ..face };
    for row in 1..ROWS {
        let gap = face.disc.size * TAU / 2.0 * f64::from(1 << row.trailing_zeros()) / ROWS as f64;
        let latitude = latitude_of(row);
        if gap <= gaps[0] {
            continue;
        }
        let [Some(seen), Some(_)] = [within(cap, reach, latitude), within(near, TAU / 4.0, latitude)] else {
            continue;
        };
        let parallel = Parallel { face, row, gaps: gaps.map(|least| least / gap) };
        for turn in [-360.0, 0.0, 360.0] {
            parallel.draw(painter, seen.map(|end| (end + turn).clamp(-180.0, 180.0)));
        }
    }
}

/// The longitudes between which a parallel is inside a cap, by the spherical law of cosines.
fn within(middle: DVec2, reach: f64, latitude: f64) -> Option<[f64; 2]> {
    let ((sin, cos), (middle_sin, middle_cos)) =
        (latitude.to_radians().sin_cos(), middle.y.to_radians().sin_cos());
    let cosine = (reach.cos() - sin * middle_sin) / (cos * middle_cos).max(1e-12);
    let half = cosine.max(-1.0).acos().to_degrees();
    (cosine < 1.0).then_some([middle.x - half, middle.x + half])
}

struct Parallel<'a> {
    face: Face<'a>,
    row: usize,
    /// The foreshortenings between which it fades in.
    gaps: [f64; 2],
}

impl Parallel<'_> {
    fn draw(&self, painter: &mut Painter<'_>, [mut from, last]: [f64; 2]) {
        let Face { disc, art, chart, strength, .. } = self.face;
        let girth = latitude_of(self.row).to_radians().cos();
        let step = (8.0 * TOLERANCE / (disc.size * girth)).sqrt().to_degrees().min(LONGEST_PIECE_DEG / girth);
        // Pieces end at other longitudes on each parallel, or their steps in brightness would line up.
        let stagger = scatter(self.row as u64);
        for run in &chart.rows[self.row] {
            let until = run.until.min(last);
            let (colour, shade) = match run.marking.map(|index| art.markings.get(index)) {
                None => (None, art.shade),
                Some(Some(marking)) if marking.bands.is_empty() => (marking.colour, marking.shade),
                // Cloud is streaked.
                Some(Some(marking)) => (marking.colour, marking.shade * (0.72 + 0.4 * stagger)),
                // A crater's floor.
                Some(None) => (None, 0.0),
            };
            let pen = painter.theme.pen(disc.tint(colour)).fade(shade * strength);
            while from < until {
                let to = (((from / step + stagger + 1e-6).floor() + 1.0 - stagger) * step).min(until);
                self.piece(painter, [from, to], pen);
                from = to;
            }
        }
    }

    fn piece(&self, painter: &mut Painter<'_>, longitudes: [f64; 2], pen: Pen) {
        let Face { disc, chart, .. } = self.face;
        let [from, to] =
            longitudes.map(|longitude| chart.sphere.point(DVec2::new(longitude, latitude_of(self.row))));
        let (middle, along) = (from.midpoint(to), (to - from).normalize_or(DVec3::X));
        // Areas shrink by z, and whatever of that is not along the line is across it.
        let foreshortening = middle.z / along.truncate().length().max(0.3);
        let shine = ramp(foreshortening, self.gaps[0], self.gaps[1]) * disc.light.on_ground(middle, NIGHT);
        if shine * f64::from(pen.color.0[3]) > 255.0 * FAINTEST {
            let on_limb = || from.lerp(to, from.z / (from.z - to.z));
            let ends = [from, to].map(|end| if end.z < 0.0 { on_limb() } else { end });
            self.face.line(painter, ends, pen.fade(shine));
        }
    }
}
