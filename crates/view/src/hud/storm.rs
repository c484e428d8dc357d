//! A storm's score, lives and waves, and its table of high scores.

use glam::{DVec2, dvec2};
use periapse_canvas::Rect;
use periapse_game::StormView;

use super::ending::Ending;
use super::header::score;
use super::{Column, End, Layout, Panel};
use crate::context::DrawContext;
use crate::{format, symbols};

/// The most lives that are drawn.
const MOST_LIVES: u32 = 12;

pub(super) fn header(layout: &mut Layout<'_>, context: &DrawContext<'_>, storm: StormView<'_>) {
    let theme = context.theme;
    let best = context.status.high_scores.first().map_or(0, |best| best.score).max(storm.score());
    let mut line = format!("wave {}   ·   best {}", storm.wave().max(1), format::points(best));
    if storm.spread_left() > 0.0 {
        line += &format!("   ·   triple shot for {:.0} s", storm.spread_left().ceil());
    }
    score(layout, context, &format::points(storm.score()), &line);
    let (size, lives) = (7.0 * theme.unit, storm.lives().min(MOST_LIVES));
    let Some(row) = layout.take(Column::Middle, End::Top, 3.0 * size) else { return };
    layout.clear(Rect::around(row.centre(), dvec2(2.4 * size * f64::from(lives), 2.0 * size)));
    for life in 0..lives {
        let at = row.centre() + DVec2::X * 2.4 * size * (f64::from(life) - f64::from(lives - 1) / 2.0);
        symbols::ship(layout.canvas, at, DVec2::NEG_Y, size, theme.pen(theme.palette.ship));
    }
}

pub(super) fn ending(context: &DrawContext<'_>) -> Option<Ending> {
    let (palette, storm) = (context.theme.palette, context.game.storm().filter(|storm| storm.lives() == 0)?);
    let (status, mut panel) = (context.status, Panel::new(context.theme, "High scores"));
    let is_kept =
        !status.rewound && !status.flown_by_bot && !status.race.is_resumed && status.playback.is_none();
    let mut rows: Vec<_> = status.high_scores.iter().map(|game| (game.score, game.wave, false)).collect();
    let place = rows.partition_point(|&(score, ..)| score >= storm.score());
    rows.insert(place, (storm.score(), storm.wave(), true));
    for (number, (score, wave, is_this)) in (1..).zip(rows) {
        let name = match (is_this, is_kept) {
            (true, false) => "▷  not kept".into(),
            _ => format!("{number}{}", if is_this { "  ◁ this game" } else { "" }),
        };
        let cells = [format!("wave {wave}"), format::points(score)];
        panel.table_row(&name, [0.7, 1.0], cells, if is_this { palette.good } else { palette.text }, None);
    }
    panel.rule();
    panel.colored("Play again", context.keys.fill("{restart}"), palette.accent);
    panel.colored("Menu", context.keys.fill("{menu}"), palette.accent);
    let (title, color) = if place == 0 && is_kept {
        ("GAME OVER: A NEW BEST", palette.target)
    } else {
        ("GAME OVER", palette.danger)
    };
    Some(Ending { title, color, panel })
}
