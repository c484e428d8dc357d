//! Hands out the screen's room, so that nothing is ever written over something else.
//!
//! ```text
//! ┌──────┐   text, from the top down    ┌──────┐    Each of the three columns is a free span that
//! └──────┘                              └──────┘    shrinks from either end as things are placed.
//!                                                   What is placed first matters most; what no
//! ┌──────┐                              ┌──────┐    longer fits is left out.
//! └──────┘   text, from the bottom up   └──────┘
//! ```

use glam::{DVec2, dvec2};
use periapse_canvas::{Align, Canvas, Rect, TextStyle};
use periapse_widgets::{Hits, Painter};

use super::{Control, Panel};
use crate::Theme;

// All in layout units.
const MARGIN: f64 = 12.0;
const GAP: f64 = 13.0;
/// The width of a side column in the smallest window, and once there is room.
const PANEL_WIDTHS: [f64; 2] = [196.0, 220.0];
/// Longer lines of prose are hard to read.
const WIDEST_TEXT: f64 = 600.0;
const CARD_WIDTH: f64 = 380.0;
/// A panel with less height than this would show no row.
const LEAST_PANEL_HEIGHT: f64 = 50.0;

#[derive(Clone, Copy)]
pub(crate) enum Column {
    Left,
    Middle,
    Right,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum End {
    Top,
    Bottom,
}

/// What a frame put where. It is kept until the next, to tell what a click is on.
#[derive(Default)]
pub(crate) struct Placed {
    pub areas: Vec<Rect>,
    pub controls: Hits<Control>,
}

pub(crate) struct Layout<'a> {
    pub canvas: &'a mut Canvas,
    pub placed: Placed,
    pub pointer: Option<DVec2>,
    theme: Theme,
    free: [Rect; 3],
}

impl<'a> Layout<'a> {
    pub(crate) fn new(canvas: &'a mut Canvas, theme: Theme, pointer: Option<DVec2>) -> Self {
        let inner = canvas.bounds().grow(-(MARGIN * theme.unit).round());
        let [narrow, wide] = PANEL_WIDTHS.map(|width| width * theme.unit);
        let width = (inner.size().x / 5.0).clamp(narrow, wide).round();
        let middle = (inner.size().x - 2.0 * (width + GAP * theme.unit)).min(WIDEST_TEXT * theme.unit);
        let column = |left: f64, width: f64| Rect::at(dvec2(left, inner.min.y), dvec2(width, inner.size().y));
        let free = [
            column(inner.min.x, width),
            column(inner.centre().x - middle / 2.0, middle),
            column(inner.max.x - width, width),
        ];
        Self { canvas, placed: Placed::default(), pointer, theme, free }
    }

    /// Lends the left column the width of a card while `draw` runs, if the middle column can spare that for good.
    /// Returns whether it could.
    pub(crate) fn with_wide_left(&mut self, draw: impl FnOnce(&mut Self)) -> bool {
        let ([left, middle, right], card) = (self.free, CARD_WIDTH * self.theme.unit);
        let [from, to] = [left.min.x + card + GAP * self.theme.unit, right.min.x - GAP * self.theme.unit];
        if to - from < card {
            return false;
        }
        self.free[0].max.x = left.min.x + card;
        draw(self);
        self.free[0].max.x = left.max.x;
        let size = dvec2((to - from).min(middle.size().x), middle.size().y);
        self.free[1] = Rect::around(dvec2(from.midpoint(to), middle.centre().y), size);
        true
    }

    /// From where to where the picture shows between the side columns, evenly about the middle one.
    pub(crate) fn between_sides(&self) -> [f64; 2] {
        let right = self.free(Column::Right).min.x;
        [2.0 * self.free(Column::Middle).centre().x - right, right]
    }

    /// What is still free of a column.
    pub(crate) fn free(&self, column: Column) -> Rect {
        self.free[column as usize]
    }

    /// Takes `height` pixels from one end of a column, if it has them.
    pub(crate) fn take(&mut self, column: Column, end: End, height: f64) -> Option<Rect> {
        let free = &mut self.free[column as usize];
        let mut taken = *free;
        match end {
            _ if height > free.size().y => return None,
            End::Top => (taken.max.y, free.min.y) = (free.min.y + height, free.min.y + height),
            End::Bottom => (taken.min.y, free.max.y) = (free.max.y - height, free.max.y - height),
        }
        Some(taken)
    }

    /// Leaves `units` of a column empty.
    pub(crate) fn skip(&mut self, column: Column, end: End, units: f64) {
        let height = (units * self.theme.unit).round().min(self.free(column).size().y);
        self.take(column, end, height);
    }

    /// Draws a panel at one end of a column, and returns the room that it left for a drawing.
    pub(crate) fn panel(&mut self, column: Column, end: End, panel: &Panel) -> Option<Rect> {
        self.narrowed_panel(column, end, panel, f64::INFINITY)
    }

    /// Draws a wide panel at the top of a column.
    pub(crate) fn card(&mut self, column: Column, panel: &Panel) -> Option<Rect> {
        self.narrowed_panel(column, End::Top, panel, CARD_WIDTH * self.theme.unit)
    }

    fn narrowed_panel(&mut self, column: Column, end: End, panel: &Panel, widest: f64) -> Option<Rect> {
        let room = self.free(column).size().min(dvec2(widest, f64::INFINITY));
        let wanted = panel.height(room.x);
        if room.y < wanted.min(LEAST_PANEL_HEIGHT * self.theme.unit) {
            return None;
        }
        let area = self.take(column, end, wanted.min(room.y))?;
        let area = Rect::around(area.centre(), dvec2(room.x, area.size().y));
        self.skip(column, end, GAP);

        self.placed.areas.push(area.grow(GAP / 2.0 * self.theme.unit));
        let mut painter = Painter::new(self.canvas, self.theme, &mut self.placed.controls);
        painter.pointer = self.pointer;
        panel.draw(&mut painter, area)
    }

    /// Draws a panel in whichever side column has more room.
    pub(crate) fn side_panel(&mut self, panel: &Panel) -> Option<Rect> {
        let left = self.free(Column::Left).size();
        let fits_left = left.y >= panel.height(left.x).min(self.free(Column::Right).size().y);
        self.panel(if fits_left { Column::Left } else { Column::Right }, End::Top, panel)
    }

    /// Writes centred, wrapped text at one end of the middle column.
    pub(crate) fn write_centred(&mut self, end: End, text: &str, style: TextStyle) {
        let style = style.aligned(Align::Centre);
        let mut lines = style.wrap(text, self.free(Column::Middle).size().x);
        lines.truncate((self.free(Column::Middle).size().y / style.line_height()) as usize);
        let Some(area) = self.take(Column::Middle, end, lines.len() as f64 * style.line_height()) else {
            return;
        };
        for (index, line) in lines.into_iter().enumerate() {
            self.write(dvec2(area.centre().x, area.min.y + index as f64 * style.line_height()), line, style);
        }
    }

    /// Writes one line in room that has been taken, clearing what is behind it.
    pub(crate) fn write(&mut self, at: DVec2, text: &str, style: TextStyle) -> Rect {
        let area = style.measure(at, text);
        let margin = dvec2(2.0 * self.theme.unit, 0.0);
        self.clear(Rect::new(area.min - margin, area.max + margin));
        self.canvas.text(at, text, style)
    }

    /// Clears an area and keeps labels out of it.
    pub(crate) fn clear(&mut self, area: Rect) {
        self.canvas.erase(area);
        self.placed.areas.push(area);
    }
}
