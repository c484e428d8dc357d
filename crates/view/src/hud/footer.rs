//! The bottom of the middle column: a recording's timeline, the scale and the first keys to try.

use glam::{DVec2, dvec2};
use periapse_canvas::{Align, Rect};
use periapse_game::{FlightModel, Tick, seconds_in};
use periapse_widgets::{TEXT_SIZE, sharp};

use super::{Column, Control, End, Layout};
use crate::context::DrawContext;
use crate::docking::docking;
use crate::viewport::Viewport;
use crate::{Action, Playback, format, symbols, vessel};

/// The longest that the scale bar gets, in layout units.
const SCALE_BAR: f64 = 90.0;
/// How near the pointer must be to an event on the timeline to name it, in layout units.
const EVENT_REACH: f64 = 6.0;

/// A key that gives less than this is not worth showing, m/s².
const FEEBLE: f64 = 0.5;

/// A bar of a round length, at the foot of the left column.
pub(super) fn scale_bar(layout: &mut Layout<'_>, context: &DrawContext<'_>, viewport: &Viewport) {
    let theme = context.theme;
    let style = theme.text(8.0, theme.palette.dim);
    let Some(row) = layout.take(Column::Left, End::Bottom, style.line_height()) else { return };
    let metres = format::round_down(SCALE_BAR * theme.unit * viewport.metres_per_pixel);
    let start = dvec2(row.min.x, row.centre().y).floor() + 0.5;
    let (end, rise) = (start + DVec2::X * viewport.pixels(metres).round(), DVec2::Y * 4.0 * theme.unit);
    layout.clear(Rect::new(row.min, dvec2(end.x, row.max.y)));
    layout.canvas.polyline([start - rise, start, end, end - rise], style.pen);
    layout.write(
        dvec2(end.x + 7.0 * theme.unit, row.min.y - 2.0 * theme.unit),
        &format::round_distance(metres),
        style,
    );
    layout.skip(Column::Left, End::Bottom, 4.0);
}

/// The few keys that a newcomer needs for the scene as it stands.
fn keys_to_try(context: &DrawContext<'_>) -> Vec<(&'static [Action], &'static str)> {
    use Action::*;
    let [thrust, turn, help]: [(&[_], _); 3] =
        [(&[Forward], "thrust"), (&[TurnLeft, TurnRight], "turn"), (&[Help], "help")];
    match context.ship.filter(|_| context.status.playback.is_none()) {
        None => vec![(&[Slower, Faster], "time"), (&[Pause], "pause"), (&[ZoomOut, ZoomIn], "zoom"), help],
        Some(ship) if matches!(ship.class().flight, FlightModel::Arcade(_)) => {
            let flying: [(&[_], _); 3] =
                [(&[PanUp], "thrust"), (&[PanLeft, PanRight], "turn"), (&[PanDown], "brake")];
            flying.into_iter().chain(ship.armed().map(|_| (&[Fire][..], "fire"))).collect()
        }
        Some(ship) if context.status.race.is_waiting => {
            let (allocator, mass) = (ship.allocator(), ship.mass());
            let can = |along: DVec2| allocator.max_force(along) > FEEBLE * mass;
            let keys: [(bool, (&[_], _)); 6] = [
                (can(DVec2::X), thrust),
                (can(DVec2::NEG_X) && ship.resting_on().is_none(), (&[Backward], "reverse")),
                (true, turn),
                (can(DVec2::X) && can(DVec2::Y), (&[SlideLeft, SlideRight], "slide")),
                (ship.armed().is_some(), (&[Fire], "fire")),
                (true, (&[Restart], "try again")),
            ];
            keys.into_iter().filter(|&(is_useful, _)| is_useful).map(|(_, key)| key).collect()
        }
        Some(ship) if vessel::main_throttle(ship).is_none() && vessel::parachutes(ship).next().is_some() => {
            vec![
                turn,
                (&[HoldRetrograde], "retrograde"),
                (&[Parachute], "parachute"),
                (&[Slower, Faster], "time"),
                help,
            ]
        }
        Some(ship) if ship.stage_orders_left() > 0 => {
            vec![
                (&[ThrottleToggle], "throttle"),
                turn,
                (&[Stage], "stage"),
                (&[ZoomOut, ZoomIn], "zoom"),
                help,
            ]
        }
        Some(ship) if ship.armed().is_some() => {
            vec![thrust, turn, (&[NextTarget], "target"), (&[Fire], "fire"), help]
        }
        Some(_) if docking(context).is_some() => {
            vec![
                (&[Forward, Backward], "in, out"),
                (&[SlideLeft, SlideRight], "slide"),
                turn,
                (&[ThrustersOnly], "gently"),
                help,
            ]
        }
        Some(_) => vec![thrust, turn, (&[Stop], "stop spin"), (&[ZoomOut, ZoomIn], "zoom"), help],
    }
}

/// Those keys, as keycaps over captions.
pub(super) fn first_keys(layout: &mut Layout<'_>, context: &DrawContext<'_>, strength: f64) {
    let keys = keys_to_try(context);
    let theme = context.theme;
    layout.skip(Column::Middle, End::Bottom, 18.0);
    let Some(row) = layout.take(Column::Middle, End::Bottom, (40.0 * theme.unit).round()) else { return };
    let pitch = (row.size().x / keys.len() as f64).min(84.0 * theme.unit);
    let cap = theme.text(TEXT_SIZE, theme.palette.text.fade(strength)).aligned(Align::Centre);
    let caption = theme.text(8.0, theme.palette.dim.fade(strength)).aligned(Align::Centre);
    for (index, (actions, what)) in keys.iter().enumerate() {
        let middle = row.centre().x + (index as f64 - (keys.len() - 1) as f64 / 2.0) * pitch;
        let room = (pitch - 6.0 * theme.unit) / actions.len() as f64;
        let names: Vec<_> = actions
            .iter()
            .map(|&action| cap.elide(context.keys.of(action), room - 8.0 * theme.unit))
            .collect();
        let width =
            names.iter().map(|name| cap.width(name) + 6.0 * theme.unit).fold(20.0 * theme.unit, f64::max);
        for (place, name) in names.iter().enumerate() {
            let x = middle + (place as f64 - (names.len() - 1) as f64 / 2.0) * (width + 3.0 * theme.unit);
            let key = Rect::around(dvec2(x, row.min.y + 11.0 * theme.unit), dvec2(width, 20.0 * theme.unit));
            layout.clear(key);
            layout.canvas.rect(sharp(key), caption.pen);
            layout.canvas.text(key.centre() - dvec2(0.0, cap.line_height() / 2.0), name, cap);
        }
        layout.write(dvec2(middle, row.max.y - caption.line_height()), what, caption);
    }
}

/// The tick at `x` along a timeline's bar.
pub(crate) fn tick_at(bar: Rect, [start, end]: [Tick; 2], x: f64) -> Tick {
    start + (((x - bar.min.x) / bar.size().x).clamp(0.0, 1.0) * end.saturating_sub(start) as f64) as Tick
}

pub(super) fn timeline(layout: &mut Layout<'_>, context: &DrawContext<'_>, playback: Playback<'_>) {
    let (theme, palette) = (context.theme, context.theme.palette);
    let style = theme.text(8.5, palette.dim);
    let Some(captions) = layout.take(Column::Middle, End::Bottom, style.line_height()) else { return };
    let Some(bar) = layout.take(Column::Middle, End::Bottom, (22.0 * theme.unit).round()) else { return };
    let length = playback.end.saturating_sub(playback.start).max(1) as f64;
    let place = |tick: Tick| {
        let share = (tick.saturating_sub(playback.start) as f64 / length).min(1.0);
        dvec2(bar.min.x + share * bar.size().x, bar.centre().y).floor() + 0.5
    };
    let (now, up) = (place(context.game.tick()), DVec2::NEG_Y * theme.unit);
    layout.clear(bar);
    layout.canvas.line(place(playback.start), place(playback.end), theme.pen(palette.faint).widen(2.0));
    layout.canvas.line(place(playback.start), now, theme.pen(palette.accent).widen(2.0));
    let mut marks: Vec<_> = playback.events.iter().map(|(tick, _)| place(*tick)).collect();
    marks.dedup();
    marks
        .into_iter()
        .for_each(|at| layout.canvas.line(at + up * 3.0, at + up * 9.0, theme.pen(palette.target)));
    symbols::diamond(layout.canvas, now, 5.0 * theme.unit, theme.pen(palette.text).widen(1.3));
    layout.placed.controls.add(bar, Control::Timeline([playback.start, playback.end]));

    let pointed = layout.pointer.filter(|&pointer| bar.contains(pointer));
    let miss = |tick: Tick, pointer: DVec2| (place(tick).x - pointer.x).abs();
    let event = pointed.and_then(|pointer| {
        let nearest = playback.events.iter().min_by(|a, b| miss(a.0, pointer).total_cmp(&miss(b.0, pointer)));
        nearest.filter(|(tick, _)| miss(*tick, pointer) < EVENT_REACH * theme.unit)
    });
    let caption = match (event, pointed) {
        (Some((tick, what)), _) => format!("{}  {what}", format::clock(seconds_in(*tick))),
        (_, Some(pointer)) => {
            format::clock(seconds_in(tick_at(bar, [playback.start, playback.end], pointer.x)))
        }
        _ => context.keys.fill("Recording · {take_over} takes over"),
    };
    let total = layout.write(
        dvec2(captions.max.x, captions.min.y),
        &format::clock(seconds_in(playback.end)),
        style.aligned(Align::Right),
    );
    let caption = style.elide(&caption, total.min.x - captions.min.x - 10.0 * theme.unit);
    layout.write(captions.min, &caption, if event.is_some() { style.colored(palette.target) } else { style });
    layout.skip(Column::Middle, End::Bottom, 8.0);
}
