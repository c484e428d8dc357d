//! Ships, stations and rounds: outlines with exhaust when near, symbols when far.

use glam::DVec2;
use periapse_canvas::{Dash, Pen};
use periapse_game::{Craft, Object, Round, WeaponKind};

use super::exhaust::{self, flicker};
use super::{Painter, Rank, canopy, color_of, shock};
use crate::context::DrawContext;
use crate::hull::{self, ScreenPose};
use crate::lookup::is_visiting;
use crate::symbols;
use crate::vessel::leads;
use crate::viewport::ramp;

/// The radius of a craft's symbol, in layout units. An outline takes over from this size.
const SYMBOL_RADIUS: f64 = 7.0;

/// The radius that a body of `radius` metres takes up on the screen, as an outline or as a symbol.
pub(crate) fn apparent_radius(painter: &Painter<'_>, radius: f64) -> f64 {
    painter.viewport.pixels(radius).max(painter.units(SYMBOL_RADIUS))
}

pub(crate) fn draw(painter: &mut Painter<'_>, context: &DrawContext<'_>) {
    for craft in leads(context.game).filter(|craft| context.knows_of(craft.object())) {
        draw_vessel(painter, context, craft);
    }
    context.game.rounds().for_each(|round| draw_round(painter, context, round));
}

/// Draws a craft with the stages that are on it.
fn draw_vessel(painter: &mut Painter<'_>, context: &DrawContext<'_>, craft: Craft<'_>) {
    let pose_of = |painter: &Painter<'_>, part: Craft<'_>| painter.screen_pose(context.motion(part.object()));
    let (parts, (middle, reach)) = (craft.vessel(), context.circle(craft.object()));
    let (middle, radius, apparent) =
        (painter.viewport.point(middle), painter.viewport.pixels(reach), apparent_radius(painter, reach));
    let is_player = context.game.player() == Some(craft.id());
    parts.iter().for_each(|&part| shield(painter, part, pose_of(painter, part)));
    // Canopies and a fiery trail reach far beyond the hull.
    let reaches = if craft.airflow().is_some() { 25.0 } else { 2.5 };
    if painter.viewport.area.distance_to(middle) > reaches * apparent {
        return;
    }
    let pen = painter.theme.pen(color_of(context, craft.object()));
    let as_symbol = ScreenPose { centre: middle, ..pose_of(painter, craft) };
    if radius >= painter.units(SYMBOL_RADIUS) {
        exhaust::dust(painter, context, craft);
        for &part in &parts {
            let (screen_pose, pen) =
                (pose_of(painter, part), painter.theme.pen(color_of(context, part.object())));
            exhaust::draw(painter, context, part, screen_pose);
            hull::outline(painter.canvas, part.class(), screen_pose, radius, pen);
            hull::turrets(painter.canvas, part.class(), screen_pose, part.turret_angles(), pen);
        }
    } else if is_player {
        symbol(painter, context, craft, as_symbol, pen.widen(1.4));
    } else if is_lost_in_another(painter, context, craft) {
        return;
    } else {
        symbol(painter, context, craft, as_symbol, pen);
    }
    let symbol = (radius < apparent).then_some(apparent);
    shock::draw(painter, context, craft, symbol);
    canopy::draw(painter, context, craft, symbol);
    painter.labels.keep_clear(middle, 0.8 * apparent);
    if is_player {
        return;
    }
    painter.picks.add(middle, apparent, craft.object().id());
    if context.target.is_none_or(|target| target.object != craft.object().id()) {
        let text =
            craft.name().to_owned() + if context.is_hostile(craft.object()) { "\nhostile" } else { "" };
        painter.labels.add(Rank::Name, middle, apparent, text, pen.color.fade(0.8));
    }
}

/// Far off, a docked ship is a part of its host, and any craft a part of its planet or of the player's symbol.
fn is_lost_in_another(painter: &Painter<'_>, context: &DrawContext<'_>, craft: Craft<'_>) -> bool {
    let gap = |other: Object<'_>| {
        painter.viewport.pixels(other.motion().position.distance(craft.motion().position))
    };
    let others = [context.ship.map(Craft::object), craft.primary().and_then(|id| context.game.object(id))];
    is_visiting(craft) || others.into_iter().flatten().any(|other| gap(other) < painter.units(SYMBOL_RADIUS))
}

fn symbol(
    painter: &mut Painter<'_>,
    context: &DrawContext<'_>,
    craft: Craft<'_>,
    screen_pose: ScreenPose,
    pen: Pen,
) {
    let (at, nose, size) = (screen_pose.centre, screen_pose.direction(0.0), painter.units(SYMBOL_RADIUS));
    match (context.is_hostile(craft.object()), craft.class().station) {
        (true, _) => symbols::hostile(painter.canvas, at, nose, 1.2 * size, pen),
        (_, true) => symbols::station(painter.canvas, at, size, pen),
        _ => symbols::ship(painter.canvas, at, nose, size, pen),
    }
    let push = painter.viewport.direction(craft.thrust_acceleration()).normalize_or_zero();
    if push != DVec2::ZERO {
        let flame = painter.theme.pen(painter.theme.palette.flame);
        hull::puff(painter.canvas, at - push * 0.7 * size, -push * 1.8 * size * flicker(context, 0), flame);
    }
}

fn shield(painter: &mut Painter<'_>, craft: Craft<'_>, screen_pose: ScreenPose) {
    let Some((shield, level)) = craft.class().shield.zip(craft.shield_level()) else { return };
    let radius = screen_pose.pixels(shield.radius);
    let strength = ramp(radius, painter.units(10.0), painter.units(30.0));
    if strength > 0.0 {
        // The gaps widen as it drains.
        let dash = Dash::new(painter.units(1.0 + 17.0 * level), painter.units(21.0 - 17.0 * level));
        let pen = painter.theme.pen(painter.theme.palette.accent).fade(0.36 * strength);
        painter.canvas.dashed_circle(screen_pose.centre, radius, dash, pen);
    }
}

fn draw_round(painter: &mut Painter<'_>, context: &DrawContext<'_>, round: Round<'_>) {
    let screen_pose = painter.screen_pose(context.motion(*round));
    let size = painter.viewport.pixels(round.radius()).max(painter.units(3.0));
    if painter.viewport.area.distance_to(screen_pose.centre) > 8.0 * size {
        return;
    }
    let (at, nose) = (screen_pose.centre, screen_pose.direction(0.0));
    let pen = painter.theme.pen(color_of(context, *round));
    if round.weapon() == WeaponKind::Railgun {
        painter.canvas.line(at - nose * 5.0 * size, at, pen.fade(0.4));
        painter.canvas.line(at - nose * size, at + nose * size, pen.widen(1.4));
        if context.is_hostile(*round) {
            symbols::diamond(painter.canvas, at, 1.5 * size, pen);
        }
        return;
    }
    painter.canvas.line(at - nose * size, at + nose * size, pen.widen(1.4));
    symbols::chevron(painter.canvas, at - nose * 0.4 * size, nose, 0.7 * size, pen);
    if round.weapon() == WeaponKind::Homing {
        symbols::chevron(painter.canvas, at + nose * size, nose, 0.5 * size, pen);
    }
    let push = painter.viewport.direction(round.thrust_acceleration()).normalize_or_zero();
    if push != DVec2::ZERO {
        let flame = painter.theme.pen(painter.theme.palette.flame);
        hull::puff(painter.canvas, at - nose * size, -push * 3.0 * size * flicker(context, 0), flame);
    }
    if context.is_hostile(*round) {
        symbols::diamond(painter.canvas, at, 2.2 * size, pen.fade(0.7));
    }
    painter.picks.add(at, size, round.id());
}
