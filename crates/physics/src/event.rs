use glam::DVec2;

use crate::{BodyId, CelestialId, SensorId, Tick};

/// A pair that closes faster than this makes an [`Impact`], m/s.
pub const IMPACT_SPEED: f64 = 0.2;

/// Something solid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Collider {
    /// A body.
    Body(BodyId),
    /// A star, planet or moon.
    Celestial(CelestialId),
}

/// Two solids met. A pair gives one in a tick at most: its hardest.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Impact {
    /// The first tick after the meeting.
    pub tick: Tick,
    /// One party.
    pub body: BodyId,
    /// The other.
    pub other: Collider,
    /// Where they met, in the world at that moment.
    pub point: DVec2,
    /// How long before `tick` that moment was, s. In orbit, the bodies have moved a long way since.
    pub seconds_ago: f64,
    /// The unit normal, from `body` towards `other`.
    pub normal: DVec2,
    /// Along the normal, m/s.
    pub closing_speed: f64,
    /// ½ m v² for the closing speed and the effective mass at the contact, J. Points that meet together count as one.
    pub energy: f64,
}

/// Something that happened in the tick that just ended. Impacts, rests and burn-outs are given only for
/// [reported](crate::BodyDef::reported) bodies.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// Two solids met.
    Impact(Impact),
    /// A body came to rest on a surface.
    Rested {
        /// The body.
        body: BodyId,
        /// The surface.
        on: CelestialId,
    },
    /// Two beacons are in range. It comes on every tick for as long as they are.
    Near {
        /// One beacon.
        a: SensorId,
        /// The other.
        b: SensorId,
    },
    /// A body's centre came into a zone.
    Entered {
        /// The zone.
        zone: SensorId,
        /// The body.
        body: BodyId,
    },
    /// A body burnt down to its dry mass, and its thrust ended.
    BurntOut {
        /// The body.
        body: BodyId,
    },
    /// Two celestials touch. The world advances no further.
    CelestialsTouched {
        /// One of them.
        a: CelestialId,
        /// The other.
        b: CelestialId,
    },
    /// A body's [steering](crate::Steering) could not keep up, or had nothing left to burn.
    #[non_exhaustive]
    SteeringEnded {
        /// The body.
        body: BodyId,
    },
}
