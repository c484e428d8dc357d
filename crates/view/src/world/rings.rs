//! A planet's rings, with its shadow across them.

use std::f64::consts::{PI, TAU};

use glam::{DVec2, FloatExt};
use periapse_canvas::Pen;
use periapse_game::Ring;

use super::disc::Disc;
use super::{Painter, Rank};
use crate::noise::{mix, wave};
use crate::viewport::{ramp, scatter};

/// The closest that the lines of a ring come before they have faded out, in layout units: from far out, where they
/// merge into bands, and from near.
const FINEST_RINGLETS: [f64; 2] = [0.9, 4.7];
/// How far a chord may stray from its circle, in layout units.
const TOLERANCE: f64 = 0.42;
/// What is left of a ring in the planet's shadow.
pub(super) const SHADOW: f64 = 0.16;
/// The widths of the finest and the broadest bands of light and dark within a ring that show, in layout units.
const BAND_WIDTHS: [f64; 2] = [5.0, 160.0];

/// A band of fine circles, each with a brightness of its own that it keeps at every zoom.
pub(super) fn draw(painter: &mut Painter<'_>, disc: &Disc<'_>, ring: &Ring) {
    let viewport = painter.viewport;
    let [inner, outer] = [ring.inner, ring.outer].map(|radius| viewport.pixels(radius));
    let width = (outer - inner) / painter.theme.unit;
    let strength = ring.brightness * ramp(outer, painter.units(4.0), painter.units(10.0));
    if strength <= 0.0 || width <= 0.0 || !disc.sees_between(inner, outer) {
        return;
    }
    let pen = painter.theme.pen(disc.color);
    [inner, outer].into_iter().for_each(|edge| ringlet(painter, disc, edge, pen.fade(0.15 + 0.6 * strength)));

    // From within a ring, its lines would only hide the rocks and grains that it is made of.
    let strength = strength * ramp(width.log10(), 3.75, 2.9);
    let nearness = ramp(outer / painter.theme.unit, 60.0, 800.0);
    let most = width / FINEST_RINGLETS[0].lerp(FINEST_RINGLETS[1], nearness);
    let count = most.log2().floor().exp2();
    if strength <= 0.0 || count < 2.0 {
        return;
    }
    let pitch = (outer - inner) / count;
    let [first, last] = disc.seen_distances().map(|at| ((at - inner) / pitch).ceil().clamp(1.0, count));
    let newest = (most / count).log2();
    for line in first as u64..last as u64 {
        let share = line as f64 / count;
        let shine =
            0.46.lerp(0.26, nearness) + 0.55 * scatter(share.to_bits() ^ ring.inner.to_bits()).powi(3);
        let faded = pen.fade(strength * shine * if line % 2 == 1 { newest } else { 1.0 });
        ringlet(painter, disc, inner + line as f64 * pitch, faded);
    }
    if let Some(name) = ring.name.as_deref().filter(|_| width > 40.0) {
        let outward = (viewport.area.centre() - disc.centre).normalize_or(DVec2::Y);
        let at = disc.centre
            + DVec2::from_angle((painter.units(140.0) / outer).min(1.0)).rotate(outward)
                * inner.midpoint(outer);
        painter.labels.add(Rank::Detail, at, 0.0, name, disc.color.fade(0.8));
    }
}

/// The brightness of a ring at a radius in metres, from 0 to 1. Each octave of it keeps its place at every zoom, and
/// fades as it grows too fine or too broad to see.
pub(super) fn banding(painter: &Painter<'_>, ring: &Ring, radius: f64) -> f64 {
    let [finest, broadest] =
        BAND_WIDTHS.map(|units| (painter.units(units) * painter.viewport.metres_per_pixel).log2());
    let octave = |power: i32| {
        let weight = (f64::from(power) - finest).min(broadest - f64::from(power)).min(1.0);
        weight * wave(mix(ring.inner.to_bits(), power as u64), radius / f64::from(power).exp2(), i64::MAX)
    };
    (0.72 + 0.26 * (finest.ceil() as i32..=broadest.floor() as i32).map(octave).sum::<f64>()).clamp(0.2, 1.0)
}

fn ringlet(painter: &mut Painter<'_>, disc: &Disc<'_>, radius: f64, pen: Pen) {
    let midnight = disc.light.bearing().to_angle() + PI;
    let half = disc.light.shadow_on_circle(radius / painter.viewport.pixels(disc.body.radius()));
    for [from, to] in disc.chords(radius, painter.units(TOLERANCE), 12.0) {
        let nearest = midnight + ((from - midnight) / TAU).round() * TAU;
        let [dusk, dawn] = [nearest - half, nearest + half].map(|edge| edge.clamp(from, to));
        for (from, to, shine) in [(from, dusk, 1.0), (dusk, dawn, SHADOW), (dawn, to, 1.0)] {
            if from < to {
                painter.canvas.line(disc.polar(from, radius), disc.polar(to, radius), pen.fade(shine));
            }
        }
    }
}
