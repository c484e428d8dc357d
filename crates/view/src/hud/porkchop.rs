//! Draws the porkchop plot, as contours of Δv. A click picks a window.

use glam::{DVec2, dvec2};
use periapse_canvas::{Align, Canvas, Rect, TextStyle};
use periapse_game::seconds_in;
use periapse_orbits::Window;

use super::{Control, Layout, MapControl};
use crate::context::DrawContext;
use crate::map::Intercept;
use crate::{Theme, format, symbols};

/// The contours, as multiples of the least Δv.
const LEVELS: [f64; 8] = [1.03, 1.1, 1.25, 1.5, 2.0, 3.0, 5.0, 10.0];
/// The height of the plot with its axes, in layout units.
pub(super) const HEIGHT: f64 = 118.0;

pub(super) fn draw(layout: &mut Layout<'_>, context: &DrawContext<'_>, intercept: &Intercept, room: Rect) {
    let (theme, palette) = (context.theme, context.theme.palette);
    let style = theme.text(8.0, palette.dim);
    let line = style.line_height();
    let area = Rect::new(room.min + dvec2(style.width("00 min 00 s "), line), room.max - dvec2(0.0, line));
    let canvas = &mut *layout.canvas;
    canvas.rect(area, theme.pen(palette.faint));
    contours(intercept, canvas, &theme, area);
    symbols::plus(
        canvas,
        place_of(intercept, intercept.map.best, area),
        4.0 * theme.unit,
        theme.pen(palette.text),
    );
    symbols::diamond(
        canvas,
        place_of(intercept, intercept.offers[intercept.chosen].window, area),
        6.0 * theme.unit,
        theme.pen(palette.plan).widen(1.4),
    );

    axes(intercept, canvas, context, area, style);

    let pointed = layout
        .pointer
        .filter(|&at| area.contains(at))
        .and_then(|at| intercept.window_at((at - area.min) / area.size()));
    let estimate = |window: Window| {
        let flight = format::duration(seconds_in(window.arrival - window.departure));
        format!(
            "About {} in all: in {}, for {flight}",
            format::speed(window.delta_v()),
            context.countdown(window.departure)
        )
    };
    let summary = pointed.map_or("Brighter is cheaper. Click to pick a window.".into(), estimate);
    let style = style.colored(if pointed.is_some() { palette.text } else { palette.dim });
    canvas.text(room.min, &style.elide(&summary, room.size().x), style);
    layout.placed.controls.add(area, Control::Map(MapControl::Porkchop));
}

fn axes(intercept: &Intercept, canvas: &mut Canvas, context: &DrawContext<'_>, area: Rect, style: TextStyle) {
    let waits = intercept
        .map
        .waits
        .map(|wait| format::duration(seconds_in(intercept.origin) + wait - context.game.time()));
    let flights = intercept.map.flights.map(format::duration);
    let (right, side) = (style.aligned(Align::Right), area.min.x - 4.0 * context.theme.unit);
    canvas.text(dvec2(area.min.x, area.max.y), &format!("leave in {}", waits[0]), style);
    canvas.text(area.max, &waits[1], right);
    canvas.text(dvec2(side, area.min.y), &flights[1], right);
    canvas.text(dvec2(side, area.centre().y - style.line_height() / 2.0), "flight", right);
    canvas.text(dvec2(side, area.max.y - style.line_height()), &flights[0], right);
}

/// Marching triangles: each cell is cut in two, so that no case is ambiguous.
fn contours(intercept: &Intercept, canvas: &mut Canvas, theme: &Theme, area: Rect) {
    let corner = |column: usize, row: usize| {
        let share = dvec2(column as f64, row as f64) / Intercept::last_cell();
        let cost = intercept.map.window(column, row)?.delta_v() / intercept.map.best.delta_v();
        Some((area.min + dvec2(share.x, 1.0 - share.y) * area.size(), cost))
    };
    let cells =
        (1..Intercept::CELLS[0]).flat_map(|column| (1..Intercept::CELLS[1]).map(move |row| (column, row)));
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

fn place_of(intercept: &Intercept, window: Window, area: Rect) -> DVec2 {
    let share = |value: f64, [first, last]: [f64; 2]| (value - first) / (last - first);
    let wait = share(seconds_in(window.departure.saturating_sub(intercept.origin)), intercept.map.waits);
    let flight = share(seconds_in(window.arrival - window.departure), intercept.map.flights);
    area.min + dvec2(wait, 1.0 - flight).clamp(DVec2::ZERO, DVec2::ONE) * area.size()
}
