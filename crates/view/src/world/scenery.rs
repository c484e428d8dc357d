//! What text must not cover: the ground, the planets and the ship.

use glam::{DVec2, dvec2};
use periapse_canvas::Rect;
use periapse_game::CelestialId;

use super::canopy;
use crate::context::DrawContext;
use crate::ground;
use crate::viewport::Viewport;

/// How far apart the points are at which the ground is looked for, in layout units.
const PROBE_PITCH: f64 = 40.0;
/// Below this radius in pixels a celestial is as good as round, whatever its hills.
const ROUND: f64 = 2000.0;
/// The least radius of the ship on the screen, which is its symbol's, in layout units.
const LEAST_SHIP: f64 = 8.0;

pub(crate) struct Scenery<'a> {
    context: &'a DrawContext<'a>,
    viewport: Viewport,
    /// Centres and radii on the screen.
    discs: Vec<(DVec2, f64)>,
    /// Celestials so near that their relief shows.
    grounds: Vec<CelestialId>,
}

impl<'a> Scenery<'a> {
    pub(crate) fn new(context: &'a DrawContext<'a>, viewport: Viewport) -> Self {
        let mut scenery = Self { context, viewport, discs: Vec::new(), grounds: Vec::new() };
        for body in context.game.celestials() {
            let (centre, radius) = (context.motion(body).position, viewport.pixels(body.radius()));
            match body.id().celestial() {
                _ if !viewport.sees(centre, 1.5 * body.radius()) => {}
                Some(id) if radius > ROUND => scenery.grounds.push(id),
                _ => scenery.discs.push((viewport.point(centre), radius)),
            }
        }
        scenery.discs.extend(context.ship.map(|ship| {
            let (middle, radius) = canopy::circle_with(context, ship);
            (viewport.point(middle), viewport.pixels(radius).max(LEAST_SHIP * context.theme.unit))
        }));
        scenery
    }

    /// Whether text in `area` would hide any of it.
    pub(crate) fn is_under(&self, area: Rect) -> bool {
        let steps = (area.size().x / (PROBE_PITCH * self.context.theme.unit)).ceil().max(1.0);
        let probes = (0..=steps as u32).flat_map(|step| {
            [0.0, 1.0].map(|down| area.min + area.size() * dvec2(f64::from(step) / steps, down))
        });
        let is_buried = |pixel: DVec2| {
            let point = self.viewport.world_point(pixel);
            self.grounds.iter().any(|&id| ground::altitude_as_drawn(self.context, id, point) < 0.0)
        };
        self.discs.iter().any(|&(centre, radius)| area.distance_to(centre) < radius)
            || probes.into_iter().any(is_buried)
    }
}
