//! Three windows that a pilot might want, without reading a porkchop plot.

use super::window::Search;
use crate::{Goal, PlanError, Planner, Window};

/// A hurry may cost so many times the cheapest trip.
const HURRY_SHARE: f64 = 1.5;
/// Departures and flight times that are tried.
const CELLS: [usize; 2] = [160, 80];

/// The cheapest window, and two that spend up to half as much again to save time, if the tank holds that.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Choices {
    /// The [best window](Planner::best_window).
    pub cheapest: Window,
    /// The one that leaves first.
    pub soonest: Window,
    /// The one with the shortest flight.
    pub quickest: Window,
}

impl Planner {
    /// The choices on the way to `goal`, for a craft that has `delta_v` m/s left. Any of them may be the same window.
    pub fn choices(&self, goal: &Goal, delta_v: f64) -> Result<Choices, PlanError> {
        let outside = self.once_outside(goal);
        let search = Search::new(outside.as_ref().unwrap_or(self), goal)?;
        let cheapest = search.best()?;
        // A craft that cannot stop at the other end may still want to fly by.
        let can_stop = cheapest.delta_v() <= delta_v;
        let is_affordable = |window: &Window| {
            let needed = if can_stop { window.delta_v() } else { window.departure_delta_v };
            needed <= delta_v && window.delta_v() <= HURRY_SHARE * cheapest.delta_v()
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
        })
    }
}
