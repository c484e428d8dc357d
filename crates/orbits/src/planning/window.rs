//! When to leave and how long to fly.

use periapse_physics::Tick;
use serde::{Deserialize, Serialize};

use super::circle::LONGEST_ARC;
use super::patched_conic::{PatchedConic, ROUND};
use crate::conic::lap_time;
use crate::{Conic, Goal, PlanError, Planner, State, circular_speed};

/// Laps of the quicker orbit that are worth waiting for a window. Orbits that take longer to come into phase are
/// better joined by a slow flight of many revolutions.
const LONGEST_WAIT: f64 = 40.0;
/// Revolutions of the longest such flight.
const LONGEST_FLIGHT: f64 = 16.0;
/// What a lap of waiting is worth, as a share of orbital speed: about 4 m/s in low Earth orbit.
const COST_PER_LAP: f64 = 5e-4;
/// A year counts as so many laps besides: nobody waits ten of them to save a little.
const LAPS_PER_YEAR: f64 = 6.0;
const YEAR: f64 = 365.25 * 86_400.0;
/// What taking e times as long is worth besides, m/s. It tells only where orbits are so slow that all is cheap.
const IMPATIENCE: f64 = 1.0;
const SEARCH_STEPS_PER_LAP: f64 = 16.0;
/// The search follows this many of its best cells downhill.
const SEARCH_STARTS: usize = 6;
/// Along an eccentric or open orbit it tries a place each time that the body has gone this share of its distance from
/// the centre; at most so many to leave from, and so many to arrive at.
const PLACE_SPACING: f64 = 0.35;
const MOST_PLACES: [usize; 2] = [240, 60];
const PATTERN_SEARCH_STEPS: usize = 40;
/// An intermediate orbit's radius against the target's: near enough for short burns, and in phase every four laps.
/// It is nearer still for a craft that is about there already, but not by less than the second share.
const INTERMEDIATE_RADIUS_SHARE: f64 = 0.85;
const MIN_INTERMEDIATE_OFFSET: f64 = 0.01;

/// A time to leave and a time to arrive, with the two-body estimate of what they cost.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Window {
    /// The first burn.
    pub departure: Tick,
    /// The meeting.
    pub arrival: Tick,
    /// m/s to leave.
    pub departure_delta_v: f64,
    /// m/s to match velocity, or to enter orbit round a celestial.
    pub arrival_delta_v: f64,
}

impl Window {
    /// Both burns together, m/s.
    pub fn delta_v(&self) -> f64 {
        self.departure_delta_v + self.arrival_delta_v
    }
}

/// The cost of an intercept over departure (columns) and time of flight (rows): a porkchop plot.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TransferMap {
    /// Seconds from the planner's tick to the first and the last column's departure.
    pub waits: [f64; 2],
    /// Seconds of flight in the first and the last row.
    pub flights: [f64; 2],
    /// Columns and rows.
    pub size: [usize; 2],
    /// The best window, which may lie between cells or off the map.
    pub best: Window,
    cells: Vec<Option<Window>>,
}

impl TransferMap {
    /// One cell. None outside the map, or where the transfer is too soon to fly or meets the surface.
    pub fn window(&self, column: usize, row: usize) -> Option<Window> {
        if row < self.size[1] { *self.cells.get(column * self.size[1] + row)? } else { None }
    }
}

/// A rectangle of waits and flight times, s.
#[derive(Clone, Copy)]
struct Span {
    waits: [f64; 2],
    flights: [f64; 2],
}

impl Span {
    /// Column after column.
    fn grid(self, [columns, rows]: [usize; 2]) -> impl Iterator<Item = [f64; 2]> {
        let spread = |[first, last]: [f64; 2], count: usize| {
            (0..count).map(move |index| first + (last - first) * index as f64 / (count.max(2) - 1) as f64)
        };
        spread(self.waits, columns)
            .flat_map(move |wait| spread(self.flights, rows).map(move |flight| [wait, flight]))
    }
}

pub(super) struct Search<'a> {
    planner: &'a Planner,
    trip: PatchedConic,
    lap: f64,
    /// The longest wait and the longest flight, s.
    pub(super) longest: [f64; 2],
}

impl<'a> Search<'a> {
    pub(super) fn new(planner: &'a Planner, goal: &Goal) -> Result<Self, PlanError> {
        let trip = PatchedConic::new(planner, goal)?;
        Ok(Self {
            planner,
            lap: lap_time(&trip.from).min(lap_time(&trip.to)),
            trip,
            longest: [f64::INFINITY; 2],
        })
    }

    /// The same search, for flights to a planet or moon that do not go right round first.
    pub(super) fn without_detours(mut self) -> Self {
        self.longest[1] =
            if self.trip.entering.is_some() { self.waiting().flights[1] } else { f64::INFINITY };
        self
    }

    /// Waiting for the phase, then a flight of about half a revolution.
    fn waiting(&self) -> Span {
        let (soonest, period) = (self.planner.notice, self.trip.transfer_period());
        let longest = self.trip.synodic_period().clamp(self.lap, LONGEST_WAIT * self.lap);
        Span { waits: [soonest, soonest + longest], flights: [0.1 * period, 0.9 * period] }
    }

    /// Leaving within a lap, and gaining the phase over many revolutions.
    fn phasing(&self) -> Span {
        let (soonest, period) = (self.planner.notice, self.trip.transfer_period());
        Span {
            waits: [soonest, soonest + self.lap],
            flights: [0.1 * period, (LONGEST_FLIGHT * period).min(YEAR.max(3.0 * period))],
        }
    }

    fn window(&self, [wait, flight]: [f64; 2]) -> Option<Window> {
        let (planner, trip) = (self.planner, &self.trip);
        let is_too_long = wait > self.longest[0] || flight > self.longest[1];
        if wait < 0.0 || wait > trip.lasts[0] || wait + flight > trip.lasts[1] || is_too_long {
            return None;
        }
        let transfer =
            trip.transfer(trip.from.state_after(wait), trip.to.state_after(wait + flight), flight)?;
        let [departure_delta_v, arrival_delta_v] = transfer.costs;
        let (departure, arrival) = (planner.tick_in(wait), planner.tick_in(wait + flight));
        let time_to_fly =
            flight > 2.0 * planner.notice + planner.rocket.burn_time(departure_delta_v + arrival_delta_v);
        let window = Window { departure, arrival, departure_delta_v, arrival_delta_v };
        (time_to_fly && departure >= planner.earliest(departure_delta_v)).then_some(window)
    }

    /// Propellant and time together, m/s.
    fn cost(&self, times: [f64; 2]) -> f64 {
        let laps = (times[0] + times[1]) * (1.0 / self.trip.transfer_period() + LAPS_PER_YEAR / YEAR);
        let speed = self.trip.to.semi_major_axis().map(|axis| circular_speed(self.trip.to.gm(), axis));
        let time_cost = laps * COST_PER_LAP * speed.unwrap_or(self.trip.to.state().velocity.length());
        self.window(times).map_or(f64::INFINITY, |window| {
            window.delta_v() + time_cost + IMPATIENCE * libm::log1p((times[0] + times[1]) / 3600.0)
        })
    }

    /// The windows on a grid of that size, over every wait and flight that the search would consider.
    pub(super) fn windows(&self, size: [usize; 2]) -> impl Iterator<Item = Window> {
        let spans = [Some(self.waiting()), self.trip.entering.is_none().then(|| self.phasing())];
        let even = spans.into_iter().flatten().flat_map(move |span| span.grid(size));
        even.chain(self.starts().into_iter().map(|(times, _)| times)).filter_map(|times| self.window(times))
    }

    fn best(&self) -> Result<Window, PlanError> {
        self.ranked().first().copied().ok_or(PlanError::NoTransfer)
    }

    /// The cost on a grid of `size` columns and rows, chosen to hold the best window.
    pub(super) fn map(&self, size: [usize; 2]) -> Result<TransferMap, PlanError> {
        let best = self.best()?;
        let is_slow = self.planner.seconds_to(best.arrival) - self.planner.seconds_to(best.departure)
            > self.waiting().flights[1];
        let mut span = if is_slow { self.phasing() } else { self.waiting() };
        // Over a wait of many laps the window would be a sliver, so the map closes in on it.
        let width = (span.waits[1] - span.waits[0]).min(2.0 * self.trip.transfer_period());
        let first = (self.planner.seconds_to(best.departure) - 0.5 * width).max(span.waits[0]);
        span.waits = [first, first + width];
        let cells = span.grid(size).map(|times| self.window(times)).collect();
        Ok(TransferMap { waits: span.waits, flights: span.flights, size, best, cells })
    }

    /// Each dip of the cost that the search finds, the deepest first.
    fn ranked(&self) -> Vec<Window> {
        let mut cells: Vec<_> =
            self.starts().into_iter().map(|(times, steps)| (self.cost(times), times, steps)).collect();
        cells.retain(|cell| cell.0.is_finite());
        cells.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut dips: Vec<(f64, [f64; 2])> = Vec::new();
        let mut taken: Vec<[f64; 2]> = Vec::new();
        for (cost, times, steps) in cells {
            let is_near =
                |other: &[f64; 2]| (0..2).all(|axis| (other[axis] - times[axis]).abs() < 2.5 * steps[axis]);
            if !taken.iter().any(is_near) {
                taken.push(times);
                dips.push(self.pattern_search((cost, times), steps));
            }
            if dips.len() == SEARCH_STARTS {
                break;
            }
        }
        dips.sort_by(|a, b| a.0.total_cmp(&b.0));
        dips.into_iter().filter_map(|(_, times)| self.window(times)).collect()
    }

    /// Waits and flight times to try, each with the steps to its neighbours.
    fn starts(&self) -> Vec<([f64; 2], [f64; 2])> {
        let PatchedConic { from, to, .. } = &self.trip;
        let steps = [self.lap, self.trip.transfer_period()].map(|time| time / SEARCH_STEPS_PER_LAP);
        let count = |[first, last]: [f64; 2], step: f64| ((last - first) / step).round() as usize + 1;
        let spans = [Some(self.waiting()), self.trip.entering.is_none().then(|| self.phasing())];
        let spans = spans.into_iter().flatten().filter(|_| from.period().and(to.period()).is_some());
        let grids =
            spans.flat_map(|span| span.grid([count(span.waits, steps[0]), count(span.flights, steps[1])]));
        let mut starts: Vec<_> = grids.map(|times| (times, steps)).collect();
        if from.eccentricity().max(to.eccentricity()) >= ROUND {
            // Even steps of time would pass over a periapsis, which is where such an orbit is cheapest to meet.
            let arrivals = places(to, self.planner.notice, MOST_PLACES[1]);
            for (wait, wait_step) in places(from, 1.5 * self.planner.notice, MOST_PLACES[0]) {
                let later = arrivals.iter().filter(|(arrival, _)| *arrival > wait);
                starts.extend(later.map(|&(arrival, step)| ([wait, arrival - wait], [wait_step, step])));
            }
        }
        starts
    }

    /// Pattern search: moves to the best of eight neighbours, and halves the steps when none is better. It needs no
    /// slope, which the cost lacks where the cheapest arc changes.
    fn pattern_search(&self, mut best: (f64, [f64; 2]), mut steps: [f64; 2]) -> (f64, [f64; 2]) {
        for _ in 0..PATTERN_SEARCH_STEPS {
            let (before, [wait, flight]) = best;
            let around = Span {
                waits: [wait - steps[0], wait + steps[0]],
                flights: [flight - steps[1], flight + steps[1]],
            };
            best = around
                .grid([3, 3])
                .map(|times| (self.cost(times), times))
                .fold(best, |a, b| if b.0 < a.0 { b } else { a });
            if best.0 >= before {
                steps = steps.map(|step| 0.5 * step);
            }
        }
        best
    }
}

/// Times from `first` on that are spread evenly along an orbit, each with the seconds to the next.
fn places(orbit: &Conic, first: f64, count: usize) -> Vec<(f64, f64)> {
    let at = |seconds: f64| {
        let State { position, velocity } = orbit.state_after(seconds);
        let speed = velocity.length().max(circular_speed(orbit.gm(), position.length()));
        (seconds, PLACE_SPACING * position.length() / speed)
    };
    let places = std::iter::successors(Some(at(first)), |&(seconds, step)| Some(at(seconds + step)));
    places.take(count).take_while(|&(seconds, _)| seconds < LONGEST_WAIT * lap_time(orbit)).collect()
}

impl Planner {
    /// Several windows to `goal`, the [best](Self::best_window) first: where one fails under the true forces, the next
    /// may not.
    pub fn windows(&self, goal: &Goal) -> Result<Vec<Window>, PlanError> {
        let outside = self.once_outside(goal);
        Ok(Search::new(outside.as_ref().unwrap_or(self), goal)?.without_detours().ranked())
    }

    /// The cheapest window to `goal`, with a small price on time. It takes some tens of milliseconds.
    pub fn best_window(&self, goal: &Goal) -> Result<Window, PlanError> {
        self.windows(goal)?.first().copied().ok_or(PlanError::NoTransfer)
    }

    /// If the engine is too weak for a burn of `window`: the radius of a circle to transfer to first, from which
    /// both are short. There is one only on the way to a target in the same sphere, whose orbit lies clear of the craft's.
    pub fn staging_radius(&self, goal: &Goal, window: &Window) -> Option<f64> {
        let trip = PatchedConic::new(self, goal).ok().filter(|trip| trip.leaving.is_none())?;
        let arc = |orbit: &Conic, tick: Tick, seconds: f64, delta_v: f64| {
            let State { position, velocity } = orbit.state_after(self.seconds_to(tick));
            seconds * (velocity.length() + 0.5 * delta_v) / position.length()
        };
        let (leaving, arriving) = (window.departure_delta_v, window.arrival_delta_v);
        let first = arc(&trip.from, window.departure, self.rocket.burn_time(leaving), leaving);
        let last = arc(&trip.to, window.arrival, self.rocket.after(leaving).burn_time(arriving), arriving);
        // A moon's own gravity sets the pace of the burn that is made at it.
        let last = if trip.entering.is_some() { 0.0 } else { last };
        let from = trip.from.semi_major_axis().filter(|_| first.max(last) > LONGEST_ARC)?;
        let to = from.clamp(trip.to.periapsis(), trip.to.apoapsis()?);
        let share = (from / to).sqrt().clamp(INTERMEDIATE_RADIUS_SHARE, 1.0 / INTERMEDIATE_RADIUS_SHARE);
        ((share - 1.0).abs() > MIN_INTERMEDIATE_OFFSET).then_some(share * to)
    }

    /// The cost of reaching `goal` on a grid of `size` columns and rows, chosen to hold the best window.
    pub fn transfer_map(&self, goal: &Goal, size: [usize; 2]) -> Result<TransferMap, PlanError> {
        if let Some(outside) = self.once_outside(goal) {
            let (map, to_leave) = (outside.transfer_map(goal, size)?, self.seconds_to(outside.coast.tick()));
            return Ok(TransferMap { waits: map.waits.map(|wait| wait + to_leave), ..map });
        }
        Search::new(self, goal)?.map(size)
    }
}
