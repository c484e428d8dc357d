use glam::DVec2;
use periapse_geometry::direction;
use serde::{Deserialize, Serialize};

use crate::compensated::Compensated;
use crate::settings::Instant;
use crate::{CelestialId, Ephemeris, Tick};

/// An exact circle round a celestial, wherever that goes: a body on its surface, or one anchored in orbit.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Ride {
    pub(crate) celestial: CelestialId,
    pub(crate) kind: RideKind,
    /// From the celestial's centre, at `since`.
    pub(crate) arm: DVec2,
    /// Radians a second.
    pub(crate) rate: f64,
    pub(crate) since: Tick,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum RideKind {
    Resting,
    Anchored,
}

impl Ride {
    pub(crate) fn state(&self, ephemeris: &Ephemeris, at: Instant) -> (Compensated, DVec2) {
        let (centre, velocity) = ephemeris.state(self.celestial, at);
        let arm = direction(self.rate * at.seconds_since(self.since)).rotate(self.arm);
        (centre.plus(arm), velocity + arm.perp() * self.rate)
    }

    /// How far the circle departs from free fall towards its own celestial, m/s².
    pub(crate) fn constraint_acceleration(&self, ephemeris: &Ephemeris) -> f64 {
        let radius = self.arm.length();
        (ephemeris.record(self.celestial).gm / (radius * radius) - self.rate * self.rate * radius).abs()
    }
}
