//! What an intercept aims for.

use std::f64::consts::FRAC_1_SQRT_2;

use glam::DVec2;
use periapse_physics::{Ephemeris, Tick};

use crate::{State, Target};

/// Metres from a craft or a rock at which an intercept ends, unless the goal says otherwise.
const DEFAULT_STANDOFF: f64 = 200.0;
/// The periapsis at a celestial in its radii, unless the goal says otherwise.
const DEFAULT_PERIAPSIS: f64 = 1.1;

/// A target, and how to arrive at it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Goal {
    /// What to meet.
    pub target: Target,
    /// Metres from its centre: a celestial's periapsis, or where to stop beside a body.
    pub distance: f64,
    /// The way to go round a celestial.
    pub clockwise: bool,
}

impl Goal {
    /// To stop 200 m from a body, or to pass a celestial counter-clockwise a tenth of its radius up.
    pub fn new(target: Target, ephemeris: &Ephemeris) -> Self {
        let distance = match target {
            Target::Celestial(id) => DEFAULT_PERIAPSIS * ephemeris.clear_radius(id),
            Target::Body(_) => DEFAULT_STANDOFF,
        };
        Self { target, distance, clockwise: false }
    }

    pub(super) fn sense(&self) -> f64 {
        if self.clockwise { -1.0 } else { 1.0 }
    }

    pub(super) fn state_at(&self, ephemeris: &Ephemeris, tick: Tick) -> State {
        let mut ephemeris = ephemeris.clone();
        ephemeris.advance_to(tick);
        self.target.clone().state(&ephemeris)
    }

    /// Short of the target and to one side, so that a craft which fails to brake still misses it.
    pub(super) fn standoff(&self) -> DVec2 {
        DVec2::splat(-FRAC_1_SQRT_2 * self.distance)
    }
}
