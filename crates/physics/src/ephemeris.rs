use glam::DVec2;
use serde::{Deserialize, Serialize};

use crate::exact::Exact;
use crate::motion::{Sample, Turn};
use crate::mutual::{self, Orb};
use crate::series::{Pull, Series};
use crate::settings::Instant;
use crate::{CelestialId, Motion, Tick};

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
    orbs: Vec<Orb>,
    touch: Option<(Tick, CelestialId, CelestialId)>,
    #[serde(skip)]
    pulls: Vec<Pull<f64>>,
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
            orbs: Vec::new(),
            touch: None,
            pulls: Vec::new(),
        };
        ephemeris.add(celestials);
        ephemeris
    }

    pub(crate) fn add(&mut self, celestials: &[Celestial]) {
        self.restart_paths();
        let now = self.now();
        for &Celestial { gm, radius, motion } in celestials {
            let path = Series::starting(motion.position.into(), motion.velocity);
            let orb = Orb { gm, radius, turn: Turn::new(motion.heading, motion.spin, now), path };
            assert!(is_sound(&orb), "a celestial needs finite numbers, a positive radius and no negative gm");
            self.orbs.push(orb);
        }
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
        for orb in &mut self.orbs {
            orb.path = Series::starting(orb.path.position(seconds), orb.path.velocity(seconds));
        }
        self.stride_start = self.tick;
    }

    fn expand_paths(&mut self) {
        self.stride_ticks = mutual::expand(&mut self.orbs, self.dt, &mut self.pulls);
        if self.touched().is_none() {
            let id = |index: usize| CelestialId(index as u32);
            let touch = mutual::first_touch(&self.orbs, self.stride_ticks, self.dt);
            self.touch = touch.map(|(ticks, a, b)| (self.tick + Tick::from(ticks), id(a), id(b)));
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
        self.smallest_sphere_holding(self.centre(self.orb(id)), self.orb(id).gm)
    }

    /// The radius d (m/M)^⅖, against whichever heavier celestial makes it least. The heaviest's is infinite.
    pub fn sphere_of_influence(&self, id: CelestialId) -> f64 {
        libm::pow(self.spheres(self.orb(id)).fold(f64::INFINITY, f64::min), 0.1)
    }

    fn centre(&self, orb: &Orb) -> DVec2 {
        orb.path.position(self.seconds_into_stride(self.now())).rounded()
    }

    /// The tenth power, which needs no root, of a sphere's radius against each heavier celestial.
    fn spheres(&self, orb: &Orb) -> impl Iterator<Item = f64> {
        let centre = self.centre(orb);
        self.orbs.iter().filter(move |other| other.gm > orb.gm).map(move |heavier| {
            let ratio = orb.gm / heavier.gm;
            tenth_power(centre - self.centre(heavier)) * (ratio * ratio) * (ratio * ratio)
        })
    }

    fn smallest_sphere_holding(&self, position: DVec2, heavier_than: f64) -> Option<CelestialId> {
        let holding = |id: CelestialId| {
            let distance = tenth_power(position - self.centre(self.orb(id)));
            let least = |least: f64, sphere: f64| (sphere >= distance).then(|| least.min(sphere));
            Some((self.spheres(self.orb(id)).try_fold(f64::INFINITY, least)?, distance, id))
        };
        let spheres = self.ids().filter(|&id| self.orb(id).gm > heavier_than).filter_map(holding);
        spheres.min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1))).map(|(.., id)| id)
    }

    #[inline]
    pub(crate) fn now(&self) -> Instant {
        Instant { tick: self.tick, offset: 0.0, dt: self.dt }
    }

    #[inline]
    pub(crate) fn ids(&self) -> impl ExactSizeIterator<Item = CelestialId> + use<> {
        (0..self.orbs.len() as u32).map(CelestialId)
    }

    #[inline]
    pub(crate) fn orbs(&self) -> &[Orb] {
        &self.orbs
    }

    #[inline]
    pub(crate) fn orb(&self, id: CelestialId) -> &Orb {
        &self.orbs[id.index()]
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
    pub(crate) fn state(&self, id: CelestialId, at: Instant) -> (Exact, DVec2) {
        self.orb(id).path.state(self.seconds_into_stride(at))
    }

    #[inline]
    pub(crate) fn celestial_at(&self, id: CelestialId, at: Instant) -> Celestial {
        let orb = self.orb(id);
        Celestial {
            gm: orb.gm,
            radius: orb.radius,
            motion: Sample::new(self.state(id, at), orb.turn, at).into(),
        }
    }

    #[inline]
    pub(crate) fn gravity_at(&self, position: Exact, at: Instant) -> DVec2 {
        let seconds = self.seconds_into_stride(at);
        let pull = |orb: &Orb| {
            let towards = orb.path.position(seconds).minus(position);
            let squared = towards.length_squared();
            if squared > 0.0 { towards * (orb.gm / (squared * squared.sqrt())) } else { DVec2::ZERO }
        };
        self.orbs.iter().map(pull).sum()
    }

    /// Whether a loaded ephemeris is one that could have been saved.
    pub(crate) fn is_sound(&self, ticks_per_second: u32) -> bool {
        let knows = |id: CelestialId| id.index() < self.orbs.len();
        self.dt == 1.0 / f64::from(ticks_per_second)
            && self.tick < Tick::MAX / 2
            && (self.stride_start..self.stride_end()).contains(&self.tick)
            && self.orbs.iter().all(is_sound)
            && self.touch.is_none_or(|(tick, a, b)| tick <= self.stride_end() && knows(a) && knows(b))
    }
}

/// Of the vector's length.
fn tenth_power(vector: DVec2) -> f64 {
    let squared = vector.length_squared();
    (squared * squared) * (squared * squared) * squared
}

fn is_sound(orb: &Orb) -> bool {
    orb.gm >= 0.0
        && orb.radius > 0.0
        && (orb.gm + orb.radius).is_finite()
        && orb.turn.is_finite()
        && orb.path.is_finite()
}
