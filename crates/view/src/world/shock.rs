//! The fire of an entry: a shock front ahead of a craft, and a trail behind it.

use glam::{DVec2, dvec2};
use periapse_canvas::Pen;
use periapse_game::Craft;

use super::Painter;
use super::exhaust::flicker;
use crate::context::DrawContext;
use crate::vessel;
use crate::viewport::scatter;

/// The trail's length at its fiercest, in half widths of the craft.
const TRAIL: f64 = 22.0;
const STREAKS: u64 = 34;

/// Draws it round the hull, or round a `symbol` of that radius in pixels.
pub(super) fn draw(
    painter: &mut Painter<'_>,
    context: &DrawContext<'_>,
    craft: Craft<'_>,
    symbol: Option<f64>,
) {
    let glow = vessel::glow(craft);
    let Some(ahead) = craft.airflow().and_then(|air| air.velocity.try_normalize()).filter(|_| glow > 0.0)
    else {
        return;
    };
    let viewport = painter.viewport;
    // The hull as the wind sees it, in pixels: x is into the wind.
    let (origin, [least, most]) = match symbol {
        Some(radius) => {
            (context.circle(craft.object()).0, [-0.8, 0.8].map(|side| DVec2::splat(side * radius)))
        }
        None => {
            let corners = vessel::corners(craft);
            let seen = || {
                corners
                    .iter()
                    .map(|&corner| dvec2(corner.dot(ahead), corner.perp_dot(ahead)) * viewport.pixels(1.0))
            };
            (
                context.motion(craft.object()).position,
                [DVec2::min, DVec2::max].map(|pick| seen().reduce(pick).unwrap_or_default()),
            )
        }
    };
    let (along, half) = (viewport.direction(ahead), (most.y - least.y) / 2.0);
    let nose = viewport.point(origin) + along.rotate(dvec2(most.x, least.y.midpoint(most.y)));
    // From here on, places are in half widths, from the foremost point.
    let point = |x: f64, y: f64| nose + along.rotate(dvec2(x, y)) * half;
    let (theme, palette) = (painter.theme, painter.theme.palette);
    let fire = |heat: f64| {
        theme.pen(palette.danger.mix(palette.flame, 2.0 * heat).mix(palette.ship, 2.0 * heat - 1.0))
    };

    for (layer, (gap, heat)) in [(0.16, 1.0), (0.3, 0.6), (0.46, 0.25)].into_iter().enumerate() {
        let (gap, wing) = (gap * flicker(context, layer), 1.6 + 2.2 * glow);
        // A hyperbola: round at the nose, and straight in its wings.
        let front = |out: f64| point(gap + 3.2 - (10.24 + 2.6 * out * out).sqrt(), out);
        for side in [-wing, wing] {
            fading(
                painter,
                |share| front(side * share),
                fire(heat * glow).widen(1.9 - 0.4 * layer as f32).fade(glow.sqrt()),
            );
        }
    }
    let length = TRAIL * (0.25 + 0.75 * glow);
    // The wake closes in behind the shoulders, and then spreads.
    let wake = |out: f64, share: f64| {
        let x = share * length;
        point(-0.3 - x, out * (1.1 + 0.3 * x.min(1.5) - 0.85 * (x / 7.0).min(1.0) + 0.025 * x))
    };
    for side in [-1.0, 1.0] {
        fading(painter, |share| wake(side, share), fire(0.55 * glow).fade(0.8 * glow));
    }
    let clear = ((most.x - least.x) / half / length).min(0.8);
    for streak in 0..if symbol.is_some() { STREAKS / 4 } else { STREAKS } {
        let turns = 1.7 * if context.status.paused { context.time() } else { context.age } + scatter(streak);
        let (out, flown) = (2.0 * scatter(turns as u64 * STREAKS + streak) - 1.0, turns.fract());
        let [from, to] = [0.0, 0.09].map(|ahead| wake(out, clear + (1.0 - clear) * flown + ahead));
        painter.canvas.line(from, to, fire(glow * (1.0 - flown) * 0.8).fade(glow * (1.0 - flown)));
    }
}

/// A curve from 0 to 1 that fades to nothing.
fn fading(painter: &mut Painter<'_>, curve: impl Fn(f64) -> DVec2, pen: Pen) {
    const STEPS: u32 = 14;
    for step in 0..STEPS {
        let [from, to] = [step, step + 1].map(|end| (f64::from(end) / f64::from(STEPS)).powf(1.4));
        painter.canvas.line(curve(from), curve(to), pen.fade(1.0 - from));
    }
}
