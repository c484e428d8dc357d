//! All that is solid in a picture, which hides the stars and the grid.

use glam::DVec2;
use periapse_game::Pose;

use super::Painter;
use super::disc::Disc;
use super::skyline::{Skyline, crossing, pieces};
use crate::context::DrawContext;

pub(crate) struct Cover<'a> {
    grounds: Vec<Skyline<'a>>,
    /// The outlines of structures, on the screen.
    structures: Vec<Vec<DVec2>>,
    /// How much of the stars' light is left by a bright sky, from 0 to 1.
    pub(super) darkness: f64,
}

impl<'a> Cover<'a> {
    pub(crate) fn new(painter: &Painter<'_>, context: &DrawContext<'a>) -> Self {
        let discs: Vec<_> = context.game.celestials().map(|body| Disc::new(painter, context, body)).collect();
        let darkness = 1.0 - 0.85 * discs.iter().map(Disc::daylight).fold(0.0, f64::max);
        let grounds: Vec<_> =
            discs.into_iter().filter(|disc| disc.sees_between(0.0, disc.top)).map(Skyline::new).collect();
        let mut structures = Vec::new();
        for Skyline { disc, .. } in &grounds {
            for (hull, pose) in disc.terrain.iter().flat_map(|terrain| terrain.structures()) {
                structures.extend(outline(disc, hull.vertices(), pose).map(|(_, corners)| corners));
            }
        }
        Self { grounds, structures, darkness }
    }

    pub(super) fn hides(&self, point: DVec2) -> bool {
        self.grounds.iter().any(|ground| ground.covers(point))
            || self.structures.iter().any(|corners| is_inside(corners, point))
    }

    /// The parts of a line on the screen that are not hidden.
    pub(super) fn uncovered(&self, line: [DVec2; 2]) -> Vec<[DVec2; 2]> {
        let mut cuts = Vec::new();
        self.grounds.iter().for_each(|ground| ground.cut(line, &mut cuts));
        cuts.extend(
            self.structures.iter().flat_map(|corners| edges(corners)).filter_map(|edge| crossing(line, edge)),
        );
        pieces(line, cuts, |point| !self.hides(point))
    }
}

/// A structure's width in pixels and its corners on the screen, unless it is off the screen or too small to see.
pub(super) fn outline(disc: &Disc<'_>, hull: &[DVec2], pose: Pose) -> Option<(f64, Vec<DVec2>)> {
    let place = |corner: &DVec2| disc.point(pose.transform_point(*corner) * disc.pixels_per_metre);
    let [least, most] =
        [DVec2::min, DVec2::max].map(|pick| hull.iter().copied().reduce(pick).unwrap_or_default());
    let width = least.distance(most) * disc.pixels_per_metre;
    let is_seen = width > 1.5 && disc.area.distance_to(place(&least.midpoint(most))) < width;
    is_seen.then(|| (width, hull.iter().map(place).collect()))
}

pub(super) fn edges(corners: &[DVec2]) -> impl Iterator<Item = [DVec2; 2]> {
    corners.iter().zip(corners.iter().cycle().skip(1)).map(|(&from, &to)| [from, to])
}

/// By the even-odd rule.
pub(super) fn is_inside(corners: &[DVec2], point: DVec2) -> bool {
    let passes = |[from, to]: &[DVec2; 2]| {
        (from.y > point.y) != (to.y > point.y)
            && ((*to - *from).perp_dot(point - *from) > 0.0) == (to.y > from.y)
    };
    edges(corners).filter(passes).count() % 2 == 1
}
