//! Where a celestial's daylight comes from.

use glam::{DVec2, DVec3, FloatExt};
use periapse_game::Object;

use crate::context::DrawContext;
use crate::lookup::is_star;
use crate::viewport::ramp;

/// The polar angle that light comes from in a scene with no star.
const FIXED_LIGHT_DEG: f64 = 64.0;
/// The light is raised towards the viewer by this much, or half of every picture would be dark. On the limb,
/// where craft fly, day and night still meet at right angles to the star.
const ELEVATION_DEG: f64 = 36.0;

/// The light on one celestial, along any two axes of the plane, with z towards the viewer.
#[derive(Clone, Copy, Debug)]
pub(super) struct Light {
    /// The way to its source: none for a star, which has no night.
    towards: Option<DVec3>,
}

impl Light {
    /// Along the world's axes.
    pub(super) fn on(context: &DrawContext<'_>, body: Object<'_>) -> Self {
        let is_star = |body: Object<'_>| body.id().celestial().is_some_and(|id| is_star(context.game, id));
        let here = context.motion(body).position;
        let stars = context.game.celestials().filter(|&other| is_star(other));
        let nearest = stars
            .map(|star| context.motion(star).position - here)
            .min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()));
        let level =
            nearest.and_then(DVec2::try_normalize).unwrap_or(DVec2::from_angle(FIXED_LIGHT_DEG.to_radians()));
        let (rise, run) = ELEVATION_DEG.to_radians().sin_cos();
        Self { towards: (!is_star(body)).then(|| (level * run).extend(rise)) }
    }

    /// Whether the celestial is a star.
    pub(super) fn is_own(self) -> bool {
        self.towards.is_none()
    }

    /// The same light along axes that are turned by `heading`.
    pub(super) fn within(self, heading: f64) -> Self {
        let turn = DVec2::from_angle(-heading);
        Self { towards: self.towards.map(|way| turn.rotate(way.truncate()).extend(way.z)) }
    }

    /// From `night` to 1, on ground that faces along a unit `normal`. A star darkens towards its limb instead.
    pub(super) fn on_ground(self, normal: DVec3, night: f64) -> f64 {
        let Some(towards) = self.towards else { return 0.55 + 0.45 * normal.z };
        let facing = normal.dot(towards);
        // Not Lambert's law, whose slow fall hides the terminator in a picture with so few lines.
        night.lerp(1.0, 0.55 * ramp(facing, -0.06, 0.2) + 0.45 * ramp(facing, 0.1, 0.9))
    }

    /// From `night` to 1, on the limb or in the air over it, where dusk reaches further round.
    pub(super) fn on_limb(self, up: DVec2, night: f64) -> f64 {
        self.towards.map_or(1.0, |towards| night.lerp(1.0, ramp(up.dot(towards.truncate()), -0.3, 0.35)))
    }

    /// Which way shadows fall from, in the plane.
    pub(super) fn bearing(self) -> DVec2 {
        self.towards.map_or(DVec2::X, |towards| towards.truncate().normalize_or(DVec2::X))
    }

    /// Half the angle of the celestial's own shadow on a circle of so many radii in its plane.
    pub(super) fn shadow_on_circle(self, radii: f64) -> f64 {
        let Some(towards) = self.towards else { return 0.0 };
        // The shadow is the ellipse across² + (z along)² = 1, and on the circle across = radii sin(angle).
        let flat = towards.z * towards.z;
        ((1.0 / (radii * radii) - flat) / (1.0 - flat)).clamp(0.0, 1.0).sqrt().asin()
    }
}
