//! Manoeuvres that meet a target.

use glam::DVec2;
use periapse_physics::{CelestialId, Coast, Tick};

use super::coarse::for_looking_ahead;
use super::patched_conic::PatchedConic;
use super::planner::conic_of;
use super::survey::nearest_pass;
use crate::conic::lap_time;
use crate::{
    Burn, Conic, Goal, Horizon, Marker, MarkerKind, Path, PlanError, Planner, Predictor, Sphere, State,
    Target, Window,
};

/// The share by which a periapsis may miss the goal's, for a later correction to mend.
const PASS_TOLERANCE: f64 = 0.05;
/// A departure that takes more than this many times both burns of its window is not the transfer that was chosen.
const DEAREST_SHARE: f64 = 1.2;
/// Revolutions within which a closest approach is looked for: more than the slowest intercept takes.
const APPROACH_REVOLUTIONS: f64 = 18.0;
/// Seconds within which it is looked for on a path that does not go round: ten years.
const APPROACH_SECONDS: f64 = 3.2e8;

/// How far `coast` is at `tick` from a place beside `target`. The offset's x is along the relative velocity.
fn miss(coast: Coast, goal: &Goal, tick: Tick, target: State, offset: DVec2) -> DVec2 {
    let mut coast = for_looking_ahead(coast, tick, goal.celestial());
    coast.advance_to(tick);
    let relative = State::from(&coast) - target;
    relative.position - relative.velocity.normalize_or_zero().rotate(offset)
}

impl Planner {
    /// The burn that leaves in `window` and meets `goal`. From a parking orbit it leaves within a lap of that time.
    pub fn intercept(&self, goal: &Goal, window: &Window) -> Result<Burn, PlanError> {
        if let Some(outside) = self.once_outside(goal) {
            return outside.intercept(goal, window);
        }
        let trip = PatchedConic::new(self, goal)?;
        let lap = trip.leaving.map_or(0.0, |parking| lap_time(&conic_of(&self.coast, parking.around)));
        let lead = self.notice + 3.0 * self.rocket.head_start(window.departure_delta_v) + 0.5 * lap;
        let planner = self.until(self.tick_in((self.seconds_to(window.departure) - lead).max(0.0)));

        let leaving = planner.coast_at(window.departure);
        let centre = Goal { target: Target::Celestial(trip.centre), ..goal.clone() };
        let start = trip.leaving.map_or(State::from(&leaving), |parking| {
            leaving.ephemeris().celestial(parking.around).motion.into()
        });
        let from = start - centre.state_at(leaving.ephemeris(), window.departure);
        let [target, centre] = [goal, &centre].map(|each| each.state_at(leaving.ephemeris(), window.arrival));
        let to = target - centre;
        let flight = planner.seconds_to(window.arrival) - planner.seconds_to(window.departure);
        let arc = trip.transfer(from, to, flight).ok_or(PlanError::NoTransfer)?.arc;
        let guess = match trip.leaving {
            Some(parking) => planner.eject(parking.around, arc.departure - from.velocity),
            None => Burn::adding(&leaving, arc.departure - from.velocity),
        };
        if !planner.is_brief(&guess) || !trip.escapes_on(planner.after(&[guess]).coast()) {
            return Err(PlanError::NoEngine);
        }
        let as_planned = |burn: Burn| match burn.delta_v() < DEAREST_SHARE * window.delta_v() + 1.0 {
            true => planner.checked(burn, goal, window.arrival),
            false => Err(PlanError::NoTransfer),
        };
        let Some(id) = goal.swings_round(leaving.ephemeris()) else {
            return as_planned(
                planner.refine_meeting(guess, goal, window.arrival, |after| trip.escapes_on(after))?,
            );
        };

        // Close to the celestial the path bends too sharply to aim by, so it is first aimed at a gate on the way in.
        let (speed, ephemeris) = (arc.arrival.distance(to.velocity), leaving.ephemeris());
        let sphere = Sphere::of(ephemeris, id).edge;
        let early = (sphere.max(3.0 * goal.distance) / speed).min(0.25 * flight);
        // Gravitational focusing: a hyperbola with the periapsis r has the impact parameter r √(1 + 2GM / r v²).
        let focusing = 2.0 * ephemeris.celestial(id).gm / (goal.distance * speed * speed);
        let gate = -DVec2::new(early * speed, goal.sense() * goal.distance * (1.0 + focusing).sqrt());
        let tick = planner.tick_in(planner.seconds_to(window.arrival) - early);
        let target = goal.state_at(ephemeris, tick);
        // Months of a path that never left the planet would take far too long to follow.
        let through_gate = planner.refine(guess, |after| {
            if trip.escapes_on(&after) { miss(after, goal, tick, target, gate) } else { DVec2::INFINITY }
        });
        // A slow pass bends long before the gate, which then leads astray.
        let aimed_from = |burn: Burn| as_planned(planner.refine_periapsis(burn, goal, id, window.arrival));
        aimed_from(through_gate).or_else(|_| aimed_from(guess))
    }

    /// When the path after `burn` passes the celestial of `goal`, if it does so about as asked and clears everything.
    pub(super) fn passes(&self, burn: Burn, goal: &Goal, id: CelestialId, arrival: Tick) -> Option<Tick> {
        let (tick, pass) = pass_by(self.after(&[burn]).coast, goal, id, arrival);
        let is_near = (pass.periapsis() / goal.distance - 1.0).abs() < PASS_TOLERANCE;
        let to_periapsis =
            pass.time_to_periapsis().filter(|_| pass.state().range_rate() < 0.0).unwrap_or(0.0);
        (is_near && self.survey_to(&[burn], tick, Some(id)).is_ok())
            .then(|| self.tick_in(self.seconds_to(tick) + to_periapsis))
    }

    /// Whether the path after `burn` clears everything, and is at `arrival` so near a body that a small correction will do.
    fn meets(&self, burn: Burn, goal: &Goal, arrival: Tick) -> bool {
        self.survey_to(&[burn], arrival, goal.celestial()).is_ok_and(|there| {
            let relative = State::from(&there) - goal.state_at(self.coast.ephemeris(), arrival);
            let (speed, flight) =
                (relative.velocity.length(), self.seconds_to(arrival) - self.seconds_to(burn.tick));
            // The aim allows for how a long braking burn strays.
            let slack = speed * (0.1 * self.rocket.burn_time(speed) + 1e-3 * flight);
            relative.position.length() < 2.0 * goal.distance + slack
        })
    }

    /// `burn`, if it comes to `goal` at about `arrival` and clears everything on the way.
    fn checked(&self, burn: Burn, goal: &Goal, arrival: Tick) -> Result<Burn, PlanError> {
        let arrives = match goal.swings_round(self.coast.ephemeris()) {
            Some(id) => self.passes(burn, goal, id, arrival).is_some(),
            None => self.meets(burn, goal, arrival),
        };
        if arrives { Ok(burn) } else { Err(PlanError::NoTransfer) }
    }

    /// The burn, as soon as may be, that meets `goal` at `arrival`: a correction, or a short straight hop.
    ///
    /// At a celestial it mends the periapsis, and lets the time of arrival be what it will.
    pub fn aim(&self, goal: &Goal, arrival: Tick) -> Result<Burn, PlanError> {
        self.check_engine()?;
        let nothing = self.earliest_burn(|_| DVec2::ZERO);
        if let Some(id) = goal.swings_round(self.coast.ephemeris()) {
            return self.checked(self.refine_periapsis(nothing, goal, id, arrival), goal, arrival);
        }
        let straight = self.earliest_burn(|coast| {
            let target = goal.state_at(coast.ephemeris(), coast.tick()) - coast.into();
            let seconds = arrival.saturating_sub(coast.tick()).max(1) as f64 * self.seconds_per_tick();
            target.position / seconds + target.velocity
        });
        let target = goal.state_at(self.coast.ephemeris(), arrival);
        let outcome =
            |burn: Burn| miss(self.after(&[burn]).coast, goal, arrival, target, goal.standoff()).length();
        let guess = if outcome(straight) < outcome(nothing) { straight } else { nothing };
        self.checked(self.refine_meeting(guess, goal, arrival, |_| true)?, goal, arrival)
    }

    /// Corrects `guess` so that braking at `arrival` ends at the standoff from a body. Tides bend a long braking
    /// burn, so it is flown once, and the aim is moved by as much as it strayed.
    /// Only paths that are `worth_following` are followed.
    fn refine_meeting(
        &self,
        guess: Burn,
        goal: &Goal,
        arrival: Tick,
        worth_following: impl Fn(&Coast) -> bool,
    ) -> Result<Burn, PlanError> {
        let aimed_at = |guess: Burn, target: State| {
            self.refine(guess, |after| match worth_following(&after) {
                true => miss(after, goal, arrival, target, goal.standoff()),
                false => DVec2::INFINITY,
            })
        };
        let target = goal.state_at(self.coast.ephemeris(), arrival);
        let burn = aimed_at(guess, target);
        let flown = self.after(&[burn]);
        let on_the_way =
            Self { coast: for_looking_ahead(flown.coast.clone(), arrival, goal.celestial()), ..flown };
        let then = on_the_way.coast_at(arrival);
        let speed = then.velocity().distance(target.velocity);
        // Where the burn is brief it strays by nothing, and a second aim would only double the work.
        let seconds = on_the_way.rocket.burn_time(speed);
        let tide = |offset: DVec2| then.ephemeris().gravity(target.position + offset);
        let reach = DVec2::splat(0.5 * speed * seconds + goal.distance);
        if tide(reach).distance(tide(DVec2::ONE * goal.distance)) * seconds * seconds < 0.2 * goal.distance {
            return Ok(burn);
        }
        let stopped = on_the_way.after(&[on_the_way.match_velocity_at(&goal.target, arrival)?]).coast;
        let strayed = (stopped.position() - goal.state_at(self.coast.ephemeris(), stopped.tick()).position)
            - (then.position() - target.position);
        Ok(aimed_at(burn, State::new(target.position - strayed, target.velocity)))
    }

    /// The burn at the closest approach that matches a body's velocity, or enters a circular orbit round a celestial
    /// that is not [small](Sphere::is_small).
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
        // The target is brought up to shortly before the burn once, and not for each trial of it.
        let mut target = target.clone();
        let speed = target.state(self.coast.ephemeris()).velocity.distance(self.coast.velocity());
        if let Target::Body(coast) = &mut target {
            coast.advance_to(tick.saturating_sub(self.earliest(2.0 * speed) - self.coast.tick()).min(tick));
        }
        let shortfall = |coast: &Coast| target.clone().state(coast.ephemeris()).velocity - coast.velocity();
        let coast = self.coast_at(tick.max(self.earliest(0.0)));
        Ok(match target {
            Target::Celestial(id) if !Sphere::of(coast.ephemeris(), id).is_small() => {
                self.circularise_at(id, coast.tick())
            }
            _ => {
                let coast = self.coast_at(coast.tick().max(self.earliest(shortfall(&coast).length())));
                self.refine(Burn::adding(&coast, shortfall(&coast)), |after| shortfall(&after))
            }
        })
    }

    /// Corrects `guess` for the periapsis of `goal`, by the angular momentum: it is smooth even through the centre.
    pub(super) fn refine_periapsis(&self, guess: Burn, goal: &Goal, id: CelestialId, arrival: Tick) -> Burn {
        self.refine(guess, |after| {
            let (_, pass) = pass_by(after, goal, id, arrival);
            let wanted = goal.distance * (2.0 * (pass.energy() + pass.gm() / goal.distance)).max(0.0).sqrt();
            DVec2::X * (pass.angular_momentum() - goal.sense() * wanted)
        })
    }
}

/// The pass by a celestial that is due at about `arrival`, as it stands shortly before its periapsis.
fn pass_by(coast: Coast, goal: &Goal, id: CelestialId, arrival: Tick) -> (Tick, Conic) {
    let until = arrival.saturating_add(arrival.saturating_sub(coast.tick()) / 2);
    nearest_pass(for_looking_ahead(coast, arrival, Some(id)), id, 1.5 * goal.distance, until)
}

fn path_past(coast: Coast, target: &Target, horizon: Horizon) -> Path {
    Predictor::new(coast, horizon).with_target(target.clone()).finish()
}
