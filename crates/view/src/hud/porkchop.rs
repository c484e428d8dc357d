//! Draws the porkchop plot, as contours of Δv. A click picks a window.

use glam::{DVec2, dvec2};
use periapse_canvas::{Align, Canvas, Rect, TextStyle};
use periapse_game::seconds_in;
use periapse_orbits::Window;

use super::{Column, Control, End, Layout, MapControl, Panel};
use crate::context::DrawContext;
use crate::map::Porkchop;
use crate::{Theme, format, symbols};

/// The contours, as multiples of the least Δv.
const LEVELS: [f64; 8] = [1.03, 1.1, 1.25, 1.5, 2.0, 3.0, 5.0, 10.0];
/// The height of the plot with its axes, in layout units.
const HEIGHT: f64 = 128.0;

pub(super) fn draw(layout: &mut Layout<'_>, context: &DrawContext<'_>, porkchop: &Porkchop) {
    let (theme, palette) = (context.theme, context.theme.palette);
    let mut panel = Panel::new(theme, "Intercept · Δv by departure and flight");
    panel.space(HEIGHT);
    panel.field(
        "Brighter is cheaper. ◇ is chosen: click to move it.",
        "close",
        palette.accent,
        Control::Map(MapControl::ClosePorkchop),
    );
    layout.skip(Column::Middle, End::Bottom, 10.0);
    let Some(room) = layout.panel(Column::Middle, End::Bottom, &panel) else { return };

    let style = theme.text(8.0, palette.dim);
    let line = style.line_height();
    let area = Rect::new(room.min + dvec2(style.width("00 min 00 s "), line), room.max - dvec2(0.0, line));
    let canvas = &mut *layout.canvas;
    canvas.rect(area, theme.pen(palette.faint));
    contours(porkchop, canvas, &theme, area);
    symbols::plus(
        canvas,
        place_of(porkchop, porkchop.map.best, area),
        4.0 * theme.unit,
        theme.pen(palette.text),
    );
    symbols::diamond(
        canvas,
        place_of(porkchop, porkchop.chosen, area),
        6.0 * theme.unit,
        theme.pen(palette.plan).widen(1.4),
    );

    axes(porkchop, canvas, context, area, style);

    let pointed = layout
        .pointer
        .filter(|&at| area.contains(at))
        .and_then(|at| porkchop.window_at((at - area.min) / area.size()));
    let window = pointed.unwrap_or(porkchop.chosen);
    let summary = format!(
        "{} with arrival: leave in {}, fly {}",
        format::speed(window.delta_v()),
        context.countdown(window.departure),
        format::duration(seconds_in(window.arrival - window.departure)),
    );
    let style = style.colored(if pointed.is_some() { palette.text } else { palette.plan });
    canvas.text(room.min, &style.elide(&summary, room.size().x), style);
    layout.placed.controls.push((area, Control::Map(MapControl::Porkchop)));
}

fn axes(porkchop: &Porkchop, canvas: &mut Canvas, context: &DrawContext<'_>, area: Rect, style: TextStyle) {
    let waits = porkchop
        .map
        .waits
        .map(|wait| format::duration(seconds_in(porkchop.origin) + wait - context.game.time()));
    let flights = porkchop.map.flights.map(format::duration);
    let (right, side) = (style.aligned(Align::Right), area.min.x - 4.0 * context.theme.unit);
    canvas.text(dvec2(area.min.x, area.max.y), &format!("leave in {}", waits[0]), style);
    canvas.text(area.max, &waits[1], right);
    canvas.text(dvec2(side, area.min.y), &flights[1], right);
    canvas.text(dvec2(side, area.centre().y - style.line_height() / 2.0), "flight", right);
    canvas.text(dvec2(side, area.max.y - style.line_height()), &flights[0], right);
}

/// Marching triangles: each cell is cut in two, so that no case is ambiguous.
fn contours(porkchop: &Porkchop, canvas: &mut Canvas, theme: &Theme, area: Rect) {
    let corner = |column: usize, row: usize| {
        let share = dvec2(column as f64, row as f64) / Porkchop::last_cell();
        let cost = porkchop.map.window(column, row)?.delta_v() / porkchop.map.best.delta_v();
        Some((area.min + dvec2(share.x, 1.0 - share.y) * area.size(), cost))
    };
    let cells =
        (1..Porkchop::CELLS[0]).flat_map(|column| (1..Porkchop::CELLS[1]).map(move |row| (column, row)));
    let triangles = cells.flat_map(|(column, row)| {
        [(column, row - 1), (column - 1, row)]
            .map(|(x, y)| Some([corner(column - 1, row - 1)?, corner(x, y)?, corner(column, row)?]))
    });
    for [a, b, c] in triangles.flatten() {
        for (rank, level) in LEVELS.into_iter().enumerate() {
            let crossings =
                [(a, b), (b, c), (c, a)].into_iter().filter(|(from, to)| (from.1 < level) != (to.1 < level));
            let dearness = rank as f64 / LEVELS.len() as f64;
            let pen = theme
                .pen(theme.palette.good.mix(theme.palette.accent, 2.0 * dearness))
                .fade(1.0 - 0.9 * dearness);
            canvas.polyline(
                crossings.map(|(from, to)| from.0.lerp(to.0, (level - from.1) / (to.1 - from.1))),
                pen,
            );
        }
    }
}

fn place_of(porkchop: &Porkchop, window: Window, area: Rect) -> DVec2 {
    let share = |value: f64, [first, last]: [f64; 2]| (value - first) / (last - first);
    let wait = share(seconds_in(window.departure.saturating_sub(porkchop.origin)), porkchop.map.waits);
    let flight = share(seconds_in(window.arrival - window.departure), porkchop.map.flights);
    area.min + dvec2(wait, 1.0 - flight).clamp(DVec2::ZERO, DVec2::ONE) * area.size()
}
