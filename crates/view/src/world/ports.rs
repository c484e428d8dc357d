//! Docking ports and their corridors.

use glam::{DVec2, dvec2};
use periapse_canvas::{Dash, Pen};
use periapse_game::{Craft, PortView, Target};

use super::{Painter, Rank};
use crate::context::DrawContext;
use crate::docking::docking;
use crate::vessel::leads;
use crate::viewport::ramp;
use crate::{assembly, hull, symbols};

/// Draws every port if `all`, and in any case the pair that is about to meet.
pub(crate) fn draw(painter: &mut Painter<'_>, context: &DrawContext<'_>, all: bool) {
    let docking = docking(context).map(|(berthing, _)| berthing);
    for craft in leads(context.game).filter(|craft| !context.is_hostile(craft.object())) {
        let strength = ramp(painter.viewport.pixels(craft.radius()), painter.units(8.0), painter.units(20.0));
        for port in craft.ports().filter(|_| strength > 0.0) {
            let selected = Target { object: craft.id().into(), port: Some(port.id().index) };
            let chosen = context.target == Some(selected)
                || docking.is_some_and(|pair| [pair.own, pair.berth].contains(&port.id()));
            let is_steered_from = context.ship.is_some_and(|ship| ship.steering_port() == Some(port.id()));
            let chosen = chosen || is_steered_from;
            if (all || chosen) && port.mate().is_none() {
                draw_port(painter, context, port, chosen, strength);
            }
        }
    }
    context.ship.into_iter().for_each(|ship| links(painter, context, ship));
}

/// Rings the links of the ship's assembly, if there are several to choose from. A click on one selects it.
fn links(painter: &mut Painter<'_>, context: &DrawContext<'_>, ship: Craft<'_>) {
    let all = assembly::docked(context.game, ship);
    let Some(partner) = assembly::partner(context.game, ship).filter(|_| all.len() > 1) else { return };
    for docked in all {
        let (port, palette, size) = (docked.link[1], painter.theme.palette, painter.units(7.0));
        let screen_pose = painter.screen_pose(context.motion(port.craft().object()));
        if screen_pose.pixels(port.craft().radius()) < 2.0 * size {
            continue;
        }
        let at = screen_pose.point(port.spec().position);
        let index = port.craft().stage_of().is_none().then_some(port.id().index);
        painter.picks.add(at, size, Target { object: docked.craft.id().into(), port: index });
        if docked.craft.id() == partner.craft.id() {
            painter.canvas.circle(at, size, painter.theme.pen(palette.target).widen(1.4));
            let side = screen_pose.direction(port.spec().direction_deg.to_radians()).perp();
            painter.labels.add(Rank::Mark, at, 3.0 * size, "release here", palette.target).towards(side);
        } else {
            painter.canvas.circle(at, size, painter.theme.pen(palette.dim));
        }
    }
}

fn draw_port(
    painter: &mut Painter<'_>,
    context: &DrawContext<'_>,
    port: PortView<'_>,
    chosen: bool,
    strength: f64,
) {
    let (palette, spec, craft) = (painter.theme.palette, port.spec(), port.craft());
    let screen_pose = painter.screen_pose(context.motion(craft.object()));
    let (at, outward) =
        (screen_pose.point(spec.position), screen_pose.direction(spec.direction_deg.to_radians()));
    let size = screen_pose.pixels(spec.approach().width / 5.0).clamp(painter.units(3.5), painter.units(14.0));
    let refusal = context
        .ship
        .filter(|&ship| port.offer_to(ship).is_none())
        .map(|ship| if port.is_free_for(ship.id()) { "too small" } else { "reserved" });
    let is_own = context.game.player() == Some(craft.id());
    let is_visiting = context.ship.is_some_and(|ship| ship.docked_to().is_some());
    let color = match refusal {
        _ if chosen => palette.target,
        Some(_) if !is_own => palette.dim,
        _ => palette.good,
    };
    let pen = painter.theme.pen(color).fade(strength);
    hull::jaws(painter.canvas, spec, screen_pose, size, pen);
    let is_aboard = context.ship.is_some_and(|ship| ship.stack().contains(&craft.id()));
    if context.ship.is_some_and(|ship| ship.steering_port() == Some(port.id())) {
        painter.labels.add(Rank::Mark, at, 2.0 * size, "steering from here", color).towards(outward.perp());
    }
    if is_own {
        return;
    }
    // No craft can fly down a corridor of the stack that it is part of, so at most a station's are shown.
    if is_aboard && !craft.class().station {
        return painter.picks.add(
            at,
            size,
            Target { object: craft.id().into(), port: Some(port.id().index) },
        );
    }
    match refusal.filter(|_| !is_visiting) {
        Some(_) => symbols::cross(painter.canvas, at + outward * 1.3 * size, 0.6 * size, pen),
        None => corridor(painter, port, at, outward, if chosen { pen } else { pen.fade(0.4) }),
    }
    painter.picks.add(at, size, Target { object: craft.id().into(), port: Some(port.id().index) });
    if screen_pose.pixels(craft.radius()) > painter.units(if chosen { 20.0 } else { 45.0 }) {
        let note = refusal.filter(|_| !is_visiting).or(spec.size.map(|size| size.name()));
        let text = note.map_or_else(|| spec.name.clone(), |note| format!("{} · {note}", spec.name));
        let reach = if refusal.is_none() { screen_pose.pixels(spec.approach().length) } else { 2.0 * size };
        let rank = if chosen { Rank::Mark } else { Rank::Detail };
        // The chosen corridor is where the ship will be, so its name stands beside the port and not at the mouth.
        if chosen {
            let side = outward.perp() * -outward.perp().y.signum();
            let beside = at + outward * size + side * screen_pose.pixels(spec.approach().width / 2.0);
            painter.labels.add(rank, beside, size, text, color).towards((side + 0.8 * outward).normalize());
        } else {
            painter.labels.add(rank, at + outward * reach, size, text, color.fade(0.8)).towards(outward);
        }
    }
}

/// Two rails, and chevrons that point the way in.
fn corridor(painter: &mut Painter<'_>, port: PortView<'_>, at: DVec2, outward: DVec2, pen: Pen) {
    let corridor = port.spec().approach();
    let [length, half] =
        [corridor.length, corridor.width / 2.0].map(|metres| painter.viewport.pixels(metres));
    let place = |along: f64, across: f64| at + outward.rotate(dvec2(along, across));
    let dash = Dash::new(painter.units(6.0), painter.units(5.0));
    for side in [-half, half] {
        painter.canvas.dashed_line(place(0.0, side), place(length, side), dash, pen.fade(0.7));
        painter.canvas.line(place(length, side), place(length + 0.6 * half, 1.6 * side), pen);
    }
    let size = (0.55 * half).min(painter.units(9.0));
    for step in 1..=4 {
        symbols::chevron(
            painter.canvas,
            place(length * f64::from(step) / 4.0 - size, 0.0),
            -outward,
            size,
            pen.fade(0.6),
        );
    }
}
