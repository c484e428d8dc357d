//! Manoeuvres that meet a target.

use glam::DVec2;
use periapse_physics::{CelestialId, Coast, Ephemeris, Tick};

use super::patched_conic::{PatchedConic, lap_time, orbit_of};
use super::planner::conic_of;
use super::reshape::change_to_apsis;
use crate::{
    Burn, Conic, Frame, Goal, Hohmann, Horizon, Marker, MarkerKind, Path, PlanError, Planner, Predictor,
    State, Target, Window,
};

/// Places round a parking orbit that are tried for the burn that leaves it.
const EJECTION_TRIES: u32 = 240;
/// Revolutions within which a closest approach is looked for: more than the slowest intercept takes.
const APPROACH_REVOLUTIONS: f64 = 18.0;
/// Seconds within which it is looked for on a path that does not go round: ten years.
const APPROACH_SECONDS: f64 = 3.2e8;

/// How far `coast` is at `tick` from a place beside `target`. The offset's x is along the relative velocity.
fn miss(mut coast: Coast, tick: Tick, target: State, offset: DVec2) -> DVec2 {
    coast.advance_to(tick);
    let relative = State::from(&coast) - target;
    relative.position - relative.velocity.normalize_or_zero().rotate(offset)
}

impl Planner {
    /// The burn that leaves in `window` and meets `goal`. From a parking orbit it leaves within a lap of that time.
    pub fn intercept(&self, goal: &Goal, window: &Window) -> Result<Burn, PlanError> {
        let trip = PatchedConic::new(self, goal)?;
        let lap = trip.leaving.map_or(0.0, |parking| lap_time(&conic_of(&self.coast, parking.around)));
        let lead = self.notice + 3.0 * self.rocket.head_start(window.departure_delta_v) + 0.5 * lap;
        let planner = self.until(self.tick_in((self.seconds_to(window.departure) - lead).max(0.0)));

        let leaving = planner.coast_at(window.departure);
        let mut arriving = leaving.ephemeris().clone();
        arriving.advance_to(window.arrival);
        let round_centre = |state: State, then: &Ephemeris| state - then.celestial(trip.centre).motion.into();
        let start = trip.leaving.map_or(State::from(&leaving), |parking| {
            leaving.ephemeris().celestial(parking.around).motion.into()
        });
        let (from, to) = (
            round_centre(start, leaving.ephemeris()),
            round_centre(goal.state_at(&arriving, window.arrival), &arriving),
        );
        let flight = planner.seconds_to(window.arrival) - planner.seconds_to(window.departure);
        let arc = trip.transfer(from, to, flight).ok_or(PlanError::NoTransfer)?.arc;
        let guess = match trip.leaving {
            Some(parking) => planner.eject(parking.around, arc.departure - from.velocity),
            None => Burn::adding(&leaving, arc.departure - from.velocity),
        };
        if !trip.escapes_on(planner.after(&[guess]).coast()) {
            return Err(PlanError::NoEngine);
        }
        let Target::Celestial(id) = goal.target else {
            return planner
                .reject_impact(planner.refine_meeting(guess, goal, window.arrival)?, window.arrival);
        };

        // Close to the celestial the path bends too sharply to aim by, so it is first aimed at a gate on the way in.
        let (speed, ephemeris) = (arc.arrival.distance(to.velocity), leaving.ephemeris());
        let sphere = ephemeris.sphere_of_influence(id);
        let early = (sphere.max(3.0 * goal.distance) / speed).min(0.25 * flight);
        // Gravitational focusing: a hyperbola with the periapsis r has the impact parameter r √(1 + 2GM / r v²).
        let focusing = 2.0 * ephemeris.celestial(id).gm / (goal.distance * speed * speed);
        let gate = -DVec2::new(early * speed, goal.sense() * goal.distance * (1.0 + focusing).sqrt());
        let tick = planner.tick_in(planner.seconds_to(window.arrival) - early);
        let target = goal.state_at(ephemeris, tick);
        // Months of a path that never left the planet would take far too long to follow.
        let through_gate = planner.refine(guess, |after| {
            if trip.escapes_on(&after) { miss(after, tick, target, gate) } else { DVec2::INFINITY }
        });
        planner.reject_impact(planner.refine_periapsis(through_gate, goal, id, window.arrival), tick)
    }

    /// Refuses a burn after which the path meets a surface by `tick`, as that of a weak engine may.
    fn reject_impact(&self, burn: Burn, tick: Tick) -> Result<Burn, PlanError> {
        let horizon = Horizon { ticks: tick.saturating_sub(self.coast.tick()), revolutions: f64::INFINITY };
        let path =
            Predictor::new(self.coast.clone(), horizon).with_staged_plan(&self.rocket, &[burn]).finish();
        match path.impact() {
            Some(impact) if impact.tick <= tick => Err(PlanError::NoTransfer),
            _ => Ok(burn),
        }
    }

    /// The burn that leaves a moon for a low periapsis at its planet, which `goal` names, and about when that comes.
    pub fn return_to_parent(&self, goal: &Goal) -> Result<(Burn, Tick), PlanError> {
        let (moon, ephemeris) = (self.primary()?, self.coast.ephemeris());
        let parent = ephemeris.parent_of(moon);
        let planet = parent
            .filter(|&parent| matches!(goal.target, Target::Celestial(id) if id == parent))
            .ok_or(PlanError::TooRemote)?;
        let orbit = orbit_of(ephemeris, moon, planet);
        let guess = self.eject(moon, change_to_apsis(&orbit, goal.distance));
        let fall = Hohmann::new(orbit.gm(), orbit.state().position.length(), goal.distance).seconds;
        let arrival = self.tick_in(self.seconds_to(guess.tick) + fall);
        Ok((self.refine_periapsis(guess, goal, planet, arrival), arrival))
    }

    /// The burn, as soon as may be, that meets `goal` at `arrival`: a correction, or a short straight hop.
    ///
    /// At a celestial it mends the periapsis, and lets the time of arrival be what it will.
    pub fn aim(&self, goal: &Goal, arrival: Tick) -> Result<Burn, PlanError> {
        self.check_engine()?;
        let nothing = self.earliest_burn(|_| DVec2::ZERO);
        if let Target::Celestial(id) = goal.target {
            return Ok(self.refine_periapsis(nothing, goal, id, arrival));
        }
        let straight = self.earliest_burn(|coast| {
            let target = goal.state_at(coast.ephemeris(), coast.tick()) - coast.into();
            let seconds = arrival.saturating_sub(coast.tick()).max(1) as f64 * self.seconds_per_tick();
            target.position / seconds + target.velocity
        });
        let target = goal.state_at(self.coast.ephemeris(), arrival);
        let outcome = |burn: Burn| miss(self.after(&[burn]).coast, arrival, target, goal.standoff()).length();
        self.refine_meeting(
            if outcome(straight) < outcome(nothing) { straight } else { nothing },
            goal,
            arrival,
        )
    }

    /// Corrects `guess` so that braking at `arrival` ends at the standoff from a body. Tides bend a long braking
    /// burn, so it is flown once, and the aim is moved by as much as it strayed.
    fn refine_meeting(&self, guess: Burn, goal: &Goal, arrival: Tick) -> Result<Burn, PlanError> {
        let aimed_at = |guess: Burn, target: State| {
            self.refine(guess, |after| miss(after, arrival, target, goal.standoff()))
        };
        let target = goal.state_at(self.coast.ephemeris(), arrival);
        let burn = aimed_at(guess, target);
        let on_the_way = self.after(&[burn]);
        let stopped = on_the_way.after(&[on_the_way.match_velocity_at(&goal.target, arrival)?]).coast;
        let strayed = (stopped.position() - goal.state_at(stopped.ephemeris(), stopped.tick()).position)
            - (on_the_way.coast_at(arrival).position() - target.position);
        Ok(aimed_at(burn, State::new(target.position - strayed, target.velocity)))
    }

    /// The burn at the closest approach that matches a body's velocity, or enters a circular orbit round a celestial.
    pub fn match_velocity(&self, target: &Target) -> Result<Burn, PlanError> {
        self.check_engine()?;
        let ticks = self.tick_in(APPROACH_SECONDS) - self.coast.tick();
        let path =
            path_past(self.coast.clone(), target, Horizon { ticks, revolutions: APPROACH_REVOLUTIONS });
        // Later passes by a celestial may be closer, but only the first was aimed.
        let is_periapsis = |marker: &&Marker| match *target {
            Target::Celestial(id) => marker.kind == MarkerKind::Periapsis(id),
            Target::Body(_) => false,
        };
        let closest =
            path.markers().iter().find(is_periapsis).or(path.closest_approach()).map(|marker| marker.tick);
        self.match_velocity_at(target, closest.unwrap_or(0))
    }

    /// Like [`Self::match_velocity`], at `tick` or as soon after it as may be.
    pub fn match_velocity_at(&self, target: &Target, tick: Tick) -> Result<Burn, PlanError> {
        self.check_engine()?;
        let shortfall = |coast: &Coast| target.clone().state(coast.ephemeris()).velocity - coast.velocity();
        let coast = self.coast_at(tick.max(self.earliest(0.0)));
        Ok(match *target {
            Target::Celestial(id) => self.circularise_at(id, coast.tick()),
            Target::Body(_) => {
                let coast = self.coast_at(coast.tick().max(self.earliest(shortfall(&coast).length())));
                self.refine(Burn::adding(&coast, shortfall(&coast)), |after| shortfall(&after))
            }
        })
    }

    /// The cheapest burn of the next lap that leaves `planet` with the velocity `excess` once far from it.
    fn eject(&self, planet: CelestialId, excess: DVec2) -> Burn {
        let change = |orbit: Conic| {
            // Battin's velocity for the hyperbola through a point with a given asymptote.
            let State { position, velocity } = orbit.state();
            let (up, out, speed) =
                (position.normalize(), excess.normalize_or(DVec2::X), excess.length().max(1.0));
            let root = (1.0
                + 4.0 * orbit.gm() / (position.length() * speed * speed * (1.0 + out.dot(up)).max(1e-9)))
            .sqrt();
            0.5 * speed * ((root + 1.0) * out + (root - 1.0) * up) - velocity
        };
        let orbit = conic_of(&self.coast, planet);
        let cost = |seconds: f64| {
            let state = orbit.state_after(seconds);
            change(Conic::new(orbit.gm(), state.position, state.velocity)).length()
        };
        let times = |first: f64| {
            (0..EJECTION_TRIES)
                .map(move |step| first + lap_time(&orbit) * f64::from(step) / f64::from(EJECTION_TRIES))
        };
        let cheapest =
            |first: f64| times(first).min_by(|&a, &b| cost(a).total_cmp(&cost(b))).unwrap_or(first);
        let soonest = self.seconds_to(self.earliest(1.1 * cost(cheapest(0.0))));
        let coast = self.coast_at(self.tick_in(cheapest(soonest)));
        Burn::adding(&coast, change(conic_of(&coast, planet)))
    }

    /// Corrects `guess` for the periapsis of `goal`, by the angular momentum: it is smooth even through the centre.
    fn refine_periapsis(&self, guess: Burn, goal: &Goal, id: CelestialId, arrival: Tick) -> Burn {
        let gm = self.coast.ephemeris().celestial(id).gm;
        self.refine(guess, |after| {
            let left = arrival.saturating_sub(after.tick());
            let path = path_past(
                after,
                &goal.target,
                Horizon { ticks: left + left / 2, revolutions: f64::INFINITY },
            );
            let closest = path.closest_approach().map(|marker| marker.relative);
            let pass = closest.or_else(|| path.state_at(Frame::Target, path.end())).unwrap_or_default();
            let conic = Conic::new(gm, pass.position, pass.velocity);
            let wanted = goal.distance * (2.0 * (conic.energy() + gm / goal.distance)).max(0.0).sqrt();
            DVec2::X * (conic.angular_momentum() - goal.sense() * wanted)
        })
    }
}

fn path_past(coast: Coast, target: &Target, horizon: Horizon) -> Path {
    Predictor::new(coast, horizon).with_target(target.clone()).finish()
}
