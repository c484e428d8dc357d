//! Everything that has a place in the world, drawn through a viewport: in the main view and on the radar.

pub(crate) mod canopy;
pub(crate) mod celestials;
mod cover;
pub(crate) mod craft;
pub(crate) mod diagnostics;
mod disc;
pub(crate) mod effects;
mod exhaust;
pub(crate) mod ghosts;
mod globe;
pub(crate) mod goals;
mod grains;
mod haze;
mod labels;
pub(crate) mod lagrange;
mod light;
pub(crate) mod markers;
pub(crate) mod path;
mod picks;
mod plotter;
pub(crate) mod ports;
mod rings;
pub(crate) mod rocks;
pub(crate) mod route;
mod scenery;
mod shock;
pub(crate) mod sites;
pub(crate) mod sky;
mod skyline;
pub(crate) mod storm;
mod surface;
pub(crate) mod touchdown;
pub(crate) mod trails;
pub(crate) mod waypoints;

use glam::DVec2;
use periapse_canvas::{Canvas, Color};
use periapse_game::{Colour, Kind, Motion, Object};

pub(crate) use cover::Cover;
pub(crate) use labels::{Labels, Rank};
pub(crate) use picks::Picks;
pub(crate) use plotter::Plotter;
pub(crate) use scenery::Scenery;

use crate::Theme;
use crate::context::DrawContext;
use crate::hull::ScreenPose;
use crate::vessel::is_players;
use crate::viewport::Viewport;

/// A canvas seen through a viewport, with what drawing on it leaves to be done later.
pub(crate) struct Painter<'a> {
    pub canvas: &'a mut Canvas,
    pub viewport: Viewport,
    pub theme: Theme,
    pub labels: &'a mut Labels,
    pub picks: &'a mut Picks,
}

impl Painter<'_> {
    pub(crate) fn screen_pose(&self, motion: Motion) -> ScreenPose {
        ScreenPose {
            centre: self.viewport.point(motion.position),
            nose: self.viewport.vector(DVec2::from_angle(motion.heading)),
        }
    }

    /// So many layout units, in pixels.
    pub(crate) fn units(&self, units: f64) -> f64 {
        units * self.theme.unit
    }
}

/// The colour of a body's lines.
pub(crate) fn color_of(context: &DrawContext<'_>, object: Object<'_>) -> Color {
    let palette = context.theme.palette;
    match object.colour() {
        _ if context.is_hostile(object) => palette.danger,
        _ if object.kind() == Kind::Craft && is_players(context.game, object.id()) => palette.ship,
        Some(Colour([red, green, blue])) => Color::rgb(red, green, blue),
        None => match object.kind() {
            Kind::Celestial => palette.celestial,
            Kind::Craft => palette.friend,
            Kind::Round | Kind::Debris => palette.text,
            _ => palette.rock,
        },
    }
}
