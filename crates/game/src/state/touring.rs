//! How far a tour has come.

use periapse_orbits::Route;
use periapse_physics::{Ephemeris, Tick};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Touring {
    /// With the dates as they were last mended.
    pub(crate) route: Route,
    /// The steps that are done: the departure, and then each leg's checks and its pass.
    pub(crate) steps: usize,
    /// The tick from which the step in hand counts as done. If its leg is cut short before, it is planned again.
    pub(crate) done_at: Option<Tick>,
}

impl Touring {
    /// What the route's burns take that are still to come, m/s. Corrections come on top.
    pub(crate) fn delta_v_after(&self, tick: Tick) -> f64 {
        let departure = if self.steps == 0 { self.route.departure_delta_v } else { 0.0 };
        departure
            + self.route.legs.iter().filter(|leg| leg.arrival > tick).map(|leg| leg.delta_v).sum::<f64>()
    }

    /// Whether it names only celestials that exist, and ticks that are near enough to fly to.
    pub(super) fn fits(&self, ephemeris: &Ephemeris, is_near: impl Fn(Tick) -> bool) -> bool {
        self.route.is_valid_in(ephemeris) && is_near(self.route.arrival()) && self.steps < usize::MAX
    }
}
