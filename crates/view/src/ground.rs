//! Where the ground is: under a point, at a site, and at the end of the predicted path.

use glam::DVec2;
use periapse_game::{CelestialId, Craft, Game};

use crate::context::DrawContext;
use crate::forecast::Forecast;

/// The height of a point over the ground, with the celestial as it stands on this tick.
pub(crate) fn altitude(game: &Game, id: CelestialId, point: DVec2) -> f64 {
    let celestial = game.world().celestial(id);
    point.distance(celestial.motion.position) - celestial.radius
}

/// The same for a point of the picture, which is drawn between two ticks.
pub(crate) fn altitude_as_drawn(context: &DrawContext<'_>, id: CelestialId, point: DVec2) -> f64 {
    let world = context.game.world();
    let local = world.celestial_at(id, context.status.fraction).motion.pose().inverse_transform_point(point);
    altitude(context.game, id, world.celestial(id).motion.pose().transform_point(local))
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

/// The places that a ship on its way down is concerned with: where it will land, and the site.
pub(crate) fn places_ahead(
    _context: &DrawContext<'_>,
    _ship: Craft<'_>,
    _id: CelestialId,
    _forecast: Option<&Forecast>,
) -> Vec<DVec2> {
    Vec::new()
}
