//! Weapons, turrets and radar.

use glam::DVec2;
use serde::{Deserialize, Serialize};

/// The three ways to shoot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[non_exhaustive]
pub enum WeaponKind {
    /// `"rocket"`: burns straight ahead.
    Rocket,
    /// `"homing"`: steers for a locked target.
    Homing,
    /// `"railgun"`: an unpowered slug from a turret.
    Railgun,
}

impl WeaponKind {
    /// Every kind, in the order of their keys.
    pub const ALL: [Self; 3] = [Self::Rocket, Self::Homing, Self::Railgun];

    /// The word used in files.
    pub fn name(self) -> &'static str {
        match self {
            Self::Rocket => "rocket",
            Self::Homing => "homing",
            Self::Railgun => "railgun",
        }
    }
}

/// A magazine and what it fires: `[[weapon]]`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Weapon {
    /// `"rocket"`, `"homing"` or `"railgun"`.
    pub kind: WeaponKind,
    /// How many a full magazine holds.
    pub rounds: u32,
    /// The mass of one round, its propellant included, kg.
    pub mass: f64,
    /// The speed at which a round leaves, m/s.
    pub speed: f64,
    /// The length of a round, m. 2 by default.
    pub length: f64,
    /// Time between shots of the launcher, or of each turret, s. 1 by default.
    pub reload: f64,
    /// How long a round lasts if it hits nothing, s. 60 by default.
    pub lifetime: f64,
    /// Energy added to the impact, J. 0 by default.
    pub warhead: f64,
    /// Launch tubes, `[[x, y], ...]`, used in turn and facing forward. By default one at the nose.
    /// A railgun uses the class's turrets instead.
    pub tubes: Vec<DVec2>,
    /// `motor = { thrust, isp, propellant }`. Rockets and homing missiles need one.
    pub motor: Option<Motor>,
}

impl Weapon {
    /// A weapon whose rounds have no motor and no warhead.
    pub fn new(kind: WeaponKind, rounds: u32, mass: f64, speed: f64) -> Self {
        Self {
            kind,
            rounds,
            mass,
            speed,
            length: 2.0,
            reload: 1.0,
            lifetime: 60.0,
            warhead: 0.0,
            tubes: Vec::new(),
            motor: None,
        }
    }
}

/// A missile's engine and tank.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Motor {
    /// N.
    pub thrust: f64,
    /// Specific impulse, s.
    pub isp: f64,
    /// kg, less than the round's mass.
    pub propellant: f64,
}

impl Motor {
    /// A motor of that thrust, specific impulse and load of propellant.
    pub fn new(thrust: f64, isp: f64, propellant: f64) -> Self {
        Self { thrust, isp, propellant }
    }
}

/// A railgun mount: `[[turret]]`. It fires wherever the line from its muzzle is clear of the hull.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Turret {
    /// Its pivot, m.
    pub position: DVec2,
    /// From pivot to muzzle, m.
    pub barrel: f64,
    /// Where it points at the start. 0 by default.
    pub direction_deg: f64,
    /// How fast it turns. 60 by default.
    pub slew_deg_s: f64,
}

impl Turret {
    /// A turret that starts facing forward.
    pub fn new(position: DVec2, barrel: f64) -> Self {
        Self { position, barrel, direction_deg: 0.0, slew_deg_s: 60.0 }
    }
}

/// What a craft can see and aim at: `[radar]`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Radar {
    /// How far it detects, m.
    pub range: f64,
    /// How far it holds a lock for weapons, m.
    pub lock: f64,
}

impl Radar {
    /// A radar that detects and locks to those ranges.
    pub fn new(range: f64, lock: f64) -> Self {
        Self { range, lock }
    }
}
