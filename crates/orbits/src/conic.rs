//! The osculating conic: the orbit that a body would keep if one mass alone attracted it.

use std::f64::consts::TAU;

use glam::DVec2;
use periapse_physics::{CelestialId, Ephemeris};
use serde::{Deserialize, Serialize};

use crate::{State, kepler};

/// How near the eccentricity must be to 0 or 1 for a conic to be called circular or parabolic.
const KIND_TOLERANCE: f64 = 0.001;
/// Metres. A body at the very centre is taken to be this far from it, which keeps its energy finite.
const MIN_DISTANCE: f64 = 1e-9;
/// m³/s². A massless centre is taken to be this heavy, which keeps the eccentricity finite.
const MIN_GM: f64 = 1e-30;

/// Energy counts as zero within this share of the potential at periapsis, where a flight gathers most of its
/// rounding. An exact escape stays within 1e-11 of that.
const ZERO_ENERGY_SHARE: f64 = 1e-10;
/// For that, the periapsis is taken to be at least this share of the present distance: a straight fall has none.
const LEAST_PERIAPSIS_SHARE: f64 = 1e-4;

/// The shape of a conic, by its eccentricity e.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ConicKind {
    /// e < 0.001.
    Circular,
    /// Between circular and parabolic.
    Elliptic,
    /// |e − 1| < 0.001. This includes straight falls, whatever their energy.
    Parabolic,
    /// Beyond parabolic.
    Hyperbolic,
}

impl ConicKind {
    /// The kind as one lower-case word.
    pub fn name(self) -> &'static str {
        match self {
            Self::Circular => "circular",
            Self::Elliptic => "elliptic",
            Self::Parabolic => "parabolic",
            Self::Hyperbolic => "hyperbolic",
        }
    }
}

/// A two-body orbit, and a body's place on it.
///
/// Every finite state has one, and no method gives NaN: circular, parabolic, radial and resting states included.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Conic {
    gm: f64,
    state: State,
}

impl Conic {
    /// The conic of a body at `position` and `velocity` relative to a centre of gravitational parameter `gm`.
    pub fn new(gm: f64, position: DVec2, velocity: DVec2) -> Self {
        let position = if position.length() < MIN_DISTANCE { DVec2::X * MIN_DISTANCE } else { position };
        Self { gm: gm.max(MIN_GM), state: State::new(position, velocity) }
    }

    /// The conic of `state`, which is in the scene's frame, round one celestial.
    pub fn around(ephemeris: &Ephemeris, centre: CelestialId, state: State) -> Self {
        let celestial = ephemeris.celestial(centre);
        let relative = state - celestial.motion.into();
        Self::new(celestial.gm, relative.position, relative.velocity)
    }

    /// The centre's gravitational parameter, m³/s².
    pub fn gm(&self) -> f64 {
        self.gm
    }

    /// The body's state relative to the centre.
    pub fn state(&self) -> State {
        self.state
    }

    /// Energy per kilogram, J/kg. Negative if the orbit is bound.
    pub fn energy(&self) -> f64 {
        0.5 * self.state.velocity.length_squared() - self.gm / self.state.position.length()
    }

    /// Angular momentum per kilogram, m²/s. Positive if the orbit is counter-clockwise.
    pub fn angular_momentum(&self) -> f64 {
        self.state.position.perp_dot(self.state.velocity)
    }

    /// 1 if the orbit is counter-clockwise or radial, −1 if it is clockwise.
    pub fn sense(&self) -> f64 {
        if self.angular_momentum() < 0.0 { -1.0 } else { 1.0 }
    }

    /// The vector towards periapsis whose length is the eccentricity.
    pub fn eccentricity_vector(&self) -> DVec2 {
        -self.state.velocity.perp() * (self.angular_momentum() / self.gm) - self.state.position.normalize()
    }

    /// 0 for a circle, 1 for a parabola or a straight fall.
    pub fn eccentricity(&self) -> f64 {
        self.eccentricity_vector().length()
    }

    /// The shape's name.
    pub fn kind(&self) -> ConicKind {
        match self.eccentricity() {
            e if e < KIND_TOLERANCE => ConicKind::Circular,
            e if (e - 1.0).abs() < KIND_TOLERANCE => ConicKind::Parabolic,
            e if e < 1.0 => ConicKind::Elliptic,
            _ => ConicKind::Hyperbolic,
        }
    }

    /// The distance from the centre a quarter turn from periapsis, m.
    pub fn semi_latus_rectum(&self) -> f64 {
        self.angular_momentum() * self.angular_momentum() / self.gm
    }

    /// Half the long axis, m, if the orbit is bound. One whose energy is zero to rounding is not.
    pub fn semi_major_axis(&self) -> Option<f64> {
        let energy = self.energy();
        let is_below_zero_at = |distance: f64| energy * distance < -ZERO_ENERGY_SHARE * self.gm;
        // The first test settles nearly every bound orbit, without the cost of the periapsis.
        let is_bound = is_below_zero_at(LEAST_PERIAPSIS_SHARE * self.state.position.length())
            || is_below_zero_at(self.periapsis());
        is_bound.then(|| -0.5 * self.gm / energy)
    }

    /// The least distance from the centre, m.
    pub fn periapsis(&self) -> f64 {
        self.semi_latus_rectum() / (1.0 + self.eccentricity())
    }

    /// The greatest distance from the centre, m, if the orbit is bound.
    pub fn apoapsis(&self) -> Option<f64> {
        let periapsis = self.periapsis();
        self.semi_major_axis().map(|axis| (2.0 * axis - periapsis).max(periapsis))
    }

    /// The time of one revolution, s, if the orbit is bound.
    pub fn period(&self) -> Option<f64> {
        self.semi_major_axis().map(|axis| TAU * axis * (axis / self.gm).sqrt())
    }

    /// The unit vector towards periapsis. On an exact circle, the body is taken to be at periapsis.
    pub fn periapsis_direction(&self) -> DVec2 {
        self.eccentricity_vector().try_normalize().unwrap_or_else(|| self.state.position.normalize())
    }

    /// The body's state `seconds` later (or earlier, if negative), relative to the centre.
    ///
    /// A straight fall through the centre comes back the way it went, as the thinnest ellipse would.
    pub fn state_after(&self, seconds: f64) -> State {
        let within_a_turn = self.period().map_or(seconds, |period| libm::remainder(seconds, period));
        kepler::propagate(self.gm, self.state, within_a_turn)
    }

    /// Seconds until the next periapsis; none if an open orbit has passed it.
    pub fn time_to_periapsis(&self) -> Option<f64> {
        let since = self.time_since_periapsis();
        if since <= 0.0 { Some(-since) } else { self.period().map(|period| period - since) }
    }

    /// Seconds until the next apoapsis, if the orbit is bound.
    pub fn time_to_apoapsis(&self) -> Option<f64> {
        self.period().map(|period| (0.5 * period - self.time_since_periapsis()).max(0.0))
    }

    fn time_since_periapsis(&self) -> f64 {
        kepler::time_since_periapsis(
            self.gm,
            self.state,
            self.energy(),
            self.eccentricity(),
            self.periapsis(),
        )
    }
}

/// The speed on a circular orbit of `radius`, m/s.
pub fn circular_speed(gm: f64, radius: f64) -> f64 {
    (gm / radius).sqrt()
}

/// The period, or for an open orbit that of a circle through its present place, s.
pub(crate) fn lap_time(conic: &Conic) -> f64 {
    let radius = conic.state().position.length();
    conic.period().unwrap_or(TAU * radius / circular_speed(conic.gm(), radius))
}
