//! Getting away: from a path that meets a surface, and from a moon or planet for what it goes round.

use std::f64::consts::TAU;

use glam::DVec2;
use periapse_geometry::direction;
use periapse_physics::{CelestialId, Tick};

use super::planner::conic_of;
use super::reshape::change_to_apsis;
use super::survey::nearest_pass;
use super::tangent::{apsis_speed, cheapest_touching};
use crate::conic::lap_time;
use crate::{Burn, Conic, Goal, Hazard, Hohmann, PlanError, Planner, Sphere, State, Target};

/// Places round a parking orbit that are tried for the burn that leaves it.
const EJECTION_TRIES: u32 = 240;
/// A search under the true forces tries so many places round the orbit, with each of these shares of the speed that
/// conics ask for, and corrects so many of the best.
const SHOOTING_PLACES: u32 = 24;
const SHOOTING_SPEEDS: [f64; 5] = [0.97, 0.99, 1.0, 1.02, 1.08];
const SHOOTING_TRIES: usize = 5;

/// The shares of its speed by which a craft that cannot aim past a surface tries to push itself clear.
const EVASIONS: [f64; 4] = [0.003, 0.015, 0.06, 0.2];

impl Planner {
    /// The burn, as soon as may be, after which the path passes clear over a hazard. None if it is too late.
    pub fn evade(&self, hazard: Hazard) -> Option<Burn> {
        self.check_engine().ok()?;
        let (id, ephemeris) = (hazard.celestial, self.coast.ephemeris());
        let (sphere, now) = (Sphere::of(ephemeris, id), conic_of(&self.coast, id));
        let pass = conic_of(&self.coast_at(hazard.tick), id);
        let beyond = TAU * sphere.floor / pass.state().velocity.length().max(sphere.low_speed);
        let until = self.tick_in(1.2 * self.seconds_to(hazard.tick) + beyond);
        let distance = now.state().position.length();
        let heights = [sphere.low, 0.8 * sphere.floor + 0.2 * sphere.low].map(|radius| radius.min(distance));
        let is_in_sphere = distance < sphere.edge;
        let burns =
            heights.into_iter().flat_map(|radius| [(radius, 1.0), (radius, -1.0)]).map(|(radius, side)| {
                let sense = side * pass.sense();
                let guess = self.earliest_burn(|coast| {
                    let orbit = conic_of(coast, id);
                    let over = cheapest_touching(&orbit, &sphere, radius, sense, |_| 0.0);
                    over.filter(|_| is_in_sphere)
                        .map_or(DVec2::ZERO, |(after, _)| after.state().velocity - orbit.state().velocity)
                });
                if is_in_sphere && self.survey(&[guess], until).is_ok() {
                    return guess;
                }
                let goal = Goal { target: Target::Celestial(id), distance: radius, clockwise: sense < 0.0 };
                self.refine_periapsis(guess, &goal, id, hazard.tick)
            });
        // Where a moon has a hand in the fall, aiming fails. Nearly any push will then do, so the least is looked for.
        let speed = now.state().velocity.length().max(sphere.low_speed);
        let pushes = EVASIONS.into_iter().flat_map(|share| {
            let push = move |eighth| direction(TAU * f64::from(eighth) / 8.0) * (share * speed);
            (0..8).map(push).map(|push| Burn {
                tick: self.earliest(push.length()),
                prograde: push.x,
                radial: push.y,
            })
        });
        burns.chain(pushes).find(|&burn| self.survey(&[burn], until).is_ok())
    }

    /// The burn that leaves a moon for a low periapsis at its planet, which `goal` names, and about when that comes.
    pub fn return_to_parent(&self, goal: &Goal) -> Result<(Burn, Tick), PlanError> {
        match (Sphere::of(self.coast.ephemeris(), self.primary()?).parent, &goal.target) {
            (Some(parent), &Target::Celestial(id)) if id == parent => self.leave(goal.distance),
            _ => Err(PlanError::TooRemote),
        }
    }

    /// The burn that leaves the primary on an orbit round its parent that touches `radius` metres, and about when it
    /// does. Where no such burn is found, it is one that at least gets away in that direction.
    pub fn leave(&self, radius: f64) -> Result<(Burn, Tick), PlanError> {
        let ephemeris = self.coast.ephemeris();
        let sphere = Sphere::of(ephemeris, self.primary()?);
        let (orbit, parent) = sphere.orbit(ephemeris).zip(sphere.parent).ok_or(PlanError::TooRemote)?;
        let gm = ephemeris.celestial(sphere.celestial).gm;
        let flight = Hohmann::new(orbit.gm(), orbit.state().position.length(), radius).seconds;
        // Any slower, and it would linger at the edge, where the tide may bring it back.
        let least = (gm / sphere.edge).sqrt();
        let excess_at = |seconds: f64| {
            let then = orbit.state_after(seconds);
            let change = change_to_apsis(&Conic::new(orbit.gm(), then.position, then.velocity), radius);
            change.try_normalize().unwrap_or(-then.velocity.normalize()) * change.length().max(least)
        };
        let first = self.eject(sphere.celestial, excess_at(0.0));
        let to_edge = 0.3 * (sphere.edge / excess_at(0.0).length()).min(0.2 * lap_time(&orbit));
        let guess = self.eject(sphere.celestial, excess_at(self.seconds_to(first.tick) + to_edge));
        let arrival = self.tick_in(self.seconds_to(guess.tick) + flight);
        let gets_away = |burn: &Burn| {
            let out = self.after(&[*burn]).time_beyond(
                sphere.celestial,
                sphere.edge,
                arrival.max(self.tick_in(lap_time(&orbit))),
            );
            burn.delta_v() < 1.3 * guess.delta_v() + least
                && out.is_some_and(|out| self.survey(&[*burn], out).is_ok())
        };
        let is_aimable = excess_at(0.0).length() > 1.5 * least && radius < Sphere::of(ephemeris, parent).edge;
        let aimed = (is_aimable && self.is_brief(&guess))
            .then(|| self.refine_touching(guess, parent, radius, arrival));
        let burn = aimed.into_iter().chain([guess, first]).find(gets_away);
        Ok((
            burn.ok_or(if self.is_brief(&guess) { PlanError::NoTransfer } else { PlanError::NoEngine })?,
            arrival,
        ))
    }

    /// A burn from a parking orbit to a pass by the celestial of `goal`, and when that comes. It is found by flying
    /// many, for where conics are no guide: between twin planets, say.
    pub fn shoot(&self, goal: &Goal) -> Result<(Burn, Tick), PlanError> {
        let (primary, ephemeris) = (self.primary()?, self.coast.ephemeris());
        let &Target::Celestial(id) = &goal.target else { return Err(PlanError::NoTransfer) };
        let (parking, other) = (conic_of(&self.coast, primary), ephemeris.celestial(id));
        let distance = other.motion.position.distance(ephemeris.celestial(primary).motion.position);
        let flight = 2.0 * Hohmann::new(parking.gm() + other.gm, parking.periapsis(), distance).seconds;
        let lap = parking.period().filter(|&lap| lap < flight).ok_or(PlanError::NoTransfer)?;
        let change = |orbit: &Conic, share: f64| {
            let State { position, velocity } = orbit.state();
            velocity.normalize() * (share * apsis_speed(orbit.gm(), position.length(), distance)) - velocity
        };
        let start = self.seconds_to(self.earliest(change(&parking, 1.1).length()));
        let (mut place, mut shots) = (self.coast.clone(), Vec::new());
        for index in 0..SHOOTING_PLACES {
            let wait = start + lap * f64::from(index) / f64::from(SHOOTING_PLACES);
            place.advance_to(self.tick_in(wait));
            for share in SHOOTING_SPEEDS {
                let change = change(&conic_of(&place, primary), share);
                let kicked = place.restarted(
                    place.ephemeris().clone(),
                    place.position(),
                    place.velocity() + change,
                    1.0,
                );
                let (tick, pass) = nearest_pass(kicked, id, 3.0 * goal.distance, self.tick_in(wait + flight));
                let miss = pass.state().position.length() / distance;
                shots.push((miss + 2.0 * share, Burn::adding(&place, change), tick));
            }
        }
        shots.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut corrected = shots
            .into_iter()
            .filter(|(_, guess, _)| self.is_brief(guess))
            .take(SHOOTING_TRIES)
            .filter_map(|(_, guess, tick)| {
                let burn = self.refine_periapsis(guess, goal, id, tick);
                let arrival =
                    self.passes(burn, goal, id, tick).filter(|_| burn.delta_v() < 1.3 * guess.delta_v())?;
                Some((burn, arrival))
            });
        corrected.next().ok_or(PlanError::NoTransfer)
    }

    /// The cheapest burn of the next lap that leaves `planet` with the velocity `excess` once far from it.
    pub(super) fn eject(&self, planet: CelestialId, excess: DVec2) -> Burn {
        let change = |orbit: Conic| {
            // Battin's velocity for the hyperbola through a point with a given asymptote.
            let State { position, velocity } = orbit.state();
            let (up, out, speed) =
                (position.normalize(), excess.normalize_or(DVec2::X), excess.length().max(1e-3));
            let root = (1.0
                + 4.0 * orbit.gm() / (position.length() * speed * speed * (1.0 + out.dot(up)).max(1e-9)))
            .sqrt();
            0.5 * speed * ((root + 1.0) * out + (root - 1.0) * up) - velocity
        };
        let (orbit, floor) =
            (conic_of(&self.coast, planet), Sphere::of(self.coast.ephemeris(), planet).floor);
        let cost = |seconds: f64| {
            let state = orbit.state_after(seconds);
            let change = change(Conic::new(orbit.gm(), state.position, state.velocity));
            let after = Conic::new(orbit.gm(), state.position, state.velocity + change);
            let dives = after.state().range_rate() < 0.0 && after.periapsis() < floor;
            change.length() * if dives { 10.0 } else { 1.0 }
        };
        let times = |first: f64| {
            (0..EJECTION_TRIES)
                .map(move |step| first + lap_time(&orbit) * f64::from(step) / f64::from(EJECTION_TRIES))
        };
        let cheapest = |first: f64| {
            let costs = times(first).map(|seconds| (cost(seconds), seconds));
            costs.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(first, |(_, seconds)| seconds)
        };
        let soonest = self.seconds_to(self.earliest(1.1 * cost(cheapest(0.0))));
        let coast = self.coast_at(self.tick_in(cheapest(soonest)));
        Burn::adding(&coast, change(conic_of(&coast, planet)))
    }
}
