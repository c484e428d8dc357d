//! Stars, planets and moons: a point, then a globe with its rings and its air, then the ground from close by.

use std::f64::consts::TAU;

use glam::DVec2;
use periapse_canvas::{Color, Pen};
use periapse_game::Object;
use periapse_orbits::{Conic, State};

use super::disc::{Disc, SYMBOL_RADIUS};
use super::{Painter, Rank, globe, rings};
use crate::atlas::Page;
use crate::context::DrawContext;
use crate::frame::Frame;
use crate::lookup::is_star;
use crate::symbols;
use crate::viewport::ramp;

/// The celestials that hide some of the sky.
pub(crate) fn discs(painter: &Painter<'_>, context: &DrawContext<'_>) -> Vec<super::sky::Disc> {
    let viewport = painter.viewport;
    let seen =
        context.game.celestials().filter(|body| viewport.sees(context.motion(*body).position, body.radius()));
    seen.map(|body| super::sky::Disc {
        centre: viewport.point(context.motion(body).position),
        radius: viewport.pixels(body.radius()),
    })
    .collect()
}

pub(crate) fn draw(painter: &mut Painter<'_>, context: &DrawContext<'_>) {
    for (body, page) in context.game.celestials().zip(context.atlas.pages()) {
        let disc = Disc::new(painter, context, body);
        let rings = body.appearance().map_or(&[][..], |look| &look.rings);
        rings.iter().for_each(|ring| rings::draw(painter, &disc, ring));
        if orbit_of(painter, context, body, disc.color) {
            draw_body(painter, &disc, page);
        }
    }
}

/// Draws a faint line where a planet or moon goes. Returns whether the body stands clear of its parent.
fn orbit_of(painter: &mut Painter<'_>, context: &DrawContext<'_>, body: Object<'_>, color: Color) -> bool {
    let Some(parent) = body.id().celestial().and_then(|id| context.game.world().ephemeris().parent_of(id))
    else {
        return true;
    };
    let parent = context.game.world().celestial_at(parent, context.status.fraction);
    let relative = context.state(body) - State::from(parent.motion);
    let size = painter.viewport.pixels(relative.position.length());
    let screens = size / painter.viewport.area.size().y;
    let strength = ramp(size, painter.units(8.0), painter.units(40.0)) * ramp(screens, 30.0, 6.0);
    let gm = parent.gm + body.mass() * periapse_game::CelestialSpec::G;
    let conic = Conic::new(gm, relative.position, relative.velocity);
    if strength > 0.0 && conic.eccentricity() < 0.99 {
        let pen = painter.theme.pen(color).fade(0.26 * strength);
        if matches!(context.frame, Frame::Rotating(..)) {
            painter.canvas.circle(painter.viewport.point(parent.motion.position), size, pen.fade(0.7));
        } else {
            ellipse(painter, parent.motion.position, &conic, pen);
        }
    }
    size > painter.units(2.0 * SYMBOL_RADIUS)
}

/// Draws a closed conic about its focus.
fn ellipse(painter: &mut Painter<'_>, focus: DVec2, conic: &Conic, pen: Pen) {
    let (viewport, eccentricity) = (painter.viewport, conic.eccentricity());
    let Some(axis) = conic.semi_major_axis().filter(|_| eccentricity < 1.0) else { return };
    let (major, squash) = (conic.periapsis_direction() * axis, (1.0 - eccentricity * eccentricity).sqrt());
    let curve = |anomaly: f64| {
        viewport.point(focus + major * (anomaly.cos() - eccentricity) + major.perp() * squash * anomaly.sin())
    };
    let mut points = vec![curve(0.0)];
    for eighth in 0..8 {
        viewport.trace(&curve, [eighth, eighth + 1].map(|end| f64::from(end) * TAU / 8.0), &mut |_, at| {
            points.push(at)
        });
    }
    painter.canvas.polyline(points, pen);
}

fn draw_body(painter: &mut Painter<'_>, disc: &Disc<'_>, page: &Page) {
    let pen = painter.theme.pen(disc.color);
    painter.canvas.circle(disc.centre, disc.radius, pen.widen(1.3));
    globe::draw(painter, disc, page);
    if is_star(disc.body) {
        let reach = [1.25 * disc.radius + painter.units(2.0), 1.5 * disc.radius + painter.units(6.0)];
        symbols::rays(painter.canvas, disc.centre, reach, 12, pen.fade(0.7));
    }
    painter.picks.add(disc.centre, disc.radius, disc.body.id());
    let clearance = if disc.size > 90.0 { painter.units(8.0) } else { disc.radius + painter.units(5.0) };
    painter.labels.add(Rank::Name, disc.centre, clearance, disc.body.name().unwrap_or_default(), disc.color);
}
