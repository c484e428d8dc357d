//! How a storm stands: the score, the lives, and what is on the field.

use std::collections::BTreeMap;

use glam::DVec2;
use periapse_physics::{BodyId, Tick};
use serde::{Deserialize, Serialize};

use super::validation::{Validated, are_sane, ensure};
use crate::Scenario;
use crate::limits::MAX_STORM_COUNT;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum RockSize {
    Large,
    Medium,
    Small,
}

/// What a pickup gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum PickupKind {
    /// For a while, the gun fires three slugs at once.
    Spread,
    /// For a while, rocks break on the ship and wells cannot swallow it.
    Shield,
    /// Every rock on the field breaks.
    Nova,
}

/// Something for a storm's ship to fly into.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Pickup {
    /// What it gives.
    pub kind: PickupKind,
    /// m.
    pub position: DVec2,
    /// When it is gone.
    pub expires: Tick,
}

/// A point that pulls on everything in a storm, and swallows the ship.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Well {
    /// m.
    pub position: DVec2,
}

impl Pickup {
    /// The ship takes it from this far, m.
    pub const REACH: f64 = 34.0;
}

impl Well {
    /// The ship is lost within this distance, m.
    pub const CORE: f64 = 16.0;
}

/// A small record with open fields, which only the storm's rule writes.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct StormState {
    pub(crate) score: u32,
    pub(crate) lives: u32,
    /// How many waves have arrived.
    pub(crate) waves: u32,
    /// When the next arrives, once the field is clear.
    pub(crate) next_wave: Option<Tick>,
    /// A rock that is no longer in the world is forgotten on the next tick.
    pub(crate) rocks: BTreeMap<BodyId, RockSize>,
    pub(crate) wells: Vec<Well>,
    pub(crate) pickups: Vec<Pickup>,
    pub(crate) shield_until: Tick,
    pub(crate) spread_until: Tick,
    /// The ship's slugs as last counted, by which a shot is noticed.
    pub(crate) slugs: u32,
}

impl StormState {
    pub(crate) fn new(lives: u32) -> Self {
        Self {
            score: 0,
            lives,
            waves: 0,
            next_wave: None,
            rocks: BTreeMap::new(),
            wells: Vec::new(),
            pickups: Vec::new(),
            shield_until: 0,
            spread_until: 0,
            slugs: 0,
        }
    }

    pub(super) fn validate(&self, scenario: &Scenario) -> Validated {
        let places =
            self.wells.iter().map(|well| well.position).chain(self.pickups.iter().map(|each| each.position));
        let fits = scenario.storm.is_some() && self.lives <= MAX_STORM_COUNT;
        ensure(fits && are_sane(places.flat_map(|place| place.to_array())), "storm")
    }
}
