//! A craft, as its pilot, the report and the screen see it.

use std::ops::Deref;

use glam::DVec2;
use periapse_geometry::{Polygon, Pose};
use periapse_physics::{Assembly, BodyId};
use periapse_pilot::Firing;

use super::Object;
use crate::class::{PreparedClass, facing};
use crate::state::CraftState;
use crate::{
    Autopilot, Behaviour, Berthing, Class, Controls, CraftId, Duty, Fitting, Game, ObjectId, PortId, Target,
    seconds_in,
};

/// Within this distance, or the radar's range if that is more, speeds are told relative to the target, m.
const TARGET_REFERENCE_RANGE: f64 = 10_000.0;

/// A look at one craft that exists. It is an [`Object`] too.
#[derive(Clone, Copy)]
pub struct Craft<'a> {
    object: Object<'a>,
    id: CraftId,
    pub(crate) state: &'a CraftState,
    pub(crate) class: &'a PreparedClass,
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
        self.game.player() != Some(self.id)
            && (self.behaviour() != Behaviour::Passive || self.duty().is_some())
    }

    /// What it has been told to do as a wingman. That rests while the player flies it.
    pub fn duty(self) -> Option<Duty> {
        self.state.duty
    }

    /// Its thrusters and turrets that are out of action.
    pub fn knocked_out(self) -> &'a [Fitting] {
        self.state.knocked_out()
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

    /// The members of its [assembly](Self::assembly): this craft, then its stages and every craft that is docked
    /// with it, directly or not.
    pub fn stack(self) -> Vec<CraftId> {
        self.game.state.members(self.id)
    }

    /// The mass, inertia and motion of it, its stages and everything docked with it, as one body.
    pub fn assembly(self) -> Assembly {
        self.game.world.assembly(self.body())
    }

    /// The centre of mass of its assembly, in its own frame.
    pub(crate) fn assembly_centre(self) -> DVec2 {
        self.game.world.assembly_centre(self.body())
    }

    /// Where another member of its assembly stands in its frame.
    pub(crate) fn pose_of(self, member: Self) -> Pose {
        self.game.world.pose_in(self.body(), member.body())
    }

    /// The craft that it is still a stage of. Until it is dropped it takes no orders, and is no target.
    pub fn stage_of(self) -> Option<CraftId> {
        self.state.staging.owner()
    }

    /// The craft that commands its vessel: itself, unless it is a stage.
    pub fn lead(self) -> Self {
        self.stage_of().map_or(self, |owner| expect_craft(self.game, owner).lead())
    }

    /// The craft, then each stage that is still on it, followed by any stages of that.
    pub fn vessel(self) -> Vec<Self> {
        let stages = self.state.staging.attached().flat_map(|(_, id)| expect_craft(self.game, id).vessel());
        std::iter::once(self).chain(stages).collect()
    }

    /// What is left in its tank and those of its stages, kg.
    pub fn vessel_propellant(self) -> f64 {
        self.vessel().into_iter().map(Self::propellant).sum()
    }

    /// Its hit points and those of its stages.
    pub(crate) fn vessel_hp(self) -> f64 {
        self.vessel().into_iter().map(Self::hp).sum()
    }

    /// The radius of a circle about its own centre that holds it and its stages, m.
    pub fn vessel_radius(self) -> f64 {
        let reach = |part: Self| self.pose_of(part).position.length() + part.radius();
        self.vessel().into_iter().map(reach).fold(0.0, f64::max)
    }

    /// How many more `stage` orders it can carry out.
    pub fn stage_orders_left(self) -> u32 {
        self.class().stage_orders() - self.state.staging.orders()
    }

    /// The port that counts as its nose for the keys and holds, if one was chosen and is still in its assembly.
    pub fn steering_port(self) -> Option<PortId> {
        let is_aboard =
            |other: Self| other.id == self.id || self.game.world.joined(self.body(), other.body());
        self.state.helm.steering_port().filter(|port| self.game.craft(port.craft).is_some_and(is_aboard))
    }

    /// What its keys and holds take for forward, in its own frame: +x, or the way that its
    /// [steering port](Self::steering_port) faces.
    pub fn forward(self) -> DVec2 {
        self.steering_port().map_or(DVec2::X, |PortId { craft, index }| {
            let owner = expect_craft(self.game, craft);
            self.pose_of(owner).transform_vector(facing(owner.class().ports[index].direction_deg))
        })
    }

    /// Whether its keys and autopilots also fire the thrusters of what is docked with it.
    pub fn uses_docked_thrusters(self) -> bool {
        self.state.helm.uses_docked_thrusters()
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

    /// Whether an autopilot has a task for it that is more than a hold.
    pub fn is_steered(self) -> bool {
        self.autopilot().is_some_and(|pilot| pilot.attitude().is_none())
    }

    /// What it has selected, while that exists.
    pub fn target(self) -> Option<Target> {
        self.state.target().filter(|target| self.game.object(target.object).is_some())
    }

    /// What its speeds are told against: its target once that is near, else its primary, else any target.
    pub fn reference(self) -> Option<ObjectId> {
        let target = self.target().and_then(|target| self.game.object(target.object));
        let near = target.filter(|&target| self.gap_to(target) <= self.reference_range()).map(Object::id);
        near.or(self.primary().map(ObjectId::Celestial)).or(target.map(Object::id))
    }

    /// The gap within which its target is its [reference](Self::reference), m.
    pub(crate) fn reference_range(self) -> f64 {
        self.class().radar.map_or(0.0, |radar| radar.range).max(TARGET_REFERENCE_RANGE)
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

    /// Every craft that still exists, stages included, in order of arrival: the scenario's come first, in its order.
    pub fn fleet(&self) -> impl Iterator<Item = Craft<'_>> {
        self.state.fleet.iter().filter_map(|(id, _)| self.craft(id))
    }

    /// The ships on the player's side, but for the one that the player flies.
    pub fn wingmen(&self) -> impl Iterator<Item = Craft<'_>> {
        let is_ours =
            |craft: &Craft| self.player().is_some_and(|id| id != craft.id() && !craft.is_enemy_of(id));
        self.fleet().filter(|craft| !craft.class().station && craft.stage_of().is_none()).filter(is_ours)
    }

    /// The ship after the player's among those that the player may fly, if there is another.
    pub fn next_ship(&self) -> Option<CraftId> {
        let player = self.player()?;
        self.wingmen().find(|craft| craft.id() > player).or_else(|| self.wingmen().next()).map(Craft::id)
    }
}

/// A craft that is known to exist.
pub(crate) fn expect_craft(game: &Game, id: CraftId) -> Craft<'_> {
    game.craft(id).expect("the caller has checked that the craft exists")
}
