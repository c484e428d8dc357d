//! Long trips: a departure, a few corrections, and an arrival.

use periapse_orbits::{Conic, Goal, PlanError, Target};
use periapse_physics::{CelestialId, Ephemeris, Tick};
use serde::{Deserialize, Serialize};

use super::leg::{Leg, Purpose};
use super::navigator::{Navigator, Next};
use crate::{seconds_in, ticks_in};

/// Shares of the time left after which a voyage corrects its course: early, when it is cheap, and late, when it is sure.
const VOYAGE_CHECKS: [f64; 3] = [0.15, 0.7, 0.85];
/// The same for a trip to a craft, unless that is over a quarter lap before arrival: whole laps make aiming ill-posed.
const MEETING_CHECK: f64 = 0.7;
/// m/s. A smaller correction is not worth making.
const LEAST_CORRECTION: f64 = 0.002;

/// A trip whose departure burn has been chosen.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Trip {
    pub(super) arrival: Tick,
    /// The celestial that this hop of a voyage ends at.
    pub(super) to: Option<CelestialId>,
    /// About how long the arrival burn takes, s.
    braking_time: f64,
    checks_made: usize,
    check_is_due: bool,
}

impl Trip {
    pub(super) fn new(arrival: Tick, braking_time: f64, to: Option<CelestialId>) -> Self {
        Self { arrival, to, braking_time, checks_made: 0, check_is_due: false }
    }

    pub(super) fn is_voyage(&self) -> bool {
        self.to.is_some()
    }
}

/// The next celestial on the way from an orbit round `from` to one round `to`: a child, a sibling, or else the parent.
fn next_hop(ephemeris: &Ephemeris, from: CelestialId, to: CelestialId) -> Option<CelestialId> {
    let above = ephemeris.parent_of(from);
    let mut lineage = std::iter::successors(Some(to), |&id| ephemeris.parent_of(id));
    lineage
        .find(|&id| ephemeris.parent_of(id).is_some_and(|parent| parent == from || Some(parent) == above))
        .or(above)
}

impl Navigator<'_> {
    pub(super) fn enter_orbit(&mut self, around: CelestialId) -> Next {
        if let Some(leg) = self.orbit_round(around, None)? {
            return Ok(Some(leg));
        }
        // Only a craft that was already passing the celestial still has to be caught by it.
        let ephemeris = self.craft.game.world().ephemeris();
        let low = Goal::new(Target::Celestial(around), ephemeris).distance;
        let stays = |conic: &Conic| {
            conic.periapsis() > ephemeris.celestial(around).radius
                && conic
                    .apoapsis()
                    .is_some_and(|apoapsis| apoapsis < 0.5 * ephemeris.sphere_of_influence(around))
        };
        match self.craft.orbit().map(|orbit| orbit.conic).filter(|conic| !stays(conic)) {
            Some(conic) => self.transfer(conic.periapsis().max(low)),
            None => Ok(None),
        }
    }

    /// Like [`Self::voyage`], and once there off the ground too.
    pub(super) fn orbit_round(&mut self, to: CelestialId, like: Option<Conic>) -> Next {
        match self.voyage(to, like)? {
            None => self.get_aloft(),
            leg => Ok(leg),
        }
    }

    /// The next leg towards the sphere of `to`; none once there.
    ///
    /// It arrives a little below the orbit `like`, and going the same way round.
    pub(super) fn voyage(&mut self, to: CelestialId, like: Option<Conic>) -> Next {
        let ephemeris = self.craft.game.world().ephemeris();
        let goal_at = |hop: CelestialId| {
            let mut goal = Goal::new(Target::Celestial(hop), ephemeris);
            goal.clockwise = ephemeris.celestial(hop).motion.spin < 0.0;
            if let Some(orbit) = like.filter(|_| hop == to) {
                (goal.distance, goal.clockwise) =
                    (goal.distance.max(0.9 * orbit.periapsis()), orbit.sense() < 0.0);
            }
            goal
        };
        if let Some(hop) = self.log.trip.and_then(|trip| trip.to) {
            return self.continue_trip(&goal_at(hop));
        }
        let from = self.craft.primary().ok_or_else(|| PlanError::NoPrimary.to_string())?;
        if from == to {
            return Ok(None);
        }
        if let Some(leg) = self.get_aloft()? {
            return Ok(Some(leg));
        }
        let hop = next_hop(ephemeris, from, to).ok_or_else(|| PlanError::TooRemote.to_string())?;
        if Some(hop) != ephemeris.parent_of(from) {
            return self.depart(&goal_at(hop), Some(hop));
        }
        let (burn, arrival) =
            self.planner()?.return_to_parent(&goal_at(hop)).map_err(|error| error.to_string())?;
        self.log.trip = Some(Trip::new(
            arrival,
            self.vehicle.rocket().burn_time(self.vehicle.rocket().delta_v()),
            Some(hop),
        ));
        self.burn(Purpose::Departure, Ok(burn))
    }

    /// Leaves for `goal` in the best window, or with a weak engine for a circle from which that can be done.
    pub(super) fn depart(&mut self, goal: &Goal, to: Option<CelestialId>) -> Next {
        let planner = self.planner()?;
        let window = planner.best_window(goal).map_err(|error| error.to_string())?;
        self.afford(window.delta_v())?;
        if let Some(radius) = planner.staging_radius(goal, &window) {
            self.log.stage = Some(radius);
            return self.transfer(radius);
        }
        self.log.trip =
            Some(Trip::new(window.arrival, self.vehicle.rocket().burn_time(window.arrival_delta_v), to));
        self.burn(Purpose::Departure, planner.intercept(goal, &window))
    }

    pub(super) fn continue_trip(&mut self, goal: &Goal) -> Next {
        let (planner, Some(mut trip)) = (self.planner()?, self.log.trip.take()) else { return Ok(None) };
        if std::mem::take(&mut trip.check_is_due) {
            trip.checks_made += 1;
            let correction = planner.aim(goal, trip.arrival);
            if correction.is_ok_and(|burn| burn.delta_v() > LEAST_CORRECTION) {
                self.log.trip = Some(trip);
                return self.burn(Purpose::Correction, correction);
            }
        }
        if let Some(until) = self.next_check(trip) {
            self.log.trip = Some(Trip { check_is_due: true, ..trip });
            return Ok(Some(Leg::Coast { until }));
        }
        let arrival = if trip.is_voyage() {
            planner.match_velocity(&goal.target)
        } else {
            planner.match_velocity_at(&goal.target, trip.arrival)
        };
        self.burn(Purpose::Arrival, arrival)
    }

    /// When to correct the course next, if that leaves time to turn twice and to start braking.
    fn next_check(&self, trip: Trip) -> Option<Tick> {
        let left = seconds_in(trip.arrival.saturating_sub(self.now()));
        let before_arrival = if trip.is_voyage() {
            left * (1.0 - VOYAGE_CHECKS.get(trip.checks_made)?)
        } else {
            let lap = self.craft.orbit().and_then(|orbit| orbit.conic.period()).unwrap_or(f64::INFINITY);
            (trip.checks_made == 0).then_some((left * (1.0 - MEETING_CHECK)).min(0.25 * lap))?
        };
        let has_time = before_arrival > 4.0 * self.vehicle.notice() + trip.braking_time;
        has_time.then(|| trip.arrival - ticks_in(before_arrival))
    }
}
