//! What a game says of itself, and of its handles.

use glam::DVec2;
use periapse_physics::{BodyId, CelestialId, Tick, World};

use crate::state::{CraftState, Role};
use crate::{Annex, CraftId, Game, ObjectId, Scenario, Totals, seconds_in};

impl Game {
    /// What the game was started from: its title, rules and view, and what a restart needs. Craft and classes
    /// that came later are not in it.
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

    /// The state of the rules that stand above it, if any do.
    pub fn annex(&self) -> Option<&Annex> {
        self.state.annex.as_ref()
    }

    /// The two celestials whose touching ended the game, if any have.
    pub fn halted_by(&self) -> Option<[CelestialId; 2]> {
        self.state.halted_by
    }

    /// Every impact so far, those of unnamed bodies too.
    pub fn impact_count(&self) -> u64 {
        self.world.impact_count()
    }

    /// The craft that the player flies, or flew until it was gone. `None` until there is a craft.
    pub fn player(&self) -> Option<CraftId> {
        self.state.fleet.player()
    }

    /// The handle for a body of the physical world.
    pub fn id_of(&self, body: BodyId) -> ObjectId {
        match self.state.bodies.role(body) {
            Some(Role::Craft(id)) => ObjectId::Craft(*id),
            _ => ObjectId::Body(body),
        }
    }

    /// A body's name, even once the body is gone.
    pub fn name(&self, id: impl Into<ObjectId>) -> Option<&str> {
        match id.into() {
            ObjectId::Celestial(id) => self.scenario.celestials.get(id.index()).map(|spec| &*spec.name),
            ObjectId::Craft(id) => self.state.fleet.get(id).map(CraftState::name),
            ObjectId::Body(body) => self.scenario.rocks.get(self.state.bodies.label(body)?)?.name.as_deref(),
        }
    }

    /// Whether a craft is gone because an order took it out, and not because it was destroyed.
    pub fn was_removed(&self, id: CraftId) -> bool {
        self.state.fleet.get(id).is_some_and(|craft| craft.hp() > 0.0 && !self.world.contains(craft.body()))
            && !self.is_held_back(id)
    }

    /// Whether a craft belongs to a wave that has not arrived.
    pub fn is_held_back(&self, id: CraftId) -> bool {
        self.state.waves.iter().any(|wave| wave.craft.contains(&id))
    }

    /// Every craft that the game has had or holds back, whether or not it exists.
    pub fn craft_ids(&self) -> impl Iterator<Item = CraftId> + use<> {
        (0..self.state.fleet.next_id().0).map(CraftId)
    }

    /// Whether two craft, gone or not, are of different sides.
    pub fn are_enemies(&self, a: CraftId, b: CraftId) -> bool {
        let side = |id| self.state.fleet.get(id).map_or("", CraftState::side);
        side(a) != side(b)
    }

    /// The celestial that a body at that position would orbit. One that attracts nothing is nobody's primary.
    pub fn primary_at(&self, position: DVec2) -> Option<CelestialId> {
        self.world.ephemeris().primary_of(position).filter(|&id| self.world.celestial(id).gm > 0.0)
    }

    /// Total mass, momentum and energy. It visits every body.
    pub fn totals(&self) -> Totals {
        Totals::of(&self.world)
    }

    /// The totals as the game started, if its scenario asks for them to be shown.
    pub fn starting_totals(&self) -> Option<Totals> {
        self.state.starting_totals
    }
}

/// What a message calls a body.
pub(crate) fn display_name(game: &Game, id: impl Into<ObjectId>) -> String {
    game.name(id).unwrap_or("the target").to_owned()
}
