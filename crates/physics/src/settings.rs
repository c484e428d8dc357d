use serde::{Deserialize, Serialize};

use crate::Material;

/// A count of fixed steps since the world began.
pub type Tick = u64;

/// The rules of a world, fixed when it is made. Start from the default and change what you need.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Settings {
    /// 120 by default.
    pub ticks_per_second: u32,
    /// The share of closing speed that a bounce gives back, 0 to 1; 0.3 by default.
    pub restitution: f64,
    /// The Coulomb coefficient; 0.4 by default.
    pub friction: f64,
    /// Whether bodies that coast take strides. `false` keeps all on single ticks: the slow reference.
    pub strides: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self { ticks_per_second: 120, restitution: 0.3, friction: 0.4, strides: true }
    }
}

impl Settings {
    /// Sets [`ticks_per_second`](Self::ticks_per_second).
    #[must_use]
    pub fn with_ticks_per_second(self, ticks_per_second: u32) -> Self {
        Self { ticks_per_second, ..self }
    }

    /// Sets [`restitution`](Self::restitution).
    #[must_use]
    pub fn with_restitution(self, restitution: f64) -> Self {
        Self { restitution, ..self }
    }

    /// Sets [`friction`](Self::friction).
    #[must_use]
    pub fn with_friction(self, friction: f64) -> Self {
        Self { friction, ..self }
    }

    /// Sets [`strides`](Self::strides).
    #[must_use]
    pub fn with_strides(self, strides: bool) -> Self {
        Self { strides, ..self }
    }

    pub(crate) fn is_valid(&self) -> bool {
        self.ticks_per_second > 0 && self.material().is_valid()
    }

    #[inline]
    pub(crate) fn material(&self) -> Material {
        Material::new(self.restitution, self.friction)
    }
}

/// A moment: a tick and some seconds past it. Differences stay exact however long the world has run.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Instant {
    pub(crate) tick: Tick,
    pub(crate) offset: f64,
    /// The length of a tick, s.
    pub(crate) dt: f64,
}

impl Instant {
    #[inline]
    pub(crate) fn plus(self, seconds: f64) -> Self {
        Self { offset: self.offset + seconds, ..self }
    }

    #[inline]
    pub(crate) fn plus_ticks(self, ticks: Tick) -> Self {
        Self { tick: self.tick + ticks, ..self }
    }

    #[inline]
    pub(crate) fn seconds_since(self, tick: Tick) -> f64 {
        self.tick.wrapping_sub(tick) as i64 as f64 * self.dt + self.offset
    }
}
