//! A route as plain data.

use periapse_physics::{CelestialId, Ephemeris, Tick};
use serde::{Deserialize, Serialize};

use crate::Conic;

/// A way to a celestial past others, all of which go round one centre. Its figures are those of patched conics.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Route {
    /// What every leg goes round.
    pub centre: CelestialId,
    /// When the first leg begins.
    pub departure: Tick,
    /// m/s to begin it.
    pub departure_delta_v: f64,
    /// Each ends in a flyby, but the last in a [capture](crate::Planner::capture).
    pub legs: Vec<RouteLeg>,
}

/// One coast of a [`Route`], and the pass that ends it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RouteLeg {
    /// Round the centre, as the leg begins.
    pub orbit: Conic,
    /// What it passes.
    pub to: CelestialId,
    /// The tick of the periapsis there.
    pub arrival: Tick,
    /// From that celestial's centre, m.
    pub periapsis: f64,
    /// The way round it.
    pub clockwise: bool,
    /// m/s at the pass: what gravity alone cannot do of a flyby, or the capture.
    pub delta_v: f64,
}

impl Route {
    /// The most flybys in one.
    pub const MAX_ASSISTS: usize = 2;

    /// All its burns together, m/s. Corrections come on top.
    pub fn delta_v(&self) -> f64 {
        self.departure_delta_v + self.legs.iter().map(|leg| leg.delta_v).sum::<f64>()
    }

    /// The tick on which a leg begins.
    pub fn start_of(&self, leg: usize) -> Tick {
        leg.checked_sub(1)
            .and_then(|before| self.legs.get(before))
            .map_or(self.departure, |before| before.arrival)
    }

    /// The tick on which the last leg ends.
    pub fn arrival(&self) -> Tick {
        self.start_of(self.legs.len())
    }

    /// Whether it names only these celestials, runs forward in time, and has usable numbers. Check this of a route
    /// that was read from a file or edited, before planning with it.
    pub fn is_valid_in(&self, ephemeris: &Ephemeris) -> bool {
        let has_mass =
            |id: CelestialId| id.index() < ephemeris.celestials().len() && ephemeris.celestial(id).gm > 0.0;
        let is_sound = |(index, leg): (usize, &RouteLeg)| {
            let state = leg.orbit.state();
            has_mass(leg.to)
                && leg.to != self.centre
                && leg.arrival > self.start_of(index)
                && leg.periapsis > 0.0
                && leg.orbit.gm() > 0.0
                && (leg.periapsis + leg.orbit.gm() + state.position.length() + state.velocity.length())
                    .is_finite()
        };
        has_mass(self.centre)
            && (1..=Self::MAX_ASSISTS + 1).contains(&self.legs.len())
            && self.delta_v().is_finite()
            && self.legs.iter().enumerate().all(is_sound)
    }
}
