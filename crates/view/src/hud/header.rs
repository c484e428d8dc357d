//! The top of the middle column: the time, the warp, and what the ship is doing.

use glam::{DVec2, dvec2};
use periapse_canvas::{Align, Color, Rect};
use periapse_game::Craft;
use periapse_widgets::TEXT_SIZE;

use super::{Column, End, Layout};
use crate::context::DrawContext;
use crate::{BotStatus, course, format, symbols, vessel};

/// Real seconds for which time may stand still without a word.
const NOTICED_STALL: f64 = 0.6;

pub(super) fn clock(layout: &mut Layout<'_>, context: &DrawContext<'_>) {
    let (theme, palette, status) = (context.theme, context.theme.palette, context.status);
    let style = theme.text(12.0, palette.text);
    let Some(row) = layout.take(Column::Middle, End::Top, style.line_height()) else { return };
    let (middle, gap) = (dvec2(row.centre().x, row.min.y), DVec2::X * 16.0 * theme.unit);
    layout.write(middle - gap, &format::clock(context.game.time()), style.aligned(Align::Right));
    let (state, color) = match status {
        _ if status.rewinding => ("REWIND".into(), palette.plan),
        _ if status.paused && status.warp != 1.0 => {
            (format!("PAUSED, {}", format::warp(status.warp)), palette.caution)
        }
        _ if status.paused => ("PAUSED".into(), palette.caution),
        _ => (format::warp(status.warp), if status.warp == 1.0 { palette.dim } else { palette.accent }),
    };
    layout.write(middle + gap, &state, style.colored(color));

    let (at, size, pen) = (row.centre(), 4.5 * theme.unit, theme.pen(color));
    layout.clear(Rect::around(at, dvec2(24.0 * theme.unit, row.size().y)));
    let along = if status.rewinding { DVec2::NEG_X } else { DVec2::X };
    let offsets: &[f64] =
        if status.rewinding || status.paused || status.warp > 1.0 { &[-0.7, 0.7] } else { &[0.0] };
    for at in offsets.iter().map(|offset| at + DVec2::X * offset * size) {
        if status.paused && !status.rewinding {
            layout.canvas.line(at - DVec2::Y * size, at + DVec2::Y * size, pen.widen(1.6));
        } else {
            symbols::pointer(layout.canvas, at + along * 0.7 * size, along, 1.4 * size, pen);
        }
    }
    if status.playback.is_some() {
        write_line(layout, context, "PLAYBACK", palette.plan);
    }
    status.bot.into_iter().for_each(|bot| bot_lines(layout, context, bot));
    if status.stalled_for > NOTICED_STALL {
        let is_planning = context.game.next_planning().is_some();
        let what = if is_planning { "an autopilot to plan" } else { "a slow tick" };
        let text = format!("Time waits for {what}: {} s", format::number(status.stalled_for, 0));
        write_line(layout, context, &text, palette.caution);
    } else if status.lagging {
        write_line(layout, context, "Warp lowered: the computer cannot keep up", palette.caution);
    }
    if status.restarting > 0.0 {
        write_line(
            layout,
            context,
            &format!("Keep holding to restart  {:\u{2007}>4}", format::percent(status.restarting)),
            palette.caution,
        );
    }
}

fn bot_lines(layout: &mut Layout<'_>, context: &DrawContext<'_>, bot: BotStatus<'_>) {
    let palette = context.theme.palette;
    let mut write = |text: &str, color| write_line(layout, context, text, color);
    match bot {
        BotStatus::Flying(waited) if waited > NOTICED_STALL => {
            let text =
                format!("Time waits for the bot: {} s. {{take_over}} takes over.", format::number(waited, 0));
            write(&context.keys.fill(&text), palette.caution);
        }
        BotStatus::Flying(_) => {
            write(&context.keys.fill("A bot is flying. {take_over} takes over."), palette.plan)
        }
        BotStatus::Relieved => {
            write(&context.keys.fill("You have control. {take_over} hands back to the bot."), palette.plan)
        }
        BotStatus::Gone(why) => {
            write(why, palette.caution);
            write(
                &context.keys.fill("{pause} flies on by hand. {take_over} starts the bot again from here."),
                palette.dim,
            );
        }
    }
}

/// A border round the screen and faint lines that climb it, while time runs back.
pub(super) fn rewind_cue(layout: &mut Layout<'_>, context: &DrawContext<'_>) {
    let (theme, screen) = (context.theme, layout.canvas.bounds());
    let pen = theme.pen(theme.palette.plan);
    layout.canvas.rect(screen.grow(-3.0 * theme.unit), pen.fade(0.6));
    for band in 0..3 {
        let y = (f64::from(band) / 3.0 - 0.5 * context.age).rem_euclid(1.0) * screen.max.y;
        layout.canvas.line(dvec2(0.0, y), dvec2(screen.max.x, y), pen.fade(0.16));
    }
}

/// Writes a line of ordinary size.
pub(super) fn write_line(layout: &mut Layout<'_>, context: &DrawContext<'_>, text: &str, color: Color) {
    layout.skip(Column::Middle, End::Top, 3.0);
    layout.write_centred(End::Top, text, context.theme.text(TEXT_SIZE + 0.5, color));
}

/// Says which key to press when a stage is spent. A hint, a mission or the map must not hide it: the ship is falling.
pub(super) fn staging_prompt(layout: &mut Layout<'_>, context: &DrawContext<'_>, ship: Craft<'_>) {
    if context.status.is_watching() || !ship.is_staging_due() {
        return;
    }
    let text = match &ship.stage_budgets()[..] {
        [spent, _, ..] => {
            let name = format::sentence(&vessel::budget_name(spent));
            format!("{name}: spent. {}", context.keys.fill("Press {stage} to stage."))
        }
        _ => context.keys.fill("{stage} lights the engines."),
    };
    layout.skip(Column::Middle, End::Top, 4.0);
    layout.write_centred(End::Top, &text, context.theme.text(11.0, context.theme.palette.caution));
}

/// What the autopilot is doing.
pub(super) fn autopilot(layout: &mut Layout<'_>, context: &DrawContext<'_>, ship: Craft<'_>) {
    if let Some(status) = ship.autopilot_status() {
        write_line(layout, context, &format::sentence(&status), context.theme.palette.accent);
    }
    if let Some(outlook) = ship.autopilot_outlook() {
        write_line(layout, context, &outlook, context.theme.palette.dim);
    }
}

/// The arcade's one read-out.
pub(super) fn survival(layout: &mut Layout<'_>, context: &DrawContext<'_>, (now, longest): (f64, f64)) {
    let longest = context.status.best.map_or(longest, |best| best.time.max(longest));
    score(layout, context, &format::stopwatch(now), &format!("best {}", format::stopwatch(longest)));
}

/// A large figure in place of the clock, with a small line under it. The clock comes too if the player is not simply flying.
pub(super) fn score(layout: &mut Layout<'_>, context: &DrawContext<'_>, figure: &str, line: &str) {
    let (theme, palette, status) = (context.theme, context.theme.palette, context.status);
    layout.write_centred(End::Top, figure, theme.text(20.0, palette.text));
    layout.write_centred(End::Top, line, theme.text(TEXT_SIZE, palette.dim));
    let is_unusual =
        status.rewinding || status.bot.is_some() || status.playback.is_some() || status.restarting > 0.0;
    if is_unusual {
        clock(layout, context);
    } else if status.paused && !status.race.is_waiting && !course::is_run_over(context.game) {
        write_line(layout, context, "PAUSED", palette.caution);
    } else if status.warp != 1.0 {
        write_line(layout, context, &format::warp(status.warp), palette.accent);
    }
}
