//! A scenario as a whole, and its rules.

use std::collections::BTreeMap;

use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::{Challenge, Mission};
use crate::{CelestialSpec, Class, CraftSpec, FieldSpec, Presentation, RockSpec, TimedOrder};

/// Everything needed to start a game.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Scenario {
    /// Optional.
    pub title: Option<String>,
    /// A sentence for lists and menus. Optional.
    pub description: Option<String>,
    /// All randomness comes from it. 0 by default.
    pub seed: u64,
    /// `[rules]`.
    pub rules: Rules,
    /// `[view]`.
    pub view: Presentation,
    /// `[[celestial]]`.
    pub celestials: Vec<CelestialSpec>,
    /// `[[craft]]`. The player flies the first.
    pub craft: Vec<CraftSpec>,
    /// `[[rock]]`.
    pub rocks: Vec<RockSpec>,
    /// `[[field]]`.
    pub fields: Vec<FieldSpec>,
    /// `[class.NAME]`, and every other class that a craft names, under the name that it uses.
    pub classes: BTreeMap<String, Class>,
    /// `[[order]]`.
    pub orders: Vec<TimedOrder>,
    /// `[mission]`. Optional.
    pub mission: Option<Mission>,
    /// `[storm]`. Optional.
    #[serde(default)]
    pub storm: Option<Storm>,
}

/// Waves of rocks for the first craft to shoot, for points: `[storm]`. It needs [`Rules::wrap`], and no damage.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Storm {
    /// 3 by default.
    pub lives: u32,
    /// How many large rocks the first wave has. 4 by default.
    pub rocks: u32,
    /// How fast those move, m/s. 55 by default.
    pub speed: f64,
}

impl Default for Storm {
    fn default() -> Self {
        Self { lives: 3, rocks: 4, speed: 55.0 }
    }
}

/// The laws that a scene may change: `[rules]`. Each is optional.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Rules {
    /// 0 to 1. 0.3 by default.
    pub restitution: f64,
    /// Coulomb coefficient. 0.4 by default.
    pub friction: f64,
    /// Whether impacts cost hit points and weapons split rocks. `true` by default.
    pub damage: bool,
    /// `false` keeps every body on single ticks. `true` by default.
    pub strides: bool,
    /// `[width, height]` of a rectangle about the origin, m. What leaves by one edge comes back by the other.
    pub wrap: Option<DVec2>,
    /// Whether an impact returns a craft to its start, and a survival time is kept. `false` by default.
    pub survival: bool,
    /// Whether a weapon's hit can knock out a thruster or a turret. `false` by default.
    #[serde(default)]
    pub knockouts: bool,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            restitution: 0.3,
            friction: 0.4,
            damage: true,
            strides: true,
            wrap: None,
            survival: false,
            knockouts: false,
        }
    }
}

impl Scenario {
    /// The ranking and medals of its mission, if that is a challenge.
    pub fn challenge(&self) -> Option<Challenge> {
        self.mission.as_ref()?.challenge
    }
}
