//! One celestial as it lies on the screen.

use std::f64::consts::{PI, TAU};

use glam::DVec2;
use periapse_canvas::{Color, Rect};
use periapse_game::{Atmosphere, CelestialSpec, Colour, Object, Terrain};

use super::light::Light;
use super::{Painter, color_of};
use crate::context::DrawContext;
use crate::viewport::ramp;

/// The radius of a celestial that is too small to see, in layout units.
pub(super) const SYMBOL_RADIUS: f64 = 3.5;

/// Its angles and `local` vectors are in the celestial's own turning frame, and its lengths in pixels.
#[derive(Clone, Copy)]
pub(super) struct Disc<'a> {
    pub body: Object<'a>,
    pub spec: Option<&'a CelestialSpec>,
    pub terrain: Option<&'a Terrain>,
    pub air: Option<&'a Atmosphere>,
    pub centre: DVec2,
    /// Of height 0, or of the symbol if that is larger.
    pub radius: f64,
    /// Of a circle that holds all its ground and structures.
    pub top: f64,
    /// The radius in layout units, by which detail comes and goes.
    pub size: f64,
    pub pixels_per_metre: f64,
    pub color: Color,
    pub light: Light,
    /// Real seconds, for what moves by itself.
    pub age: f64,
    /// Where its own +x points on the screen.
    right: DVec2,
    /// What is seen, with a margin for the width of lines.
    pub area: Rect,
}

impl<'a> Disc<'a> {
    pub(super) fn new(painter: &Painter<'_>, context: &DrawContext<'a>, body: Object<'a>) -> Self {
        let motion = context.motion(body);
        let pose = painter.screen_pose(motion);
        let radius = painter.viewport.pixels(body.radius()).max(painter.units(SYMBOL_RADIUS));
        let (id, ephemeris) = (body.id().celestial(), context.game.world().ephemeris());
        Self {
            body,
            spec: id.and_then(|id| context.game.scenario().celestials.get(id.index())),
            terrain: id.and_then(|id| ephemeris.terrain(id)),
            air: id.and_then(|id| ephemeris.atmosphere(id)),
            top: id.map_or(radius, |id| ephemeris.top_radius(id) * radius / body.radius()),
            age: context.age,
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

    /// The distance from the centre of a height in metres.
    pub(super) fn distance_of(&self, height: f64) -> f64 {
        self.radius + height * self.pixels_per_metre
    }

    /// That of the ground.
    pub(super) fn ground_at(&self, angle: f64) -> f64 {
        self.distance_of(self.terrain.map_or(0.0, |terrain| terrain.height(angle)))
    }

    /// The mean of that across the screen: where the horizon is.
    pub(super) fn level(&self) -> f64 {
        const SAMPLES: u32 = 48;
        let [first, last] = self.seen_angles();
        let angle = |index| first + (last - first) * (f64::from(index) + 0.5) / f64::from(SAMPLES);
        (0..SAMPLES).map(|index| self.ground_at(angle(index))).sum::<f64>() / f64::from(SAMPLES)
    }

    /// The polar angle of the middle of the screen.
    pub(super) fn middle_angle(&self) -> f64 {
        self.local(self.area.centre()).to_angle()
    }

    /// How bright its sky is round the camera, from 0 to 1: by day, in thick air, in a view that is all air.
    pub(super) fn daylight(&self) -> f64 {
        let Some(air) = self.air else { return 0.0 };
        let height = (self.seen_distances()[1] - self.radius) / self.pixels_per_metre;
        let thickness = ramp(air.density(height.max(0.0)).log10(), -4.0, -0.5);
        thickness * self.light.on_limb(DVec2::from_angle(self.middle_angle()), 0.0)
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
