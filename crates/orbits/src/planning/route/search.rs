//! Which celestials a route should pass, and when.

use glam::DVec2;
use periapse_physics::CelestialId;

use super::downhill::minimise;
use super::grid::Grid;
use super::model::{Centre, Sequence, Waypoint};
use super::{Route, RouteLeg};
use crate::conic::lap_time;
use crate::planning::capture::captured_energy;
use crate::planning::pass::Pass;
use crate::{Conic, Goal, Hohmann, PlanError, Planner, Target, circular_speed};

/// A celestial is worth passing if a low orbit round it has this share of its own speed: Mars is, and Mercury is not.
const LEAST_PULL: f64 = 0.08;
/// Of those, only so many of the strongest are tried.
const MOST_HELPERS: usize = 4;
/// Laps of the starting orbit that are worth waiting for a route.
const LONGEST_WAIT: f64 = 4.0;
/// Dates in a lap of the quickest orbit on the way, and the most departures.
const DATES_PER_LAP: f64 = 20.0;
const MOST_DEPARTURES: f64 = 160.0;
/// What a lap of the starting orbit is worth, as a share of its speed: 60 m/s a year from Earth.
const COST_PER_LAP: f64 = 2e-3;
/// A route that costs more than so many direct trips is not followed up.
const DEAREST_SHARE: f64 = 1.6;
/// So many of the grid's best routes are followed downhill, each at least so many dates from the others.
const STARTS: usize = 8;
const START_SPACING: f64 = 4.0;
const RETAKES: usize = 2;

impl Planner {
    /// Routes to the celestial of `goal`, the cheapest first: the direct one, and the best by way of each one or two of
    /// its neighbours. Time has a small price. It takes a second or two.
    pub fn routes(&self, goal: &Goal) -> Result<Vec<Route>, PlanError> {
        let (planner, centre) = self.at_start_of_route(goal)?;
        let direct = planner.sequence(goal, centre, &[])?;
        let (home, end) = (planner.primary()?, direct.stops[0].id);
        let helpers = planner.helpers(&direct, centre);
        let firsts = helpers.iter().filter(|&&first| first != home);
        let vias = firsts.flat_map(|&first| {
            let seconds = helpers.iter().filter(move |&&second| second != first);
            seconds.map(move |&second| vec![first, second]).chain([vec![first]])
        });
        let vias = vias.chain([Vec::new()]).filter(|via| via.last() != Some(&end));
        let mut routes: Vec<_> = vias.filter_map(|via| planner.route(goal, &via).ok()).collect();
        routes.sort_by(|a, b| a.delta_v().total_cmp(&b.delta_v()));
        if routes.is_empty() { Err(PlanError::NoRoute) } else { Ok(routes) }
    }

    /// The best route to the celestial of `goal` that passes those of `via` in that order, at most two. It leaves
    /// within four laps of the planet that the craft is parked at, or of the craft's own orbit.
    pub fn route(&self, goal: &Goal, via: &[CelestialId]) -> Result<Route, PlanError> {
        let (planner, centre) = self.at_start_of_route(goal)?;
        let mut sequence = planner.sequence(goal, centre, via)?;
        let first = planner.time_to_get_ready(&sequence);
        let mut times = best_times(&sequence, first).ok_or(PlanError::NoRoute)?;
        // A craft that waits in an orbit of its own is pulled off its conic, above all by the planet that it has just
        // left. So the conic is taken again where it will really be at the departure, and the dates are mended.
        for _ in 0..if sequence.parking.is_none() { RETAKES } else { 0 } {
            let then = Pass::at(&planner.coast_at(planner.tick_in(times[0])), centre).conic;
            let now = then.state_after(-times[0]);
            sequence.home = Conic::new(then.gm(), now.position, now.velocity);
            times = follow_downhill(&sequence, first, times).1;
        }
        planner.route_at(&sequence, &times, goal, centre).ok_or(PlanError::NoRoute)
    }

    /// The route that leaves and passes at those times.
    pub(super) fn route_at(
        &self,
        sequence: &Sequence,
        times: &[f64],
        goal: &Goal,
        centre: CelestialId,
    ) -> Option<Route> {
        let (_, excesses) = sequence.cheapest(times)?;
        let leg = |(index, stop): (usize, &Waypoint)| {
            let (start, [leaving, arriving]) =
                (sequence.origin(index).state_after(times[index]), excesses[index]);
            let swing = excesses.get(index + 1).map(|next| stop.well.swing(arriving, next[0]));
            RouteLeg {
                orbit: Conic::new(sequence.centre.gm, start.position, start.velocity + leaving),
                to: stop.id,
                arrival: self.tick_in(times[index + 1]),
                periapsis: swing.map_or(goal.distance, |swing| swing.periapsis),
                clockwise: swing.map_or(goal.clockwise, |swing| swing.clockwise),
                delta_v: swing.map_or_else(|| sequence.capture_cost(arriving), |swing| swing.delta_v),
            }
        };
        Some(Route {
            centre,
            departure: self.tick_in(times[0]),
            departure_delta_v: sequence.departure_cost(excesses[0][0]),
            legs: sequence.stops.iter().enumerate().map(leg).collect(),
        })
    }

    /// The planner once the craft is parked at a planet or free of it, and what the route goes round.
    fn at_start_of_route(&self, goal: &Goal) -> Result<(Self, CelestialId), PlanError> {
        let (primary, ephemeris) = (self.primary()?, self.coast.ephemeris());
        let end = goal.swings_round(ephemeris).ok_or(PlanError::NoRoute)?;
        let centre = ephemeris.parent_of(end).ok_or(PlanError::TooRemote)?;
        if primary == end {
            return Err(PlanError::AlreadyThere);
        } else if primary != centre && ephemeris.parent_of(primary) != Some(centre) {
            return Err(PlanError::TooRemote);
        }
        Ok((self.once_outside(goal).unwrap_or_else(|| self.clone()), centre))
    }

    pub(super) fn sequence(
        &self,
        goal: &Goal,
        centre: CelestialId,
        via: &[CelestialId],
    ) -> Result<Sequence, PlanError> {
        let (primary, ephemeris) = (self.primary()?, self.coast.ephemeris());
        let Target::Celestial(end) = goal.target else { return Err(PlanError::NoRoute) };
        let ids = [&[primary], via, &[end]].concat();
        let is_usable =
            |&id: &CelestialId| ephemeris.parent_of(id) == Some(centre) && ephemeris.celestial(id).gm > 0.0;
        // With no burn between them, two passes by one planet have the same excess speed, and the second adds nothing
        // that Lambert's problem can find.
        if via.len() > Route::MAX_ASSISTS
            || !ids[1..].iter().all(is_usable)
            || ids.windows(2).any(|pair| pair[0] == pair[1])
        {
            return Err(PlanError::NoRoute);
        }
        let own = Pass::at(&self.coast, primary).conic;
        let is_parked = primary != centre;
        Ok(Sequence {
            centre: Centre::new(ephemeris, centre),
            home: if is_parked { Waypoint::new(ephemeris, primary, centre).orbit } else { own },
            parking: is_parked.then(|| (own.gm(), own.semi_major_axis().unwrap_or(own.periapsis()))),
            stops: ids[1..].iter().map(|&id| Waypoint::new(ephemeris, id, centre)).collect(),
            capture: (goal.distance, captured_energy(ephemeris, end, goal.distance)),
        })
    }

    /// Seconds before which a route cannot leave: from a parking orbit the burn may be up to a lap early.
    fn time_to_get_ready(&self, sequence: &Sequence) -> f64 {
        let lap = sequence
            .parking
            .map_or(0.0, |(gm, radius)| std::f64::consts::TAU * radius / circular_speed(gm, radius));
        lap + 2.0 * self.seconds_to(self.earliest(direct_cost(sequence)))
    }

    /// The celestials that are worth passing on the way: heavy ones, not far beyond either end.
    fn helpers(&self, direct: &Sequence, centre: CelestialId) -> Vec<CelestialId> {
        let ephemeris = self.coast.ephemeris();
        let farthest = 1.1 * size(&direct.home).max(size(&direct.stops[0].orbit));
        let siblings = ephemeris
            .celestials()
            .filter(|&(id, body)| body.gm > 0.0 && ephemeris.parent_of(id) == Some(centre));
        let near = siblings
            .map(|(id, _)| Waypoint::new(ephemeris, id, centre))
            .filter(|stop| size(&stop.orbit) < farthest);
        let pull = |stop: &Waypoint| {
            circular_speed(stop.well.gm, stop.well.radii[0])
                / circular_speed(direct.centre.gm, size(&stop.orbit))
        };
        let mut helpers: Vec<_> =
            near.filter(|stop| pull(stop) > LEAST_PULL && stop.id != direct.stops[0].id).collect();
        helpers.sort_by(|a, b| pull(b).total_cmp(&pull(a)));
        helpers.iter().take(MOST_HELPERS).map(|stop| stop.id).collect()
    }
}

fn size(orbit: &Conic) -> f64 {
    orbit.semi_major_axis().unwrap_or(orbit.state().position.length())
}

/// What a Hohmann transfer between the two ends would cost, m/s.
fn direct_cost(sequence: &Sequence) -> f64 {
    let end = &sequence.stops[sequence.stops.len() - 1].orbit;
    let hohmann = Hohmann::new(sequence.centre.gm, size(&sequence.home), size(end));
    sequence.departure_cost(DVec2::X * hohmann.departure) + sequence.capture_cost(DVec2::X * hohmann.arrival)
}

/// Seconds between the dates of the grid.
pub(super) fn date_step(sequence: &Sequence) -> f64 {
    let lap = lap_time(&sequence.home);
    let quickest = sequence.stops.iter().map(|stop| lap_time(&stop.orbit)).fold(lap, f64::min);
    (quickest / DATES_PER_LAP).max(LONGEST_WAIT * lap / MOST_DEPARTURES)
}

/// The speed on a circle as large as the starting orbit, m/s.
fn home_speed(sequence: &Sequence) -> f64 {
    circular_speed(sequence.centre.gm, size(&sequence.home))
}

/// What a second of the whole trip is worth, m/s.
fn price_of_time(sequence: &Sequence) -> f64 {
    COST_PER_LAP * home_speed(sequence) / lap_time(&sequence.home)
}

/// Seconds to the departure, no fewer than `first`, and to each pass.
fn best_times(sequence: &Sequence, first: f64) -> Option<Vec<f64>> {
    let (step, price) = (date_step(sequence), price_of_time(sequence));
    let grid = Grid { first, step, departures: (LONGEST_WAIT * lap_time(&sequence.home) / step) as u64 };
    // The second term is for orbits that are not circles, between which a Hohmann transfer says little.
    let bound = DEAREST_SHARE * direct_cost(sequence) + sequence.home.eccentricity() * home_speed(sequence);
    let mut found = grid.routes(sequence, bound);
    let priced = |(cost, times): &(f64, Vec<f64>)| cost + price * times[times.len() - 1];
    found.sort_by(|a, b| priced(a).total_cmp(&priced(b)));

    let mut starts: Vec<Vec<f64>> = Vec::new();
    for (_, times) in found {
        // The last leg is long and its end matters little, so routes that differ only there count as one.
        let flybys = &times[..times.len() - 1];
        let is_near =
            |start: &Vec<f64>| flybys.iter().zip(start).all(|(a, b)| (a - b).abs() < START_SPACING * step);
        if starts.len() < STARTS && !starts.iter().any(is_near) {
            starts.push(times);
        }
    }
    let refined = starts.into_iter().map(|start| follow_downhill(sequence, first, start));
    refined.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, times)| times)
}

/// The best times near `start`, with their cost.
fn follow_downhill(sequence: &Sequence, first: f64, start: Vec<f64>) -> (f64, Vec<f64>) {
    let price = price_of_time(sequence);
    minimise(start, date_step(sequence), |times| {
        let cheapest = sequence.cheapest(times).filter(|_| times[0] >= first);
        cheapest.map_or(f64::INFINITY, |(cost, _)| cost + price * times[times.len() - 1])
    })
}
