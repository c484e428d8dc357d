//! What a storm adds to the field: wells, pickups and the ship's shield.

use std::f64::consts::TAU;

use glam::DVec2;
use periapse_canvas::Align;
use periapse_game::{Pickup, PickupKind, Well, seconds_in};

use super::Painter;
use crate::context::DrawContext;
use crate::symbols;

/// The rings of a well fall in from this far, m.
const WELL_REACH: f64 = 130.0;
const WELL_RINGS: u32 = 4;
/// What is about to end blinks for so many seconds.
const LAST_SECONDS: f64 = 2.0;

pub(crate) fn draw(painter: &mut Painter<'_>, context: &DrawContext<'_>) {
    let (theme, viewport, Some(storm)) = (painter.theme, painter.viewport, context.game.storm()) else {
        return;
    };
    let blink = |left: f64| if left < LAST_SECONDS && (5.0 * left).fract() < 0.4 { 0.25 } else { 1.0 };
    for well in storm.wells() {
        let (at, pen) = (viewport.point(well.position), theme.pen(theme.palette.plan));
        painter.canvas.circle(at, viewport.pixels(Well::CORE), theme.pen(theme.palette.danger).widen(1.4));
        let style = theme.text(8.0, theme.palette.plan.fade(0.7)).aligned(Align::Centre);
        painter.canvas.text(at + DVec2::Y * viewport.pixels(1.4 * Well::CORE), "gravity well", style);
        for ring in 0..WELL_RINGS {
            let fallen = (f64::from(ring) / f64::from(WELL_RINGS) + 0.3 * context.time()).fract();
            let radius = viewport.pixels(Well::CORE + (WELL_REACH - Well::CORE) * (1.0 - fallen * fallen));
            for third in [0.0, 1.0, 2.0] {
                painter.canvas.arc(
                    at,
                    radius,
                    TAU * (third / 3.0 + fallen * fallen),
                    0.27 * TAU,
                    pen.fade(0.7 * fallen),
                );
            }
        }
    }
    for pickup in storm.pickups() {
        let strength = blink(seconds_in(pickup.expires.saturating_sub(context.game.tick())));
        let (at, pen) = (viewport.point(pickup.position), theme.pen(theme.palette.good).fade(strength));
        let (size, style) =
            (viewport.pixels(0.45 * Pickup::REACH), theme.text(8.0, pen.color).aligned(Align::Centre));
        symbols::diamond(
            painter.canvas,
            at,
            size * (1.0 + 0.08 * (5.0 * context.time()).sin()),
            pen.widen(1.4),
        );
        let (word, rays) = match pickup.kind {
            PickupKind::Spread => ("triple shot", 3),
            PickupKind::Shield => ("shield", 0),
            _ => ("smash all", 8),
        };
        symbols::rays(painter.canvas, at, [0.1 * size, 0.5 * size], rays, pen);
        painter.canvas.circle(at, if rays == 0 { 0.42 * size } else { 0.0 }, pen);
        painter.canvas.text(at + DVec2::Y * 1.15 * size, word, style);
    }
    if let Some(ship) = context.ship.filter(|_| storm.shield_left() > 0.0) {
        let pen = theme.pen(theme.palette.accent).widen(1.4).fade(blink(storm.shield_left()));
        painter.canvas.circle(
            viewport.point(context.motion(ship.object()).position),
            viewport.pixels(1.35 * ship.radius()),
            pen,
        );
    }
}
