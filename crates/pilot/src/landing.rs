//! Landing on, and rising from, a world without air.
//!
//! A landing falls for as long as it dares, brakes against its motion over the ground, and comes down the last few
//! hundred metres upright. The braking is a gravity turn: it suits a grazing path and a straight drop alike, and it
//! is steered by flying the rest of it in advance, each period, to find the throttle that ends it at the gate.

use glam::DVec2;
use periapse_orbits::{Conic, StagedRocket, State, bisect};
use periapse_physics::Celestial;
use serde::{Deserialize, Serialize};

use crate::{CONTROL_PERIOD, Command, Vehicle, approach_speed};

/// The throttle that braking is planned on. The rest is for errors.
const PLANNED_THROTTLE: f64 = 0.92;
/// Steps in the time that full thrust would take to stop the craft.
const SIMULATION_STEPS: f64 = 32.0;
/// The share of the thrust beyond its weight that the last descent counts on.
const DESCENT_BRAKING: f64 = 0.4;
/// m/s at touchdown: too slow to bounce.
const TOUCHDOWN_SPEED: f64 = 0.15;
/// A craft is still below this share of the speed that gravity gives in a period.
const STILL_SHARE: f64 = 0.05;
/// Metres up at which it has slowed to that.
const FLARE_HEIGHT: f64 = 0.3;
/// Radians from upright in the last descent.
const MAX_TILT: f64 = 0.5;
/// Radians of orbit between decisions while it falls.
const LONGEST_FALL: f64 = 0.1;
/// Seconds in which an error of vertical speed is corrected.
const VERTICAL_RESPONSE: f64 = 0.6;

/// How far a landing has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum LandingPhase {
    /// Waiting to brake.
    #[default]
    Falling,
    /// Thrusting against the motion over the ground.
    Braking,
    /// Coming down upright.
    Descending,
    /// On the ground with the engines off.
    Settling,
}

/// The memory of one landing.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Landing {
    phase: LandingPhase,
    legs: f64,
    /// Seconds until braking starts, as of the last step while falling.
    to_braking: f64,
}

/// A craft over a surface.
#[derive(Clone, Copy)]
struct Flight {
    ground: Celestial,
    /// Relative to the ground's centre.
    state: State,
}

impl Flight {
    fn new(vehicle: &Vehicle<'_>, ground: Celestial) -> Self {
        Self { ground, state: State::from(vehicle.motion) - ground.motion.into() }
    }

    fn up(&self) -> DVec2 {
        self.state.position.normalize_or(DVec2::Y)
    }

    fn altitude(&self) -> f64 {
        self.state.position.length() - self.ground.radius
    }

    fn over_ground(&self) -> DVec2 {
        self.state.velocity - self.state.position.perp() * self.ground.motion.spin
    }

    fn gravity(&self) -> f64 {
        self.ground.gm / self.state.position.length_squared()
    }

    /// Gravity less what going round takes off it, m/s².
    fn effective_gravity(&self) -> f64 {
        let rate = self.state.angular_rate();
        self.gravity() - rate * rate * self.state.position.length()
    }

    fn conic(&self) -> Conic {
        Conic::new(self.ground.gm, self.state.position, self.state.velocity)
    }

    /// The share of full thrust, as a vector. An `effort` above 1 is full thrust, tipped upward by the excess.
    fn braking(&self, effort: f64) -> DVec2 {
        let against = -self.over_ground().normalize_or(-self.up());
        (against + self.up() * (effort - 1.0).max(0.0)).normalize_or(self.up()) * effort.min(1.0)
    }

    /// The lowest altitude on the way to slowing to `end_speed` at that effort, simulated by the midpoint method.
    fn lowest_while_braking(mut self, stages: &StagedRocket, effort: f64, end_speed: f64) -> f64 {
        let (mut rocket, mut later) = (stages.first(), stages.later().iter());
        let step = self.over_ground().length() / (rocket.acceleration() * SIMULATION_STEPS);

        let (mut lowest, mut mass) = (self.altitude(), rocket.mass);
        for _ in 0..8 * SIMULATION_STEPS as usize {
            let excess = self.over_ground().length() - end_speed;
            if excess <= 1e-3 * end_speed || lowest < 0.0 {
                break;
            }
            if mass <= rocket.dry_mass
                && let Some(&next) = later.next()
            {
                (rocket, mass) = (next, next.mass);
            }
            let burnt = step * effort.min(1.0) * rocket.thrust / rocket.exhaust_speed;
            let full = rocket.thrust / (mass - 0.5 * burnt).max(rocket.dry_mass);
            let acceleration = |at: &Self| at.braking(effort) * full - at.up() * at.gravity();
            let to_staging = if later.len() > 0 { (mass - rocket.dry_mass) / burnt + 1e-9 } else { 1.0 };
            let seconds = (step * to_staging.min(1.0)).min(excess / (full * effort.min(1.0)));
            let State { position, velocity } = self.state;
            let half = State::new(
                position + 0.5 * seconds * velocity,
                velocity + 0.5 * seconds * acceleration(&self),
            );
            let change = seconds * acceleration(&Self { state: half, ..self });
            self.state = State::new(position + seconds * (velocity + 0.5 * change), velocity + change);
            (lowest, mass) = (lowest.min(self.altitude()), mass - burnt * seconds / step);
        }
        lowest
    }
}

/// Where braking hands over to the last descent: high and fast enough to swing upright in time.
struct Gate {
    speed: f64,
    altitude: f64,
    /// Seconds in which tilting mends a drift.
    drift_time: f64,
    /// m/s².
    braking: f64,
}

impl Gate {
    fn new(vehicle: &Vehicle<'_>, ground: &Celestial, legs: f64) -> Self {
        let gravity = ground.gm / (ground.radius * ground.radius);
        let drift_time = vehicle.turn_limits().time_to_turn(MAX_TILT).max(2.0);
        let full = vehicle.rocket().acceleration();
        let braking =
            (DESCENT_BRAKING * (full - gravity)).clamp(0.05 * full, gravity.max(1.0).max(0.05 * full));
        let speed = (1.5 * gravity * drift_time).max(1.0);
        Self {
            speed,
            altitude: legs + 10.0 + 2.0 * speed * drift_time + 0.5 * speed * speed / braking,
            drift_time,
            braking,
        }
    }
}

impl Landing {
    /// A landing for a craft whose centre stands `legs` metres above the ground when its engines point down.
    pub fn new(legs: f64) -> Self {
        Self { phase: LandingPhase::Falling, legs, to_braking: 0.0 }
    }

    /// The same landing under power from where the craft is: for a moonlet, where the tide leaves no orbit to fall on.
    #[must_use]
    pub fn without_falling(self) -> Self {
        Self { phase: LandingPhase::Braking, ..self }
    }

    /// Changes how high its centre stands, as when it drops a stage or its centre of mass moves, m.
    pub fn set_legs(&mut self, legs: f64) {
        self.legs = legs;
    }

    /// How far it has come.
    pub fn phase(&self) -> LandingPhase {
        self.phase
    }

    /// While it falls: the seconds from the last step until it brakes.
    pub fn time_to_braking(&self) -> Option<f64> {
        (self.phase == LandingPhase::Falling).then_some(self.to_braking)
    }

    /// What to do now; none if the path does not come low enough. The caller notices when the craft is at rest.
    pub fn step(&mut self, vehicle: &Vehicle<'_>, ground: Celestial) -> Option<Command> {
        self.step_staged(vehicle, &vehicle.rocket().into(), ground)
    }

    /// The same for a craft that drops each stage as it runs dry, and brakes on with the next.
    pub fn step_staged(
        &mut self,
        vehicle: &Vehicle<'_>,
        stages: &StagedRocket,
        ground: Celestial,
    ) -> Option<Command> {
        let (flight, gate) = (Flight::new(vehicle, ground), Gate::new(vehicle, &ground, self.legs));
        let height = flight.altitude() - self.legs;
        if self.phase == LandingPhase::Falling {
            self.to_braking = time_to_braking(stages, flight, &gate)?;
        }
        // An engine that takes off more than the gate's speed in one period would overshoot, and chase its own motion.
        let slowest = gate.speed.max(vehicle.rocket().acceleration() * CONTROL_PERIOD);
        self.phase = match self.phase {
            LandingPhase::Falling if self.to_braking > CONTROL_PERIOD => LandingPhase::Falling,
            LandingPhase::Falling | LandingPhase::Braking if flight.over_ground().length() > slowest => {
                LandingPhase::Braking
            }
            LandingPhase::Settling if height < 1.0 + self.legs => LandingPhase::Settling,
            _ if height < TOUCHDOWN_SPEED * CONTROL_PERIOD * 0.1 => LandingPhase::Settling,
            _ => LandingPhase::Descending,
        };
        Some(match self.phase {
            LandingPhase::Falling => fall(vehicle, flight, self.to_braking),
            LandingPhase::Braking => brake(vehicle, stages, flight, &gate),
            LandingPhase::Descending => descend(vehicle, flight, &gate, height),
            LandingPhase::Settling => vehicle.coast(1.0),
        })
    }
}

fn time_to_braking(stages: &StagedRocket, flight: Flight, gate: &Gate) -> Option<f64> {
    let conic = flight.conic();
    let too_late = |seconds: f64| {
        let then = Flight { state: conic.state_after(seconds), ..flight };
        then.lowest_while_braking(stages, PLANNED_THROTTLE, gate.speed) <= gate.altitude
    };
    if too_late(0.0) {
        return Some(0.0);
    }
    // A straight drop is singular at its very periapsis.
    let lowest = (1.0 - 1e-6) * conic.time_to_periapsis()?;
    too_late(lowest).then(|| bisect(0.0, lowest, 28, too_late))
}

fn fall(vehicle: &Vehicle<'_>, flight: Flight, to_braking: f64) -> Command {
    // Waking early, and again, lets other bodies' pull be seen in time.
    let spare = to_braking - 1.2 * vehicle.notice();
    if spare > 1.0 {
        let radian_time = (flight.state.position.length() / flight.gravity()).sqrt();
        return vehicle.coast((0.7 * spare).min(LONGEST_FALL * radian_time).max(1.0));
    }
    let then = Flight { state: flight.conic().state_after(to_braking), ..flight };
    vehicle.burn(DVec2::ZERO, vehicle.heading_to_push(then.braking(1.0))).into()
}

fn brake(vehicle: &Vehicle<'_>, stages: &StagedRocket, flight: Flight, gate: &Gate) -> Command {
    let rocket = vehicle.rocket();
    let effort = bisect(0.5, 2.0, 10, |effort| {
        flight.lowest_while_braking(stages, effort, gate.speed) >= gate.altitude
    });
    let thrust = flight.braking(effort);
    let along = vehicle.in_own_frame(thrust).dot(vehicle.handling.axis).max(0.0) * rocket.acceleration();
    vehicle.push(along, 0.0, vehicle.torque_towards(vehicle.heading_to_push(thrust), 0.0)).into()
}

fn descend(vehicle: &Vehicle<'_>, flight: Flight, gate: &Gate, height: f64) -> Command {
    let (up, side) = (flight.up(), flight.up().perp());
    let (climb, drift) = (up.dot(flight.over_ground()), side.dot(flight.over_ground()));
    let (effective_gravity, slide) =
        (flight.effective_gravity().max(0.0), vehicle.handling.slide / vehicle.mass);

    // A craft that is still, short of the ground, stands on something such as the stage that it has just dropped. It
    // must go quiet to come to rest. If it was only at the top of a hop, gravity ends this within the period.
    let still = (STILL_SHARE * effective_gravity * CONTROL_PERIOD).min(0.6 * TOUCHDOWN_SPEED);
    if flight.over_ground().length() < still {
        return vehicle.coast(CONTROL_PERIOD);
    }
    // It sinks no faster than lets the drift die away first.
    let to_steady = drift.abs() / (MAX_TILT * effective_gravity + 0.3 * slide)
        + gate.drift_time * libm::log1p(drift.abs() / 0.3);
    // The speed is chosen for where the craft will be by the time that it has it.
    let soon = height + climb.min(0.0) * VERTICAL_RESPONSE - FLARE_HEIGHT;
    let free = TOUCHDOWN_SPEED + approach_speed(soon, gate.braking, 2.0 * VERTICAL_RESPONSE);
    let sink = free.min((height + 0.05).max(0.0) / to_steady.max(0.1));
    // It pushes itself down only as far as the speed of a low orbit, and leaves the rest to gravity.
    let least_lift =
        if -climb > (flight.ground.gm / flight.ground.radius).sqrt().max(1.0) { 0.0 } else { f64::MIN };
    let lift = (effective_gravity + (-sink - climb) / VERTICAL_RESPONSE).max(least_lift);

    let room_to_tilt = (height.max(0.0) / (4.0 * gate.drift_time)).clamp(0.05, 1.0) * MAX_TILT;
    let lean = (-drift / (gate.drift_time * effective_gravity.max(slide))).clamp(-room_to_tilt, room_to_tilt);
    let torque =
        vehicle.torque_towards(vehicle.heading_to_push(up + side * lean), flight.state.angular_rate());
    let upright = vehicle.in_own_frame(up).dot(vehicle.handling.axis);
    let along = if upright > 0.2 { lift / upright } else { 0.0 };
    vehicle.push(along, -drift * upright.max(0.0) / (2.0 * VERTICAL_RESPONSE), torque).into()
}

/// The next period of a climb from the ground; none once the apoapsis is at `radius` metres from the centre.
///
/// It rises clear, then leans with the ground's spin as far as it can while still climbing.
pub fn ascend(vehicle: &Vehicle<'_>, ground: Celestial, radius: f64) -> Option<Command> {
    let flight = Flight::new(vehicle, ground);
    let shortfall =
        radius - flight.conic().apoapsis().filter(|&apoapsis| apoapsis < radius * (1.0 - 1e-4))?;
    let (up, full) = (flight.up(), vehicle.rocket().acceleration());
    let response = vehicle.notice();
    let wanted_climb = flight.gravity() * response;
    let lift = ((flight.effective_gravity() + (wanted_climb - up.dot(flight.state.velocity)) / response)
        / full)
        .clamp(0.0, 1.0);
    let clear = (flight.altitude() / (0.5 * wanted_climb * response)).clamp(0.0, 1.0);
    let lean = (1.0 - lift * lift).sqrt() * clear.copysign(ground.motion.spin + 0.0);
    let heading = vehicle.heading_to_push(up * (1.0 - lean * lean).sqrt() + up.perp() * lean);
    // Easing off at the end stops the apoapsis from overshooting.
    let gentle = shortfall * ground.gm
        / (4.0 * radius * radius * flight.state.velocity.length().max(1.0))
        / CONTROL_PERIOD;
    Some(
        vehicle
            .push(
                full.min(gentle + flight.effective_gravity().max(0.0)),
                0.0,
                vehicle.torque_towards(heading, 0.0),
            )
            .into(),
    )
}
