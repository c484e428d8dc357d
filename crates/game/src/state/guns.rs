//! A craft's magazines, turrets and trigger, and the shots that wait for them.

use periapse_geometry::wrap_angle;
use periapse_physics::Tick;
use serde::{Deserialize, Serialize};

use super::validation::{Validated, are_sane, ensure};
use crate::{Class, ObjectId, Turret, Weapon, WeaponKind};

/// Weapons and turrets are named by their places in the class.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Guns {
    armed: Option<WeaponKind>,
    trigger: bool,
    magazines: Vec<Magazine>,
    turrets: Vec<TurretState>,
    /// Ordered, and waiting for a weapon to load or bear.
    shots: Vec<Shot>,
    /// Whether its turrets shoot missiles down by themselves.
    #[serde(default)]
    point_defence: bool,
    /// Whether its behaviour is kept from firing.
    #[serde(default)]
    holds_fire: bool,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Magazine {
    rounds: u32,
    loaded_at: Tick,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct TurretState {
    /// Radians from the nose.
    angle: f64,
    loaded_at: Tick,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Shot {
    pub(crate) weapon: WeaponKind,
    pub(crate) target: Option<ObjectId>,
    /// An error of aim, radians.
    pub(crate) scatter: f64,
    /// Whether point defence asked for it, so that nobody is told if it comes to nothing.
    #[serde(default)]
    pub(crate) is_defensive: bool,
}

impl Shot {
    pub(crate) fn new(weapon: WeaponKind, target: Option<ObjectId>, scatter: f64) -> Self {
        Self { weapon, target, scatter, is_defensive: false }
    }
}

impl Guns {
    pub(super) fn new(class: &Class, point_defence: bool) -> Self {
        let magazine = |weapon: &Weapon| Magazine { rounds: weapon.rounds, loaded_at: 0 };
        let turret = |turret: &Turret| TurretState { angle: turret.direction_deg.to_radians(), loaded_at: 0 };
        Self {
            armed: class.weapons.first().map(|weapon| weapon.kind),
            trigger: false,
            magazines: class.weapons.iter().map(magazine).collect(),
            turrets: class.turrets.iter().map(turret).collect(),
            shots: Vec::new(),
            point_defence,
            holds_fire: false,
        }
    }

    pub(crate) fn armed(&self) -> Option<WeaponKind> {
        self.armed
    }

    pub(crate) fn arm(&mut self, weapon: WeaponKind) {
        self.armed = Some(weapon);
    }

    pub(crate) fn is_trigger_held(&self) -> bool {
        self.trigger
    }

    pub(crate) fn set_trigger(&mut self, held: bool) {
        self.trigger = held;
    }

    pub(crate) fn shots(&self) -> &[Shot] {
        &self.shots
    }

    /// A defensive shot goes to the head of the line.
    pub(crate) fn push_shot(&mut self, shot: Shot) {
        self.shots.insert(if shot.is_defensive { 0 } else { self.shots.len() }, shot);
    }

    pub(crate) fn has_point_defence(&self) -> bool {
        self.point_defence
    }

    pub(crate) fn set_point_defence(&mut self, on: bool) {
        self.point_defence = on;
    }

    pub(crate) fn holds_fire(&self) -> bool {
        self.holds_fire
    }

    /// Holding fire also calls off the shots that wait, but for those that defend.
    pub(crate) fn hold_fire(&mut self, on: bool) {
        self.holds_fire = on;
        self.shots.retain(|shot| !on || shot.is_defensive);
    }

    pub(crate) fn remove_shot(&mut self, place: usize) {
        self.shots.remove(place);
    }

    pub(crate) fn rounds(&self, weapon: usize) -> u32 {
        self.magazines[weapon].rounds
    }

    pub(crate) fn add_rounds(&mut self, weapon: usize, rounds: u32) {
        self.magazines[weapon].rounds += rounds;
    }

    /// The tick from which a weapon can fire again.
    pub(crate) fn loaded_at(&self, weapon: usize) -> Tick {
        self.magazines[weapon].loaded_at
    }

    pub(crate) fn take_round(&mut self, weapon: usize, reloaded_at: Tick) {
        let magazine = &mut self.magazines[weapon];
        *magazine = Magazine { rounds: magazine.rounds.saturating_sub(1), loaded_at: reloaded_at };
    }

    pub(crate) fn turret_angles(&self) -> impl Iterator<Item = f64> {
        self.turrets.iter().map(|turret| turret.angle)
    }

    /// Turns a turret towards `angle` by at most `step` radians, and says whether that reaches it.
    pub(crate) fn slew_turret(&mut self, turret: usize, angle: f64, step: f64) -> bool {
        let turret = &mut self.turrets[turret];
        let error = wrap_angle(angle - turret.angle);
        turret.angle = wrap_angle(turret.angle + error.clamp(-step, step));
        error.abs() <= step
    }

    /// Starts a turret's reload if it is loaded, and says whether it was.
    pub(crate) fn discharge_turret(&mut self, turret: usize, now: Tick, reload: Tick) -> bool {
        let turret = &mut self.turrets[turret];
        let is_loaded = turret.loaded_at <= now;
        if is_loaded {
            turret.loaded_at = now + reload;
        }
        is_loaded
    }

    pub(super) fn retarget(&mut self, from: ObjectId, to: ObjectId) {
        self.shots
            .iter_mut()
            .filter(|shot| shot.target == Some(from))
            .for_each(|shot| shot.target = Some(to));
    }

    pub(super) fn ammunition_mass(&self, class: &Class) -> f64 {
        let magazines = self.magazines.iter().zip(&class.weapons);
        magazines.map(|(magazine, weapon)| f64::from(magazine.rounds) * weapon.mass).sum()
    }

    pub(super) fn validate(&self, class: &Class) -> Validated {
        let fits = self.turrets.len() == class.turrets.len()
            && self.magazines.len() == class.weapons.len()
            && are_sane(self.turret_angles().chain(self.shots.iter().map(|shot| shot.scatter)));
        ensure(fits, "weapons")
    }
}
