//! The routes with gravity assists that are on offer.

use periapse_orbits::Route;

use super::brief::{Brief, explain};

/// Besides the direct one, which is there to compare them with.
const MOST_ROUTES: usize = 3;

pub(crate) struct Routes {
    /// The cheapest first.
    pub routes: Vec<Route>,
    pub chosen: usize,
}

impl Routes {
    pub(super) fn new(brief: &Brief) -> Result<Self, String> {
        let found = brief.delayed_planner().routes(brief.goal()?).map_err(explain)?;
        let is_shown = |(rank, route): &(usize, Route)| *rank < MOST_ROUTES || route.legs.len() == 1;
        Ok(Self {
            routes: found.into_iter().enumerate().filter(is_shown).map(|(_, route)| route).collect(),
            chosen: 0,
        })
    }

    pub(crate) fn route(&self) -> &Route {
        &self.routes[self.chosen]
    }
}
