//! Draws single widgets, and notes where each went.

use glam::{DVec2, dvec2};
use periapse_canvas::{Align, Canvas, Color, Rect, TextStyle};

use crate::{Hits, Scroll, Theme, sharp};

/// The height of capitals in read-outs, in layout units.
pub const TEXT_SIZE: f64 = 9.0;

/// One drawing of a screen whose controls are of the type `C`.
#[non_exhaustive]
pub struct Painter<'a, C> {
    /// What it draws on.
    pub canvas: &'a mut Canvas,
    /// How.
    pub theme: Theme,
    /// Where the mouse is. The widget under it is lit.
    pub pointer: Option<DVec2>,
    /// The control that the keys are on. It is lit too.
    pub focus: Option<C>,
    hits: &'a mut Hits<C>,
}

impl<'a, C: Copy + PartialEq> Painter<'a, C> {
    /// With nothing lit. It adds to `hits`.
    pub fn new(canvas: &'a mut Canvas, theme: Theme, hits: &'a mut Hits<C>) -> Self {
        Self { canvas, theme, pointer: None, focus: None, hits }
    }

    /// Gives an area to a control, and returns whether that is lit.
    pub fn claim(&mut self, area: Rect, control: C) -> bool {
        self.hits.add(area, control);
        self.focus == Some(control) || self.pointer.is_some_and(|pointer| area.contains(pointer))
    }

    /// One line, centred in the height of `area` and cut to its width.
    pub fn label(&mut self, area: Rect, text: &str, style: TextStyle) {
        let x = match style.align {
            Align::Left => area.min.x,
            Align::Centre => area.centre().x,
            Align::Right => area.max.x,
        };
        let at = dvec2(x, area.centre().y - 0.5 * style.line_height());
        self.canvas.text(at, &style.elide(text, area.size().x), style);
    }

    /// Wrapped text from the top of `area`. If it is too long, the last line that fits ends in an ellipsis.
    pub fn paragraph(&mut self, area: Rect, text: &str, style: TextStyle) {
        let (lines, room) =
            (style.wrap(text, area.size().x), (area.size().y / style.line_height() + 1e-6) as usize);
        for index in 0..lines.len().min(room) {
            let line = if index + 1 == room { lines[index..].join(" ") } else { lines[index].to_owned() };
            let corner = area.min + DVec2::Y * (index as f64 * style.line_height());
            self.label(Rect::at(corner, dvec2(area.size().x, style.line_height())), &line, style);
        }
    }

    /// The box round whatever is chosen.
    pub fn cursor(&mut self, area: Rect) {
        self.canvas.rect(area.grow(-self.theme.unit), self.theme.pen(self.theme.palette.accent).fade(0.7));
    }

    /// A button. One that `is_on` is underscored, and one with no control is dimmed.
    pub fn button(&mut self, area: Rect, label: &str, control: Option<C>, is_on: bool) {
        let (palette, is_lit) =
            (self.theme.palette, control.is_some_and(|control| self.claim(area, control)));
        let border = sharp(area);
        self.canvas.rect(border, self.theme.pen(if is_lit { palette.accent } else { palette.faint }));
        if is_on {
            self.canvas.line(
                dvec2(border.min.x, border.max.y),
                border.max,
                self.theme.pen(palette.text).widen(2.0),
            );
        }
        let color = match control {
            None => palette.faint,
            Some(_) if is_lit || is_on => palette.text,
            Some(_) => palette.accent,
        };
        self.label(area.grow(-1.0), label, self.theme.text(TEXT_SIZE, color).aligned(Align::Centre));
    }

    /// Buttons of one width, side by side.
    pub fn buttons(&mut self, area: Rect, buttons: &[(String, C)]) {
        for (area, (label, control)) in self.columns(area, buttons.len()).zip(buttons) {
            self.button(area, label, Some(*control), false);
        }
    }

    /// A row cut into equal parts, with gaps between them.
    pub fn columns(&self, row: Rect, count: usize) -> impl Iterator<Item = Rect> + use<C> {
        let gap = 2.0 * self.theme.unit;
        let size = dvec2((row.size().x + 2.0 * gap) / count as f64, row.size().y);
        (0..count)
            .map(move |index| Rect::at(row.min + DVec2::X * (index as f64 * size.x - gap), size).grow(-gap))
    }

    /// Makes a link of the `text` that has been written in `area`.
    pub(crate) fn underline(&mut self, area: Rect, text: Rect, color: Color, control: C) {
        let pen = self.theme.pen(color).fade(if self.claim(area, control) { 1.0 } else { 0.35 });
        self.canvas.line(dvec2(text.min.x, text.max.y - 0.5), dvec2(text.max.x, text.max.y - 0.5), pen);
        if self.focus == Some(control) {
            self.cursor(area.grow(3.0 * self.theme.unit));
        }
    }

    /// A value between arrows. Its left half has the first control, and its right half the second.
    pub fn stepper(&mut self, area: Rect, value: &str, style: TextStyle, controls: [C; 2]) {
        let (unit, half) = (self.theme.unit, area.size() * dvec2(0.5, 1.0));
        self.label(
            Rect::around(area.centre(), area.size() - DVec2::X * 32.0 * unit),
            value,
            style.aligned(Align::Centre),
        );
        for (side, control) in [-1.0, 1.0].into_iter().zip(controls) {
            let is_lit =
                self.claim(Rect::around(area.centre() + DVec2::X * (side * half.x / 2.0), half), control);
            let tip = area.centre() + dvec2(side * (half.x - 8.0 * unit), 0.0);
            let wing = |y: f64| tip + dvec2(-5.0 * side, y) * unit;
            self.canvas.polyline([wing(-5.0), tip, wing(5.0)], style.pen.fade(0.7));
            if is_lit {
                self.cursor(Rect::around(wing(0.0).midpoint(tip), DVec2::splat(19.0 * unit)));
            }
        }
    }

    /// Shows how much of a list is in sight, along the right edge of `area`, unless all of it is.
    pub fn scroll_bar(&mut self, area: Rect, scroll: Scroll) {
        let shown = scroll.rows();
        if shown.len() < scroll.length() {
            let at = |row: usize| {
                dvec2(area.max.x, area.min.y + area.size().y * row as f64 / scroll.length() as f64)
            };
            self.canvas.line(at(0), at(scroll.length()), self.theme.pen(self.theme.palette.faint));
            self.canvas.line(
                at(shown.start),
                at(shown.end),
                self.theme.pen(self.theme.palette.dim).widen(3.0),
            );
        }
    }

    /// Keys with what they do, as many as fit along `area`. One with a control can be clicked too.
    pub fn hints<'h>(&mut self, area: Rect, hints: impl IntoIterator<Item = (&'h str, &'h str, Option<C>)>) {
        let (unit, style) = (self.theme.unit, self.theme.text(TEXT_SIZE, self.theme.palette.dim));
        let mut at = dvec2(area.min.x, area.max.y - style.line_height());
        for (key, verb, control) in hints {
            if at.x + style.width(key) + 8.0 * unit + style.width(verb) > area.max.x {
                break;
            }
            let key = self.canvas.text(at, key, style.colored(self.theme.palette.accent));
            let words = self.canvas.text(dvec2(key.max.x + 8.0 * unit, at.y), verb, style);
            if let Some(control) = control {
                self.claim(Rect::new(key.min, words.max).grow(6.0 * unit), control);
            }
            at.x = words.max.x + 22.0 * unit;
        }
    }
}
