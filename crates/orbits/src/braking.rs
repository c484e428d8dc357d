//! The last moment at which a falling craft can light its engines and still stop above the ground.
//!
//! The fall is flown ahead under the celestial's own gravity and air, and from points along it a burn is flown at full
//! thrust against the motion over the ground, with the mass that it sheds and the hills that it passes. The answer
//! belongs to the path and not to the moment of asking, so a countdown to it runs true.

use glam::DVec2;
use periapse_geometry::{angle_of, direction};
use periapse_physics::{Celestial, CelestialId, Ephemeris, Tick};

use crate::root::bisect;
use crate::{Rocket, StagedRocket, State};

/// It lights this much before the very last moment, s: time for a hand to answer.
const REACTION_SECONDS: f64 = 0.5;
/// The most steps of a fall or of a burn. A fall that takes more is too far off to brake for.
const MAX_STEPS: usize = 1500;
/// Steps in the time that gravity or drag takes to change the velocity, and that the engines take to cancel it.
const STEPS_PER_CHANGE: f64 = 16.0;
const SHORTEST_STEP_SECONDS: f64 = 0.05;
/// A craft that is slower than this over the ground has stopped, m/s.
const STOPPED_SPEED: f64 = 0.5;

/// A craft that is to brake, with its engines towards the ground.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Lander {
    rocket: StagedRocket,
    legs: f64,
    drag_area: f64,
    stall_pressure: f64,
}

/// When and where a [`Lander`] brakes.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Braking {
    /// When to light the engines at full thrust, against the motion over the ground. It is now, if that is overdue.
    pub tick: Tick,
    /// The height of its legs above the ground then, m.
    pub altitude: f64,
    /// How long it burns, s.
    pub duration: f64,
    /// Where the burn ends, in the celestial's own turning frame.
    pub point: DVec2,
    /// Whether it stops in time. If not, it is too late, too weak or too short of propellant.
    pub stops: bool,
}

impl Lander {
    /// One whose centre stands `legs` metres above the ground, and that feels no air.
    pub fn new(rocket: &StagedRocket, legs: f64) -> Self {
        Self { rocket: *rocket, legs, drag_area: 0.0, stall_pressure: f64::INFINITY }
    }

    /// With that drag coefficient times area, m², and engines whose thrust falls to nothing at that pressure, Pa.
    pub fn in_air(self, drag_area: f64, stall_pressure: f64) -> Self {
        Self { drag_area, stall_pressure, ..self }
    }

    /// How it brakes for a celestial's ground, from `state` in the scene's frame now. None if it does not come down
    /// within about a lap.
    pub fn braking(&self, ephemeris: &Ephemeris, ground: CelestialId, state: State) -> Option<Braking> {
        let celestial = ephemeris.celestial(ground);
        let descent = Descent { lander: self, ephemeris, id: ground, celestial };
        let fall = descent.fall(Moment { seconds: 0.0, state: state - celestial.motion.into() })?;
        let at = |seconds: f64| {
            let from = fall[fall.partition_point(|moment| moment.seconds <= seconds).max(1) - 1];
            descent.step(from, seconds - from.seconds, self.rocket.first().mass, 0.0)
        };
        let is_late = |seconds: f64| !descent.burn(at(seconds)).1;
        // It is searched for from the end, since in air an early burn may run dry where a late one stops.
        let end = fall[fall.len() - 1].seconds;
        let (mut late, mut lead) = (end, 1.0);
        while lead < 2.0 * end && is_late((end - lead).max(0.0)) {
            (late, lead) = ((end - lead).max(0.0), 2.0 * lead);
        }
        let last = if late > 0.0 { bisect((end - lead).max(0.0), late, 16, is_late) } else { 0.0 };
        let start = at((last - REACTION_SECONDS).max(0.0));
        let (stop, stops) = descent.burn(start);
        Some(Braking {
            tick: ephemeris.tick() + (start.seconds / ephemeris.seconds_per_tick()).round() as Tick,
            altitude: descent.clearance(start),
            duration: stop.seconds - start.seconds,
            point: descent.in_ground_frame(stop),
            stops,
        })
    }
}

/// A state relative to the celestial's centre, so many seconds from now.
#[derive(Clone, Copy)]
struct Moment {
    seconds: f64,
    state: State,
}

struct Descent<'a> {
    lander: &'a Lander,
    ephemeris: &'a Ephemeris,
    id: CelestialId,
    celestial: Celestial,
}

impl Descent<'_> {
    fn over_ground(&self, state: State) -> DVec2 {
        state.velocity - state.position.perp() * self.celestial.motion.spin
    }

    fn in_ground_frame(&self, moment: Moment) -> DVec2 {
        let motion = self.celestial.motion;
        direction(-motion.heading - motion.spin * moment.seconds).rotate(moment.state.position)
    }

    /// The height of the legs above the ground, m.
    fn clearance(&self, moment: Moment) -> f64 {
        let under =
            self.ephemeris.terrain(self.id).map(|terrain| terrain.radius_under(self.in_ground_frame(moment)));
        moment.state.position.length() - under.unwrap_or(self.celestial.radius) - self.lander.legs
    }

    /// For a craft of that mass whose engines would give `thrust` newtons in a vacuum.
    fn acceleration(&self, state: State, mass: f64, thrust: f64) -> DVec2 {
        let (up, distance) = state.position.normalize_and_length();
        let (height, over_ground) = (distance - self.celestial.radius, self.over_ground(state));
        let density = self.ephemeris.atmosphere(self.id).map_or(0.0, |air| air.density(height));
        let stalls = density > 0.0 && thrust > 0.0 && self.lander.stall_pressure.is_finite();
        let loss =
            if stalls { self.ephemeris.pressure(self.id, height) / self.lander.stall_pressure } else { 0.0 };
        let force = thrust * (1.0 - loss).max(0.0)
            + 0.5 * density * self.lander.drag_area * over_ground.length_squared();
        -over_ground.normalize_or(-up) * (force / mass) - up * (self.celestial.gm / (distance * distance))
    }

    /// One step of the classical Runge-Kutta method.
    fn step(&self, from: Moment, seconds: f64, mass: f64, thrust: f64) -> Moment {
        let rate = |state: State| State::new(state.velocity, self.acceleration(state, mass, thrust));
        let along = |rate: State, seconds: f64| State::new(rate.position * seconds, rate.velocity * seconds);
        let first = rate(from.state);
        let second = rate(from.state + along(first, seconds / 2.0));
        let third = rate(from.state + along(second, seconds / 2.0));
        let last = rate(from.state + along(third, seconds));
        let state = from.state + along(first + second + second + third + third + last, seconds / 6.0);
        Moment { seconds: from.seconds + seconds, state }
    }

    /// A step that follows the forces, and passes over no hill or layer of air unseen, s.
    fn longest_step(&self, moment: Moment, clearance: f64, mass: f64) -> f64 {
        let (distance, speed) = (moment.state.position.length(), self.over_ground(moment.state).length());
        let (gravity, height) = (self.celestial.gm / (distance * distance), distance - self.celestial.radius);
        let density = self.ephemeris.atmosphere(self.id).map_or(0.0, |air| air.density(height));
        let slowing = 0.5 * density * self.lander.drag_area * speed / mass;
        let change =
            (distance / moment.state.velocity.length().max((gravity * distance).sqrt())).min(4.0 / slowing);
        let room = 0.5 * clearance / (speed + (gravity * clearance.abs()).sqrt());
        (change / STEPS_PER_CHANGE).min(room.max(SHORTEST_STEP_SECONDS))
    }

    /// Each step of the fall to the ground.
    fn fall(&self, start: Moment) -> Option<Vec<Moment>> {
        let (mut fall, mut moment, mut swept, mass) =
            (Vec::new(), start, 0.0, self.lander.rocket.first().mass);
        while fall.len() < MAX_STEPS && swept < std::f64::consts::TAU && moment.state.position.is_finite() {
            fall.push(moment);
            let clearance = self.clearance(moment);
            if clearance <= 0.0 {
                return Some(fall);
            }
            let from = moment.state.position;
            moment = self.step(moment, self.longest_step(moment, clearance, mass).min(1e6), mass, 0.0);
            swept +=
                angle_of(DVec2::new(from.dot(moment.state.position), from.perp_dot(moment.state.position)))
                    .abs();
        }
        None
    }

    /// Where a burn from `moment` ends, and whether that is because it has stopped.
    fn burn(&self, mut moment: Moment) -> (Moment, bool) {
        let stages = &self.lander.rocket;
        let (mut rocket, mut later) = (stages.first(), stages.later().iter());
        let first_speed = self.over_ground(moment.state).length();
        for _ in 0..MAX_STEPS {
            let (clearance, speed) = (self.clearance(moment), self.over_ground(moment.state).length());
            if clearance <= 0.0 || speed < STOPPED_SPEED {
                return (moment, clearance > 0.0);
            }
            let Rocket { thrust, exhaust_speed, mass, dry_mass } = rocket;
            if mass <= dry_mass || thrust <= 0.0 {
                let Some(&next) = later.next() else { break };
                rocket = next;
                continue;
            }
            let (flow, to_stop) =
                (thrust / exhaust_speed, (0.9 * speed).min(first_speed / STEPS_PER_CHANGE) * mass / thrust);
            let seconds = self
                .longest_step(moment, clearance, mass)
                .min(to_stop)
                .min((mass - dry_mass) / flow * (1.0 + 1e-9));
            moment = self.step(moment, seconds, mass - flow * seconds / 2.0, thrust);
            rocket.mass -= flow * seconds;
        }
        (moment, false)
    }
}
