//! The compound values that orders carry.

use serde::{Deserialize, Serialize};

use crate::{Class, CraftId, CraftSpec, ObjectId};

/// What a craft has selected: a body, and perhaps one of its ports.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Target {
    /// The body.
    pub object: ObjectId,
    /// A place in its ports, if it is a craft.
    pub port: Option<usize>,
}

impl From<ObjectId> for Target {
    fn from(object: ObjectId) -> Self {
        Self { object, port: None }
    }
}

/// What a wingman can be told to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Command {
    /// Close on an enemy craft or a rock, and fire on it. Afterwards it escorts the player.
    Attack(ObjectId),
    /// Keep station on a friendly craft.
    Escort(ObjectId),
    /// Stay where it is now, by the nearest friendly station if there is one.
    HoldPosition,
    /// Fly to the nearest friendly station that has a berth for it, and dock.
    Return,
}

/// One burn of a `plan` order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TimedBurn {
    /// The middle of the burn, s from the scene's start.
    pub at: f64,
    /// m/s along the velocity. 0 by default.
    pub prograde: f64,
    /// m/s across it, away from the primary. 0 by default.
    pub radial: f64,
}

/// Propellant to move between a craft and another of its assembly. A vessel's stages count as one tank with it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Fuelling {
    /// The other craft. By default the one that it is docked to.
    pub with: Option<CraftId>,
    /// kg. By default as much as fits.
    pub amount: Option<f64>,
}

impl Fuelling {
    /// So much, with that craft.
    pub fn new(with: Option<CraftId>, amount: Option<f64>) -> Self {
        Self { with, amount }
    }
}

/// A craft to bring into a running game, by [`Action::Spawn`](crate::Action::Spawn).
///
/// It is described as a scenario's craft is, and placed by the bodies as they stand when the order is carried out.
/// It is refused if a body that exists has its name, or if it would overlap one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct NewCraft {
    /// Its name, class, place and condition.
    pub spec: CraftSpec,
    /// The class that [`CraftSpec::class`] names, if the game may not have it yet. The game keeps it from then on,
    /// and refuses another of the same name.
    pub class: Option<Class>,
}

impl NewCraft {
    /// A craft of a class that the game has.
    pub fn new(spec: CraftSpec) -> Self {
        Self { spec, class: None }
    }

    /// The same craft, bringing its class with it.
    #[must_use]
    pub fn with_class(self, class: Class) -> Self {
        Self { class: Some(class), ..self }
    }
}
