//! The coarse search for a route: dynamic programming over a grid of dates.
//!
//! What follows a flyby depends only on its date and the velocity of arrival. So for each arc of a leg it is enough
//! to know the cheapest way on to it, and the work grows with the sum of the legs, not their product.

use std::collections::BTreeMap;

use glam::DVec2;

use super::model::Sequence;
use crate::Hohmann;

/// The most flight times that are tried for one leg.
const MOST_FLIGHTS: u64 = 56;
/// The shortest and the longest flight, in Hohmann transfers between the same orbits. A leg that ends in a flyby may
/// go once round first.
const FLIGHTS_TO_FLYBY: [f64; 2] = [0.3, 4.2];
const FLIGHTS_TO_END: [f64; 2] = [0.35, 2.0];

/// The cheapest way on to one arc.
#[derive(Clone)]
struct Way {
    cost: f64,
    /// On arrival.
    excess: DVec2,
    /// Of the departure and each pass, in steps.
    dates: Vec<u64>,
}

/// The dates that are tried.
pub(super) struct Grid {
    /// Seconds to the first, and between them.
    pub(super) first: f64,
    pub(super) step: f64,
    /// How many of them may be departures.
    pub(super) departures: u64,
}

impl Grid {
    /// The times of every whole route that costs less than `bound` m/s, with its cost.
    pub(super) fn routes(&self, sequence: &Sequence, bound: f64) -> Vec<(f64, Vec<f64>)> {
        let waiting = |date: u64| (date, vec![Way { cost: 0.0, excess: DVec2::ZERO, dates: vec![date] }]);
        let mut arrivals: BTreeMap<u64, Vec<Way>> = (0..self.departures).map(waiting).collect();
        for leg in 0..sequence.stops.len() {
            let flights = self.flights(sequence, leg);
            for (start, ways) in std::mem::take(&mut arrivals) {
                for end in flights.iter().map(|flight| start + flight) {
                    for [leaving, excess] in sequence.excesses(leg, [start, end].map(|date| self.time(date)))
                    {
                        let Some((cost, way)) = cheapest_way_on(sequence, leg, &ways, leaving, bound) else {
                            continue;
                        };
                        let dates = [&way.dates[..], &[end]].concat();
                        arrivals.entry(end).or_default().push(Way { cost, excess, dates });
                    }
                }
            }
        }
        let whole = |way: Way| {
            (
                way.cost + sequence.capture_cost(way.excess),
                way.dates.iter().map(|&date| self.time(date)).collect(),
            )
        };
        arrivals.into_values().flatten().map(whole).filter(|(cost, _)| *cost < bound).collect()
    }

    fn time(&self, date: u64) -> f64 {
        self.first + self.step * date as f64
    }

    /// In steps.
    fn flights(&self, sequence: &Sequence, leg: usize) -> Vec<u64> {
        let [from, to] = [sequence.origin(leg), &sequence.stops[leg].orbit]
            .map(|orbit| orbit.semi_major_axis().unwrap_or(orbit.state().position.length()));
        let shares = if leg + 1 == sequence.stops.len() { FLIGHTS_TO_END } else { FLIGHTS_TO_FLYBY };
        let hohmann = Hohmann::new(sequence.centre.gm, from, to).seconds;
        let [shortest, longest] =
            shares.map(|share| ((share * hohmann / self.step).ceil() as u32).max(1)).map(u64::from);
        let stride = (longest - shortest) / MOST_FLIGHTS + 1;
        (shortest..=longest).step_by(stride as usize).collect()
    }
}

/// Of the `ways` to where a leg starts, the one from which it is cheapest to leave with that excess velocity.
fn cheapest_way_on<'a>(
    sequence: &Sequence,
    leg: usize,
    ways: &'a [Way],
    leaving: DVec2,
    bound: f64,
) -> Option<(f64, &'a Way)> {
    let Some(well) = leg.checked_sub(1).map(|before| sequence.stops[before].well) else {
        return Some((sequence.departure_cost(leaving), ways.first()?)).filter(|(cost, _)| *cost < bound);
    };
    let mut best = None;
    for way in ways {
        let to_beat = best.map_or(bound, |(cost, _)| cost);
        // No flyby costs less than the kick at its lowest periapsis, and that needs no trigonometry.
        if way.cost + well.kick(well.radii[0], [way.excess.length(), leaving.length()]) < to_beat {
            let cost = way.cost + well.swing(way.excess, leaving).delta_v;
            best = if cost < to_beat { Some((cost, way)) } else { best };
        }
    }
    best
}
