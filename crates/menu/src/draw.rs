//! Lays a page out on the canvas. Lengths are in the theme's units, of which the canvas has 800 by 600 or more.

use periapse_canvas::{Align, Canvas, Color, Rect, TextStyle, dvec2};
use periapse_view::medal_color;
use periapse_widgets::{Hits, Painter, Theme, frame};

use crate::pages::{Effect, OpenPage, Page, Row};
use crate::settings::Slot;
use crate::{ChallengeEntry, Context, Pad, Step, card};

const ROW_HEIGHT: f64 = 27.0;
const PADDING: f64 = 24.0;
const HEADING_HEIGHT: f64 = 44.0;
const NOTE_LINES: usize = 3;
const HINTS_HEIGHT: f64 = 30.0;
const TEXT_LINES: usize = 16;
/// The width of a column of the controls page.
const COLUMN_WIDTH: f64 = 122.0;
/// The width of a setting's value with its arrows.
const VALUE_WIDTH: f64 = 220.0;

/// The width of the list of challenges, which has a card beside it.
const LIST_WIDTH: f64 = 290.0;

/// What a place on the screen means to the mouse.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Hit {
    pub(crate) row: Option<usize>,
    pub(crate) column: Option<usize>,
    /// What a click does.
    pub(crate) step: Step,
}

/// One drawing of a page.
pub(crate) struct PagePainter<'a> {
    painter: Painter<'a, Hit>,
    theme: Theme,
    challenges: &'a [ChallengeEntry],
    on_gamepad: bool,
    binding: bool,
}

impl<'a> PagePainter<'a> {
    pub(crate) fn new(
        canvas: &'a mut Canvas,
        hits: &'a mut Hits<Hit>,
        context: &'a Context,
        binding: bool,
    ) -> Self {
        let theme = context.settings.style().theme(canvas.size());
        Self {
            painter: Painter::new(canvas, theme, hits),
            theme,
            challenges: &context.library.challenges,
            on_gamepad: context.on_gamepad,
            binding,
        }
    }

    /// Draws the page, scrolled so that the cursor shows.
    pub(crate) fn draw(mut self, open: &mut OpenPage, rows: &[Row]) {
        if open.page == Page::Title { self.title(open, rows) } else { self.panel(open, rows) }
    }

    fn title(&mut self, open: &mut OpenPage, rows: &[Row]) {
        let Theme { unit, palette, .. } = self.theme;
        let corner =
            dvec2(0.08 * self.painter.canvas.size().x, 0.5 * self.painter.canvas.size().y - 242.0 * unit)
                .round();
        let at = |x: f64, y: f64| corner + dvec2(x, y) * unit;
        self.painter.canvas.erase(Rect::new(at(-8.0, 0.0), at(350.0, 483.0)));
        self.painter.canvas.text(
            at(10.0, 10.0),
            "PERIAPSE",
            self.theme.text(40.0, palette.ship).tracked(12.0 * unit),
        );
        self.painter.canvas.text(
            at(14.0, 88.0),
            "Thrust, inertia and gravity",
            self.theme.text(11.0, palette.dim).tracked(2.0 * unit),
        );
        for (index, row) in rows.iter().enumerate() {
            let top = 126.0 + 30.5 * index as f64;
            self.row(Rect::new(at(0.0, top), at(280.0, top + 29.0)), index, row, open, 13.0);
        }
        self.note(Rect::new(at(14.0, 405.0), at(280.0, 463.0)), open, rows);
        self.hints(Rect::new(at(14.0, 459.0), at(350.0, 479.0)), open, rows);
    }

    fn panel(&mut self, open: &mut OpenPage, rows: &[Row]) {
        let Theme { unit, palette, .. } = self.theme;
        // The pause menu stands aside, so that the ship stays in sight.
        let is_aside = matches!(open.page, Page::Pause(_));
        let width = unit * if is_aside { 290.0 } else { 690.0 };
        let aside =
            dvec2(if is_aside { 0.5 * width - 0.42 * self.painter.canvas.size().x } else { 0.0 }, 0.0);
        let (text, body) = (open.page.text(), self.theme.text(10.0, palette.text));
        let mut lines = if text.is_empty() { Vec::new() } else { body.wrap(&text, width) };
        lines.truncate(TEXT_LINES);
        let text_height = if lines.is_empty() { 0.0 } else { (lines.len() + 1) as f64 * body.line_height() };
        let noted = open.page == Page::Controls || rows.iter().any(|row| !row.note.is_empty());
        let note_height =
            if noted { (NOTE_LINES as f64 + 0.7) * self.small().line_height() } else { 8.0 * unit };

        let fixed = (HEADING_HEIGHT + HINTS_HEIGHT) * unit + text_height + note_height;
        let room = self.painter.canvas.size().y.min(720.0 * unit) - (2.0 * PADDING + 24.0) * unit - fixed;
        let shown = rows.len().min((room / (ROW_HEIGHT * unit)).max(1.0) as usize);
        let list_height = shown as f64 * ROW_HEIGHT * unit;
        let inside =
            Rect::around(self.painter.canvas.bounds().centre() + aside, dvec2(width, fixed + list_height));
        frame(self.painter.canvas, &self.theme, inside.grow(PADDING * unit), "");

        let mut y = inside.min.y;
        let mut band = |height: f64| {
            y += height;
            Rect::new(dvec2(inside.min.x, y - height), dvec2(inside.max.x, y))
        };
        self.heading(band(HEADING_HEIGHT * unit), open.page.heading());
        let text_top = band(text_height).min;
        for (index, line) in lines.iter().enumerate() {
            self.painter.canvas.text(text_top + dvec2(0.0, index as f64 * body.line_height()), line, body);
        }
        let mut list = band(list_height);
        if open.page == Page::Challenges {
            let beside =
                Rect::new(dvec2(list.min.x + (LIST_WIDTH + 1.5 * PADDING) * unit, list.min.y), list.max);
            list.max.x = list.min.x + LIST_WIDTH * unit;
            let chosen = rows.get(open.row).and_then(|row| self.challenges.get(row.challenge?));
            chosen
                .into_iter()
                .for_each(|challenge| card::draw(self.painter.canvas, &self.theme, beside, challenge));
        }
        self.list(list, shown, open, rows);
        self.note(band(note_height), open, rows);
        self.hints(band(HINTS_HEIGHT * unit), open, rows);
    }

    fn heading(&mut self, area: Rect, text: &str) {
        let style = self.theme.text(14.0, self.theme.palette.ship).tracked(2.0 * self.theme.unit);
        let text = text.to_uppercase();
        let style =
            if style.width(&text) > area.size().x { self.theme.text(11.0, style.pen.color) } else { style };
        self.painter.canvas.text(area.min, &style.elide(&text, area.size().x), style);
        let y = area.max.y - 12.0 * self.theme.unit;
        self.painter.canvas.line(
            dvec2(area.min.x, y),
            dvec2(area.max.x, y),
            self.theme.pen(self.theme.palette.faint),
        );
    }

    fn list(&mut self, area: Rect, shown: usize, open: &mut OpenPage, rows: &[Row]) {
        // A heading comes into sight with the row under it.
        let above = rows[..open.row].iter().rev().take_while(|row| !row.can_be_chosen()).count();
        open.scroll.fit(shown, rows.len());
        open.scroll.show(open.row - above..open.row + 1);
        let height = ROW_HEIGHT * self.theme.unit;
        for (place, index) in open.scroll.rows().enumerate() {
            let corner = area.min + dvec2(0.0, place as f64 * height);
            self.row(Rect::at(corner, dvec2(area.size().x, height)), index, &rows[index], open, 10.5);
        }
        let beside = area.max + dvec2(0.5 * PADDING * self.theme.unit, 0.0);
        self.painter.scroll_bar(Rect::new(area.min, beside), open.scroll);
    }

    fn row(&mut self, area: Rect, index: usize, row: &Row, open: &OpenPage, size: f64) {
        let Theme { unit, palette, .. } = self.theme;
        let chosen = index == open.row && row.can_be_chosen();
        let hit = |column, step| Hit { row: Some(index), column, step };
        let style = match (row.can_be_chosen(), chosen) {
            (false, _) => self.small().tracked(1.5 * unit),
            (true, false) => self.theme.text(size, palette.text),
            (true, true) => self.theme.text(size, palette.accent),
        };
        if row.can_be_chosen() {
            self.painter.claim(area, hit(None, Step::Accept));
        }
        let mut cursor = area;
        // Cells take their room from the right; the label has what is left.
        let mut rest = Rect::new(area.min + dvec2(14.0 * unit, 0.0), area.max - dvec2(8.0 * unit, 0.0));
        let mut take = |width: f64| {
            rest.max.x -= width;
            Rect::at(dvec2(rest.max.x, rest.min.y), dvec2(width, rest.size().y))
        };
        for (column, cell) in row.cells.iter().enumerate().rev() {
            let color = |usual: Color| if cell.in_conflict { palette.caution } else { usual };
            if let Effect::Adjust(_) = row.effect {
                let place = take(VALUE_WIDTH * unit);
                self.painter.stepper(
                    place,
                    &cell.text,
                    style,
                    [Step::Left, Step::Accept].map(|step| hit(None, step)),
                );
            } else if row.cells.len() == Slot::ALL.len() {
                let place = take(COLUMN_WIDTH * unit);
                let here = chosen && column == open.column;
                let text = if here && self.binding { "press…" } else { &cell.text };
                let usual = if chosen && !here { palette.text } else { style.pen.color };
                self.painter.label(place, text, style.colored(color(usual)).aligned(Align::Centre));
                if row.can_be_chosen() {
                    self.painter.claim(place, hit(Some(column), Step::Accept));
                }
                cursor = if here { place } else { cursor };
            } else {
                let medal = row.challenge.and_then(|index| self.challenges.get(index)?.medal);
                let usual = medal.map_or(palette.dim, |medal| medal_color(palette, medal));
                let style = self.small().colored(color(usual)).aligned(Align::Right);
                let place = take((style.width(&cell.text) + 16.0 * unit).min(0.5 * area.size().x));
                self.painter.label(place, &cell.text, style);
            }
        }
        self.painter.label(rest, &row.label, style);
        if chosen {
            self.painter.cursor(cursor);
        }
    }

    fn note(&mut self, area: Rect, open: &OpenPage, rows: &[Row]) {
        let note = match (self.binding, Slot::ALL[open.column].is_pad()) {
            (true, false) => "Press the new key.",
            (true, true) => "Press the new button, or move a stick or trigger.",
            (false, _) => rows.get(open.row).map_or("", |row| &row.note),
        };
        let style = self.small();
        let size = dvec2(area.size().x, NOTE_LINES as f64 * style.line_height());
        self.painter.paragraph(Rect::at(area.min + dvec2(0.0, 0.6 * style.line_height()), size), note, style);
    }

    /// The keys that work here, each of which can also be clicked.
    fn hints(&mut self, area: Rect, open: &OpenPage, rows: &[Row]) {
        let (accept, clear) = match rows.get(open.row).map(|row| &row.effect) {
            _ if self.binding => (None, None),
            Some(Effect::Bind(_)) => (Some("Rebind"), Some("Unbind")),
            Some(Effect::OpenFile(_)) => (Some("Open"), Some("Delete")),
            Some(Effect::Adjust(_)) => (Some("Change"), None),
            None | Some(Effect::Nothing) => (None, None),
            Some(_) => (Some("Choose"), None),
        };
        let back = (open.page != Page::Title).then_some(if self.binding { "Cancel" } else { "Back" });
        let hints = [
            (accept, "Enter", Pad::South, Step::Accept),
            (back, "Esc", Pad::East, Step::Back),
            (clear, "Del", Pad::West, Step::Clear),
        ];
        let is_on_pad = self.on_gamepad && !self.binding;
        let hints = hints.into_iter().filter_map(|(verb, key, pad, step)| {
            Some((
                if is_on_pad { pad.label() } else { key },
                verb?,
                Some(Hit { row: None, column: None, step }),
            ))
        });
        self.painter.hints(area, hints);
    }

    fn small(&self) -> TextStyle {
        self.theme.text(9.0, self.theme.palette.dim)
    }
}
