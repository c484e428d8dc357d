//! Draws the shipyard.
//!
//! ```text
//! ┌ PARTS ─────┐  designs  title  undo  redo  mirror  ┌ SHIP ──────┐
//! │ categories │          the lesson's step           ├ STAGES ────┤
//! │ the list   │                                      ├ PROBLEMS ──┤
//! ├ a card ────┤  stages ─┤ the drawing ├─ problems   │            │
//! │            │     what can be done to a part       ├ LAUNCH ────┤
//! └────────────┘                 keys                 └────────────┘
//! ```

mod bars;
mod callouts;
mod drawing;
mod list;
mod readouts;
mod text;

use glam::dvec2;
use periapse_canvas::{Canvas, Rect};
use periapse_widgets::{Hits, Painter};

use crate::Shipyard;

// In layout units.
const MARGIN: f64 = 12.0;
/// The width of a column in the smallest window, and once there is room.
const COLUMN_WIDTHS: [f64; 2] = [204.0, 260.0];

impl Shipyard {
    /// Draws a frame, `seconds` after the last.
    pub fn draw(&mut self, canvas: &mut Canvas, seconds: f64) {
        self.refresh();
        self.mend_focus();
        let theme = self.style.theme(canvas.size());
        let (unit, inner) = (theme.unit, canvas.bounds().grow(-(MARGIN * theme.unit).round()));
        let width = (inner.size().x / 5.0).clamp(COLUMN_WIDTHS[0] * unit, COLUMN_WIDTHS[1] * unit).round();
        let column = |left: f64| Rect::at(dvec2(left, inner.min.y), dvec2(width, inner.size().y));
        let (left, right) = (column(inner.min.x), column(inner.max.x - width));
        let middle = Rect::new(
            dvec2(left.max.x + MARGIN * unit, inner.min.y),
            dvec2(right.min.x - MARGIN * unit, inner.max.y),
        );

        // The drawing must not move under a pointer that is placing a part.
        let is_still = self.editor.is_changing()
            && !self.is_keyed
            && self.mouse.at.is_some_and(|at| middle.contains(at));
        let ship = Some(self.bounds()).filter(|_| !is_still);
        self.camera.follow(bars::room_between(self, middle, unit), ship, seconds);
        self.shelf.scroll = list::scrolled(self, left, &theme);

        let mut hits = Hits::default();
        let mut painter = Painter::new(canvas, theme, &mut hits);
        painter.pointer = self.mouse.at.filter(|_| !self.is_keyed);
        painter.focus = Some(self.focus).filter(|_| self.is_keyed);
        let part_hits = drawing::draw(&mut painter, self);
        callouts::draw(&mut painter, self);
        list::draw(&mut painter, self, left);
        readouts::draw(&mut painter, self, right);
        bars::draw(&mut painter, self, middle);
        (self.hits, self.part_hits, self.unit) = (hits, part_hits, unit);
    }
}
