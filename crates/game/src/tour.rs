//! What a tour is asked to do.

use periapse_orbits::Route;
use periapse_physics::{CelestialId, Ephemeris};
use serde::{Deserialize, Serialize};

/// A flight to a celestial with gravity assists, which ends in the long ellipse of a capture.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Tour {
    /// The autopilot finds the best dates.
    ByWayOf {
        /// Those to pass, in order: at most two.
        via: Vec<CelestialId>,
        /// Where it ends.
        to: CelestialId,
    },
    /// It flies a route that the craft's [planner](crate::Craft::planner) has found.
    Along(Box<Route>),
}

impl Tour {
    /// The celestials that it passes, and last the one that it ends at.
    pub fn stops(&self) -> Vec<CelestialId> {
        match self {
            Self::ByWayOf { via, to } => [via, &[*to][..]].concat(),
            Self::Along(route) => route.legs.iter().map(|leg| leg.to).collect(),
        }
    }

    /// Whether it names only these celestials, and not too many.
    pub(crate) fn is_valid_in(&self, ephemeris: &Ephemeris) -> bool {
        match self {
            Self::ByWayOf { via, to } => {
                via.len() <= Route::MAX_ASSISTS
                    && via.iter().chain([to]).all(|id| id.index() < ephemeris.celestials().len())
            }
            Self::Along(route) => route.is_valid_in(ephemeris),
        }
    }
}
