//! How much a scenario or an order may hold. Each limit is far above real use, and keeps every sum finite.
//!
//! The reader of scene files takes its bounds from here, and narrows a few for files alone. A later release may widen
//! a limit, and never narrows one.

pub use periapse_geometry::MAX_VERTICES;

/// The most celestials. Each attracts every body, so the cost grows with their product.
pub const MAX_CELESTIALS: usize = 64;
/// The most craft that exist at one time, stages included.
pub const MAX_CRAFT: usize = 10_000;
/// The most rocks, those of every field included.
pub const MAX_ROCKS: u64 = 4_000_000;
/// The most fields of rocks.
pub const MAX_FIELDS: usize = 256;
/// The most thrusters, ports, parachutes, turrets or launch tubes of one class.
pub const MAX_PARTS: usize = 256;
/// The most stages of one class, those of its stages included.
pub const MAX_STAGES: usize = 64;
/// How deep stages may have stages of their own.
pub const MAX_STAGE_DEPTH: usize = 8;
/// The most rounds in one magazine.
pub const MAX_ROUNDS: u32 = 1_000_000;
/// The most rows of an atmosphere, and the most corners of a profile.
pub const MAX_ROWS: usize = 65_536;
/// The most rings, sites, seas or structures of one celestial.
pub const MAX_FEATURES: usize = 256;
/// The most markings of one celestial's art, and the most bands or spots of a marking.
pub const MAX_MARKINGS: usize = 64;
/// The most points in all the regions and lines of one celestial's art.
pub const MAX_ART_POINTS: usize = 8000;
/// The most degrees that all the outlines of one celestial's art may run. The cost of hatching grows with it.
pub const MAX_ART_LENGTH_DEG: f64 = 100_000.0;
/// The most craters that one celestial's art places, and the most that it scatters.
pub const MAX_CRATERS: usize = 400;
/// The most goals of a mission, and the most prompts of a goal.
pub const MAX_GOALS: usize = 256;
/// The most waves of a mission.
pub const MAX_WAVES: usize = 256;
/// The most lives of a storm, and the most large rocks of one of its waves.
pub const MAX_STORM_COUNT: u32 = 99;
/// The most burns in one plan.
pub const MAX_BURNS: usize = 256;

/// The values that a quantity may take, in SI units or degrees. Both ends are included.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Range {
    /// The least.
    pub min: f64,
    /// The greatest.
    pub max: f64,
    pub(crate) unit: &'static str,
}

#[expect(missing_docs, reason = "each is named for its quantity")]
impl Range {
    /// About a light year, where f64's spacing reaches two metres.
    pub const COORDINATE: Self = Self::DISTANCE.either_sign();
    pub const DISTANCE: Self = Self::new(1e-3, 1e16, "m");
    /// Of a craft, a rock or a part of one. Anything larger than the Earth is a celestial.
    pub const SIZE: Self = Self::new(1e-3, 1e7, "m");
    /// In a hull's coordinates.
    pub const OFFSET: Self = Self::SIZE.either_sign();
    pub const SPEED: Self = Self::new(0.0, 3e8, "m/s");
    pub const ACCELERATION: Self = Self::new(0.0, 1e6, "m/s²");
    pub const MASS: Self = Self::new(1e-6, 1e25, "kg");
    pub const DENSITY: Self = Self::new(1e-3, 1e9, "kg/m³");
    /// Above a celestial's radius, or below it.
    pub const HEIGHT: Self = Self::new(-1e12, 1e12, "m");
    pub const AIR_DENSITY: Self = Self::new(1e-40, 1e5, "kg/m³");
    pub const HEATING: Self = Self::new(0.0, 1e3, "");
    pub const AREA: Self = Self::new(0.0, 1e14, "m²");
    pub const PRESSURE: Self = Self::new(1e-9, 1e20, "Pa");
    pub const HEAT_FLUX: Self = Self::new(1e-9, 1e30, "W/m²");
    pub const GM: Self = Self::new(0.0, 1e30, "m³/s²");
    pub const FORCE: Self = Self::new(1e-9, 1e20, "N");
    pub const ISP: Self = Self::new(1e-3, 1e12, "s");
    pub const ENERGY: Self = Self::new(1e-9, 1e40, "J");
    pub const POWER: Self = Self::new(0.0, 1e40, "W");
    pub const HIT_POINTS: Self = Self::new(1e-9, 1e15, "hit points");
    pub const TIME: Self = Self::new(0.0, 1e12, "s");
    pub const ANGLE: Self = Self::new(-1e6, 1e6, "degrees");
    pub const SPIN: Self = Self::new(0.0, 1e6, "degrees a second");
    pub const ANGULAR_ACCELERATION: Self = Self::new(1e-3, 1e6, "");
    pub const FRACTION: Self = Self::new(0.0, 1.0, "");
    pub const FRICTION: Self = Self::new(0.0, 1e3, "");
    pub const WARP: Self = Self::new(0.25, 1e8, "");
    pub const GIMBAL: Self = Self::ANGLE.or_zero().at_most(90.0);
    pub const PITCH: Self = Self::GIMBAL.either_sign();
    pub const COUNT: Self = Self::new(0.0, 1e9, "");
    /// Of a field.
    pub const ARC: Self = Self::ANGLE.at_least(1e-9).at_most(360.0);
    pub const LATCH_ANGLE: Self = Self::ANGLE.or_zero().at_most(180.0);
    /// On a celestial's art. It runs past 180, so that a shape can cross that meridian.
    pub const LONGITUDE: Self = Self::ANGLE.at_most(360.0).either_sign();
    pub const LATITUDE: Self = Self::ANGLE.at_most(90.0).either_sign();
    pub const SPOT_RADIUS: Self = Self::ANGLE.at_least(0.01).at_most(60.0);
    pub const RAGGEDNESS: Self = Self::ANGLE.or_zero().at_most(20.0);
    pub const DEAD_BAND: Self = Self::new(1e-9, 0.5, "");
    pub const SLEW_RATE: Self = Self::SPIN.at_least(1.0);
    pub const MUZZLE_SPEED: Self = Self::SPEED.at_least(0.1);
    pub const SEPARATION_SPEED: Self = Self::SPEED.at_most(1e4);
    pub const STORM_SPEED: Self = Self::SPEED.at_most(1e4);
    pub const ROUND_LENGTH: Self = Self::SIZE.at_least(0.01);
    /// A weapon's reload time, or a round's lifetime.
    pub const DELAY: Self = Self::TIME.at_least(0.01);
    /// Of a mission's `braking`.
    pub const BRAKING_SHARE: Self = Self::new(0.0, 1e18, "");

    pub(crate) const fn new(min: f64, max: f64, unit: &'static str) -> Self {
        Self { min, max, unit }
    }

    /// The same, from zero.
    #[must_use]
    pub const fn or_zero(self) -> Self {
        Self { min: 0.0, ..self }
    }

    /// As far below zero as above it.
    #[must_use]
    pub const fn either_sign(self) -> Self {
        Self { min: -self.max, ..self }
    }

    /// The part of it from `min` up.
    #[must_use]
    pub const fn at_least(self, min: f64) -> Self {
        Self { min: self.min.max(min), ..self }
    }

    /// The part of it up to `max`.
    #[must_use]
    pub const fn at_most(self, max: f64) -> Self {
        Self { max: self.max.min(max), ..self }
    }
}
