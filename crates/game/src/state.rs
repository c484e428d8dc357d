//! What the rules remember beyond the physical world. Data only: the rules themselves are elsewhere.

use std::collections::BTreeMap;

use glam::DVec2;
use periapse_physics::{BodyId, CelestialId, Filter, Motion, SensorId, ShapeId, Tick};
use periapse_pilot::Firing;
use serde::{Deserialize, Serialize};

use crate::agenda::Agenda;
use crate::autopilot::Autopilot;
use crate::flight::Keeping;
use crate::random::Random;
use crate::{
    Berthing, Controls, CraftId, ObjectId, Order, PortId, Scenario, Shield, Target, Totals, WeaponKind,
    seconds_in,
};

/// Which kinds of body collide with which.
pub(crate) mod layer {
    use super::Filter;

    const SOLID: u16 = 0b111;
    pub(crate) const CRAFT: Filter = Filter { is: 0b001, hits: SOLID };
    pub(crate) const ROCK: Filter = Filter { is: 0b010, hits: SOLID };
    pub(crate) const ROUND: Filter = Filter { is: 0b100, hits: SOLID };
    /// The pieces of a wreck start against each other and whatever struck it, so they meet only celestials.
    pub(crate) const DEBRIS: Filter = Filter { is: 0b1000, hits: 0 };
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct State {
    /// By [`CraftId`]. A craft is destroyed when the world no longer has its body.
    pub(crate) fleet: Vec<CraftState>,
    /// A body with no role is a plain rock, so that a million of them cost nothing here.
    pub(crate) roles: BTreeMap<BodyId, Role>,
    /// For a rock with a name or a colour, its place in the scenario. Kept after the rock is gone, for events.
    pub(crate) labels: BTreeMap<BodyId, usize>,
    /// For a rock that has split, its larger half, which later orders mean when they name the rock.
    pub(crate) heirs: BTreeMap<ObjectId, ObjectId>,
    pub(crate) sensors: BTreeMap<SensorId, Sensor>,
    pub(crate) passages: BTreeMap<Berthing, Passage>,
    pub(crate) queued: BTreeMap<Tick, Vec<Order>>,
    pub(crate) agenda: Agenda,
    pub(crate) random: Random,
    pub(crate) player: Option<CraftId>,
    pub(crate) halted_by: Option<[CelestialId; 2]>,
    pub(crate) starting_totals: Option<Totals>,
    pub(crate) mission: Option<crate::mission::Progress>,
}

impl State {
    /// The state before any body is added.
    pub(crate) fn new(scenario: &Scenario) -> Self {
        Self {
            fleet: Vec::new(),
            roles: BTreeMap::new(),
            labels: BTreeMap::new(),
            heirs: BTreeMap::new(),
            sensors: BTreeMap::new(),
            passages: BTreeMap::new(),
            queued: BTreeMap::new(),
            agenda: Agenda::default(),
            random: Random::new(scenario.seed),
            player: scenario.craft.first().map(|_| CraftId(0)),
            halted_by: None,
            starting_totals: None,
            mission: None,
        }
    }

    /// Points every selection, shot and missile at `to` that was pointed at `from`.
    pub(crate) fn retarget(&mut self, from: ObjectId, to: ObjectId) {
        let craft = self.fleet.iter_mut().flat_map(|craft| {
            let shots = craft.guns.shots.iter_mut().filter_map(|shot| shot.target.as_mut());
            shots.chain(craft.target.as_mut().map(|target| &mut target.object))
        });
        let rounds = self.roles.values_mut().filter_map(|role| match role {
            Role::Round(round) => round.target.as_mut(),
            _ => None,
        });
        craft.chain(rounds).filter(|target| **target == from).for_each(|target| *target = to);
        self.heirs.insert(from, to);
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Role {
    Craft(CraftId),
    Round(RoundState),
    Debris { born: Tick, expires: Tick },
    Hunter(Hunter),
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) enum Sensor {
    Port(PortId),
    Shield(CraftId),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct CraftState {
    pub(crate) body: BodyId,
    /// A place in the game's designs.
    pub(crate) design: usize,
    /// Dry mass and ammunition, less stores handed out, kg. The world burns the body's mass down to this.
    pub(crate) empty_mass: f64,
    /// What is left of the class's stores, kg.
    pub(crate) stores: f64,
    pub(crate) hp: f64,
    pub(crate) target: Option<Target>,
    pub(crate) helm: Helm,
    pub(crate) ports: Vec<PortState>,
    pub(crate) guns: Guns,
    pub(crate) shield: ShieldState,
    pub(crate) keeping: Option<Keeping>,
    pub(crate) life: Life,
}

/// Everything that asks for thrust, and the outcome.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Helm {
    pub(crate) controls: Controls,
    pub(crate) engines: f64,
    /// Each thruster's throttle as set by name.
    pub(crate) direct: Vec<f64>,
    pub(crate) autopilot: Option<Autopilot>,
    pub(crate) reservation: Option<Berthing>,
    /// The last word of the autopilot or of the craft's behaviour.
    pub(crate) guidance: Guidance,
    pub(crate) firings: Vec<Firing>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum Guidance {
    #[default]
    None,
    /// A torque to add to what the keys ask for, N·m.
    Torque(f64),
    /// A setting for every thruster.
    Firings(Vec<Firing>),
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct PortState {
    /// The same on both ports of a latched pair.
    pub(crate) link: Option<Link>,
    pub(crate) reserved_for: Option<CraftId>,
    /// Only a free port has one.
    pub(crate) beacon: Option<SensorId>,
}

/// A latched pair, and how it stood at the latch.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Link {
    pub(crate) berthing: Berthing,
    pub(crate) since: Tick,
    /// In the berth's axes, m.
    pub(crate) offset: DVec2,
    /// Radians.
    pub(crate) angle: f64,
}

impl Link {
    pub(crate) fn mate(&self, port: PortId) -> PortId {
        if port == self.berthing.own { self.berthing.berth } else { self.berthing.own }
    }
}

/// A visitor in the last stretch of a corridor.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Passage {
    /// It has undocked, and not yet left the latch distance.
    pub(crate) parting: bool,
    /// The two hulls pass through each other.
    pub(crate) open: bool,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Guns {
    pub(crate) armed: Option<WeaponKind>,
    pub(crate) trigger: bool,
    /// In the order of the class's weapons.
    pub(crate) magazines: Vec<Magazine>,
    pub(crate) turrets: Vec<TurretState>,
    /// Ordered, and waiting for a weapon to load or bear.
    pub(crate) shots: Vec<Shot>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Magazine {
    /// Of each round.
    pub(crate) shape: ShapeId,
    pub(crate) rounds: u32,
    pub(crate) loaded_at: Tick,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct TurretState {
    /// Radians from the nose.
    pub(crate) angle: f64,
    pub(crate) loaded_at: Tick,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Shot {
    pub(crate) weapon: WeaponKind,
    pub(crate) target: Option<ObjectId>,
    /// An error of aim, radians.
    pub(crate) scatter: f64,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct RoundState {
    pub(crate) weapon: WeaponKind,
    pub(crate) shooter: CraftId,
    pub(crate) target: Option<ObjectId>,
    pub(crate) empty_mass: f64,
    pub(crate) expires: Tick,
}

/// A shield's charge as a function of time, so that recharging needs no ticks.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct ShieldState {
    /// How far below full it was at `since`, J.
    pub(crate) drained: f64,
    pub(crate) since: Tick,
}

impl ShieldState {
    pub(crate) fn charge_at(&self, tick: Tick, shield: &Shield) -> f64 {
        shield.capacity
            - (self.drained - shield.recharge * seconds_in(tick.saturating_sub(self.since))).max(0.0)
    }
}

/// What the survival rule needs.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Life {
    pub(crate) start: Motion,
    pub(crate) began: Tick,
    pub(crate) longest: Tick,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Hunter {
    pub(crate) prey: CraftId,
    pub(crate) acceleration: f64,
    pub(crate) top_speed: f64,
    pub(crate) start: Motion,
}
