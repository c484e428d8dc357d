//! One celestial as it lies on the screen.

use std::f64::consts::{PI, TAU};

use glam::DVec2;
use periapse_canvas::{Color, Rect};
use periapse_game::{Colour, Object};

use super::light::Light;
use super::{Painter, color_of};
use crate::context::DrawContext;

/// The radius of a celestial that is too small to see, in layout units.
pub(super) const SYMBOL_RADIUS: f64 = 3.5;

/// Its angles and `local` vectors are in the celestial's own turning frame, and its lengths in pixels.
#[derive(Clone, Copy)]
pub(super) struct Disc<'a> {
    pub body: Object<'a>,
    pub centre: DVec2,
    /// Of height 0, or of the symbol if that is larger.
    pub radius: f64,
    /// The radius in layout units, by which detail comes and goes.
    pub size: f64,
    pub pixels_per_metre: f64,
    pub color: Color,
    pub light: Light,
    /// Where its own +x points on the screen.
    right: DVec2,
    /// What is seen, with a margin for the width of lines.
    pub area: Rect,
}

impl<'a> Disc<'a> {
    pub(super) fn new(painter: &Painter<'_>, context: &DrawContext<'_>, body: Object<'a>) -> Self {
        let motion = context.motion(body);
        let pose = painter.screen_pose(motion);
        let radius = painter.viewport.pixels(body.radius()).max(painter.units(SYMBOL_RADIUS));
        Self {
            body,
            centre: pose.centre,
            radius,
            size: radius / painter.theme.unit,
            pixels_per_metre: radius / body.radius(),
            color: color_of(context, body),
            light: Light::on(context, body).within(motion.heading),
            right: pose.nose.normalize_or(DVec2::X),
            area: painter.viewport.area.grow(painter.units(4.0)),
        }
    }

    /// A colour of its art, which is the celestial's own unless one is given.
    pub(super) fn tint(&self, colour: Option<Colour>) -> Color {
        colour.map_or(self.color, |Colour([red, green, blue])| Color::rgb(red, green, blue))
    }

    pub(super) fn vector(&self, local: DVec2) -> DVec2 {
        self.right * local.x - self.right.perp() * local.y
    }

    pub(super) fn point(&self, local: DVec2) -> DVec2 {
        self.centre + self.vector(local)
    }

    pub(super) fn polar(&self, angle: f64, distance: f64) -> DVec2 {
        self.point(DVec2::from_angle(angle) * distance)
    }

    pub(super) fn local(&self, point: DVec2) -> DVec2 {
        // A reflection is its own inverse.
        self.vector(point - self.centre)
    }

    /// The least and greatest distance from the centre that is seen.
    pub(super) fn seen_distances(&self) -> [f64; 2] {
        let furthest = self.area.corners().into_iter().map(|corner| corner.distance(self.centre));
        [self.area.distance_to(self.centre), furthest.fold(0.0, f64::max)]
    }

    /// Whether anything between two distances from the centre is seen.
    pub(super) fn sees_between(&self, inner: f64, outer: f64) -> bool {
        let [nearest, furthest] = self.seen_distances();
        nearest <= outer && inner <= furthest
    }

    /// The first and last polar angle that is seen: a whole turn if the centre is.
    pub(super) fn seen_angles(&self) -> [f64; 2] {
        if self.area.contains(self.centre) {
            return [-PI, PI];
        }
        let middle = self.local(self.area.centre());
        let offsets = self.area.corners().map(|corner| middle.angle_to(self.local(corner)));
        [offsets.into_iter().fold(0.0, f64::min), offsets.into_iter().fold(0.0, f64::max)]
            .map(|offset| middle.to_angle() + offset)
    }

    /// The ends of the chords of what is seen of a circle about the centre. They are fixed to the celestial, and
    /// there are at least `fewest` to a turn.
    pub(super) fn chords(
        &self,
        radius: f64,
        tolerance: f64,
        fewest: f64,
    ) -> impl Iterator<Item = [f64; 2]> + use<> {
        let pitch = TAU / (PI * (radius / (2.0 * tolerance)).sqrt()).max(fewest).ceil();
        let [first, last] = self.seen_angles().map(|angle| angle / pitch);
        let count = if self.sees_between(radius, radius) {
            (last.ceil() - first.floor()).min(TAU / pitch + 0.5)
        } else {
            0.0
        };
        (0..count as u32)
            .map(move |index| [0.0, 1.0].map(|end| (first.floor() + f64::from(index) + end) * pitch))
    }
}
