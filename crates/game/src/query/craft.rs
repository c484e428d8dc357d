//! A craft, as its pilot, the report and the screen see it.

use std::ops::Deref;

use glam::DVec2;
use periapse_geometry::Polygon;
use periapse_physics::{Assembly, BodyId};
use periapse_pilot::{Allocator, Firing};

use super::Object;
use crate::class::PreparedClass;
use crate::state::CraftState;
use crate::{
    Autopilot, Behaviour, Berthing, Class, Controls, CraftId, Game, ObjectId, STANDARD_GRAVITY, Target,
    ThrusterKind, seconds_in,
};

/// Within this distance, or the radar's range if that is more, speeds are told relative to the target, m.
const TARGET_REFERENCE_RANGE: f64 = 10_000.0;

/// A look at one craft that exists. It is an [`Object`] too.
#[derive(Clone, Copy)]
pub struct Craft<'a> {
    object: Object<'a>,
    id: CraftId,
    pub(crate) state: &'a CraftState,
    class: &'a PreparedClass,
}

impl<'a> Deref for Craft<'a> {
    type Target = Object<'a>;

    fn deref(&self) -> &Object<'a> {
        &self.object
    }
}

impl<'a> Craft<'a> {
    /// Its handle.
    pub fn id(self) -> CraftId {
        self.id
    }

    /// The same craft as any other body.
    pub fn object(self) -> Object<'a> {
        self.object
    }

    /// Its body in [`Game::world`].
    pub fn body(self) -> BodyId {
        self.state.body()
    }

    /// Its name.
    pub fn name(self) -> &'a str {
        self.state.name()
    }

    /// The name of its class.
    pub fn class_name(self) -> &'a str {
        self.class.name()
    }

    /// Its class, with every position measured from the centre of mass.
    pub fn class(self) -> &'a Class {
        self.class.centred()
    }

    /// Its outline about its centre of mass.
    pub fn hull(self) -> &'a Polygon {
        self.class.hull()
    }

    /// What is left in its tank, kg.
    pub fn propellant(self) -> f64 {
        (self.mass() - self.empty_mass()).max(0.0)
    }

    /// Its mass with an empty tank and the ammunition that it has now, kg.
    pub fn empty_mass(self) -> f64 {
        self.state.empty_mass()
    }

    /// The change of velocity left in its tank, by its main engines or else its thrusters, m/s.
    pub fn delta_v(self) -> f64 {
        let thrusters = &self.class().thrusters;
        let has_main = thrusters.iter().any(|thruster| thruster.kind == ThrusterKind::Main);
        let used = thrusters.iter().filter(|thruster| !has_main || thruster.kind == ThrusterKind::Main);
        let (thrust, flow) =
            used.fold((0.0, 0.0), |sum, each| (sum.0 + each.thrust, sum.1 + each.mass_flow()));
        let keeping = self.class().station_keeping.map_or(0.0, |keeping| keeping.isp * STANDARD_GRAVITY);
        let exhaust_speed = if flow > 0.0 { thrust / flow } else { keeping };
        let mass = self.assembly().mass;
        exhaust_speed * libm::log(mass / (mass - self.propellant()))
    }

    /// Hit points left.
    pub fn hp(self) -> f64 {
        self.state.hp()
    }

    /// The side that it fights for.
    pub fn side(self) -> &'a str {
        self.state.side()
    }

    /// Whether another craft, gone or not, is of another side.
    pub fn is_enemy_of(self, other: CraftId) -> bool {
        self.game.are_enemies(self.id, other)
    }

    /// What it does while the player is not flying it.
    pub fn behaviour(self) -> Behaviour {
        self.state.behaviour()
    }

    /// Whether it acts by its behaviour now.
    pub(crate) fn is_autonomous(self) -> bool {
        self.game.player() != Some(self.id) && self.behaviour() != Behaviour::Passive
    }

    /// The link that an `undock` order would release: to the craft that it visits, or else to a visitor.
    pub fn mooring(self) -> Option<Berthing> {
        self.game.state.docking.mooring(self.id)
    }

    /// The craft at the other end of its [mooring](Self::mooring).
    pub fn docked_to(self) -> Option<CraftId> {
        let Berthing { own, berth } = self.mooring()?;
        Some(if own.craft == self.id() { berth.craft } else { own.craft })
    }

    /// The members of its [assembly](Self::assembly): this craft, then every other that is docked with it, directly
    /// or not.
    pub fn stack(self) -> Vec<CraftId> {
        self.game.state.docking.members(self.id)
    }

    /// The mass, inertia and motion of it and everything docked with it, as one body.
    pub fn assembly(self) -> Assembly {
        self.game.world.assembly(self.body())
    }

    /// An allocator for all its thrusters, with torques taken about the [assembly's](Self::assembly) centre.
    pub fn allocator(self) -> Allocator {
        Allocator::new(&self.layout())
    }

    /// Its thrusters, placed from the [assembly's](Self::assembly) centre, in its own axes.
    pub fn layout(self) -> Vec<periapse_pilot::Thruster> {
        self.class().layout_about(self.assembly_centre())
    }

    /// The centre of mass of its assembly, in its own frame.
    pub(crate) fn assembly_centre(self) -> DVec2 {
        if self.docked_to().is_none() {
            return DVec2::ZERO;
        }
        self.motion().pose().inverse_transform_point(self.assembly().motion.position)
    }

    /// How each of [`Class::thrusters`] is firing now. A negative throttle is reverse thrust.
    pub fn firings(self) -> &'a [Firing] {
        self.state.helm.firings()
    }

    /// The flight keys held.
    pub fn controls(self) -> Controls {
        self.state.helm.controls()
    }

    /// The throttle that stays set, 0 to 1.
    pub fn engines(self) -> f64 {
        self.state.helm.engines()
    }

    /// The autopilot or hold that is flying it.
    pub fn autopilot(self) -> Option<&'a Autopilot> {
        self.state.autopilot.as_ref()
    }

    /// What it has selected, while that exists.
    pub fn target(self) -> Option<Target> {
        self.state.target().filter(|target| self.game.object(target.object).is_some())
    }

    /// What its speeds are told against: its target once that is near, else its primary, else any target.
    pub fn reference(self) -> Option<ObjectId> {
        let target = self.target().and_then(|target| self.game.object(target.object));
        let range = self.class().radar.map_or(0.0, |radar| radar.range).max(TARGET_REFERENCE_RANGE);
        let near = target.filter(|&target| self.gap_to(target) <= range).map(Object::id);
        near.or(self.primary().map(ObjectId::Celestial)).or(target.map(Object::id))
    }

    /// The distance from its centre to another body's bounding circle, m.
    pub fn gap_to(self, other: Object<'_>) -> f64 {
        self.motion().position.distance(other.motion().position) - other.radius()
    }

    /// How full its shield is, 0 to 1, if it has one.
    pub fn shield_level(self) -> Option<f64> {
        let shield = self.class().shield?;
        Some(self.state.shield.charge_at(self.game.tick(), &shield) / shield.capacity)
    }

    /// Under the survival rule: seconds since it last left its start, and the longest such time so far.
    pub fn survival(self) -> Option<(f64, f64)> {
        let (life, now) = (self.state.life, self.game.tick());
        self.game.scenario.rules.survival.then(|| (seconds_in(life.age(now)), seconds_in(life.record(now))))
    }
}

impl<'a> Object<'a> {
    /// More about it, if it is a craft.
    pub fn craft(self) -> Option<Craft<'a>> {
        self.game.craft(self.id().craft()?)
    }
}

impl Game {
    /// One craft, unless it is gone.
    pub fn craft(&self, id: CraftId) -> Option<Craft<'_>> {
        let (object, state) = (self.object(id)?, &self.state.fleet[id]);
        Some(Craft { object, id, state, class: &self.classes[state.class()] })
    }

    /// Every craft that still exists, in order of arrival: the scenario's come first, in its order.
    pub fn fleet(&self) -> impl Iterator<Item = Craft<'_>> {
        self.state.fleet.iter().filter_map(|(id, _)| self.craft(id))
    }

    /// The ship after the player's among those that the player may fly, if there is another.
    pub fn next_ship(&self) -> Option<CraftId> {
        let player = self.player()?;
        let ships = || self.fleet().filter(|craft| !craft.class().station && !craft.is_enemy_of(player));
        let next = ships().find(|craft| craft.id() > player).or_else(|| ships().next());
        next.map(Craft::id).filter(|&id| id != player)
    }
}

/// A craft that is known to exist.
pub(crate) fn expect_craft(game: &Game, id: CraftId) -> Craft<'_> {
    game.craft(id).expect("the caller has checked that the craft exists")
}
