//! What the physics sees: solid outlines, bounding circles, centres of mass, and two velocities.

use glam::DVec2;
use periapse_canvas::{Color, Dash};
use periapse_game::Object;
use periapse_orbits::circular_speed;

use super::rocks::Rocks;
use super::{Painter, Rank};
use crate::context::DrawContext;
use crate::{format, symbols};

/// The most bodies that are marked. Past this the marks would only be noise.
const MOST_BODIES: usize = 600;

/// `followed` is the body that the camera follows, if any.
pub(crate) fn draw(
    painter: &mut Painter<'_>,
    context: &DrawContext<'_>,
    rocks: &Rocks,
    followed: Option<Object<'_>>,
) {
    let (viewport, theme) = (painter.viewport, painter.theme);
    let solid = theme.pen(theme.palette.plan);
    for body in context.game.celestials() {
        painter.canvas.circle(
            viewport.point(context.motion(body).position),
            viewport.pixels(body.radius()),
            solid,
        );
    }
    let others = context.game.named_objects().chain(context.game.rounds().map(|round| *round));
    let is_marked = |body: &Object<'_>| {
        body.body().is_some()
            && viewport.pixels(body.radius()) > 2.0
            && viewport.sees(context.motion(*body).position, body.radius())
    };
    let mut near: Vec<_> = rocks.outlined(context.game).chain(others).filter(is_marked).collect();
    near.sort_by(|a, b| b.radius().total_cmp(&a.radius()).then(a.id().cmp(&b.id())));
    near.into_iter().take(MOST_BODIES).for_each(|body| mark_body(painter, context, body));
    if let Some(body) = followed {
        velocities(painter, context, body);
    }
}

fn mark_body(painter: &mut Painter<'_>, context: &DrawContext<'_>, body: Object<'_>) {
    let theme = painter.theme;
    let pen = theme.pen(theme.palette.plan);
    let screen_pose = painter.screen_pose(context.motion(body));
    let radius = screen_pose.pixels(body.radius());
    if let Some(polygon) = body.shape().and_then(|shape| shape.as_polygon()) {
        painter.canvas.polygon(polygon.vertices().iter().map(|&point| screen_pose.point(point)), pen);
    }
    painter.canvas.circle(screen_pose.centre, radius, pen.fade(0.4));
    symbols::plus(painter.canvas, screen_pose.centre, painter.units(5.0).min(radius / 2.0), pen);

    let Some(craft) = body.craft() else { return };
    if let Some(shield) = craft.class().shield {
        painter.canvas.circle(
            screen_pose.centre,
            screen_pose.pixels(shield.radius),
            theme.pen(theme.palette.accent).fade(0.7),
        );
    }
    let is_host = craft.mooring().is_some_and(|link| link.berth.craft == craft.id());
    let has_stages = craft.stage_of().is_none() && craft.vessel().len() > 1;
    if (is_host || has_stages) && radius > painter.units(30.0) {
        let common = screen_pose.centre
            + painter.viewport.vector(craft.assembly().motion.position - craft.motion().position);
        symbols::reticle(painter.canvas, common, painter.units(7.0), theme.pen(theme.palette.text));
        painter.canvas.dashed_line(screen_pose.centre, common, Dash::new(2.0, 3.0), pen);
        painter.labels.add(
            Rank::Detail,
            common,
            painter.units(8.0),
            "common centre of mass",
            theme.palette.text,
        );
        painter.labels.add(Rank::Detail, screen_pose.centre, painter.units(8.0), "own centre", pen.color);
    }
}

/// The body's velocity round its primary, and how that differs from a circular orbit's where it is.
fn velocities(painter: &mut Painter<'_>, context: &DrawContext<'_>, body: Object<'_>) {
    let (at, palette) = (painter.viewport.point(context.motion(body).position), painter.theme.palette);
    let Some(conic) = body.orbit().map(|orbit| orbit.conic) else {
        return velocity_arrow(painter, at, body.motion().velocity, "velocity", palette.good);
    };
    let state = conic.state();
    let along = state.position.normalize_or_zero().perp() * conic.sense();
    let circular = along * circular_speed(conic.gm(), state.position.length());
    velocity_arrow(painter, at, state.velocity, "velocity", palette.good);
    velocity_arrow(painter, at, state.velocity - circular, "off circular", palette.caution);
}

/// Its length grows with the logarithm, so that millimetres and kilometres a second both show.
fn velocity_arrow(painter: &mut Painter<'_>, from: DVec2, velocity: DVec2, name: &str, color: Color) {
    let length = painter.units(26.0) * (1.0 + 100.0 * velocity.length()).log10();
    let tip = from + painter.viewport.direction(velocity).normalize_or_zero() * length;
    symbols::arrow(painter.canvas, from, tip, painter.units(8.0), painter.theme.pen(color).widen(1.3));
    painter.labels.add(
        Rank::Mark,
        tip,
        painter.units(4.0),
        format!("{name} {}", format::speed(velocity.length())),
        color,
    );
}
