//! Handles for the things in a game, and its clock.

use periapse_physics::{BodyId, CelestialId, Tick};
use serde::{Deserialize, Serialize};

/// The game's fixed rate.
pub const TICKS_PER_SECOND: u32 = 120;

/// The length of a tick, s.
pub const TICK_SECONDS: f64 = 1.0 / TICKS_PER_SECOND as f64;

/// The nearest whole number of ticks. Negative times give 0.
pub fn ticks_in(seconds: f64) -> Tick {
    (seconds * f64::from(TICKS_PER_SECOND)).round() as Tick
}

/// The time that so many ticks take, s.
pub fn seconds_in(ticks: Tick) -> f64 {
    ticks as f64 / f64::from(TICKS_PER_SECOND)
}

/// A craft, by its order of arrival: the scenario's come first. It still names the craft once that is gone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct CraftId(pub u32);

impl CraftId {
    /// How many craft came before it. For one of the scenario's, its place in
    /// [`Scenario::craft`](crate::Scenario::craft).
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// One port of one craft.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct PortId {
    /// Whose it is.
    pub craft: CraftId,
    /// Its place in [`Class::ports`](crate::Class::ports).
    pub index: usize,
}

/// One site of one celestial.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SiteId {
    /// Where it is.
    pub celestial: CelestialId,
    /// Its place in [`Appearance::sites`](crate::Appearance::sites).
    pub index: usize,
}

impl SiteId {
    /// The site with that place among a celestial's.
    pub fn new(celestial: CelestialId, index: usize) -> Self {
        Self { celestial, index }
    }
}

/// What a gate or a region is fixed to, and in whose axes its points are given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Anchor {
    /// The scene's own frame.
    Scene,
    /// A body. The axes start at its centre, and turn with it.
    Body(ObjectId),
    /// A site. They start at its middle, with +y up and +x to the right of that, as a structure's do.
    Site(SiteId),
}

/// A visitor's port and the berth that it is bound for, or latched to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Berthing {
    /// The visitor's port.
    pub own: PortId,
    /// The host's port.
    pub berth: PortId,
}

impl Berthing {
    /// The visitor's port, then the host's.
    pub(crate) fn ports(self) -> [PortId; 2] {
        [self.own, self.berth]
    }
}

/// Anything that has a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum ObjectId {
    /// A star, planet or moon.
    Celestial(CelestialId),
    /// A ship or a station.
    Craft(CraftId),
    /// A rock, a round or a piece of debris.
    Body(BodyId),
}

impl ObjectId {
    /// The craft, if it is one.
    pub fn craft(self) -> Option<CraftId> {
        if let Self::Craft(id) = self { Some(id) } else { None }
    }

    /// The celestial, if it is one.
    pub fn celestial(self) -> Option<CelestialId> {
        if let Self::Celestial(id) = self { Some(id) } else { None }
    }
}

impl From<CraftId> for ObjectId {
    fn from(id: CraftId) -> Self {
        Self::Craft(id)
    }
}

impl From<CelestialId> for ObjectId {
    fn from(id: CelestialId) -> Self {
        Self::Celestial(id)
    }
}
