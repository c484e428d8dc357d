//! Looking at a game. Nothing here changes it.

mod armament;
mod craft;
mod object;
mod port;

use glam::DVec2;
use periapse_physics::{BodyId, CelestialId, Tick, World};
use serde::{Deserialize, Serialize};

pub use armament::Round;
pub use craft::Craft;
pub use object::{Kind, Object, Orbit};
pub use port::{Approach, Berthing, PortView};

use crate::state::Role;
use crate::{CraftId, Game, ObjectId, Scenario, seconds_in};

/// Sums over every body but the celestials.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Totals {
    /// kg.
    pub mass: f64,
    /// kg m/s.
    pub momentum: DVec2,
    /// About the origin, kg m²/s.
    pub angular_momentum: f64,
    /// Of motion and of spin, J.
    pub kinetic_energy: f64,
}

impl Game {
    /// What the game was started from: its title, rules and view, and what a restart needs.
    pub fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    /// The physical world, for prediction and for drawing many rocks at once.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// Ticks since the start.
    pub fn tick(&self) -> Tick {
        self.world.tick()
    }

    /// Seconds since the start.
    pub fn time(&self) -> f64 {
        seconds_in(self.tick())
    }

    /// The two celestials whose touching ended the game, if any have.
    pub fn halted_by(&self) -> Option<[CelestialId; 2]> {
        self.state.halted_by
    }

    /// Every impact so far, those of unnamed bodies too.
    pub fn impact_count(&self) -> u64 {
        self.world.impact_count()
    }

    /// The craft that the player flies, or flew until it was destroyed. `None` in a scene without craft.
    pub fn player(&self) -> Option<CraftId> {
        self.state.player
    }

    /// The ship after the player's among those that the player may fly, if there is another.
    pub fn next_ship(&self) -> Option<CraftId> {
        let player = self.state.player?;
        let ships = || self.fleet().filter(|craft| !craft.class().station && !craft.is_enemy_of(player));
        let next = ships().find(|craft| craft.id() > player).or_else(|| ships().next());
        next.map(Craft::id).filter(|&id| id != player)
    }

    /// One craft, unless it has been destroyed.
    pub fn craft(&self, id: CraftId) -> Option<Craft<'_>> {
        Craft::new(self, id)
    }

    /// Every craft that still exists, in the scenario's order.
    pub fn fleet(&self) -> impl Iterator<Item = Craft<'_>> {
        (0..self.state.fleet.len() as u32).filter_map(|index| self.craft(CraftId(index)))
    }

    /// One body of any kind, unless it is gone.
    pub fn object(&self, id: impl Into<ObjectId>) -> Option<Object<'_>> {
        Object::new(self, id.into())
    }

    /// The handle for a body of the physical world.
    pub fn id_of(&self, body: BodyId) -> ObjectId {
        match self.state.roles.get(&body) {
            Some(Role::Craft(id)) => ObjectId::Craft(*id),
            _ => ObjectId::Body(body),
        }
    }

    /// The stars, planets and moons, in the scenario's order.
    pub fn celestials(&self) -> impl Iterator<Item = Object<'_>> {
        self.world.celestials().filter_map(|(id, _)| self.object(id))
    }

    /// Everything that exists: celestials, then craft, then the rest. There may be millions.
    pub fn objects(&self) -> impl Iterator<Item = Object<'_>> {
        let rest = self.world.bodies().map(|body| self.id_of(body)).filter(|id| id.craft().is_none());
        self.celestials().chain(self.fleet().map(Craft::object)).chain(rest.filter_map(|id| self.object(id)))
    }

    /// Everything that exists and has a name: celestials, then craft, then rocks.
    pub fn named_objects(&self) -> impl Iterator<Item = Object<'_>> {
        let rocks = self.state.labels.keys().filter_map(|&body| self.object(ObjectId::Body(body)));
        let rocks = rocks.filter(|rock| rock.name().is_some());
        self.celestials().chain(self.fleet().map(Craft::object)).chain(rocks)
    }

    /// Missiles and slugs in flight.
    pub fn rounds(&self) -> impl Iterator<Item = Round<'_>> {
        self.state.roles.keys().filter_map(|&body| self.object(ObjectId::Body(body))?.round())
    }

    /// Visits every body but the celestials that reaches into a circle, and perhaps some more, in no fixed
    /// order. The cost follows what is near, not what exists.
    pub fn for_each_near<'a>(&'a self, centre: DVec2, radius: f64, mut visit: impl FnMut(Object<'a>)) {
        self.world.for_each_near(centre, radius, |body| {
            self.object(self.id_of(body)).into_iter().for_each(&mut visit);
        });
    }

    /// The body of that name, if it exists.
    pub fn find(&self, name: &str) -> Option<Object<'_>> {
        self.named_objects().find(|object| object.name() == Some(name))
    }

    /// A body's name, even once the body is gone.
    pub fn name(&self, id: impl Into<ObjectId>) -> Option<&str> {
        match id.into() {
            ObjectId::Celestial(id) => self.scenario.celestials.get(id.index()).map(|spec| &*spec.name),
            ObjectId::Craft(id) => self.scenario.craft.get(id.index()).map(|spec| &*spec.name),
            ObjectId::Body(body) => self.scenario.rocks.get(*self.state.labels.get(&body)?)?.name.as_deref(),
        }
    }

    /// Total mass, momentum and energy. It visits every body.
    pub fn totals(&self) -> Totals {
        self.world.bodies().fold(Totals::default(), |sum, body| {
            let (motion, mass) = (self.world.motion(body), self.world.mass(body));
            let (momentum, spin) = (motion.velocity * mass, motion.spin * self.world.inertia(body));
            Totals {
                mass: sum.mass + mass,
                momentum: sum.momentum + momentum,
                angular_momentum: sum.angular_momentum + spin + motion.position.perp_dot(momentum),
                kinetic_energy: sum.kinetic_energy
                    + (momentum.dot(motion.velocity) + spin * motion.spin) / 2.0,
            }
        })
    }

    /// The totals as the game started, if its scenario asks for them to be shown.
    pub fn starting_totals(&self) -> Option<Totals> {
        self.state.starting_totals
    }
}
