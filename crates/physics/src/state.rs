//! Everything that decides the future, and nothing else. What is here is saved; what can be worked out again is not.

mod burn;
mod kinematics;
mod pair;
mod regime;
mod sensor;
mod stack;
mod validate;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use periapse_geometry::Shape;
use serde::{Deserialize, Serialize};

pub(crate) use self::burn::Burn;
pub use self::burn::Thrust;
pub(crate) use self::kinematics::Nudge;
pub(crate) use self::pair::{Pair, Solid};
use self::regime::Agenda;
pub(crate) use self::sensor::Sensor;
pub use self::stack::Assembly;
use self::stack::Stack;
use crate::body::{Body, Regime};
use crate::handle::Index;
use crate::paged::Paged;
use crate::settings::Instant;
use crate::swarm::Swarm;
use crate::{BodyId, Ephemeris, Kernels, SensorId, Settings};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct State {
    pub(crate) settings: Settings,
    /// It also keeps the time.
    pub(crate) ephemeris: Ephemeris,
    pub(crate) shapes: Vec<Arc<Shape>>,
    pub(crate) bodies: Paged<Body>,
    vacant: Vec<Index>,
    plain: Swarm<false>,
    carried: Swarm<true>,
    /// By carrier.
    stacks: BTreeMap<Index, Stack>,
    thrusts: BTreeMap<Index, Thrust>,
    sensors: BTreeMap<SensorId, Sensor>,
    sensors_made: u64,
    /// Pairs that pass through each other, the lesser index first.
    ignoring: BTreeSet<(Index, Index)>,
    pub(crate) impact_count: u64,
    /// Each celestial's outline.
    #[serde(skip)]
    surfaces: Vec<Shape>,
    #[serde(skip)]
    agenda: Agenda,
    #[serde(skip)]
    pub(crate) kernels: Kernels,
}

impl State {
    pub(crate) fn new(settings: Settings) -> Self {
        Self {
            settings,
            ephemeris: Ephemeris::new(settings.ticks_per_second, &[]),
            shapes: Vec::new(),
            bodies: Paged::new(),
            vacant: Vec::new(),
            plain: Swarm::default(),
            carried: Swarm::default(),
            stacks: BTreeMap::new(),
            thrusts: BTreeMap::new(),
            sensors: BTreeMap::new(),
            sensors_made: 0,
            ignoring: BTreeSet::new(),
            impact_count: 0,
            surfaces: Vec::new(),
            agenda: Agenda::default(),
            kernels: Kernels::default(),
        }
    }

    /// Works out again what is not saved.
    pub(crate) fn restore(&mut self) {
        self.surfaces = self.ephemeris.orbs().iter().map(|orb| Shape::ball(orb.radius)).collect();
        self.rebuild_agenda();
    }

    #[inline]
    pub(crate) fn now(&self) -> Instant {
        self.ephemeris.now()
    }

    #[inline]
    pub(crate) fn body(&self, index: Index) -> &Body {
        &self.bodies[index as usize]
    }

    #[inline]
    pub(crate) fn body_mut(&mut self, index: Index) -> &mut Body {
        &mut self.bodies[index as usize]
    }

    #[inline]
    pub(crate) fn id(&self, index: Index) -> BodyId {
        BodyId { index, generation: self.body(index).generation }
    }

    #[inline]
    pub(crate) fn shape(&self, index: Index) -> &Shape {
        &self.shapes[self.body(index).shape.index()]
    }

    /// What moves this body: its carrier if it is joined, and otherwise itself.
    #[inline]
    pub(crate) fn root(&self, index: Index) -> Index {
        match self.body(index).regime {
            Regime::Joined { carrier, .. } => carrier,
            _ => index,
        }
    }

    pub(crate) fn solids(&self) -> impl Iterator<Item = Index> + '_ {
        (0..).zip(self.bodies.iter()).filter(|(_, body)| body.is_solid()).map(|(index, _)| index)
    }

    pub(crate) fn solid_count(&self) -> usize {
        self.bodies.len() - self.vacant.len() - self.stacks.len()
    }

    /// Finds `body` a place. It stays vacant until it is given a regime.
    pub(crate) fn insert(&mut self, body: Body) -> Index {
        if let Some(index) = self.vacant.pop() {
            *self.body_mut(index) = Body { generation: self.body(index).generation, ..body };
            return index;
        }
        assert!(
            self.bodies.len() < (Index::MAX / 2) as usize,
            "a world holds two thousand million bodies at most"
        );
        self.bodies.push(body);
        self.bodies.len() as Index - 1
    }

    /// Removes a body that is not joined, with everything that names it.
    pub(crate) fn remove(&mut self, index: Index) {
        self.set_regime(index, Regime::Vacant);
        self.thrusts.remove(&index);
        self.ignoring.retain(|&(first, second)| first != index && second != index);
        self.forget_in_sensors(index);
        let body = self.body_mut(index);
        (body.generation, body.is_carrier) = (body.generation.wrapping_add(1), false);
        self.vacant.push(index);
    }

    pub(crate) fn set_ignoring(&mut self, a: Index, b: Index, is_ignoring: bool) -> bool {
        let pair = (a.min(b), a.max(b));
        if is_ignoring { self.ignoring.insert(pair) } else { self.ignoring.remove(&pair) }
    }
}
