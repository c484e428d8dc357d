//! A trip to a target as a two-body problem round the celestial that both go round, with patched ends.

use std::f64::consts::TAU;

use periapse_physics::{CelestialId, Coast, Ephemeris};

use super::planner::conic_of;
use crate::{Conic, Goal, Lambert, LambertArc, PlanError, Planner, State, Target, circular_speed};

/// A transfer stays this share of the centre's radius above its surface, unless it starts or ends lower.
const CLEARANCE: f64 = 0.02;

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
    gm: f64,
    min_radius: f64,
}

/// A celestial's orbit round its parent, in which its own mass counts too.
pub(super) fn orbit_of(ephemeris: &Ephemeris, id: CelestialId, parent: CelestialId) -> Conic {
    let (child, parent) = (ephemeris.celestial(id), ephemeris.celestial(parent));
    let state = State::from(child.motion) - parent.motion.into();
    Conic::new(parent.gm + child.gm, state.position, state.velocity)
}

/// The period, or for an open orbit that of a circle through its present place, s.
pub(super) fn lap_time(conic: &Conic) -> f64 {
    let radius = conic.state().position.length();
    conic.period().unwrap_or(TAU * radius / circular_speed(conic.gm(), radius))
}

impl PatchedConic {
    pub(super) fn new(planner: &Planner, goal: &Goal) -> Result<Self, PlanError> {
        let (primary, ephemeris) = (planner.primary()?, planner.coast.ephemeris());
        let (centre, to, entering) = match &goal.target {
            Target::Celestial(id) if *id == primary => return Err(PlanError::AlreadyThere),
            &Target::Celestial(around) => {
                let parent = ephemeris.parent_of(around).ok_or(PlanError::TooRemote)?;
                let parking = Parking { around, gm: ephemeris.celestial(around).gm, radius: goal.distance };
                (parent, orbit_of(ephemeris, around, parent), Some(parking))
            }
            Target::Body(coast) => {
                let mut coast = coast.clone();
                coast.advance_to(ephemeris.tick());
                let centre = ephemeris.primary_of(coast.position()).ok_or(PlanError::NoPrimary)?;
                (centre, conic_of(&coast, centre), None)
            }
        };
        let (from, leaving) = if centre == primary {
            (conic_of(&planner.coast, centre), None)
        } else if ephemeris.parent_of(primary) == Some(centre) {
            let orbit = conic_of(&planner.coast, primary);
            let parking =
                Parking { around: primary, gm: orbit.gm(), radius: orbit.state().position.length() };
            (orbit_of(ephemeris, primary, centre), Some(parking))
        } else {
            return Err(PlanError::TooRemote);
        };
        let body = ephemeris.celestial(centre);
        let lowest = from.state().position.length().min(to.periapsis());
        let clear = ephemeris.clear_radius(centre);
        let min_radius = clear + (CLEARANCE * body.radius).min(0.5 * (lowest - clear).max(0.0));
        Ok(Self { centre, from, to, leaving, entering, gm: body.gm, min_radius })
    }

    /// Whether a path gets away from the planet that the trip starts at, if there is one, without meeting it.
    pub(super) fn escapes_on(&self, coast: &Coast) -> bool {
        self.leaving.is_none_or(|Parking { around, .. }| {
            let (conic, ephemeris) = (conic_of(coast, around), coast.ephemeris());
            let clears =
                conic.state().range_rate() > 0.0 || conic.periapsis() > ephemeris.clear_radius(around);
            clears
                && conic
                    .apoapsis()
                    .is_none_or(|apoapsis| apoapsis > 0.5 * ephemeris.sphere_of_influence(around))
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
        let clockwise = self.from.sense() < 0.0;
        let problem = Lambert { gm: self.gm, from: from.position, to: to.position, seconds, clockwise };
        // Only about as many revolutions as the two orbits themselves make in the time can be cheap.
        let turns = (seconds / self.transfer_period()).round() as u32;
        let winding =
            (turns.saturating_sub(1)..=turns).filter_map(|turns| problem.after_revolutions(turns)).flatten();
        let arcs = (turns <= 1).then(|| problem.direct()).flatten().into_iter().chain(winding);
        let clears = |arc: &LambertArc| {
            let conic = Conic::new(self.gm, from.position, arc.departure);
            conic.periapsis() > self.min_radius || conic.time_to_periapsis().is_none_or(|time| time > seconds)
        };
        let transfers = arcs.filter(clears).map(|arc| {
            let departure = burn_cost(self.leaving, arc.departure.distance(from.velocity));
            Transfer { arc, costs: [departure, burn_cost(self.entering, arc.arrival.distance(to.velocity))] }
        });
        transfers.min_by(|a, b| (a.costs[0] + a.costs[1]).total_cmp(&(b.costs[0] + b.costs[1])))
    }
}
