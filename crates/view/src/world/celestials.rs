//! Stars, planets and moons: a point, then a globe with its rings and its air, then the ground from close by.

use std::f64::consts::TAU;

use glam::DVec2;
use periapse_canvas::{Color, Pen};
use periapse_game::Object;
use periapse_orbits::{Conic, State};

use super::disc::{Disc, SYMBOL_RADIUS};
use super::skyline::Skyline;
use super::{Painter, Rank, globe, haze, rings, surface};
use crate::atlas::Page;
use crate::context::DrawContext;
use crate::frame::Frame;
use crate::symbols;
use crate::viewport::ramp;

pub(crate) fn draw(painter: &mut Painter<'_>, context: &DrawContext<'_>) {
    for (body, page) in context.game.celestials().zip(context.atlas.pages()) {
        let disc = Disc::new(painter, context, body);
        let rings = body.appearance().map_or(&[][..], |look| &look.rings);
        rings.iter().for_each(|ring| rings::draw(painter, &disc, ring));
        if orbit_of(painter, context, body, disc.color) {
            draw_body(painter, disc, page);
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

fn draw_body(painter: &mut Painter<'_>, disc: Disc<'_>, page: &Page) {
    if !disc.sees_between(0.0, disc.top + painter.units(haze::TALLEST)) {
        return;
    }
    let skyline = Skyline::new(disc);
    haze::draw(painter, &skyline, &page.art);
    globe::draw(painter, &skyline, page);
    surface::draw(painter, &skyline, page);
    if disc.light.is_own() && disc.size < 30.0 {
        let reach = [1.25 * disc.radius + painter.units(2.0), 1.5 * disc.radius + painter.units(6.0)];
        let pen = painter.theme.pen(disc.color).fade(0.7 * ramp(disc.size, 30.0, 12.0));
        symbols::rays(painter.canvas, disc.centre, reach, 12, pen);
    }
    painter.picks.add(disc.centre, disc.radius, disc.body.id());
    // A large disc is named beside its limb. One that more than fills the screen needs no name.
    if disc.radius < disc.area.size().max_element() / 2.0 {
        let clearance = disc.top + painter.units(5.0 + 0.02 * disc.size);
        painter.labels.add(
            Rank::Name,
            disc.centre,
            clearance,
            disc.body.name().unwrap_or_default(),
            disc.color,
        );
    }
}
