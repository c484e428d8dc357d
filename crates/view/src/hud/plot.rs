//! Draws the porkchop plot, as contours of Δv. A click picks a window.

use glam::{DVec2, dvec2};
use periapse_canvas::{Align, Canvas, Rect, TextStyle};
use periapse_game::seconds_in;
use periapse_orbits::Window;

use super::{Column, Control, End, Layout, Sheet, Switch};
use crate::map::Plot;
use crate::sight::Sight;
use crate::{Theme, format, symbols};

/// The contours, as multiples of the least Δv.
const LEVELS: [f64; 8] = [1.03, 1.1, 1.25, 1.5, 2.0, 3.0, 5.0, 10.0];
/// The height of the plot with its axes, in layout units.
const HEIGHT: f64 = 128.0;

pub(super) fn draw(layout: &mut Layout<'_>, sight: &Sight<'_>, plot: &Plot) {
    let (theme, palette) = (sight.theme, sight.theme.palette);
    let mut sheet = Sheet::new(theme, "Intercept · Δv by departure and flight");
    sheet.space(HEIGHT);
    sheet.field(
        "Brighter is cheaper. ◇ is chosen: click to move it.",
        "close",
        palette.accent,
        Control::Map(Switch::ClosePlot),
    );
    layout.skip(Column::Middle, End::Bottom, 10.0);
    let Some(room) = layout.panel(Column::Middle, End::Bottom, &sheet) else { return };

    let style = theme.text(8.0, palette.dim);
    let line = style.line_height();
    let area = Rect::new(room.min + dvec2(style.width("00 min 00 s "), line), room.max - dvec2(0.0, line));
    let canvas = &mut *layout.canvas;
    canvas.rect(area, theme.pen(palette.faint));
    contours(plot, canvas, &theme, area);
    symbols::plus(canvas, place_of(plot, plot.map.best, area), 4.0 * theme.unit, theme.pen(palette.text));
    symbols::diamond(
        canvas,
        place_of(plot, plot.chosen, area),
        6.0 * theme.unit,
        theme.pen(palette.plan).widen(1.4),
    );

    axes(plot, canvas, sight, area, style);

    let pointed = layout
        .pointer
        .filter(|&at| area.contains(at))
        .and_then(|at| plot.window_at((at - area.min) / area.size()));
    let window = pointed.unwrap_or(plot.chosen);
    let summary = format!(
        "{} with arrival: leave in {}, fly {}",
        format::speed(window.delta_v()),
        sight.countdown(window.departure),
        format::duration(seconds_in(window.arrival - window.departure)),
    );
    let style = style.colored(if pointed.is_some() { palette.text } else { palette.plan });
    canvas.text(room.min, &style.elide(&summary, room.size().x), style);
    layout.placed.controls.push((area, Control::Map(Switch::Plot)));
}

fn axes(plot: &Plot, canvas: &mut Canvas, sight: &Sight<'_>, area: Rect, style: TextStyle) {
    let waits =
        plot.map.waits.map(|wait| format::duration(seconds_in(plot.origin) + wait - sight.game.time()));
    let flights = plot.map.flights.map(format::duration);
    let (right, side) = (style.aligned(Align::Right), area.min.x - 4.0 * sight.theme.unit);
    canvas.text(dvec2(area.min.x, area.max.y), &format!("leave in {}", waits[0]), style);
    canvas.text(area.max, &waits[1], right);
    canvas.text(dvec2(side, area.min.y), &flights[1], right);
    canvas.text(dvec2(side, area.centre().y - style.line_height() / 2.0), "flight", right);
    canvas.text(dvec2(side, area.max.y - style.line_height()), &flights[0], right);
}

/// Marching triangles: each cell is cut in two, so that no case is ambiguous.
fn contours(plot: &Plot, canvas: &mut Canvas, theme: &Theme, area: Rect) {
    let corner = |column: usize, row: usize| {
        let share = dvec2(column as f64, row as f64) / Plot::last_cell();
        let cost = plot.map.window(column, row)?.delta_v() / plot.map.best.delta_v();
        Some((area.min + dvec2(share.x, 1.0 - share.y) * area.size(), cost))
    };
    let cells = (1..Plot::CELLS[0]).flat_map(|column| (1..Plot::CELLS[1]).map(move |row| (column, row)));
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

fn place_of(plot: &Plot, window: Window, area: Rect) -> DVec2 {
    let share = |value: f64, [first, last]: [f64; 2]| (value - first) / (last - first);
    let wait = share(seconds_in(window.departure.saturating_sub(plot.origin)), plot.map.waits);
    let flight = share(seconds_in(window.arrival - window.departure), plot.map.flights);
    area.min + dvec2(wait, 1.0 - flight).clamp(DVec2::ZERO, DVec2::ONE) * area.size()
}
