//! Magazines, turrets, radar and rounds in flight.

use std::ops::Deref;

use periapse_physics::Collider;

use super::{Craft, Kind, Object};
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

    /// Whether its turrets shoot missiles down by themselves.
    pub fn has_point_defence(self) -> bool {
        self.state.guns.has_point_defence()
    }

    /// Whether it has been told not to fire while it fights by itself.
    pub fn holds_fire(self) -> bool {
        self.state.guns.holds_fire()
    }

    /// Whether its radar sees a body. A craft without one sees everything, and so does any craft a celestial.
    pub fn detects(self, other: Object<'_>) -> bool {
        other.body().is_none() || self.class().radar.is_none_or(|radar| self.is_in_sight(other, radar.range))
    }

    /// Whether its weapons can aim at a body: that is near enough, and not behind cover.
    pub fn can_lock(self, other: Object<'_>) -> bool {
        other.id() != self.object().id()
            && self.class().radar.is_none_or(|radar| self.is_in_sight(other, radar.lock))
    }

    fn is_in_sight(self, other: Object<'_>, range: f64) -> bool {
        self.gap_to(other) <= range && !self.is_screened_from(other)
    }

    /// Whether a rock hides an enemy craft from its radar. It does if it lies on the line between their centres, and is
    /// no smaller than one of them. So cover works both ways, and gravel gives none.
    pub fn is_screened_from(self, other: Object<'_>) -> bool {
        let (from, least) = (self.motion().position, self.radius().min(other.radius()));
        let (along, distance) = (other.motion().position - from).normalize_and_length();
        let is_cover = |collider| match collider {
            Collider::Body(body) => (self.game.object(self.game.id_of(body)))
                .is_some_and(|rock| rock.kind() == Kind::Rock && rock.radius() >= least),
            Collider::Celestial(_) => false,
        };
        self.class().radar.is_some()
            && other.id().craft().is_some_and(|id| self.is_enemy_of(id))
            && distance > 0.0
            && self.game.world.cast_ray(from, along, distance, is_cover).is_some()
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
