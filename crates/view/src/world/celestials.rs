//! Stars, planets and moons: a point, then a globe with its rings, then ground with marks that slide past.

use std::f64::consts::{FRAC_PI_2, TAU};

use glam::{DVec2, FloatExt};
use periapse_canvas::{Color, Pen};
use periapse_game::{Object, Ring, Site};
use periapse_orbits::{Conic, State};

use super::sky::Disc;
use super::{Painter, Rank, color_of};
use crate::context::DrawContext;
use crate::frame::Frame;
use crate::symbols;
use crate::viewport::{ramp, scatter};

/// The radius of a celestial that is too small to see, in layout units.
const SYMBOL_RADIUS: f64 = 3.5;
/// The closest that marks on the ground come before they have faded out, in layout units.
const FINEST_MARKS: f64 = 14.0;
/// The closest that the lines of a ring come before they have faded out, in pixels: from far out, where they
/// merge into bands, and from near.
const FINEST_RINGLETS: [f64; 2] = [0.8, 3.0];
/// Above this gm a body shines by itself, m³/s²: about 75 Jupiters.
const STELLAR_GM: f64 = 1e19;

/// The celestials that hide some of the sky.
pub(crate) fn discs(painter: &Painter<'_>, context: &DrawContext<'_>) -> Vec<Disc> {
    let viewport = painter.viewport;
    let seen =
        context.game.celestials().filter(|body| viewport.sees(context.motion(*body).position, body.radius()));
    seen.map(|body| Disc {
        centre: viewport.point(context.motion(body).position),
        radius: viewport.pixels(body.radius()),
    })
    .collect()
}

pub(crate) fn draw(painter: &mut Painter<'_>, context: &DrawContext<'_>) {
    for body in context.game.celestials() {
        let color = color_of(context, body);
        let centre = painter.viewport.point(context.motion(body).position);
        let rings = body.appearance().map_or(&[][..], |look| &look.rings);
        rings.iter().for_each(|ring| draw_ring(painter, centre, ring, color));
        if orbit_of(painter, context, body, color) {
            globe(painter, context, body, color);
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

fn globe(painter: &mut Painter<'_>, context: &DrawContext<'_>, body: Object<'_>, color: Color) {
    let motion = context.motion(body);
    let screen_pose = painter.screen_pose(motion);
    let disc = Disc {
        centre: screen_pose.centre,
        radius: painter.viewport.pixels(body.radius()).max(painter.units(SYMBOL_RADIUS)),
    };
    if painter.viewport.area.distance_to(disc.centre) > disc.radius + painter.units(40.0) {
        return;
    }
    let pen = painter.theme.pen(color);
    let size = disc.radius / painter.theme.unit;
    painter.canvas.circle(disc.centre, disc.radius, pen.widen(1.3));
    for (depth, strength) in [(2.5, 0.42), (5.5, 0.24), (9.5, 0.13), (15.0, 0.07)] {
        let shade = pen.fade(strength * ramp(size, 2.0 * depth, 5.0 * depth));
        if size > 2.0 * depth {
            painter.canvas.circle(disc.centre, disc.radius - painter.units(depth), shade);
        }
    }
    if body.mass() * periapse_game::CelestialSpec::G > STELLAR_GM {
        let reach = [1.25 * disc.radius + painter.units(2.0), 1.5 * disc.radius + painter.units(6.0)];
        symbols::rays(painter.canvas, disc.centre, reach, 12, pen.fade(0.7));
    } else {
        let turn = screen_pose.nose.to_angle();
        graticule(painter, disc, turn, pen.fade(0.17 * ramp(size, 14.0, 60.0) * ramp(size, 4000.0, 1000.0)));
        ground_marks(painter, disc, turn, pen.fade(ramp(size, 600.0, 2000.0)));
    }
    for site in body.appearance().map_or(&[][..], |look| &look.sites).iter().filter(|_| size > 30.0) {
        draw_site(painter, disc, screen_pose.direction(site.angle_deg.to_radians()), site);
    }
    painter.picks.add(disc.centre, disc.radius, body.id());
    let clearance = if size > 90.0 { painter.units(8.0) } else { disc.radius + painter.units(5.0) };
    painter.labels.add(Rank::Name, disc.centre, clearance, body.name().unwrap_or_default(), color);
}

/// Parallels and meridians as seen from above the pole. They turn with the globe.
fn graticule(painter: &mut Painter<'_>, disc: Disc, turn: f64, pen: Pen) {
    if pen.color.0[3] == 0 {
        return;
    }
    let parallels = [30.0, 45.0, 60.0, 75.0].map(|latitude: f64| disc.radius * latitude.to_radians().cos());
    parallels.iter().for_each(|&radius| painter.canvas.circle(disc.centre, radius, pen));
    for meridian in 0..12 {
        let along = DVec2::from_angle(turn + f64::from(meridian) * TAU / 12.0);
        painter.canvas.line(disc.centre + along * parallels[3], disc.centre + along * disc.radius, pen);
    }
}

/// Strokes into the ground, like a ruler's: every second one is longer, and finer ones fade in with zoom.
fn ground_marks(painter: &mut Painter<'_>, disc: Disc, turn: f64, pen: Pen) {
    let area = painter.viewport.area;
    let reach = area.size().length() / 2.0;
    let from_centre = area.centre() - disc.centre;
    if pen.color.0[3] == 0 || (from_centre.length() - disc.radius).abs() > reach {
        return;
    }
    let count = (TAU * disc.radius / painter.units(FINEST_MARKS)).log2().floor().exp2();
    let pitch = TAU / count;
    let spacing = pitch * disc.radius / painter.units(FINEST_MARKS);
    let nearest = ((from_centre.to_angle() - turn) / pitch).round() as i64;
    let half = ((FRAC_PI_2 * reach / (pitch * disc.radius)).ceil()).min(count / 2.0) as i64;
    for mark in nearest - half..nearest + half {
        let rank = f64::from(mark.trailing_zeros().min(4)) + spacing.log2();
        let up = DVec2::from_angle(turn + mark as f64 * pitch);
        let top = disc.centre + up * disc.radius;
        let depth = painter.units(3.0 + 5.5 * rank.min(4.0));
        painter.canvas.line(top, top - (up + up.perp() * 0.45) * depth, pen.fade(0.7 * ramp(rank, 0.0, 1.5)));
    }
}

fn draw_site(painter: &mut Painter<'_>, disc: Disc, up: DVec2, site: &Site) {
    let pen = painter.theme.pen(painter.theme.palette.target);
    let half = painter.viewport.pixels(site.width / 2.0).max(painter.units(4.0)) / disc.radius;
    painter.canvas.arc(disc.centre, disc.radius, up.to_angle() - half, 2.0 * half, pen.widen(2.2));
    for side in [-half, half] {
        let post = DVec2::from_angle(side).rotate(up);
        let foot = disc.centre + post * disc.radius;
        painter.canvas.line(foot, foot + post * painter.units(9.0), pen);
    }
    painter
        .labels
        .add(Rank::Mark, disc.centre + up * disc.radius, painter.units(12.0), &*site.name, pen.color)
        .towards(-up);
}

/// A band of fine circles, each with a brightness of its own that it keeps at every zoom.
fn draw_ring(painter: &mut Painter<'_>, centre: DVec2, ring: &Ring, color: Color) {
    let viewport = painter.viewport;
    let [inner, outer] = [ring.inner, ring.outer].map(|radius| viewport.pixels(radius));
    let width = (outer - inner) / painter.theme.unit;
    let strength = ring.brightness * ramp(outer, painter.units(4.0), painter.units(10.0));
    if strength <= 0.0 || width <= 0.0 {
        return;
    }
    let pen = painter.theme.pen(color);
    [inner, outer]
        .into_iter()
        .for_each(|edge| painter.canvas.circle(centre, edge, pen.fade(0.15 + 0.6 * strength)));

    // From within a ring, its lines would only hide the rocks that it is made of.
    let strength = strength * ramp(width.log10(), 4.3, 3.0);
    let nearness = ramp(outer, 200.0, 1600.0);
    let most = (outer - inner) / FINEST_RINGLETS[0].lerp(FINEST_RINGLETS[1], nearness);
    let count = most.log2().floor().exp2();
    if strength <= 0.0 || count < 2.0 {
        return;
    }
    let pitch = (outer - inner) / count;
    let nearest = viewport.area.distance_to(centre);
    let [first, last] =
        [nearest, nearest + viewport.area.size().length()].map(|at| ((at - inner) / pitch).clamp(1.0, count));
    let newest = (most / count).log2();
    for line in first as u64..last as u64 {
        let share = line as f64 / count;
        let shine = 0.42.lerp(0.14, nearness) + 0.5 * scatter(share.to_bits() ^ ring.inner.to_bits()).powi(3);
        let faded = pen.fade(strength * shine * if line % 2 == 1 { newest } else { 1.0 });
        painter.canvas.circle(centre, inner + line as f64 * pitch, faded);
    }
    if let Some(name) = ring.name.as_deref().filter(|_| width > 40.0) {
        let outward = (viewport.area.centre() - centre).normalize_or(DVec2::Y);
        let at = centre
            + DVec2::from_angle((painter.units(140.0) / outer).min(1.0)).rotate(outward)
                * inner.midpoint(outer);
        painter.labels.add(Rank::Detail, at, 0.0, name, color.fade(0.8));
    }
}
