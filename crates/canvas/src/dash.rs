use glam::DVec2;

use crate::{Canvas, Pen};

/// A pattern of dashes, in pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Dash {
    on: f64,
    off: f64,
}

impl Dash {
    /// Dashes `on` long, `off` apart. With `on` 0 they are dots. A gap is at least one pixel.
    pub const fn new(on: f64, off: f64) -> Self {
        Self { on: on.max(0.0), off: off.max(1.0) }
    }

    pub(crate) fn period(self) -> f64 {
        self.on + self.off
    }

    /// The share of a period that is drawn, kept above 0 so that a dot on a circle is still an arc.
    pub(crate) fn duty(self) -> f64 {
        (self.on / self.period()).max(1e-3)
    }
}

impl Canvas {
    /// Draws a dashed line, beginning with a dash at `from`.
    pub fn dashed_line(&mut self, from: DVec2, to: DVec2, dash: Dash, pen: Pen) {
        self.dashed_polyline([from, to], dash, pen);
    }

    /// Joins the points with dashes that carry on round the corners. What is off the screen costs nothing.
    pub fn dashed_polyline(&mut self, points: impl IntoIterator<Item = DVec2>, dash: Dash, pen: Pen) {
        let mut phase = 0.0;
        points.into_iter().reduce(|from, to| {
            if let Some((enters, leaves)) = self.clip().clip(from, to) {
                self.dashes(enters, leaves, (phase + from.distance(enters)) % dash.period(), dash, pen);
            }
            let travelled = phase + from.distance(to);
            phase = if travelled.is_finite() { travelled % dash.period() } else { 0.0 };
            to
        });
    }

    fn dashes(&mut self, from: DVec2, to: DVec2, phase: f64, dash: Dash, pen: Pen) {
        let (direction, length) = (to - from).normalize_and_length();
        let mut start = -phase;
        while start < length {
            let end = start + dash.on;
            if end >= 0.0 {
                self.line(from + direction * start.max(0.0), from + direction * end.min(length), pen);
            }
            start += dash.period();
        }
    }
}
