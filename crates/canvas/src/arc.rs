//! Circles, of which only the part that can be seen is turned into segments.

use std::f64::consts::TAU;

use glam::DVec2;

use crate::{Canvas, Dash, Pen, Rect};

/// The furthest that a chord strays from its arc, in pixels.
const TOLERANCE: f64 = 0.15;

/// The fewest chords in a whole circle, so that a small one is still round.
const FEWEST_CHORDS: f64 = 10.0;

impl Canvas {
    /// Draws a circle. The cost follows what is visible, whatever the radius.
    pub fn circle(&mut self, centre: DVec2, radius: f64, pen: Pen) {
        if let Some((start, sweep)) = visible_arc(self.clip(), centre, radius) {
            self.chords(centre, radius, start, sweep, pen);
        }
    }

    /// Draws part of a circle. Angles are in radians from +x towards +y, which is clockwise on the screen.
    pub fn arc(&mut self, centre: DVec2, radius: f64, start: f64, sweep: f64, pen: Pen) {
        let Some((seen_start, seen_sweep)) = visible_arc(self.clip(), centre, radius) else { return };
        let (start, sweep) = (start + sweep.min(0.0), sweep.abs().clamp(0.0, TAU));
        if seen_sweep >= TAU {
            return self.chords(centre, radius, start, sweep, pen);
        }
        let lead = (start - seen_start).rem_euclid(TAU);
        for lead in [lead, lead - TAU] {
            let (from, to) = (lead.max(0.0), (lead + sweep).min(seen_sweep));
            self.chords(centre, radius, seen_start + from, to - from, pen);
        }
    }

    /// Draws a dashed circle, with the dashes stretched a little so that they meet evenly.
    pub fn dashed_circle(&mut self, centre: DVec2, radius: f64, dash: Dash, pen: Pen) {
        let Some((start, sweep)) = visible_arc(self.clip(), centre, radius) else { return };
        let pitch = TAU / (TAU * radius / dash.period()).round().max(4.0);
        let first = (start / pitch).floor();
        let count = (sweep / pitch).round() as usize + if sweep < TAU { 2 } else { 0 };
        for index in 0..count {
            self.chords(centre, radius, (first + index as f64) * pitch, pitch * dash.duty(), pen);
        }
    }

    fn chords(&mut self, centre: DVec2, radius: f64, start: f64, sweep: f64, pen: Pen) {
        if sweep > 0.0 {
            let step = (8.0 * TOLERANCE / radius).sqrt().min(TAU / FEWEST_CHORDS);
            let count = (sweep / step).ceil();
            let point = |index| centre + DVec2::from_angle(start + sweep * f64::from(index) / count) * radius;
            self.polyline((0..=count as u32).map(point), pen);
        }
    }
}

/// The start and sweep of an arc that holds all of the circle that is inside `area`.
fn visible_arc(area: Rect, centre: DVec2, radius: f64) -> Option<(f64, f64)> {
    let corners = area.corners().map(|corner| corner - centre);
    let crosses = radius > 0.0
        && area.distance_to(centre) <= radius
        && corners.iter().any(|corner| corner.length() >= radius);
    if !crosses {
        return None;
    }
    if area.contains(centre) {
        return Some((0.0, TAU));
    }
    let towards = area.centre() - centre;
    let angles = corners.map(|corner| towards.perp_dot(corner).atan2(towards.dot(corner)));
    let least = angles.into_iter().fold(0.0, f64::min);
    let most = angles.into_iter().fold(0.0, f64::max);
    Some((towards.to_angle() + least, most - least))
}
