//! The left column: the parts on offer, and a card for the one that is pointed at.

use std::sync::Arc;

use glam::{DVec2, dvec2};
use periapse_canvas::Rect;
use periapse_design::{Category, I64Vec2, Part, PartId, PartKind, Role, to_metres};
use periapse_view::format;
use periapse_widgets::{Scroll, TEXT_SIZE, Theme, frame};

use super::drawing::draw_part;
use super::text;
use crate::Shipyard;
use crate::camera::on_screen;
use crate::control::{Control, Painter, Panel};

// In layout units.
const PADDING: f64 = 9.0;
const TAB_HEIGHT: f64 = 22.0;
const ROW_HEIGHT: f64 = 38.0;
const CARD_HEIGHT: f64 = 178.0;
const GAP: f64 = 14.0;

struct Places {
    frame: Rect,
    tabs: Rect,
    tabs_across: usize,
    rows: Rect,
    card: Rect,
}

fn places(column: Rect, unit: f64) -> Places {
    let frame = Rect::new(column.min, column.max - DVec2::Y * (CARD_HEIGHT + GAP) * unit);
    let inner = frame.grow(-PADDING * unit);
    let tabs_across = if column.size().x > 245.0 * unit { 3 } else { 2 };
    let tabs = Rect::at(
        inner.min + DVec2::Y * 2.0 * unit,
        dvec2(inner.size().x, Category::ALL.len().div_ceil(tabs_across) as f64 * TAB_HEIGHT * unit),
    );
    let rows = Rect::new(dvec2(inner.min.x, tabs.max.y + 5.0 * unit), inner.max + DVec2::Y * 6.0 * unit);
    Places {
        frame,
        tabs,
        tabs_across,
        rows,
        card: Rect::new(dvec2(column.min.x, frame.max.y + GAP * unit), column.max),
    }
}

/// Which rows are to be in sight.
pub(super) fn scrolled(yard: &Shipyard, column: Rect, theme: &Theme) -> Scroll {
    let (mut scroll, room) =
        (yard.shelf.scroll, places(column, theme.unit).rows.size().y / (ROW_HEIGHT * theme.unit));
    scroll.fit(room as usize, yard.shelf.rows().count());
    if let (Control::Kind(row), true) = (yard.focus, yard.is_keyed) {
        scroll.show(row..row + 1);
    }
    scroll
}

pub(super) fn draw(painter: &mut Painter<'_>, yard: &Shipyard, column: Rect) {
    let theme = painter.theme;
    if let Some(class) = &yard.exhibit {
        let mut panel = Panel::new(theme, "A finished class");
        class.description.iter().for_each(|text| panel.note(text, theme.palette.text));
        panel.note(
            "It was not built from parts, so it can be flown and carried, but not changed.",
            theme.palette.dim,
        );
        panel.space(6.0);
        panel.buttons(&[("Carry it as a payload", Control::Carry)]);
        panel.draw(
            painter,
            Rect::at(column.min, column.size().min(dvec2(f64::MAX, panel.height(column.size().x)))),
        );
        return;
    }
    let (places, unit) = (places(column, theme.unit), theme.unit);
    frame(painter.canvas, &theme, places.frame, "PARTS");
    for (line, categories) in Category::ALL.chunks(places.tabs_across).enumerate() {
        let corner = places.tabs.min + DVec2::Y * (line as f64 * TAB_HEIGHT * unit);
        let cells = painter
            .columns(Rect::at(corner, dvec2(places.tabs.size().x, TAB_HEIGHT * unit)), places.tabs_across);
        for (area, &category) in cells.zip(categories) {
            painter.button(
                area,
                &format::sentence(category.name()),
                Some(Control::Category(category)),
                category == yard.shelf.category(),
            );
        }
    }
    let (kinds, scroll): (Vec<_>, _) = (yard.shelf.rows().collect(), yard.shelf.scroll);
    let taught = yard.lesson_step().and_then(|(.., task)| task.part.as_deref());
    let mut pointed = None;
    for (place, index) in scroll.rows().enumerate() {
        let corner = places.rows.min + DVec2::Y * (place as f64 * ROW_HEIGHT * unit);
        let area = Rect::at(corner, dvec2(places.rows.size().x, ROW_HEIGHT * unit));
        let is_lit = painter.claim(area, Control::Kind(index));
        let name = &kinds[index].name;
        row(painter, area, kinds[index], [is_lit, taught == Some(name), yard.locked.contains(name)]);
        pointed = is_lit.then_some(kinds[index]).or(pointed);
    }
    painter.scroll_bar(Rect::new(places.rows.min, places.rows.max + dvec2(4.0, -6.0) * unit), scroll);

    let subject = yard.editor.subject_part();
    let sample = pointed.filter(|_| !yard.editor.is_holding()).map(sample);
    card(&theme, sample.as_ref().or(subject)).draw(painter, places.card);
}

fn sample(kind: &Arc<PartKind>) -> Part {
    Part::new(PartId(0), Arc::clone(kind), I64Vec2::ZERO)
}

fn row(
    painter: &mut Painter<'_>,
    area: Rect,
    kind: &Arc<PartKind>,
    [is_lit, is_taught, is_locked]: [bool; 3],
) {
    let (theme, part, height) = (painter.theme, sample(kind), area.size().y);
    let color = if is_lit {
        theme.palette.accent
    } else if is_taught {
        theme.palette.target
    } else {
        theme.palette.text
    };
    let (icon, bounds) =
        (Rect::at(area.min, DVec2::splat(height)).grow(-4.0 * theme.unit), part.outline().bounds());
    let scale = icon.size().x / to_metres(bounds.size()).max_element();
    let place = |point: DVec2| icon.centre() + on_screen(point - to_metres(bounds.centre())) * scale;
    painter.canvas.clipped(area, |canvas| draw_part(canvas, &part, place, theme.pen(color).widen(0.8)));
    let line = |share: f64| {
        let corner = area.min + dvec2(height + 6.0 * theme.unit, share * height);
        Rect::new(corner, dvec2(area.max.x - 14.0 * theme.unit, corner.y + 0.4 * height))
    };
    painter.label(line(0.1), kind.title(), theme.text(TEXT_SIZE, color));
    let (headline, tone) = match is_locked {
        true => ("locked in the career".into(), theme.palette.caution.fade(0.7)),
        false => (text::headline(kind), theme.palette.dim),
    };
    painter.label(line(0.52), &headline, theme.text(8.0, tone));
    if is_taught {
        painter.label(
            Rect::new(dvec2(line(0.0).max.x, area.min.y), area.max),
            "◁",
            theme.text(TEXT_SIZE, theme.palette.target),
        );
    }
    if is_lit {
        painter.cursor(area);
    }
}

fn card(theme: &Theme, part: Option<&Part>) -> Panel {
    let Some(part) = part else {
        let mut panel = Panel::new(*theme, "Building");
        panel.note("Drag a part from the list to the grid. It snaps to the ship.", theme.palette.dim);
        panel.space(6.0);
        panel.note(
            "Drag a part of the ship to move it with all that it holds, or back to the list to be rid of it.",
            theme.palette.dim,
        );
        return panel;
    };
    let mut panel = Panel::new(*theme, part.kind.title());
    text::figures(part).into_iter().for_each(|(label, value)| panel.pair(label, value));
    panel.space(4.0);
    match &part.kind.role {
        Role::Unknown(cause) => panel.note(format::sentence(cause), theme.palette.danger),
        _ => part.kind.class().description.iter().for_each(|text| panel.note(text, theme.palette.dim)),
    }
    panel
}
