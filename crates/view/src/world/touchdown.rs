//! The marks of the way down: where the air begins, where to brake, and the spot on the ground.

use glam::DVec2;
use periapse_canvas::{Color, Pen, Rect};
use periapse_game::Tick;

use super::{Painter, Plotter, Rank};
use crate::context::DrawContext;
use crate::forecast::{Forecast, Outcome};
use crate::frame::Frame;
use crate::landing::{Cue, Landing};
use crate::lookup::name_of;
use crate::{format, ground, symbols};

/// The radius of a mark, in layout units.
const SIZE: f64 = 6.0;
/// Marks nearer together than this would only hide each other, in layout units.
const LEAST_GAP: f64 = 16.0;
/// The taps of the last few metres get no marks, s.
const SHORTEST_BURN: f64 = 2.0;

pub(crate) fn draw(painter: &mut Painter<'_>, context: &DrawContext<'_>, forecast: &Forecast) {
    let Some(plotter) = Plotter::new(context, painter.viewport, forecast) else { return };
    if context.is_launching() && !context.is_map {
        return;
    }
    let palette = painter.theme.palette;
    if let Some(tick) = forecast.descent.and_then(|descent| descent.meets_air) {
        across_path(painter, &plotter, tick, format!("Entry\nin {}", context.countdown(tick)), palette.flame);
    }
    let Some(landing) = Landing::of(context, forecast) else { return };
    let spot = painter.viewport.point(ground::as_drawn(context, landing.on, landing.place));
    let up = painter.viewport.direction(ground::up(context, landing.on, painter.viewport.world_point(spot)));
    if let Some((cue @ Cue::In(_), braking)) =
        Cue::of(context, forecast).filter(|(_, braking)| braking.duration > SHORTEST_BURN)
    {
        across_path(painter, &plotter, braking.tick, cue.words(), palette.flame);
        let stop = painter.viewport.point(ground::as_drawn(context, landing.on, braking.point));
        if stop.distance(spot) > painter.units(LEAST_GAP) {
            pin(painter, stop, up, painter.theme.pen(palette.flame));
            painter
                .labels
                .add(Rank::Mark, stop, painter.units(2.5 * SIZE), "Stops here", palette.flame)
                .towards(up);
        }
    }
    let end = forecast.path.impact().filter(|impact| impact.tick <= plotter.until);
    let Some(end) = end.and_then(|impact| plotter.subject_at(impact.tick)) else { return };
    // Unless the frame turns with the ground, the spot has still to come round to the end of the path.
    let at = if context.frame == Frame::Surface(landing.on) { spot } else { end };
    let is_gentle = landing.outcome == Outcome::Floats || context.is_landing();
    let (size, pen) = (
        painter.units(SIZE),
        painter.theme.pen(if is_gentle { palette.good } else { palette.danger }).widen(1.2),
    );
    if is_gentle {
        pin(painter, at, up, pen);
    } else {
        symbols::cross(painter.canvas, at, size, pen);
    }
    let is_apart = at.distance(spot) > painter.units(LEAST_GAP);
    if is_apart && context.frame.origin() == Some(landing.on.into()) {
        pin(painter, spot, up, pen.fade(0.7));
    }
    if !context.is_landing() {
        painter.labels.add(Rank::Warning, at, 2.5 * size, caption(context, &landing), pen.color).towards(up);
    }
}

fn pin(painter: &mut Painter<'_>, at: DVec2, up: DVec2, pen: Pen) {
    let size = painter.units(SIZE);
    symbols::spot(painter.canvas, at, up, size, pen);
    painter.labels.reserve(Rect::around(at + up * size, DVec2::splat(1.5 * size)));
}

fn caption(context: &DrawContext<'_>, landing: &Landing) -> String {
    let what = match landing.outcome {
        Outcome::BurnsUp => return "Burns up on the way".into(),
        Outcome::Floats => "Landing",
        _ => "Impact",
    };
    let (time, speed) = (format::duration(landing.seconds), format::speed(landing.speed));
    format!("{what} on {}\nin {time}, at {speed}", name_of(context.game, landing.on))
}

/// A bar across the path at a tick that is still to come.
fn across_path(painter: &mut Painter<'_>, plotter: &Plotter<'_>, tick: Tick, text: String, color: Color) {
    let now = plotter.context.game.tick();
    let [Some(here), Some(at), Some(next)] = [now, tick, tick + 1].map(|tick| plotter.subject_at(tick))
    else {
        return;
    };
    if tick > now && at.distance(here) > painter.units(LEAST_GAP) {
        let across = (next - at).normalize_or(DVec2::X).perp() * painter.units(SIZE);
        painter.canvas.line(at - across, at + across, painter.theme.pen(color).widen(1.8));
        painter
            .labels
            .add(Rank::Mark, at, across.length(), text, color)
            .towards(across.normalize() * -across.y.signum());
    }
}
