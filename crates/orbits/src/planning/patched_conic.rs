//! A trip to a target as a two-body problem round the celestial that both go round, with patched ends.

use std::f64::consts::TAU;

use periapse_physics::{CelestialId, Coast};

use super::planner::conic_of;
use crate::conic::lap_time;
use crate::{
    Conic, Goal, Lambert, LambertArc, PlanError, Planner, Sphere, State, Target, bisect, circular_speed,
};

/// A transfer stays this share of the centre's radius above its surface, unless it starts or ends lower.
const CLEARANCE: f64 = 0.02;
/// Below this eccentricity, an orbit is much the same all the way round.
pub(super) const ROUND: f64 = 0.2;
/// A craft that leaves a sphere is taken to be free of it at this many times its radius.
const CLEAR_OF_EDGE: f64 = 1.5;

/// A circular orbit round a planet at one end of the trip.
#[derive(Clone, Copy)]
pub(super) struct Parking {
    pub(super) around: CelestialId,
    gm: f64,
    radius: f64,
}

/// What a change of velocity far from the planet costs, m/s, when it is made from the parking orbit if there is one.
fn burn_cost(parking: Option<Parking>, excess: f64) -> f64 {
    // By conservation of energy, the speed at the parking radius is √(excess² + escape speed²).
    parking.map_or(excess, |Parking { gm, radius, .. }| {
        (excess * excess + 2.0 * gm / radius).sqrt() - circular_speed(gm, radius)
    })
}

/// The cheapest arc between two moments, and what each end costs in m/s.
#[derive(Clone, Copy)]
pub(super) struct Transfer {
    pub(super) arc: LambertArc,
    pub(super) costs: [f64; 2],
}

pub(super) struct PatchedConic {
    pub(super) centre: CelestialId,
    pub(super) from: Conic,
    pub(super) to: Conic,
    pub(super) leaving: Option<Parking>,
    pub(super) entering: Option<Parking>,
    /// The seconds for which each of the two orbits can be counted on.
    pub(super) lasts: [f64; 2],
    gm: f64,
    /// A transfer stays between these, m.
    radii: [f64; 2],
}

/// The seconds until an orbit meets the floor of its sphere, or leaves by the edge.
fn lasts(orbit: &Conic, sphere: &Sphere) -> f64 {
    let to_periapsis = orbit.time_to_periapsis();
    let sinks = to_periapsis.filter(|_| orbit.periapsis() < sphere.floor);
    let leaves = (orbit.apoapsis().is_none_or(|apoapsis| apoapsis > sphere.edge) && sphere.edge.is_finite())
        .then(|| {
            let start = to_periapsis.filter(|_| orbit.state().range_rate() < 0.0).unwrap_or(0.0);
            let longest = orbit
                .period()
                .map_or(2.0 * sphere.edge / circular_speed(orbit.gm(), sphere.edge), |lap| lap / 2.0);
            let end = if start > 0.0 { start + longest } else { orbit.time_to_apoapsis().unwrap_or(longest) };
            bisect(start, end, 24, |seconds| orbit.state_after(seconds).position.length() > sphere.edge)
        });
    sinks.into_iter().chain(leaves).fold(f64::INFINITY, f64::min)
}

impl Planner {
    /// If the craft is not parked but on its way out of its sphere, and `goal` lies outside: the planner from where
    /// it has left.
    pub(super) fn once_outside(&self, goal: &Goal) -> Option<Self> {
        let (own, (centre, _)) = (self.sphere()?, goal.orbit(self.coast.ephemeris()).ok()?);
        let orbit = conic_of(&self.coast, own.celestial);
        let is_leaving = orbit.apoapsis().is_none_or(|apoapsis| apoapsis > own.edge)
            && own.parent == Some(centre.celestial)
            && !matches!(goal.target, Target::Celestial(id) if id == own.celestial);
        let within = self.tick_in(lap_time(&own.orbit(self.coast.ephemeris()).filter(|_| is_leaving)?));
        Some(self.until(self.time_beyond(own.celestial, CLEAR_OF_EDGE * own.edge, within)?))
    }
}

impl PatchedConic {
    pub(super) fn new(planner: &Planner, goal: &Goal) -> Result<Self, PlanError> {
        let (primary, ephemeris) = (planner.primary()?, planner.coast.ephemeris());
        if matches!(goal.target, Target::Celestial(id) if id == primary) {
            return Err(PlanError::AlreadyThere);
        }
        let ((sphere, to), own) = (goal.orbit(ephemeris)?, Sphere::of(ephemeris, primary));
        let (centre, orbit) = (sphere.celestial, conic_of(&planner.coast, primary));
        let entering = goal.swings_round(ephemeris).map(|around| Parking {
            around,
            gm: ephemeris.celestial(around).gm,
            radius: goal.distance,
        });
        let (from, leaving) = match own.orbit(ephemeris) {
            _ if centre == primary => (orbit, None),
            Some(round_centre) if own.parent == Some(centre) => {
                let radius = orbit.state().position.length();
                (round_centre, Some(Parking { around: primary, gm: orbit.gm(), radius }))
            }
            _ => return Err(PlanError::TooRemote),
        };
        let body = ephemeris.celestial(centre);
        let lowest = from.state().position.length().min(to.periapsis().max(sphere.floor));
        let clear = ephemeris.clear_radius(centre).min(lowest).max(sphere.floor);
        let min_radius = clear + (CLEARANCE * body.radius).min(0.5 * (lowest - clear).max(0.0));
        let widest = |orbit: &Conic| orbit.apoapsis().unwrap_or(f64::INFINITY).min(sphere.edge);
        let max_radius = sphere.room.max(widest(&from)).max(widest(&to));
        let lasts = [from, to].map(|orbit| lasts(&orbit, &sphere));
        Ok(Self { centre, from, to, leaving, entering, lasts, gm: body.gm, radii: [min_radius, max_radius] })
    }

    /// Whether a path gets away from the planet that the trip starts at, if there is one, without meeting it.
    pub(super) fn escapes_on(&self, coast: &Coast) -> bool {
        self.leaving.is_none_or(|Parking { around, .. }| {
            let (conic, ephemeris) = (conic_of(coast, around), coast.ephemeris());
            let sphere = Sphere::of(ephemeris, around);
            (conic.state().range_rate() > 0.0 || conic.periapsis() > sphere.floor)
                && conic.apoapsis().is_none_or(|apoapsis| apoapsis > 0.5 * sphere.edge)
        })
    }

    /// The period of the ellipse that touches both orbits, s: twice the time of a Hohmann transfer.
    pub(super) fn transfer_period(&self) -> f64 {
        let size = |conic: &Conic| conic.semi_major_axis().unwrap_or(conic.state().position.length());
        let axis = 0.5 * (size(&self.from) + size(&self.to));
        TAU * axis / circular_speed(self.gm, axis)
    }

    /// The time after which the two come to the same phase again, s.
    pub(super) fn synodic_period(&self) -> f64 {
        1.0 / (self.from.sense() / lap_time(&self.from) - self.to.sense() / lap_time(&self.to)).abs()
    }

    /// The cheapest way from one state to another in `seconds` that clears the surface.
    pub(super) fn transfer(&self, from: State, to: State, seconds: f64) -> Option<Transfer> {
        // Only about as many revolutions as the two orbits themselves make in the time can be cheap.
        let turns = (seconds / self.transfer_period()).round() as u32;
        let is_round = self.from.eccentricity().max(self.to.eccentricity()) < ROUND;
        let other_way = (self.to.sense() != self.from.sense()).then_some(self.to.sense());
        let arcs = [self.from.sense()].into_iter().chain(other_way).flat_map(|sense| {
            let problem = Lambert {
                gm: self.gm,
                from: from.position,
                to: to.position,
                seconds,
                clockwise: sense < 0.0,
            };
            let winding =
                (turns.saturating_sub(1)..=turns).filter_map(move |turns| problem.after_revolutions(turns));
            (turns <= 1 || !is_round).then(|| problem.direct()).flatten().into_iter().chain(winding.flatten())
        });
        let clears = |arc: &LambertArc| {
            let (conic, [least, most]) = (Conic::new(self.gm, from.position, arc.departure), self.radii);
            let comes_later = |time: Option<f64>| time.is_none_or(|time| time > seconds);
            (conic.periapsis() > least || comes_later(conic.time_to_periapsis()))
                && (conic.apoapsis().is_none_or(|apoapsis| apoapsis < most)
                    || comes_later(conic.time_to_apoapsis()))
        };
        let transfers = arcs.filter(clears).map(|arc| {
            let departure = burn_cost(self.leaving, arc.departure.distance(from.velocity));
            Transfer { arc, costs: [departure, burn_cost(self.entering, arc.arrival.distance(to.velocity))] }
        });
        transfers.min_by(|a, b| (a.costs[0] + a.costs[1]).total_cmp(&(b.costs[0] + b.costs[1])))
    }
}
