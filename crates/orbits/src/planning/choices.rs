//! Three windows that a pilot might want, without reading a porkchop plot.

use periapse_physics::Tick;

use super::coarse::for_looking_ahead;
use super::pass::Pass;
use super::window::Search;
use crate::{Conic, Goal, PlanError, Planner, Sphere, TransferMap, Window};

/// A hurry may cost so many times the cheapest trip.
const HURRY_SHARE: f64 = 1.5;
/// Departures and flight times that are tried.
const CELLS: [usize; 2] = [160, 80];

/// The cheapest window, and two that spend up to half as much again to save time, if the tank holds that.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Choices {
    /// With a small price on time.
    pub cheapest: Window,
    /// The one that leaves first.
    pub soonest: Window,
    /// The one with the shortest flight.
    pub quickest: Window,
    /// The cost of those round the cheapest.
    pub map: TransferMap,
}

impl Planner {
    /// The choices on the way to `goal` for a craft that has `delta_v` m/s left, with a map of `size` columns and rows.
    ///
    /// Any of them may be the same window. All leave before the path next enters another sphere of influence, since
    /// the orbit that they count on ends there, and none goes right round on its way to a planet or moon.
    pub fn choices(&self, goal: &Goal, delta_v: f64, size: [usize; 2]) -> Result<Choices, PlanError> {
        let outside = self.once_outside(goal);
        let planner = outside.as_ref().unwrap_or(self);
        let mut search = Search::new(planner, goal)?.without_detours();
        let mut map = search.map(size)?;
        if let Some(tick) =
            planner.next_encounter(map.best.departure + (map.best.arrival - map.best.departure) / 2)
        {
            search.longest[0] = planner.seconds_to(tick);
            map = search.map(size)?;
        }
        map.waits = map.waits.map(|wait| wait + self.seconds_to(planner.coast.tick()));

        let cheapest = map.best;
        // A craft that cannot stop at the other end may still fly by, and one that cannot even leave may want to know.
        let needed = |window: &Window| {
            if cheapest.delta_v() <= delta_v { window.delta_v() } else { window.departure_delta_v }
        };
        let budget = (HURRY_SHARE * needed(&cheapest)).min(if needed(&cheapest) <= delta_v {
            delta_v
        } else {
            f64::MAX
        });
        let is_affordable = |window: &Window| {
            needed(window) <= budget && window.delta_v() <= HURRY_SHARE * cheapest.delta_v()
        };
        let affordable: Vec<_> = search.windows(CELLS).filter(is_affordable).collect();
        let least = |time: fn(&Window) -> u64| {
            let order =
                |a: &Window, b: &Window| time(a).cmp(&time(b)).then(a.delta_v().total_cmp(&b.delta_v()));
            affordable.iter().copied().chain([cheapest]).min_by(order).unwrap_or(cheapest)
        };
        Ok(Choices {
            cheapest,
            soonest: least(|window| window.departure),
            // In seconds or more, so that the rounding of the two ends does not choose between equal flights.
            quickest: least(|window| (window.arrival - window.departure + 64) / 128),
            map,
        })
    }

    /// The last tick of the present orbit, if the path enters another celestial's sphere before `until`.
    fn next_encounter(&self, until: Tick) -> Option<Tick> {
        let (coast, own) = (self.coast.clone(), self.sphere()?);
        let orbit = Pass::at(&coast, own.celestial).conic;
        // A parking orbit is left alone, and the wait in one may be thousands of laps.
        let is_crossed = |(id, _)| {
            let other = Sphere::of(coast.ephemeris(), id);
            let reaches =
                |theirs: Conic| orbit.apoapsis().is_none_or(|far| far > theirs.periapsis() - other.edge);
            other.parent == Some(own.celestial) && other.orbit(coast.ephemeris()).is_some_and(reaches)
        };
        if !coast.ephemeris().celestials().any(is_crossed) {
            return None;
        }
        let mut coast = for_looking_ahead(coast, until, None);
        let primary = coast.ephemeris().primary_of(coast.position());
        while coast.tick() < until {
            let before = coast.tick();
            coast.advance_to(coast.stride_end().min(until));
            if coast.ephemeris().primary_of(coast.position()) != primary {
                return Some(before);
            }
        }
        None
    }
}
