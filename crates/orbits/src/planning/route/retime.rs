//! New dates for what is left of a route.
//!
//! A flyby never comes out quite as patched conics had it. To keep to the old dates all the same can be dear, and for
//! some legs impossible, where a few days either way would cost nothing.

use glam::DVec2;

use super::downhill::minimise;
use super::search::date_step;
use super::{Route, RouteLeg};
use crate::{Burn, Conic, Goal, Planner, Target};

impl Planner {
    /// The route with the cheapest dates from one leg on, and the kick on conics that takes it up, as soon as may be.
    /// None while the craft is within a planet's sphere of influence.
    pub(super) fn retimed(&self, route: &Route, leg: usize) -> Option<(Burn, Route)> {
        let (last, flybys) =
            route.legs.get(leg..)?.split_last().filter(|_| self.primary() == Ok(route.centre))?;
        let goal =
            Goal { target: Target::Celestial(last.to), distance: last.periapsis, clockwise: last.clockwise };
        let planner = self.until(self.earliest(0.0));
        let via: Vec<_> = flybys.iter().map(|leg| leg.to).collect();
        let sequence = planner.sequence(&goal, route.centre, &via).ok()?;

        let from_now = |passes: &[f64]| [&[0.0], passes].concat();
        let passes = route.legs[leg..].iter().map(|leg| planner.seconds_to(leg.arrival)).collect();
        let cost =
            |passes: &[f64]| sequence.cheapest(&from_now(passes)).map_or(f64::INFINITY, |(cost, _)| cost);
        let (_, passes) = minimise(passes, 0.25 * date_step(&sequence), cost);
        let mut rest = planner.route_at(&sequence, &from_now(&passes), &goal, route.centre)?.legs;

        let change: DVec2 = rest[0].orbit.state().velocity - sequence.home.state().velocity;
        // A leg's orbit is told from where the leg began.
        let begun = planner.coast.tick().saturating_sub(route.start_of(leg)) as f64 * self.seconds_per_tick();
        let start = rest[0].orbit.state_after(-begun);
        rest[0] =
            RouteLeg { orbit: Conic::new(rest[0].orbit.gm(), start.position, start.velocity), ..rest[0] };
        let route = Route { legs: [&route.legs[..leg], &rest].concat(), ..*route };
        route.is_valid_in(planner.coast.ephemeris()).then(|| (Burn::adding(&planner.coast, change), route))
    }
}
