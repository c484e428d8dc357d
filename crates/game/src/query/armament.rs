//! Magazines, turrets, radar and rounds in flight.

use std::ops::Deref;

use super::{Craft, Object};
use crate::state::{Role, RoundState};
use crate::{CraftId, Game, ObjectId, WeaponKind, seconds_in};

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
        self.state.guns.armed()
    }

    /// Whether its trigger is held.
    pub fn is_trigger_held(self) -> bool {
        self.state.guns.is_trigger_held()
    }

    /// How many rounds of a kind it has left.
    pub fn ammunition(self, kind: WeaponKind) -> u32 {
        self.class().weapon_index(kind).map_or(0, |index| self.state.guns.rounds(index))
    }

    /// Where each of [`Class::turrets`](crate::Class::turrets) points, in radians from the nose.
    pub fn turret_angles(self) -> impl Iterator<Item = f64> + 'a {
        self.state.guns.turret_angles()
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
}

impl<'a> Object<'a> {
    /// More about it, if it is a missile or a slug.
    pub fn round(self) -> Option<Round<'a>> {
        if let Role::Round(state) = self.role()? { Some(Round { object: self, state }) } else { None }
    }
}

impl Game {
    /// Missiles and slugs in flight.
    pub fn rounds(&self) -> impl Iterator<Item = Round<'_>> {
        self.state.bodies.roles().filter_map(|(body, _)| self.object(ObjectId::Body(body))?.round())
    }
}
