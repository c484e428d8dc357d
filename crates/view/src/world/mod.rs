//! Everything that has a place in the world, drawn through a lens: in the main view and on the radar.

pub(crate) mod celestials;
pub(crate) mod craft;
pub(crate) mod diagnostics;
pub(crate) mod effects;
mod labels;
pub(crate) mod markers;
pub(crate) mod path;
mod picks;
mod plotter;
pub(crate) mod ports;
pub(crate) mod rocks;
pub(crate) mod sky;
pub(crate) mod trails;
pub(crate) mod waypoints;

use glam::DVec2;
use periapse_canvas::{Canvas, Color};
use periapse_game::{Colour, Kind, Motion, Object};

pub(crate) use labels::{Labels, Rank};
pub(crate) use picks::Picks;
pub(crate) use plotter::Plotter;

use crate::Theme;
use crate::hull::Placing;
use crate::lens::Lens;
use crate::sight::Sight;

/// A canvas seen through a lens, with what drawing on it leaves to be done later.
pub(crate) struct Painter<'a> {
    pub canvas: &'a mut Canvas,
    pub lens: Lens,
    pub theme: Theme,
    pub labels: &'a mut Labels,
    pub picks: &'a mut Picks,
}

impl Painter<'_> {
    pub(crate) fn placing(&self, motion: Motion) -> Placing {
        Placing {
            centre: self.lens.point(motion.position),
            nose: self.lens.vector(DVec2::from_angle(motion.heading)),
        }
    }

    /// So many layout units, in pixels.
    pub(crate) fn units(&self, units: f64) -> f64 {
        units * self.theme.unit
    }
}

/// The colour of a body's lines.
pub(crate) fn color_of(sight: &Sight<'_>, object: Object<'_>) -> Color {
    let palette = sight.theme.palette;
    match object.colour() {
        _ if sight.is_hostile(object) => palette.danger,
        _ if sight.ship.is_some_and(|ship| ship.object().id() == object.id()) => palette.ship,
        Some(Colour([red, green, blue])) => Color::rgb(red, green, blue),
        None => match object.kind() {
            Kind::Celestial => palette.celestial,
            Kind::Craft => palette.friend,
            Kind::Round | Kind::Debris => palette.text,
            _ => palette.rock,
        },
    }
}
