//! Where the ground is, with its hills, and how high things are above it.

use glam::DVec2;
use periapse_game::{CelestialId, Game, seconds_in};
use periapse_orbits::Marker;

use crate::context::DrawContext;

/// Below this share of a celestial's radius, or [`LEAST_LANDING_HEIGHT`], flying is about the ground.
const LANDING_HEIGHT: f64 = 0.025;
/// m.
pub(crate) const LEAST_LANDING_HEIGHT: f64 = 2000.0;
/// An entry begins where the air is this dense, kg/m³. The Earth's is so at 97 km.
pub(crate) const FELT_DENSITY: f64 = 1e-6;

/// The celestial whose ground or air is near enough to a point to matter.
pub(crate) fn near(game: &Game, position: DVec2) -> Option<CelestialId> {
    let ephemeris = game.world().ephemeris();
    let mut celestials = game.world().celestials().filter(|(_, body)| body.gm > 0.0);
    let near = celestials.find(|&(id, body)| {
        let air = ephemeris.atmosphere(id).map_or(0.0, |air| air.height_of(FELT_DENSITY));
        let ceiling = (LANDING_HEIGHT * body.radius).max(LEAST_LANDING_HEIGHT).max(air);
        // Hills under an orbit must not switch the reference on and off, so they count only by the highest.
        position.distance(body.motion.position)
            < (body.radius + ceiling).max(ephemeris.top_radius(id) + LEAST_LANDING_HEIGHT)
    });
    near.map(|(id, _)| id)
}

/// The height of a point over the ground, with the celestial as it stands on this tick.
pub(crate) fn altitude(game: &Game, id: CelestialId, point: DVec2) -> f64 {
    game.world().ephemeris().altitude(id, point)
}

/// The same for a point of the picture, which is drawn between two ticks.
pub(crate) fn altitude_as_drawn(context: &DrawContext<'_>, id: CelestialId, point: DVec2) -> f64 {
    let world = context.game.world();
    let local = world.celestial_at(id, context.status.fraction).motion.pose().inverse_transform_point(point);
    altitude(context.game, id, world.celestial(id).motion.pose().transform_point(local))
}

/// The height of a moment of the path. Among the hills it is over the ground that will then be below. Above them it
/// is over the celestial's radius, as plans and goals have it, or a round orbit's would change with every hill.
pub(crate) fn height_of(game: &Game, id: CelestialId, marker: &Marker) -> f64 {
    let (ephemeris, celestial) = (game.world().ephemeris(), game.world().celestial(id));
    if marker.distance() > ephemeris.top_radius(id) + LEAST_LANDING_HEIGHT {
        return marker.distance() - celestial.radius;
    }
    let turn = celestial.motion.spin * seconds_in(marker.tick.saturating_sub(game.tick()));
    altitude(game, id, celestial.motion.position + DVec2::from_angle(-turn).rotate(marker.relative.position))
}

/// Straight up from a celestial, at a point of the picture.
pub(crate) fn up(context: &DrawContext<'_>, id: CelestialId, point: DVec2) -> DVec2 {
    let centre = context.game.world().celestial_at(id, context.status.fraction).motion.position;
    (point - centre).normalize_or(DVec2::Y)
}

/// The ground under a point of the picture.
pub(crate) fn beneath(context: &DrawContext<'_>, id: CelestialId, point: DVec2) -> DVec2 {
    point - up(context, id, point) * altitude_as_drawn(context, id, point)
}

/// A point of the world on this tick, in a celestial's own turning frame.
pub(crate) fn place_of(game: &Game, id: CelestialId, point: DVec2) -> DVec2 {
    game.world().celestial(id).motion.pose().inverse_transform_point(point)
}

/// Where a place in that frame is in the picture.
pub(crate) fn as_drawn(context: &DrawContext<'_>, id: CelestialId, place: DVec2) -> DVec2 {
    context.game.world().celestial_at(id, context.status.fraction).motion.pose().transform_point(place)
}
