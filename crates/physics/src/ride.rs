use glam::DVec2;
use periapse_geometry::direction;
use serde::{Deserialize, Serialize};

use crate::compensated::Compensated;
use crate::settings::Instant;
use crate::{CelestialId, Ephemeris, Tick};

/// An exact circle round a celestial, wherever that goes: a body on its surface, or one anchored in orbit. With no
/// celestial it is a straight line: a fixed body, or one that rests on such bodies.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Ride {
    pub(crate) celestial: Option<CelestialId>,
    pub(crate) kind: RideKind,
    /// From the celestial's centre or the origin, at `since`.
    pub(crate) arm: DVec2,
    /// Round the celestial, rad/s.
    pub(crate) rate: f64,
    /// Along the straight line, m/s.
    #[serde(default)]
    pub(crate) velocity: DVec2,
    pub(crate) since: Tick,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum RideKind {
    Resting,
    /// With no celestial, this is a fixed body.
    Anchored,
}

/// What a body can be at rest on. All that rests on the same ground keeps its place in one frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Ground {
    Celestial(CelestialId),
    /// The fixed bodies that neither move nor turn.
    Fixed,
}

impl Ground {
    #[inline]
    pub(crate) fn celestial(self) -> Option<CelestialId> {
        if let Self::Celestial(id) = self { Some(id) } else { None }
    }
}

impl Ride {
    pub(crate) fn straight(kind: RideKind, position: DVec2, velocity: DVec2, since: Tick) -> Self {
        Self { celestial: None, kind, arm: position, rate: 0.0, velocity, since }
    }

    pub(crate) fn state(&self, ephemeris: &Ephemeris, at: Instant) -> (Compensated, DVec2) {
        let seconds = at.seconds_since(self.since);
        let Some(celestial) = self.celestial else {
            return (Compensated::from(self.arm).plus(self.velocity * seconds), self.velocity);
        };
        let (centre, velocity) = ephemeris.state(celestial, at);
        let arm = direction(self.rate * seconds).rotate(self.arm);
        (centre.plus(arm), velocity + arm.perp() * self.rate)
    }

    /// How far the ride departs from free fall towards its own celestial, or in uniform gravity, m/s².
    pub(crate) fn constraint_acceleration(&self, ephemeris: &Ephemeris) -> f64 {
        let Some(celestial) = self.celestial else { return ephemeris.uniform_gravity().length() };
        let radius = self.arm.length();
        (ephemeris.record(celestial).gm / (radius * radius) - self.rate * self.rate * radius).abs()
    }
}
