use std::sync::{Arc, OnceLock};

use glam::DVec2;
use serde::{Deserialize, Serialize};

use crate::compensated::Compensated;
use crate::motion::{Sample, Turn};
use crate::mutual::{self, CelestialRecord, PairPull};
use crate::series::{STRIDE_SHARE, Series};
use crate::settings::Instant;
use crate::substep::{self, MAX_ORBITS_PER_TICK, Pieces};
use crate::{Atmosphere, CelestialId, Motion, Terrain, Tick};

/// The bounds on relative motion need bodies and celestials to fall in the same field.
const UNIFORM_OR_CELESTIALS: &str = "a world has uniform gravity or celestials, not both";

/// A star, planet or moon: a solid disc that attracts everything and that only other celestials move.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Celestial {
    /// Its mass times the gravitational constant, m³/s².
    pub gm: f64,
    /// Of its surface, m.
    pub radius: f64,
    /// Its spin never changes.
    pub motion: Motion,
}

/// The celestials through time. They stride as one group, and nothing else in a world affects them, so a copy
/// that is run ahead shows exactly where they will be.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Ephemeris {
    dt: f64,
    tick: Tick,
    stride_start: Tick,
    stride_ticks: u32,
    #[serde(rename = "orbs")]
    records: Vec<CelestialRecord>,
    touch: Option<(Tick, CelestialId, CelestialId)>,
    #[serde(default)]
    envelopes: Arc<Envelopes>,
    /// Only where there is no celestial.
    #[serde(default)]
    uniform_gravity: DVec2,
    /// If so, the stride is one tick, and each path only joins that tick's two ends.
    #[serde(default)]
    takes_substeps: bool,
    #[serde(skip)]
    pulls: Vec<PairPull>,
    /// Whether any celestial is compact. Every stride asks, and only adding one changes it.
    #[serde(skip)]
    has_compact: OnceLock<bool>,
}

/// What some celestials have besides a smooth disc, in order of celestial.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct Envelopes {
    terrains: Vec<(CelestialId, Arc<Terrain>)>,
    atmospheres: Vec<(CelestialId, Arc<Atmosphere>)>,
}

fn find<T>(entries: &[(CelestialId, Arc<T>)], id: CelestialId) -> Option<&T> {
    entries.binary_search_by_key(&id, |entry| entry.0).ok().map(|place| &*entries[place].1)
}

fn put<T>(entries: &mut Vec<(CelestialId, Arc<T>)>, id: CelestialId, value: T) {
    entries.retain(|entry| entry.0 != id);
    entries.insert(entries.partition_point(|entry| entry.0 < id), (id, Arc::new(value)));
}

impl Ephemeris {
    /// Starts `celestials` at tick 0.
    ///
    /// # Panics
    /// If `ticks_per_second` is 0, or a `gm` is negative, a radius not positive or any number not finite.
    pub fn new(ticks_per_second: u32, celestials: &[Celestial]) -> Self {
        assert!(ticks_per_second > 0, "a second must have ticks");
        let mut ephemeris = Self {
            dt: 1.0 / f64::from(ticks_per_second),
            tick: 0,
            stride_start: 0,
            stride_ticks: u32::MAX,
            records: Vec::new(),
            touch: None,
            envelopes: Arc::default(),
            uniform_gravity: DVec2::ZERO,
            takes_substeps: false,
            pulls: Vec::new(),
            has_compact: OnceLock::new(),
        };
        ephemeris.add(celestials);
        ephemeris
    }

    pub(crate) fn add(&mut self, celestials: &[Celestial]) {
        assert!(self.uniform_gravity == DVec2::ZERO, "{UNIFORM_OR_CELESTIALS}");
        self.restart_paths();
        let now = self.now();
        for &Celestial { gm, radius, motion } in celestials {
            let path = Series::starting(motion.position.into(), motion.velocity);
            let record =
                CelestialRecord { gm, radius, turn: Turn::new(motion.heading, motion.spin, now), path };
            assert!(
                is_valid(&record),
                "a celestial needs finite numbers, a positive radius and no negative gm"
            );
            self.records.push(record);
        }
        self.has_compact = OnceLock::new();
        self.expand_paths();
    }

    /// The present tick.
    #[inline]
    pub fn tick(&self) -> Tick {
        self.tick
    }

    /// How many ticks make a second.
    #[inline]
    pub fn ticks_per_second(&self) -> u32 {
        (1.0 / self.dt + 0.5) as u32
    }

    /// The length of a tick, s.
    #[inline]
    pub fn seconds_per_tick(&self) -> f64 {
        self.dt
    }

    /// Moves on to `tick`; an earlier tick changes nothing. Celestials that touch pass through each other.
    #[inline]
    pub fn advance_to(&mut self, tick: Tick) {
        while self.stride_end() <= tick && self.stride_end() < Tick::MAX {
            self.tick = self.stride_end();
            self.restart_paths();
            self.expand_paths();
        }
        self.tick = self.tick.max(tick);
    }

    fn restart_paths(&mut self) {
        let seconds = self.seconds_into_stride(self.now());
        for record in &mut self.records {
            record.path = Series::starting(record.path.position(seconds), record.path.velocity(seconds));
        }
        self.stride_start = self.tick;
    }

    fn expand_paths(&mut self) {
        let (shortest, dt) = (mutual::expand(&mut self.records, &mut self.pulls), self.dt);
        self.stride_ticks =
            self.records.iter_mut().fold(u32::MAX, |_, record| record.path.limit_to(shortest, dt));
        self.takes_substeps = STRIDE_SHARE * shortest < dt && self.touched().is_none();
        if self.touched().is_none() {
            let id = |index: usize| CelestialId(index as u32);
            let touch = if self.takes_substeps {
                substep::span_tick(&mut self.records, dt).map(|(a, b)| (1, a, b))
            } else {
                mutual::first_touch(&self.records, self.stride_ticks, dt)
            };
            self.touch = touch.map(|(ticks, a, b)| (self.tick + Tick::from(ticks), id(a), id(b)));
        }
    }

    /// A rougher one that strides farther: the first of each pair is merged into the second, which then has the mass
    /// and the motion of their barycentre. So that handles hold, the first stays on with no mass, far from everything.
    #[must_use]
    pub fn merging(&self, pairs: &[(CelestialId, CelestialId)]) -> Self {
        const FAR: f64 = 1e18;
        let mut merged = self.clone();
        merged.restart_paths();
        let state =
            |record: &CelestialRecord| (record.path.position(0.0).rounded(), record.path.velocity(0.0));
        for &(moon, into) in pairs {
            let (light, heavy) = (&merged.records[moon.index()], &merged.records[into.index()]);
            let ((there, its), (here, own), gm) = (state(light), state(heavy), light.gm + heavy.gm);
            let share = if gm > 0.0 { light.gm / gm } else { 0.0 };
            let heavy = &mut merged.records[into.index()];
            (heavy.gm, heavy.path) =
                (gm, Series::starting(here.lerp(there, share).into(), own.lerp(its, share)));
            let (light, away) = (&mut merged.records[moon.index()], DVec2::X * FAR * f64::from(moon.0 + 1));
            (light.gm, light.path) = (0.0, Series::starting(away.into(), DVec2::ZERO));
        }
        merged.expand_paths();
        merged
    }

    /// The period of the quickest orbit that can be flown, s: a 32nd of a tick.
    ///
    /// Some way below it a tick would take too much work. A body then strikes the celestial that it circles, and two
    /// celestials count as having [touched](Self::touched).
    pub fn shortest_period(&self) -> f64 {
        self.dt / MAX_ORBITS_PER_TICK
    }

    #[inline]
    pub(crate) fn takes_substeps(&self) -> bool {
        self.takes_substeps
    }

    /// Whether a body anywhere could need substeps in this tick.
    #[inline]
    pub(crate) fn may_need_substeps(&self) -> bool {
        self.takes_substeps
            || *self.has_compact.get_or_init(|| self.records.iter().any(|it| it.is_compact(self.dt)))
    }

    /// Whether a body in that state now needs them. All do while the celestials take them.
    #[inline]
    pub(crate) fn is_close(&self, state: (Compensated, DVec2)) -> bool {
        let seconds = self.seconds_into_stride(self.now());
        self.takes_substeps
            || self.may_need_substeps()
                && self.records.iter().any(|record| record.is_close(state, seconds, self.dt))
    }

    /// Whether it needs them where its arc may be far from its chord.
    pub(crate) fn is_close_to_crushing(&self, state: (Compensated, DVec2)) -> bool {
        let seconds = self.seconds_into_stride(self.now());
        self.records
            .iter()
            .any(|record| record.is_close(state, seconds, self.dt) && record.is_crushing(self.dt))
    }

    /// The true paths through the present tick.
    pub(crate) fn pieces(&self) -> Pieces<'_> {
        if self.takes_substeps {
            Pieces::first(&self.records, self.dt)
        } else {
            Pieces::whole(&self.records, self.seconds_into_stride(self.now()), self.dt)
        }
    }

    /// The first two celestials to have touched, if any have.
    #[inline]
    pub fn touched(&self) -> Option<(CelestialId, CelestialId)> {
        self.touch.filter(|&(tick, ..)| tick <= self.tick).map(|(_, a, b)| (a, b))
    }

    /// One celestial, now.
    ///
    /// # Panics
    /// If `id` is of another set of celestials.
    #[inline]
    pub fn celestial(&self, id: CelestialId) -> Celestial {
        self.celestial_at(id, self.now())
    }

    /// Every celestial, now, in the order in which they were added.
    pub fn celestials(&self) -> impl ExactSizeIterator<Item = (CelestialId, Celestial)> + '_ {
        self.ids().map(|id| (id, self.celestial(id)))
    }

    /// A celestial's ground, unless it is a smooth disc.
    #[inline]
    pub fn terrain(&self, id: CelestialId) -> Option<&Terrain> {
        find(&self.envelopes.terrains, id)
    }

    /// A celestial's air, if it has any.
    #[inline]
    pub fn atmosphere(&self, id: CelestialId) -> Option<&Atmosphere> {
        find(&self.envelopes.atmospheres, id)
    }

    #[inline]
    pub(crate) fn atmospheres(&self) -> impl Iterator<Item = (CelestialId, &Atmosphere)> {
        self.envelopes.atmospheres.iter().map(|(id, atmosphere)| (*id, &**atmosphere))
    }

    #[inline]
    pub(crate) fn has_air(&self) -> bool {
        !self.envelopes.atmospheres.is_empty()
    }

    #[inline]
    pub(crate) fn has_terrain(&self) -> bool {
        !self.envelopes.terrains.is_empty()
    }

    pub(crate) fn set_terrain(&mut self, id: CelestialId, terrain: Terrain) {
        assert!(terrain.radius() == self.record(id).radius, "a terrain must have its celestial's radius");
        put(&mut Arc::make_mut(&mut self.envelopes).terrains, id, terrain);
    }

    pub(crate) fn set_atmosphere(&mut self, id: CelestialId, atmosphere: Atmosphere) {
        assert!(id.index() < self.records.len(), "{id:?} is not in this world");
        put(&mut Arc::make_mut(&mut self.envelopes).atmospheres, id, atmosphere);
    }

    pub(crate) fn set_uniform_gravity(&mut self, gravity: DVec2) {
        assert!(gravity.is_finite(), "gravity must be finite");
        assert!(self.records.is_empty(), "{UNIFORM_OR_CELESTIALS}");
        self.uniform_gravity = gravity;
    }

    #[inline]
    pub(crate) fn uniform_gravity(&self) -> DVec2 {
        self.uniform_gravity
    }

    /// The acceleration of free fall at `position`, now.
    pub fn gravity(&self, position: DVec2) -> DVec2 {
        self.gravity_at(position.into(), self.now())
    }

    /// The celestial with the smallest [sphere of influence](Self::sphere_of_influence) that holds `position`.
    /// `None` only where there is no celestial.
    pub fn primary_of(&self, position: DVec2) -> Option<CelestialId> {
        self.smallest_sphere_holding(position, f64::NEG_INFINITY)
    }

    /// What a celestial goes round: its primary among those that are heavier.
    pub fn parent_of(&self, id: CelestialId) -> Option<CelestialId> {
        self.smallest_sphere_holding(self.centre(self.record(id)), self.record(id).gm)
    }

    /// The radius d (m/M)^⅖, against whichever heavier celestial makes it least. The heaviest's is infinite.
    pub fn sphere_of_influence(&self, id: CelestialId) -> f64 {
        libm::pow(self.spheres(self.record(id)).fold(f64::INFINITY, f64::min), 0.1)
    }

    fn centre(&self, record: &CelestialRecord) -> DVec2 {
        record.path.position(self.seconds_into_stride(self.now())).rounded()
    }

    /// The tenth power, which needs no root, of a sphere's radius against each heavier celestial.
    fn spheres(&self, record: &CelestialRecord) -> impl Iterator<Item = f64> {
        let centre = self.centre(record);
        self.records.iter().filter(move |other| other.gm > record.gm).map(move |heavier| {
            let ratio = record.gm / heavier.gm;
            tenth_power(centre - self.centre(heavier)) * (ratio * ratio) * (ratio * ratio)
        })
    }

    fn smallest_sphere_holding(&self, position: DVec2, heavier_than: f64) -> Option<CelestialId> {
        let holding = |id: CelestialId| {
            let distance = tenth_power(position - self.centre(self.record(id)));
            let least = |least: f64, sphere: f64| (sphere >= distance).then(|| least.min(sphere));
            Some((self.spheres(self.record(id)).try_fold(f64::INFINITY, least)?, distance, id))
        };
        let spheres = self.ids().filter(|&id| self.record(id).gm > heavier_than).filter_map(holding);
        spheres.min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1))).map(|(.., id)| id)
    }

    #[inline]
    pub(crate) fn now(&self) -> Instant {
        Instant { tick: self.tick, offset: 0.0, dt: self.dt }
    }

    #[inline]
    pub(crate) fn ids(&self) -> impl ExactSizeIterator<Item = CelestialId> + use<> {
        (0..self.records.len() as u32).map(CelestialId)
    }

    #[inline]
    pub(crate) fn records(&self) -> &[CelestialRecord] {
        &self.records
    }

    #[inline]
    pub(crate) fn record(&self, id: CelestialId) -> &CelestialRecord {
        &self.records[id.index()]
    }

    #[inline]
    pub(crate) fn stride_ticks(&self) -> u32 {
        self.stride_ticks
    }

    #[inline]
    pub(crate) fn stride_end(&self) -> Tick {
        self.stride_start.saturating_add(self.stride_ticks.into())
    }

    /// The next tick that cannot be jumped over.
    #[inline]
    pub(crate) fn next_due(&self) -> Tick {
        self.touch.map_or(self.stride_end(), |(tick, ..)| tick)
    }

    #[inline]
    pub(crate) fn seconds_into_stride(&self, at: Instant) -> f64 {
        at.seconds_since(self.stride_start)
    }

    #[inline]
    pub(crate) fn state(&self, id: CelestialId, at: Instant) -> (Compensated, DVec2) {
        self.record(id).path.state(self.seconds_into_stride(at))
    }

    #[inline]
    pub(crate) fn celestial_at(&self, id: CelestialId, at: Instant) -> Celestial {
        let record = self.record(id);
        Celestial {
            gm: record.gm,
            radius: record.radius,
            motion: Sample::new(self.state(id, at), record.turn, at).into(),
        }
    }

    #[inline]
    pub(crate) fn gravity_at(&self, position: Compensated, at: Instant) -> DVec2 {
        let seconds = self.seconds_into_stride(at);
        let pull = |record: &CelestialRecord| {
            let towards = record.path.position(seconds).minus(position);
            let squared = towards.length_squared();
            if squared > 0.0 { towards * (record.gm / (squared * squared.sqrt())) } else { DVec2::ZERO }
        };
        self.records.iter().map(pull).fold(self.uniform_gravity, |sum, pull| sum + pull)
    }

    /// Whether a loaded ephemeris is one that could have been saved.
    pub(crate) fn is_valid(&self, ticks_per_second: u32) -> bool {
        let knows = |id: CelestialId| id.index() < self.records.len();
        let Envelopes { terrains, atmospheres } = &*self.envelopes;
        self.dt == 1.0 / f64::from(ticks_per_second)
            && terrains.is_sorted_by(|a, b| a.0 < b.0)
            && atmospheres.is_sorted_by(|a, b| a.0 < b.0)
            && terrains.iter().all(|(id, terrain)| knows(*id) && terrain.radius() == self.record(*id).radius)
            && atmospheres.iter().all(|&(id, _)| knows(id))
            && self.tick < Tick::MAX / 2
            && (self.uniform_gravity == DVec2::ZERO
                || self.uniform_gravity.is_finite() && self.records.is_empty())
            && (self.stride_start..self.stride_end()).contains(&self.tick)
            && (!self.takes_substeps || self.stride_ticks == 1)
            && self.records.iter().all(is_valid)
            && self.touch.is_none_or(|(tick, a, b)| tick <= self.stride_end() && knows(a) && knows(b))
    }
}

/// Of the vector's length.
fn tenth_power(vector: DVec2) -> f64 {
    let squared = vector.length_squared();
    (squared * squared) * (squared * squared) * squared
}

fn is_valid(record: &CelestialRecord) -> bool {
    record.gm >= 0.0
        && record.radius > 0.0
        && (record.gm + record.radius).is_finite()
        && record.turn.is_finite()
        && record.path.is_finite()
}
