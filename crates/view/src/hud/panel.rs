//! A framed panel of rows: what every instrument is made of.

use glam::{DVec2, dvec2};
use periapse_canvas::{Align, Canvas, Color, Rect, TextStyle};

use super::Control;
use crate::{Theme, symbols};

/// The height of capitals in read-outs, in layout units.
pub(crate) const TEXT_SIZE: f64 = 9.0;
/// The same in the cells of a table.
const CELL_TEXT_SIZE: f64 = 8.0;
/// Between the frame and the rows, in layout units.
const PADDING: f64 = 9.0;
/// The room for the sign of an item, in layout units.
const INDENT: f64 = 14.0;
/// The height of the bar under a gauge's row, in layout units.
const BAR_HEIGHT: f64 = 7.0;
/// The height of a row of buttons, in layout units.
const BUTTON_HEIGHT: f64 = 21.0;

enum Row {
    Pair {
        label: String,
        value: String,
        color: Color,
        control: Option<Control>,
    },
    Bar {
        share: f64,
        mark: Option<f64>,
        color: Color,
    },
    /// Small texts, each ending at a share of the width.
    Cells(Vec<(f64, String)>, Color),
    /// The same after a name, as one thing to click if it has a control.
    Named(String, Vec<(f64, String)>, Color, Option<Control>),
    Note(String, Color),
    /// A note with a sign hanging to its left.
    Item(char, String, Color),
    Buttons(Vec<(String, Control)>),
    Space(f64),
    Rule,
}

/// A panel's contents, collected before it is given a place.
pub(crate) struct Panel {
    theme: Theme,
    title: String,
    rows: Vec<Row>,
}

/// Where a panel's parts went.
#[derive(Default)]
pub(crate) struct Drawn {
    /// The room left by [`Panel::space`], if it fitted.
    pub space: Option<Rect>,
    pub controls: Vec<(Rect, Control)>,
}

impl Panel {
    pub(crate) fn new(theme: Theme, title: &str) -> Self {
        Self { theme, title: title.to_uppercase(), rows: Vec::new() }
    }

    pub(crate) fn pair(&mut self, label: &str, value: impl Into<String>) {
        self.colored(label, value, self.theme.palette.text);
    }

    pub(crate) fn colored(&mut self, label: &str, value: impl Into<String>, color: Color) {
        self.rows.push(Row::Pair { label: label.into(), value: value.into(), color, control: None });
    }

    /// A pair that answers a click.
    pub(crate) fn field(&mut self, label: &str, value: impl Into<String>, color: Color, control: Control) {
        self.rows.push(Row::Pair { label: label.into(), value: value.into(), color, control: Some(control) });
    }

    /// A bar filled to `share`, with a tick at `mark`.
    pub(crate) fn bar(&mut self, share: f64, mark: Option<f64>, color: Color) {
        self.rows.push(Row::Bar { share: share.clamp(0.0, 1.0), mark, color });
    }

    /// A row of a table, whose columns end at these shares of the width.
    pub(crate) fn cells<const N: usize>(&mut self, ends: [f64; N], texts: [String; N], color: Color) {
        self.rows.push(Row::Cells(ends.into_iter().zip(texts).collect(), color));
    }

    /// The same with a name at its left.
    pub(crate) fn table_row<const N: usize>(
        &mut self,
        name: &str,
        ends: [f64; N],
        texts: [String; N],
        color: Color,
        control: Option<Control>,
    ) {
        self.rows.push(Row::Named(name.into(), ends.into_iter().zip(texts).collect(), color, control));
    }

    pub(crate) fn note(&mut self, text: impl Into<String>, color: Color) {
        self.rows.push(Row::Note(text.into(), color));
    }

    pub(crate) fn item(&mut self, sign: char, text: String, color: Color) {
        self.rows.push(Row::Item(sign, text, color));
    }

    pub(crate) fn buttons(&mut self, buttons: &[(&str, Control)]) {
        self.rows
            .push(Row::Buttons(buttons.iter().map(|&(label, control)| (label.into(), control)).collect()));
    }

    /// Keeps the room of a row of buttons that is not there now.
    pub(crate) fn blank_buttons(&mut self) {
        self.rows.push(Row::Buttons(Vec::new()));
    }

    /// Room for a drawing, `height` layout units high.
    pub(crate) fn space(&mut self, height: f64) {
        self.rows.push(Row::Space(height));
    }

    pub(crate) fn rule(&mut self) {
        self.rows.push(Row::Rule);
    }

    /// The height that the panel wants at this width, in pixels.
    pub(crate) fn height(&self, width: f64) -> f64 {
        let inner = width - 2.0 * self.padding();
        self.rows.iter().map(|row| self.row_height(row, inner)).sum::<f64>() + 2.0 * self.padding()
    }

    /// Draws the panel over whatever is there. Rows that do not fit are left out whole.
    pub(crate) fn draw(&self, canvas: &mut Canvas, area: Rect, pointer: Option<DVec2>) -> Drawn {
        frame(canvas, &self.theme, area, &self.title);
        let inner = area.grow(-self.padding());
        let mut drawn = Drawn::default();
        let mut top = inner.min.y + self.theme.unit.round();
        for row in &self.rows {
            let place = Rect::at(
                dvec2(inner.min.x, top),
                dvec2(inner.size().x, self.row_height(row, inner.size().x)),
            );
            if place.max.y > area.max.y - self.padding() / 2.0 {
                break;
            }
            self.draw_row(canvas, row, place, pointer, &mut drawn);
            top = place.max.y;
        }
        drawn
    }

    fn padding(&self) -> f64 {
        (PADDING * self.theme.unit).round()
    }

    fn style(&self, color: Color) -> TextStyle {
        self.theme.text(TEXT_SIZE, color)
    }

    fn row_height(&self, row: &Row, width: f64) -> f64 {
        let style = self.style(Color::WHITE);
        let units = |height: f64| (height * self.theme.unit).round();
        match row {
            Row::Pair { .. } | Row::Cells(..) | Row::Named(..) => style.line_height(),
            Row::Note(text, _) => style.wrap(text, width).len() as f64 * style.line_height(),
            Row::Item(_, text, _) => {
                style.wrap(text, width - units(INDENT)).len() as f64 * style.line_height()
            }
            Row::Bar { .. } | Row::Rule => units(BAR_HEIGHT),
            Row::Buttons(_) => units(BUTTON_HEIGHT),
            Row::Space(height) => units(*height),
        }
    }

    fn draw_row(
        &self,
        canvas: &mut Canvas,
        row: &Row,
        place: Rect,
        pointer: Option<DVec2>,
        drawn: &mut Drawn,
    ) {
        let hovered = |area: Rect| pointer.is_some_and(|pointer| area.contains(pointer));
        match row {
            Row::Pair { label, value, color, control } => {
                let value = self.draw_pair(canvas, place, label, value, *color);
                if let Some(control) = control {
                    self.underline(canvas, value, *color, hovered(place));
                    drawn.controls.push((place, *control));
                }
            }
            Row::Bar { share, mark, color } => self.draw_bar(canvas, place, *share, *mark, *color),
            Row::Cells(cells, color) => _ = self.draw_cells(canvas, place, cells, *color),
            Row::Named(name, cells, color, control) => {
                let (style, free) =
                    (self.theme.text(CELL_TEXT_SIZE, *color), self.draw_cells(canvas, place, cells, *color));
                let name = canvas.text(place.min, &style.elide(name, free - place.min.x), style);
                if let Some(control) = control {
                    self.underline(canvas, name, *color, hovered(place));
                    drawn.controls.push((place, *control));
                }
            }
            Row::Note(text, color) => {
                _ = canvas.paragraph(place.min, text, place.size().x, self.style(*color))
            }
            Row::Item(sign, text, color) => {
                let (indent, style) = ((INDENT * self.theme.unit).round(), self.style(*color));
                canvas.text(place.min, &sign.to_string(), style);
                canvas.paragraph(place.min + DVec2::X * indent, text, place.size().x - indent, style);
            }
            Row::Buttons(buttons) => {
                for (area, (label, control)) in self.side_by_side(place, buttons.len()).zip(buttons) {
                    self.draw_button(canvas, area, label, hovered(area));
                    drawn.controls.push((area, *control));
                }
            }
            Row::Space(_) => drawn.space = Some(place),
            Row::Rule => self.draw_bar(canvas, place, 0.0, None, self.theme.palette.faint),
        }
    }

    fn underline(&self, canvas: &mut Canvas, text: Rect, color: Color, hovered: bool) {
        let (pen, y) = (self.theme.pen(color).fade(if hovered { 1.0 } else { 0.35 }), text.max.y - 0.5);
        canvas.line(dvec2(text.min.x, y), dvec2(text.max.x, y), pen);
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

    /// A row cut into equal parts, with gaps between them.
    fn side_by_side(&self, place: Rect, count: usize) -> impl Iterator<Item = Rect> {
        let gap = 2.0 * self.theme.unit;
        let size = dvec2((place.size().x + 2.0 * gap) / count as f64, place.size().y);
        (0..count)
            .map(move |index| Rect::at(place.min + DVec2::X * (index as f64 * size.x - gap), size).grow(-gap))
    }

    fn draw_button(&self, canvas: &mut Canvas, area: Rect, label: &str, hovered: bool) {
        let palette = self.theme.palette;
        canvas.rect(sharp(area), self.theme.pen(if hovered { palette.accent } else { palette.faint }));
        let style = self.style(if hovered { palette.text } else { palette.accent }).aligned(Align::Centre);
        let at = area.centre() - dvec2(0.0, style.line_height() / 2.0);
        canvas.text(at, &style.elide(label, area.size().x - 2.0), style);
    }
}

/// The rectangle moved onto pixel centres, where a thin line is crisp.
pub(crate) fn sharp(area: Rect) -> Rect {
    Rect::new(area.min.floor() + 0.5, area.max.floor() + 0.5)
}

/// Clears a panel's area and draws its border, with the title let into the top edge.
pub(crate) fn frame(canvas: &mut Canvas, theme: &Theme, area: Rect, title: &str) {
    let style = theme.text(8.0, theme.palette.accent).tracked(1.6 * theme.unit);
    let title = style.elide(title, area.size().x - 36.0 * theme.unit);
    let at = area.min + dvec2(15.0 * theme.unit, -style.line_height() / 2.0);
    let gap = style.measure(at, &title);
    canvas.erase(area.grow(2.0 * theme.unit));
    canvas.erase(gap);

    let border = sharp(area);
    let [top_left, top_right, bottom_right, bottom_left] = border.corners();
    let gap_ends = [gap.max.x + 3.0 * theme.unit, gap.min.x - 4.0 * theme.unit].map(|x| dvec2(x, top_left.y));
    let outline = [gap_ends[0], top_right, bottom_right, bottom_left, top_left, gap_ends[1]];
    canvas.polyline(outline, theme.pen(theme.palette.faint).fade(0.8));
    symbols::bracket(canvas, border, 6.0 * theme.unit, theme.pen(theme.palette.dim));
    canvas.text(at, &title, style);
}
