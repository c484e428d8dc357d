//! Magazines, turrets, radar and rounds in flight.

use std::ops::Deref;

use glam::DVec2;

use super::{Craft, Object};
use crate::combat::intercept;
use crate::state::RoundState;
use crate::{CraftId, ObjectId, WeaponKind, seconds_in};

/// A look at one missile or slug in flight. It is an [`Object`] too.
#[derive(Clone, Copy)]
pub struct Round<'a> {
    object: Object<'a>,
    state: &'a RoundState,
}

impl<'a> Deref for Round<'a> {
    type Target = Object<'a>;

    fn deref(&self) -> &Object<'a> {
        &self.object
    }
}

impl<'a> Round<'a> {
    pub(super) fn new(object: Object<'a>, state: &'a RoundState) -> Self {
        Self { object, state }
    }

    /// What fired it.
    pub fn weapon(self) -> WeaponKind {
        self.state.weapon
    }

    /// Who fired it.
    pub fn shooter(self) -> CraftId {
        self.state.shooter
    }

    /// What it was aimed at.
    pub fn target(self) -> Option<ObjectId> {
        self.state.target
    }

    /// What is left in its tank, kg.
    pub fn propellant(self) -> f64 {
        (self.mass() - self.state.empty_mass).max(0.0)
    }

    /// Seconds until it expires.
    pub fn time_left(self) -> f64 {
        seconds_in(self.state.expires.saturating_sub(self.game.tick()))
    }
}

impl<'a> Craft<'a> {
    /// The weapon that its trigger fires, if it has any.
    pub fn armed(self) -> Option<WeaponKind> {
        self.state.guns.armed
    }

    /// Whether its trigger is held.
    pub fn is_trigger_held(self) -> bool {
        self.state.guns.trigger
    }

    /// How many rounds of a kind it has left.
    pub fn ammunition(self, kind: WeaponKind) -> u32 {
        self.design.weapon_index(kind).map_or(0, |index| self.state.guns.magazines[index].rounds)
    }

    /// Where each of [`Class::turrets`](crate::Class::turrets) points, in radians from the nose.
    pub fn turret_angles(self) -> impl Iterator<Item = f64> + 'a {
        self.state.guns.turrets.iter().map(|turret| turret.angle)
    }

    /// Whether its radar sees a body. A craft without one sees everything, and so does any craft a celestial.
    pub fn detects(self, other: Object<'_>) -> bool {
        other.body().is_none() || self.class().radar.is_none_or(|radar| self.gap_to(other) <= radar.range)
    }

    /// Whether a body is near enough for its weapons to aim at.
    pub fn can_lock(self, other: Object<'_>) -> bool {
        other.id() != self.object().id()
            && self.class().radar.is_none_or(|radar| self.gap_to(other) <= radar.lock)
    }

    /// Where to point the armed weapon to hit the locked target, as an offset from this craft, m.
    pub fn lead_marker(self) -> Option<DVec2> {
        let weapon = self.class().weapon(self.armed()?)?;
        let target = self.game.object(self.target()?.object).filter(|&target| self.can_lock(target))?;
        intercept(self, weapon, DVec2::ZERO, target)
    }
}
