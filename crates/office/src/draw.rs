//! Draws the office.
//!
//! ```text
//! company · date                                    money
//! [Contracts] [Craft] [Map] [Ladder] [Build] [Ledger]
//!                      what to do
//! ┌ the list ─────────┐ ┌ the chosen row's card ────────┐
//! │                   │ │ its picture                   │
//! └───────────────────┘ └───────────────────────────────┘
//! keys                    its buttons
//! ```

use glam::{DVec2, dvec2};
use periapse_canvas::{Align, Canvas, Rect};
use periapse_career::Career;
use periapse_widgets::{Hits, Painter, TEXT_SIZE, frame};

use crate::broker::Quote;
use crate::input::leave;
use crate::office::Cursor;
use crate::pages;
use crate::sheet::{Control, Page, Picture, Row, Sheet};
use crate::{Office, Request, chart, pictures, words};

// In layout units.
const MARGIN: f64 = 16.0;
const WIDEST: f64 = 1120.0;
const ROW_HEIGHT: f64 = 39.0;
const BUTTON_HEIGHT: f64 = 28.0;
/// A picture with less room than this is left out.
const LEAST_PICTURE: f64 = 50.0;
/// The list's share of the width.
const LIST_SHARE: f64 = 0.4;

impl Office {
    /// Draws a frame.
    pub fn draw(&mut self, canvas: &mut Canvas, career: Career<'_>) {
        let theme = self.style.theme(canvas.size());
        let is_in_reach = |row: &usize| !matches!(self.broker.quote(*row), Quote::Withheld(_));
        if let Some(row) = (0..self.broker.drafts.len()).find(is_in_reach).filter(|_| self.is_undecided) {
            self.cursor.row = row;
        }
        self.was_working = self.broker.is_working();
        let mut sheet = pages::themed(self, career, theme);
        if self.cursor.row >= sheet.rows.len().max(1) {
            self.cursor = Cursor::at(self.cursor.page, sheet.rows.len().saturating_sub(1));
            sheet = pages::themed(self, career, theme);
        }
        self.broker.want(if self.cursor.page == Page::Contracts { self.cursor.row } else { 0 });

        let unit = theme.unit;
        let size = (canvas.size() - 2.0 * MARGIN * unit).min(dvec2(WIDEST * unit, f64::MAX));
        let whole = Rect::around(canvas.bounds().centre(), size);
        let band =
            |top: f64, height: f64| Rect::at(whole.min + DVec2::Y * top * unit, dvec2(size.x, height * unit));
        let (top, bottom) = (whole.min.y + 104.0 * unit, whole.max.y - 22.0 * unit);
        let split = (whole.min.x + LIST_SHARE * size.x).round();
        let list = Rect::new(dvec2(whole.min.x, top), dvec2(split - 6.0 * unit, bottom));
        self.scroll.fit(((list.size().y - 12.0 * unit) / (ROW_HEIGHT * unit)) as usize, sheet.rows.len());
        self.scroll.show(self.cursor.row..self.cursor.row + 1);

        let mut hits = Hits::default();
        let painter = &mut Painter::new(canvas, theme, &mut hits);
        (painter.pointer, painter.focus) = (self.pointer, Some(Control::Button(self.cursor.button)));
        self.header(painter, band(0.0, 26.0), band(34.0, 24.0), career);
        let (advice, color) = match &self.notice {
            _ if self.cursor.is_confirming => ("Press it again to be sure.", theme.palette.danger),
            Some(notice) => (&**notice, theme.palette.good),
            None => (&*sheet.advice, theme.palette.caution),
        };
        painter.paragraph(band(66.0, 32.0), advice, theme.text(TEXT_SIZE, color).aligned(Align::Centre));
        self.list(painter, list, &sheet.rows);
        card(painter, Rect::new(dvec2(split + 6.0 * unit, top), dvec2(whole.max.x, bottom)), &sheet, career);
        self.hints(painter, whole, &sheet, career);
        self.hits = hits;
    }

    fn header(&self, painter: &mut Painter<'_, Control>, line: Rect, tabs: Rect, career: Career<'_>) {
        let (theme, game) = (painter.theme, career.game());
        let thirds: Vec<_> = painter.columns(line, 3).collect();
        let name = game.scenario().title.as_deref().unwrap_or_default().to_uppercase();
        painter.label(thirds[0], &name, theme.text(14.0, theme.palette.ship).tracked(3.0 * theme.unit));
        painter.label(
            thirds[1],
            &words::date(game.tick()),
            theme.text(10.0, theme.palette.dim).aligned(Align::Centre),
        );
        painter.label(
            thirds[2],
            &career.money().to_string(),
            theme.text(16.0, theme.palette.good).aligned(Align::Right),
        );
        for (area, page) in painter.columns(tabs, Page::ALL.len()).zip(Page::ALL) {
            painter.button(area, page.title(), Some(Control::Page(page)), page == self.cursor.page);
        }
    }

    fn list(&self, painter: &mut Painter<'_, Control>, area: Rect, rows: &[Row]) {
        let (theme, unit) = (painter.theme, painter.theme.unit);
        frame(painter.canvas, &theme, area, "");
        let inner = area.grow(-6.0 * unit);
        for (place, index) in self.scroll.rows().enumerate() {
            let (row, size) = (&rows[index], dvec2(inner.size().x - 5.0 * unit, ROW_HEIGHT * unit));
            let whole = Rect::at(inner.min + DVec2::Y * (place as f64 * size.y), size);
            let is_lit = painter.claim(whole, Control::Row(index));
            if index == self.cursor.row {
                painter.cursor(whole);
            }
            let line = |left: f64, top: f64, right: f64| {
                let corner = whole.min + dvec2(left, top) * unit;
                Rect::new(corner, dvec2(whole.max.x - 8.0 * unit - right, corner.y + 15.0 * unit))
            };
            let style = theme.text(TEXT_SIZE + 0.5, if is_lit { theme.palette.accent } else { row.color });
            painter.label(line(8.0, 3.5, 0.0), &row.sign.to_string(), style);
            painter.label(line(24.0, 3.5, style.width(&row.figure) + 8.0 * unit), &row.label, style);
            painter.label(line(24.0, 3.5, 0.0), &row.figure, style.aligned(Align::Right));
            painter.label(line(24.0, 20.5, 0.0), &row.detail, theme.text(8.0, theme.palette.dim));
        }
        painter.scroll_bar(inner, self.scroll);
    }

    fn hints(&self, painter: &mut Painter<'_, Control>, area: Rect, sheet: &Sheet, career: Career<'_>) {
        let [accept, rows, buttons, pages, back] = match self.on_gamepad {
            true => ["A", "↑↓", "←→", "LB RB", "B"],
            false => ["Enter", "↑↓", "←→", "Tab", "Esc"],
        };
        let pressed = sheet.buttons.get(self.cursor.button).filter(|(_, press)| press.is_some());
        let hints = [
            pressed.map(|(label, _)| (accept, &**label, None)),
            Some((rows, "choose", None)),
            (sheet.buttons.len() > 1).then_some((buttons, "buttons", None)),
            Some((pages, "next page", None)),
            Some((
                back,
                if leave(career) == Request::Close { "to the flight" } else { "menu" },
                Some(Control::Leave),
            )),
        ];
        painter.hints(area, hints.into_iter().flatten());
    }
}

fn card(painter: &mut Painter<'_, Control>, area: Rect, sheet: &Sheet, career: Career<'_>) {
    let unit = painter.theme.unit;
    let buttons: Vec<_> = sheet.buttons.iter().enumerate().collect();
    let lines = buttons.chunks(3);
    let step = (BUTTON_HEIGHT + 4.0) * unit;
    let foot = area.max.y - lines.len() as f64 * step;
    let body = Rect::new(area.min, dvec2(area.max.x, foot));
    sheet.card.draw(painter, body);
    for (number, line) in lines.enumerate() {
        let corner = dvec2(area.min.x, foot + number as f64 * step + 4.0 * unit);
        let places =
            painter.columns(Rect::at(corner, dvec2(area.size().x, BUTTON_HEIGHT * unit)), line.len());
        for (place, &(index, (label, press))) in places.zip(line) {
            painter.button(place, label, press.as_ref().map(|_| Control::Button(index)), false);
        }
    }
    let top = body.min.y + sheet.card.height(body.size().x) - 8.0 * unit;
    if body.max.y - top < LEAST_PICTURE * unit {
        return;
    }
    let room = Rect::new(dvec2(body.min.x, top), body.max).grow(-8.0 * unit);
    match sheet.picture {
        Some(Picture::Ship(ref class)) => pictures::ship(painter, room, class),
        Some(Picture::Chart(centre, marked)) => chart::draw(painter, room, career, centre, marked),
        Some(Picture::Ladder(marked)) => pictures::rungs(painter, room, career, marked),
        None => {}
    }
}
