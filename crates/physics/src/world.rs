mod advance;
mod air;
mod bodies;
mod forces;
mod joints;
mod materials;
mod sensors;
mod thrust;

use std::sync::Arc;

use periapse_geometry::Shape;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::broad::BroadPhase;
use crate::contact::Contacts;
use crate::handle::Index;
use crate::state::State;
use crate::thrust::Burn;
use crate::{
    Atmosphere, BodyId, Celestial, CelestialId, Ephemeris, Event, Kernels, Settings, ShapeId, Terrain, Tick,
};

/// Celestials and bodies, and time.
///
/// The same calls on the same ticks give the same bits, however [`advance_until`](Self::advance_until) is chunked
/// and whatever is read in between. Only the state is serialised, never a cache, so equal worlds give equal bytes.
/// A clone shares its bodies with the original until they change, so snapshots of a large world are quick.
///
/// # Panics
/// Methods panic on the handle of a body that has been removed, and on a number that is not finite.
#[derive(Clone, Debug)]
pub struct World {
    state: State,
    broad: BroadPhase,
    contacts: Contacts,
    burns: Vec<Burn>,
    events: Vec<Event>,
}

impl World {
    /// An empty world at tick 0.
    ///
    /// # Panics
    /// If a setting is out of its range.
    pub fn new(settings: Settings) -> Self {
        assert!(settings.is_valid(), "a setting is out of range: {settings:?}");
        Self::from_state(State::new(settings))
    }

    fn from_state(mut state: State) -> Self {
        state.restore();
        Self {
            state,
            broad: BroadPhase::default(),
            contacts: Contacts::default(),
            burns: Vec::new(),
            events: Vec::new(),
        }
    }

    /// The rules that it was made with.
    pub fn settings(&self) -> Settings {
        self.state.settings
    }

    /// The present tick.
    #[inline]
    pub fn tick(&self) -> Tick {
        self.state.now().tick
    }

    /// Adds a star, planet or moon.
    ///
    /// # Panics
    /// If the world has bodies: their strides are built on the celestials, so those come first.
    pub fn add_celestial(&mut self, celestial: Celestial) -> CelestialId {
        assert!(self.body_count() == 0, "celestials must be added before bodies");
        self.state.ephemeris.add(&[celestial]);
        self.drop_caches();
        CelestialId(self.state.ephemeris.records().len() as u32 - 1)
    }

    /// Gives a celestial ground in place of its smooth disc. It still attracts as a point does.
    ///
    /// # Panics
    /// If the world has bodies, or the terrain was made for another radius.
    pub fn set_terrain(&mut self, id: CelestialId, terrain: Terrain) {
        assert!(self.body_count() == 0, "terrain must be set before bodies are added");
        self.state.ephemeris.set_terrain(id, terrain);
        self.drop_caches();
    }

    /// Gives a celestial air, which acts on every body in it. Where two celestials' air overlaps, the first counts.
    ///
    /// # Panics
    /// If the world has bodies.
    pub fn set_atmosphere(&mut self, id: CelestialId, atmosphere: Atmosphere) {
        assert!(self.body_count() == 0, "air must be set before bodies are added");
        self.state.ephemeris.set_atmosphere(id, atmosphere);
        self.drop_caches();
    }

    /// The celestials. Clone it to look ahead.
    #[inline]
    pub fn ephemeris(&self) -> &Ephemeris {
        &self.state.ephemeris
    }

    /// One celestial, now.
    #[inline]
    pub fn celestial(&self, id: CelestialId) -> Celestial {
        self.state.ephemeris.celestial(id)
    }

    /// One celestial a `fraction` of a tick from now, for drawing between ticks.
    pub fn celestial_at(&self, id: CelestialId, fraction: f64) -> Celestial {
        let now = self.state.now();
        self.state.ephemeris.celestial_at(id, now.plus(fraction * now.dt))
    }

    /// Every celestial, now.
    pub fn celestials(&self) -> impl ExactSizeIterator<Item = (CelestialId, Celestial)> + '_ {
        self.state.ephemeris.celestials()
    }

    /// Adds a shape for bodies to share. It is kept for as long as the world is.
    pub fn add_shape(&mut self, shape: Shape) -> ShapeId {
        self.state.add_shape(Arc::new(shape))
    }

    /// A shape that was added.
    #[inline]
    pub fn shape(&self, id: ShapeId) -> &Shape {
        &self.state.shapes[id.index()]
    }

    /// How many shapes have been added.
    pub fn shape_count(&self) -> usize {
        self.state.shapes.len()
    }

    /// Whether a handle names a body that is still here.
    #[inline]
    pub fn contains(&self, id: BodyId) -> bool {
        self.state
            .bodies
            .get(id.index())
            .is_some_and(|body| body.generation == id.generation && body.is_solid())
    }

    /// How many bodies there are.
    pub fn body_count(&self) -> usize {
        self.state.solid_count()
    }

    /// Chooses the instructions that do the arithmetic.
    pub fn set_kernels(&mut self, kernels: Kernels) {
        self.state.kernels = kernels;
    }

    /// Frees all that can be worked out again. It changes no result, and makes the next few ticks slow.
    pub fn drop_caches(&mut self) {
        self.state.restore();
        (self.broad, self.contacts) = Default::default();
    }

    /// Works out now what the first ticks of a large world would have to, after it has been made or loaded, so that
    /// none of them is slow. It changes no result.
    pub fn prepare(&mut self) {
        self.broad.prepare(&self.state);
    }

    /// The index of a body whose motion, mass or thrust is about to change.
    #[track_caller]
    fn index_to_change(&mut self, id: BodyId) -> Index {
        let index = self.index(id);
        if self.state.end_powered_stride(self.state.root(index)) {
            self.broad.invalidate(&self.state, index);
        }
        index
    }

    #[inline]
    #[track_caller]
    fn index(&self, id: BodyId) -> Index {
        assert!(self.contains(id), "{id:?} is not in this world");
        id.index
    }
}

impl Serialize for World {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.state.serialize(serializer)
    }
}

/// Damaged data is an error here, not a panic later.
impl<'de> Deserialize<'de> for World {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let state = State::deserialize(deserializer)?;
        state.validate().map_err(D::Error::custom)?;
        Ok(Self::from_state(state))
    }
}
