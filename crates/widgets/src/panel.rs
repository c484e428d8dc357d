//! A framed panel of rows: what every instrument is made of.

use glam::{DVec2, dvec2};
use periapse_canvas::{Align, Canvas, Color, Rect, TextStyle};

use crate::{Painter, TEXT_SIZE, Theme, frame};

/// The height of capitals in the cells of a table, in layout units.
const CELL_TEXT_SIZE: f64 = 8.0;
/// Between the frame and the rows, in layout units.
const PADDING: f64 = 9.0;
/// The room for the sign of an item, in layout units.
const INDENT: f64 = 14.0;
/// The height of the bar under a gauge's row, in layout units.
const BAR_HEIGHT: f64 = 7.0;
/// The height of a row of buttons, in layout units.
const BUTTON_HEIGHT: f64 = 21.0;

enum Row<C> {
    Pair {
        label: String,
        value: String,
        color: Color,
        control: Option<C>,
    },
    Bar {
        share: f64,
        mark: Option<f64>,
        color: Color,
    },
    /// Small texts, each ending at a share of the width.
    Cells(Vec<(f64, String)>, Color),
    /// The same after a name, as one thing to click if it has a control.
    Named(String, Vec<(f64, String)>, Color, Option<C>),
    Note(String, Color),
    /// A note with a sign hanging to its left.
    Item(char, String, Color, Option<C>),
    Buttons(Vec<(String, C)>),
    /// A value between arrows, with the controls that make it less and more.
    Stepper(String, [C; 2]),
    Space(f64),
    Rule,
}

/// A panel's contents, collected before it is given a place.
pub struct Panel<C> {
    theme: Theme,
    title: String,
    rows: Vec<Row<C>>,
}

impl<C: Copy + PartialEq> Panel<C> {
    /// An empty panel.
    pub fn new(theme: Theme, title: &str) -> Self {
        Self { theme, title: title.to_uppercase(), rows: Vec::new() }
    }

    /// A label, with a value at the right.
    pub fn pair(&mut self, label: &str, value: impl Into<String>) {
        self.colored(label, value, self.theme.palette.text);
    }

    /// A pair whose value has that colour.
    pub fn colored(&mut self, label: &str, value: impl Into<String>, color: Color) {
        self.rows.push(Row::Pair { label: label.into(), value: value.into(), color, control: None });
    }

    /// A pair that answers a click.
    pub fn field(&mut self, label: &str, value: impl Into<String>, color: Color, control: C) {
        self.rows.push(Row::Pair { label: label.into(), value: value.into(), color, control: Some(control) });
    }

    /// A bar filled to `share`, with a tick at `mark`.
    pub fn bar(&mut self, share: f64, mark: Option<f64>, color: Color) {
        self.rows.push(Row::Bar { share: share.clamp(0.0, 1.0), mark, color });
    }

    /// A row of a table, whose columns end at these shares of the width.
    pub fn cells<const N: usize>(&mut self, ends: [f64; N], texts: [String; N], color: Color) {
        self.rows.push(Row::Cells(ends.into_iter().zip(texts).collect(), color));
    }

    /// The same with a name at its left.
    pub fn table_row<const N: usize>(
        &mut self,
        name: &str,
        ends: [f64; N],
        texts: [String; N],
        color: Color,
        control: Option<C>,
    ) {
        self.rows.push(Row::Named(name.into(), ends.into_iter().zip(texts).collect(), color, control));
    }

    /// A paragraph.
    pub fn note(&mut self, text: impl Into<String>, color: Color) {
        self.rows.push(Row::Note(text.into(), color));
    }

    /// A paragraph with a sign hanging to its left.
    pub fn item(&mut self, sign: char, text: String, color: Color) {
        self.rows.push(Row::Item(sign, text, color, None));
    }

    /// An item that answers a click.
    pub fn link(&mut self, sign: char, text: String, color: Color, control: C) {
        self.rows.push(Row::Item(sign, text, color, Some(control)));
    }

    /// A row of buttons of one width.
    pub fn buttons(&mut self, buttons: &[(&str, C)]) {
        self.rows
            .push(Row::Buttons(buttons.iter().map(|&(label, control)| (label.into(), control)).collect()));
    }

    /// A value between arrows, whose controls lead to the one before and the one after.
    pub fn stepper(&mut self, value: impl Into<String>, controls: [C; 2]) {
        self.rows.push(Row::Stepper(value.into(), controls));
    }

    /// Keeps the room of a row of buttons that is not there now.
    pub fn blank_buttons(&mut self) {
        self.rows.push(Row::Buttons(Vec::new()));
    }

    /// Room for a drawing, `height` layout units high.
    pub fn space(&mut self, height: f64) {
        self.rows.push(Row::Space(height));
    }

    /// A line across.
    pub fn rule(&mut self) {
        self.rows.push(Row::Rule);
    }

    /// The height that the panel wants at this width, in pixels.
    pub fn height(&self, width: f64) -> f64 {
        let inner = width - 2.0 * self.padding();
        self.rows.iter().map(|row| self.row_height(row, inner)).sum::<f64>() + 2.0 * self.padding()
    }

    /// Draws the panel over whatever is there. Rows that do not fit are left out whole. Returns the room that
    /// [`space`](Self::space) left, if that fitted.
    pub fn draw(&self, painter: &mut Painter<'_, C>, area: Rect) -> Option<Rect> {
        frame(painter.canvas, &self.theme, area, &self.title);
        let inner = area.grow(-self.padding());
        let mut space = None;
        let mut top = inner.min.y + self.theme.unit.round();
        for row in &self.rows {
            let place = Rect::at(
                dvec2(inner.min.x, top),
                dvec2(inner.size().x, self.row_height(row, inner.size().x)),
            );
            if place.max.y > area.max.y - self.padding() / 2.0 {
                break;
            }
            self.draw_row(painter, row, place);
            space = matches!(row, Row::Space(_)).then_some(place).or(space);
            top = place.max.y;
        }
        space
    }

    fn padding(&self) -> f64 {
        (PADDING * self.theme.unit).round()
    }

    fn style(&self, color: Color) -> TextStyle {
        self.theme.text(TEXT_SIZE, color)
    }

    fn row_height(&self, row: &Row<C>, width: f64) -> f64 {
        let style = self.style(Color::WHITE);
        let units = |height: f64| (height * self.theme.unit).round();
        match row {
            Row::Pair { .. } | Row::Cells(..) | Row::Named(..) => style.line_height(),
            Row::Note(text, _) => style.wrap(text, width).len() as f64 * style.line_height(),
            Row::Item(_, text, ..) => {
                style.wrap(text, width - units(INDENT)).len() as f64 * style.line_height()
            }
            Row::Bar { .. } | Row::Rule => units(BAR_HEIGHT),
            Row::Buttons(_) | Row::Stepper(..) => units(BUTTON_HEIGHT),
            Row::Space(height) => units(*height),
        }
    }

    fn draw_row(&self, painter: &mut Painter<'_, C>, row: &Row<C>, place: Rect) {
        let canvas = &mut *painter.canvas;
        match row {
            Row::Pair { label, value, color, control } => {
                let value = self.draw_pair(canvas, place, label, value, *color);
                control.iter().for_each(|&control| painter.underline(place, value, *color, control));
            }
            Row::Bar { share, mark, color } => self.draw_bar(canvas, place, *share, *mark, *color),
            Row::Cells(cells, color) => _ = self.draw_cells(canvas, place, cells, *color),
            Row::Named(name, cells, color, control) => {
                let (style, free) =
                    (self.theme.text(CELL_TEXT_SIZE, *color), self.draw_cells(canvas, place, cells, *color));
                let name = canvas.text(place.min, &style.elide(name, free - place.min.x), style);
                control.iter().for_each(|&control| painter.underline(place, name, *color, control));
            }
            Row::Note(text, color) => {
                _ = canvas.paragraph(place.min, text, place.size().x, self.style(*color))
            }
            Row::Item(sign, text, color, control) => {
                let (indent, style) = ((INDENT * self.theme.unit).round(), self.style(*color));
                canvas.text(place.min, &sign.to_string(), style);
                canvas.paragraph(place.min + DVec2::X * indent, text, place.size().x - indent, style);
                if control.is_some_and(|control| painter.claim(place, control)) {
                    painter.cursor(place.grow(3.0 * self.theme.unit));
                }
            }
            Row::Buttons(buttons) => painter.buttons(place, buttons),
            Row::Stepper(value, controls) => {
                painter.stepper(place, value, self.style(self.theme.palette.text), *controls)
            }
            Row::Space(_) => {}
            Row::Rule => self.draw_bar(canvas, place, 0.0, None, self.theme.palette.faint),
        }
    }

    /// The label gives way to the value, down to a third of the row. Returns the value's box.
    fn draw_pair(&self, canvas: &mut Canvas, place: Rect, label: &str, value: &str, color: Color) -> Rect {
        let (dim, bright) = (self.style(self.theme.palette.dim), self.style(color).aligned(Align::Right));
        let room = place.size().x - 5.0 * self.theme.unit;
        let value = bright.elide(value, room - dim.width(label).min(room / 3.0));
        canvas.text(place.min, &dim.elide(label, room - bright.width(&value) + 0.01), dim);
        canvas.text(dvec2(place.max.x, place.min.y), &value, bright)
    }

    /// From the right, so that a long cell may use room that its neighbour on the left can spare. Returns how far
    /// the row is still free.
    fn draw_cells(&self, canvas: &mut Canvas, place: Rect, cells: &[(f64, String)], color: Color) -> f64 {
        let style = self.theme.text(CELL_TEXT_SIZE, color).aligned(Align::Right);
        let mut limit = place.max.x;
        for (end, text) in cells.iter().rev() {
            let right = (place.min.x + end * place.size().x).min(limit);
            let area = canvas.text(dvec2(right, place.min.y), &style.elide(text, right - place.min.x), style);
            limit = area.min.x - 4.0 * self.theme.unit;
        }
        limit
    }

    fn draw_bar(&self, canvas: &mut Canvas, place: Rect, share: f64, mark: Option<f64>, color: Color) {
        let along = |share: f64| dvec2(place.min.x + share * place.size().x, place.centre().y.floor() + 0.5);
        canvas.line(along(0.0), along(1.0), self.theme.pen(self.theme.palette.faint));
        if share > 0.0 {
            canvas.line(along(0.0), along(share), self.theme.pen(color).widen(1.8));
        }
        if let Some(mark) = mark {
            let reach = DVec2::Y * 2.0 * self.theme.unit;
            canvas.line(along(mark) - reach, along(mark) + reach, self.theme.pen(self.theme.palette.text));
        }
    }
}
