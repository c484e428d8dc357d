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
    /// Of `body` relative to `other`, where and just before they first met in this tick.
    pub velocity: DVec2,
    /// Where the centre of `body`'s assembly was at that moment.
    pub(crate) centre: DVec2,
}

/// Something that happened in the tick that just ended. What befalls one body is given only if that is
/// [reported](crate::BodyDef::reported).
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
    /// Two beacons are in range. It comes on every tick for as long as they are, unless both rest on one celestial.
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
    /// One of a body's parachutes began to open.
    #[non_exhaustive]
    CanopyOpened {
        /// The body.
        body: BodyId,
        /// Which of them.
        canopy: usize,
    },
    /// One tore.
    #[non_exhaustive]
    CanopyTorn {
        /// The body.
        body: BodyId,
        /// Which of them.
        canopy: usize,
    },
    /// The air heated a body past its [limit](crate::Airframe::new). It comes on every tick for as long as that lasts.
    #[non_exhaustive]
    Overheated {
        /// The body.
        body: BodyId,
        /// How much of it that would burn away. It grows with the excess, and adds up to 1 in five seconds at twice
        /// the limit. The world leaves the body as it is.
        share: f64,
    },
}
