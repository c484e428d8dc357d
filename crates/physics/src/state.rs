//! Everything that decides the future, and nothing else. What is here is saved; what can be worked out again is not.

mod air;
mod air_tick;
mod alone;
mod assembly;
mod burn;
mod delta;
mod force;
mod kinematics;
mod load;
mod pair;
mod piles;
mod powered;
mod regime;
mod sensor;
mod steering;
mod substeps;
mod table;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use periapse_geometry::Shape;
use serde::{Deserialize, Serialize};

use crate::air::{Section, WindAxes};
use crate::arc::Substepped;
use crate::assembly::AssemblyParts;
use crate::body::{Body, Regime};
use crate::handle::Index;
use crate::packed::PackedBodies;
use crate::paged::Paged;
use crate::pile::Pile;
use crate::queue::Queue;
use crate::sensor::Sensor;
use crate::settings::Instant;
use crate::thrust::Force;
use crate::verlet::Attractor;
use crate::{
    Airframe, BodyId, Ephemeris, Kernels, Material, Nozzle, SensorId, Settings, ShapeId, Steering, Thrust,
    Tick,
};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct State {
    pub(crate) settings: Settings,
    /// It also keeps the time.
    pub(crate) ephemeris: Ephemeris,
    pub(crate) shapes: Vec<Arc<Shape>>,
    pub(crate) bodies: Paged<Body>,
    vacant: Vec<Index>,
    #[serde(rename = "plain")]
    without_carry: PackedBodies<false>,
    #[serde(rename = "carried")]
    with_carry: PackedBodies<true>,
    /// Those of several parts, by root.
    #[serde(rename = "stacks")]
    assemblies: BTreeMap<Index, AssemblyParts>,
    thrusts: BTreeMap<Index, Thrust>,
    #[serde(default)]
    steerings: BTreeMap<Index, Steering>,
    /// Of bodies that have thrust.
    #[serde(default)]
    nozzles: BTreeMap<Index, Vec<Nozzle>>,
    #[serde(default)]
    pub(crate) airframes: BTreeMap<Index, Airframe>,
    /// Of the bodies that have their own.
    #[serde(default)]
    pub(crate) materials: BTreeMap<Index, Material>,
    #[serde(default)]
    forces: BTreeMap<Index, Force>,
    #[serde(default)]
    pub(crate) piles: Vec<Pile>,
    sensors: BTreeMap<SensorId, Sensor>,
    sensors_made: u64,
    /// Pairs that pass through each other, the lesser index first.
    ignoring: BTreeSet<(Index, Index)>,
    pub(crate) impact_count: u64,
    /// Each celestial's outline, or the disc that holds its terrain.
    #[serde(skip)]
    surfaces: Vec<Shape>,
    /// By shape, in a world with air.
    #[serde(skip)]
    sections: Vec<Section>,
    #[serde(skip)]
    wind_axes: WindAxes,
    /// When bodies next need a new stride. Stale entries do no harm: each is checked against its body.
    #[serde(skip)]
    renewals: Queue<Reverse<(Tick, Index)>>,
    /// Scratch space for the Verlet kernel.
    #[serde(skip)]
    attractors: Vec<Attractor>,
    /// Within a tick: the roots that take substeps, in order.
    #[serde(skip)]
    substepped: Vec<Substepped>,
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
            without_carry: PackedBodies::default(),
            with_carry: PackedBodies::default(),
            assemblies: BTreeMap::new(),
            thrusts: BTreeMap::new(),
            steerings: BTreeMap::new(),
            nozzles: BTreeMap::new(),
            airframes: BTreeMap::new(),
            materials: BTreeMap::new(),
            forces: BTreeMap::new(),
            piles: Vec::new(),
            sensors: BTreeMap::new(),
            sensors_made: 0,
            ignoring: BTreeSet::new(),
            impact_count: 0,
            surfaces: Vec::new(),
            sections: Vec::new(),
            wind_axes: WindAxes::default(),
            renewals: Queue::default(),
            attractors: Vec::new(),
            substepped: Vec::new(),
            kernels: Kernels::default(),
        }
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

    pub(crate) fn add_shape(&mut self, shape: Arc<Shape>) -> ShapeId {
        self.sections.extend(self.ephemeris.has_air().then(|| Section::of(&shape)));
        self.shapes.push(shape);
        ShapeId(self.shapes.len() as u32 - 1)
    }

    /// The entry that moves this body's assembly: a hidden one if it is joined, and otherwise itself.
    #[inline]
    pub(crate) fn root(&self, index: Index) -> Index {
        match self.body(index).regime {
            Regime::Joined { root, .. } => root,
            _ => index,
        }
    }

    /// Whether something keeps the next tick from being jumped over, whatever the broad phase says.
    #[inline]
    pub(crate) fn needs_every_tick(&self) -> bool {
        self.has_burns()
            || self.has_forces()
            || self.has_air_ticks()
            || self.may_substep()
            || !self.piles.is_empty()
    }

    pub(crate) fn solids(&self) -> impl Iterator<Item = Index> + '_ {
        (0..).zip(self.bodies.iter()).filter(|(_, body)| body.is_solid()).map(|(index, _)| index)
    }

    pub(crate) fn solid_count(&self) -> usize {
        self.bodies.len() - self.vacant.len() - self.assemblies.len()
    }

    #[inline]
    pub(crate) fn is_ignoring(&self, a: Index, b: Index) -> bool {
        self.ignoring.contains(&(a.min(b), a.max(b)))
    }

    pub(crate) fn set_ignoring(&mut self, a: Index, b: Index, is_ignoring: bool) -> bool {
        let pair = (a.min(b), a.max(b));
        if is_ignoring { self.ignoring.insert(pair) } else { self.ignoring.remove(&pair) }
    }
}
