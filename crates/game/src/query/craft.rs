//! A craft, as its pilot, the report and the screen see it.

use std::ops::Deref;

use glam::DVec2;
use periapse_geometry::Polygon;
use periapse_physics::{Assembly, BodyId};
use periapse_pilot::{Allocator, Firing};

use super::Object;
use crate::autopilot::Autopilot;
use crate::design::Design;
use crate::state::CraftState;
use crate::{
    Behaviour, Class, Controls, CraftId, Game, KeepingStatus, ObjectId, STANDARD_GRAVITY, Target,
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
    pub(crate) design: &'a Design,
}

impl<'a> Deref for Craft<'a> {
    type Target = Object<'a>;

    fn deref(&self) -> &Object<'a> {
        &self.object
    }
}

impl<'a> Craft<'a> {
    pub(super) fn new(game: &'a Game, id: CraftId) -> Option<Self> {
        let object = game.object(id)?;
        let state = &game.state.fleet[id.index()];
        Some(Self { object, id, state, design: &game.designs[state.design] })
    }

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
        self.state.body
    }

    /// Its name.
    pub fn name(self) -> &'a str {
        self.object.name().unwrap_or_default()
    }

    /// What the scenario calls its class.
    pub fn class_name(self) -> &'a str {
        &self.design.name
    }

    /// Its class, with every position measured from the centre of mass.
    pub fn class(self) -> &'a Class {
        &self.design.class
    }

    /// Its outline about its centre of mass.
    pub fn hull(self) -> &'a Polygon {
        &self.design.hull
    }

    /// What is left in its tank, kg.
    pub fn propellant(self) -> f64 {
        (self.mass() - self.empty_mass()).max(0.0)
    }

    /// Its mass with an empty tank and the ammunition that it has now, kg.
    pub fn empty_mass(self) -> f64 {
        self.state.empty_mass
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
        self.state.hp
    }

    /// The side that it fights for.
    pub fn side(self) -> &'a str {
        self.game.side_of(self.id)
    }

    /// Whether another craft, destroyed or not, is of another side.
    pub fn is_enemy_of(self, other: CraftId) -> bool {
        self.game.are_enemies(self.id, other)
    }

    /// What it does while the player is not flying it.
    pub fn behaviour(self) -> Behaviour {
        self.game.scenario.craft[self.id.index()].behaviour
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
        self.class().layout_about(self.stack_centre())
    }

    /// The centre of mass of its assembly, in its own frame.
    pub(crate) fn stack_centre(self) -> DVec2 {
        if self.docked_to().is_none() {
            return DVec2::ZERO;
        }
        self.motion().pose().inverse_transform_point(self.assembly().motion.position)
    }

    /// How each of [`Class::thrusters`] is firing now. A negative throttle is reverse thrust.
    pub fn firings(self) -> &'a [Firing] {
        &self.state.helm.firings
    }

    /// The flight keys held.
    pub fn controls(self) -> Controls {
        self.state.helm.controls
    }

    /// The throttle that stays set, 0 to 1.
    pub fn engines(self) -> f64 {
        self.state.helm.engines
    }

    /// The autopilot or hold that is flying it.
    pub fn autopilot(self) -> Option<&'a Autopilot> {
        self.state.helm.autopilot.as_ref()
    }

    /// What it has selected, while that exists.
    pub fn target(self) -> Option<Target> {
        self.state.target.filter(|target| self.game.object(target.object).is_some())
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

    /// What its station-keeping is doing, if it has any.
    pub fn station_keeping(self) -> Option<KeepingStatus> {
        self.state.keeping.map(|keeping| keeping.status(self))
    }

    /// Under the survival rule: seconds since it last left its start, and the longest such time so far.
    pub fn survival(self) -> Option<(f64, f64)> {
        let now = self.game.tick().saturating_sub(self.state.life.began);
        self.game
            .scenario
            .rules
            .survival
            .then(|| (seconds_in(now), seconds_in(now.max(self.state.life.longest))))
    }
}

impl Game {
    /// Whether two craft, destroyed or not, are of different sides.
    pub fn are_enemies(&self, a: CraftId, b: CraftId) -> bool {
        self.side_of(a) != self.side_of(b)
    }

    pub(crate) fn side_of(&self, craft: CraftId) -> &str {
        let Some(spec) = self.scenario.craft.get(craft.index()) else { return "" };
        spec.side.as_deref().unwrap_or(if spec.behaviour == Behaviour::Hostile {
            "hostile"
        } else {
            "player"
        })
    }
}
