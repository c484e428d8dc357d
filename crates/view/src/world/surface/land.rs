//! What the parts of a close view all need to know of the ground.

use periapse_canvas::Color;
use periapse_game::TerrainSpec;

use crate::atlas::Page;
use crate::world::disc::Disc;
use crate::world::skyline::Skyline;

pub(super) struct Land<'a> {
    pub disc: &'a Disc<'a>,
    pub skyline: &'a Skyline<'a>,
    pub page: &'a Page,
    pub spec: Option<&'a TerrainSpec>,
    /// Of dry ground.
    pub color: Color,
}

impl<'a> Land<'a> {
    pub(super) fn new(skyline: &'a Skyline<'a>, page: &'a Page) -> Self {
        let disc = &skyline.disc;
        let spec = disc.spec.and_then(|spec| spec.terrain.as_ref());
        Self { disc, skyline, page, spec, color: disc.tint(page.art.land_colour) }
    }

    /// How far inland an angle is, in radians: negative at sea.
    pub(super) fn inland(&self, angle: f64) -> f64 {
        let from_sea = |&[from, to]: &[f64; 2]| {
            let half = if to > from { to - from } else { (to - from).rem_euclid(360.0) } / 2.0;
            ((angle.to_degrees() - from - half + 180.0).rem_euclid(360.0) - 180.0).abs() - half
        };
        self.spec.iter().flat_map(|spec| &spec.seas).map(from_sea).fold(360.0, f64::min).to_radians()
    }

    pub(super) fn is_sea(&self, angle: f64) -> bool {
        self.inland(angle) < 0.0
    }

    pub(super) fn color_at(&self, angle: f64) -> Color {
        if self.is_sea(angle) { self.disc.tint(self.page.art.sea_colour) } else { self.color }
    }
}
