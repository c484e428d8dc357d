//! Flying under power to one spot of the ground, and down on to it.
//!
//! One law serves the braking from a low orbit, a hop from the ground, and the whole way in to an asteroid. Along the
//! ground it keeps to the speed from which it can just stop over the spot. Up and down, it glides to above the highest
//! ground that is still to cross, and sinks only once it is over the spot. Where the two ask too much, height comes
//! first.

use glam::DVec2;
use periapse_geometry::wrap_angle;
use periapse_orbits::{Conic, StagedRocket, State};
use periapse_physics::Celestial;
use serde::{Deserialize, Serialize};

use crate::{CONTROL_PERIOD, Command, Vehicle, Wrench, approach_speed};

/// The share of what its engines have beyond its weight that it plans to brake with: along the ground, and downwards.
const BRAKING_SHARE: f64 = 0.8;
const SINKING_SHARE: f64 = 0.4;
/// A craft floats, upright and by its thrusters alone, if they give this many times its weight.
const FLOATING_RATIO: f64 = 3.0;
/// m/s at touchdown: too slow to bounce. Where gravity is faint it is at most this share of the speed of a fall
/// through its own size, or one leg would pitch it over.
const TOUCHDOWN_SPEED: (f64, f64) = (0.15, 0.4);
/// How high it passes over the ground, m: at least the first, and farther off the second for each metre still to go,
/// up to the third.
const CLEARANCE: [f64; 3] = [12.0, 0.1, 250.0];
/// It is over the spot within this many metres.
const OVER_SPOT: f64 = 4.0;
/// The longest between decisions, s.
const LONGEST_PERIOD: f64 = 5.0;

/// The ground between a craft and its spot. Radii are those of the craft's centre if it stood there, m.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Course {
    /// Whose ground it is.
    pub ground: Celestial,
    /// Radians to the spot, counter-clockwise.
    pub angle: f64,
    /// Under the craft.
    pub under: f64,
    /// The highest that it could reach before it has climbed or stopped.
    pub near: f64,
    /// The highest as far as the spot.
    pub ridge: f64,
    /// What other celestials and the air add to the ground's gravity, m/s².
    pub drift: DVec2,
    /// The fastest that is worth going against the air, m/s.
    pub top_speed: f64,
}

impl Course {
    /// Over level ground at `radius`, with nothing else pulling.
    pub fn new(ground: Celestial, angle: f64, radius: f64) -> Self {
        Self {
            ground,
            angle,
            under: radius,
            near: radius,
            ridge: radius,
            drift: DVec2::ZERO,
            top_speed: f64::INFINITY,
        }
    }
}

/// The memory of one such flight.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Traverse {
    /// The most that it speeds up to, m/s.
    cruise: f64,
    /// The deceleration along the ground that it counts on, m/s².
    braking: f64,
    /// While it falls freely towards its ignition: the seconds to that, as of the last step.
    to_ignition: Option<f64>,
    is_settling: bool,
}

impl Traverse {
    /// From a hover, the ground or a slow drift. A `caution` above 0 makes it brake more gently.
    pub fn new(vehicle: &Vehicle<'_>, stages: &StagedRocket, course: &Course, caution: f64) -> Self {
        let state = State::from(vehicle.motion) - course.ground.motion.into();
        let gravity = course.ground.gm / (course.under * course.under);
        let way = course.angle.abs() * course.under + (state.position.length() - course.under).abs();
        let speed = (state.velocity - state.position.perp() * course.ground.motion.spin).length();
        // Its weight tells only once it has slowed, and by then it is lighter.
        let full = |share: f64| stages.after(share * speed).acceleration();
        let spare = |share: f64| (full(share) * full(share) - share * gravity * gravity).max(0.0).sqrt();
        let by_engines =
            [0.3, 0.6, 1.0].map(spare).into_iter().fold(1.1 * full(0.0), f64::min).max(0.05 * gravity);
        let braking =
            if floats(vehicle, course) { 0.5 * vehicle.handling.slide / vehicle.mass } else { by_engines };
        // Hovering for the way d at the speed v costs g d / v, and starting and stopping 2 v.
        let cruise =
            (0.5 * gravity * way).sqrt().max((way.sqrt() / 16.0).min(0.02 * stages.delta_v())).max(0.5);
        let braking = BRAKING_SHARE * braking / (1.0 + 0.3 * caution);
        Self { cruise, braking, to_ignition: None, is_settling: false }
    }

    /// The same from an orbit whose lowest part lies [`Self::braking_distance`] short of the spot.
    #[must_use]
    pub fn from_orbit(self) -> Self {
        Self { to_ignition: Some(0.0), ..self }
    }

    /// Metres along the ground in which it stops from `speed`.
    pub fn braking_distance(&self, speed: f64) -> f64 {
        0.5 * speed * speed / self.braking
    }

    /// While it falls freely: the seconds from the last step until it brakes.
    pub fn time_to_ignition(&self) -> Option<f64> {
        self.to_ignition
    }

    /// Whether it is on the ground with the engines off.
    pub fn is_settling(&self) -> bool {
        self.is_settling
    }

    /// What to do now. The caller notices when the craft is at rest.
    pub fn step(&mut self, vehicle: &Vehicle<'_>, course: &Course) -> Command {
        let flight = Flight::new(vehicle, course);
        if self.to_ignition.is_some()
            && let Some(command) = self.fall(vehicle, course, &flight)
        {
            return command;
        }
        self.to_ignition = None;
        self.cruise = self.cruise.min(course.top_speed);
        let (height, to_spot) = (flight.distance - course.under, course.angle * course.under);
        let is_over = to_spot.abs() < OVER_SPOT + 0.15 * height.min(200.0)
            && flight.drift.abs() < 0.3 + 0.05 * height.min(60.0);
        let size = (vehicle.inertia / vehicle.mass).sqrt();
        let touchdown = TOUCHDOWN_SPEED.0.min(TOUCHDOWN_SPEED.1 * (flight.gravity * size).sqrt()).max(0.01);
        // A craft that is asked to sink and does not stands on something, such as the stage that it has just dropped.
        let is_stopped = flight.climb > -0.1 * touchdown && height < 0.5;
        self.is_settling = if self.is_settling {
            height < 1.0 + 0.3 * size
        } else {
            to_spot.abs() < 3.0 * OVER_SPOT && (height < touchdown * CONTROL_PERIOD || is_stopped)
        };
        if self.is_settling {
            return vehicle.coast((0.1 * touchdown / flight.gravity).clamp(1.0, 60.0));
        }

        let is_floating = floats(vehicle, course);
        let full =
            if is_floating { vehicle.handling.slide / vehicle.mass } else { vehicle.rocket().acceleration() };
        let leisure =
            (flight.distance - course.near).min(to_spot.abs().max(height)) / flight.speed().max(self.cruise);
        let period =
            if is_floating { (0.02 * leisure).clamp(CONTROL_PERIOD, LONGEST_PERIOD) } else { CONTROL_PERIOD };
        let tilting = if is_floating { 0.0 } else { vehicle.turn_limits().time_to_turn(0.4) };
        let response = tilting.max(1.0).max(3.0 * period);

        // Along the ground.
        let clearance =
            CLEARANCE[0] + (CLEARANCE[1] * to_spot.abs()).min(CLEARANCE[2]).min(0.1 * course.under);
        let freedom = ((flight.distance - course.near) / CLEARANCE[0]).clamp(0.0, 1.0);
        let closing = flight.drift * to_spot.signum();
        let to_stop = approach_speed(to_spot.abs(), self.braking, 3.0 * response);
        let most = if is_over {
            f64::INFINITY
        } else {
            (self.cruise * freedom).max(if closing > self.cruise { closing } else { 0.0 })
        };
        let slowing =
            if to_stop < most { closing.max(0.0) / (to_stop / self.braking + 3.0 * response) } else { 0.0 };
        let along = to_spot.signum() * ((to_stop.min(most) - closing) / response - slowing);

        // Up and down.
        let sinking = (SINKING_SHARE * (full - flight.gravity)).max(0.03 * full).min(flight.gravity.max(1.0));
        let vertical_response = (0.6_f64).max(3.0 * period);
        let stop_above = |radius: f64| {
            let gap = flight.distance + flight.climb.min(0.0) * vertical_response - radius;
            if gap > 0.0 {
                -approach_speed(gap, sinking, 2.0 * vertical_response)
            } else {
                approach_speed(
                    -gap,
                    (0.7 * flight.weight).max(if is_floating { sinking } else { 0.1 * flight.gravity }),
                    2.0 * vertical_response,
                )
            }
        };
        let (wanted, haste) = if is_over {
            (stop_above(course.under + 2.0 * touchdown).min(0.0) - touchdown, vertical_response)
        } else {
            let (level, to_go) =
                (course.ridge + clearance, to_spot.abs() / (0.5 * closing.max(self.cruise.min(to_stop))));
            let glide = 1.5 * (level - flight.distance) / to_go;
            let lowest = stop_above(course.near + 0.8 * clearance);
            if lowest > glide {
                (lowest, vertical_response)
            } else {
                (glide.max(stop_above(level).min(0.0)), (0.1 * to_go).max(vertical_response))
            }
        };
        // It pushes itself down no faster than it cruises, and leaves the rest to gravity.
        let wanted = wanted.max(flight.climb.min(-self.cruise) - flight.weight.max(0.0) * haste);
        let mut lift = (wanted - flight.climb) / haste + flight.weight;
        let mut side = along + flight.coriolis;
        if is_floating {
            return float(vehicle, &flight, flight.up * lift + flight.up.perp() * side, period, leisure);
        }
        lift = lift.clamp(if flight.weight > 0.0 { 0.1 * flight.weight } else { 0.0 }, full);
        // Near the ground a lean would put one leg down first.
        let lean = 0.05 + ((flight.distance - course.near).max(0.0) / (8.0 * response)).min(1.0) * 0.5;
        let is_low = flight.distance - course.near < 16.0 * response && closing.abs() < 10.0 * response;
        let spare = (full * full - lift * lift).sqrt().max(0.2 * full);
        side = side.clamp(-spare, spare);
        if is_low || is_over {
            side = side.clamp(-lean * flight.gravity.max(lift), lean * flight.gravity.max(lift));
        }
        // With little to push, the direction of the push is noise.
        let pointing =
            flight.up * lift.max(0.7 * flight.weight).max(0.02 * flight.gravity) + flight.up.perp() * side;
        let torque = vehicle.torque_towards(vehicle.heading_to_push(pointing), flight.state.angular_rate());
        let (wanted, axis) =
            (vehicle.in_own_frame(flight.up * lift + flight.up.perp() * side), vehicle.handling.axis);
        let upright = vehicle.in_own_frame(flight.up).dot(axis);
        let push = if upright > 0.7 { lift / upright } else { wanted.dot(axis).max(0.0) };
        vehicle.push(push, if is_low { axis.perp_dot(wanted) } else { 0.0 }, torque).into()
    }

    /// Coasts, and then turns to brake. None once it is time to.
    fn fall(&mut self, vehicle: &Vehicle<'_>, course: &Course, flight: &Flight) -> Option<Command> {
        let ahead = (course.angle * flight.drift.signum()).rem_euclid(std::f64::consts::TAU);
        let orbit = Conic::new(course.ground.gm, flight.state.position, flight.state.velocity);
        let fastest = (orbit.angular_momentum() / orbit.periapsis()
            - course.ground.motion.spin * orbit.periapsis())
        .abs();
        let response = vehicle.turn_limits().time_to_turn(0.4).max(1.0);
        let seconds = (ahead * course.under - self.braking_distance(fastest)) / fastest - 3.0 * response;
        let is_low = flight.distance + 30.0 * flight.climb.min(0.0) < course.near + CLEARANCE[0];
        self.to_ignition = Some(seconds);
        if seconds < CONTROL_PERIOD || is_low {
            None
        } else if seconds > 1.2 * vehicle.notice() + 1.0 {
            Some(vehicle.coast((0.8 * (seconds - 1.2 * vehicle.notice())).max(1.0)))
        } else {
            Some(vehicle.burn(DVec2::ZERO, vehicle.heading_to_push(-flight.up.perp() * flight.drift)).into())
        }
    }
}

/// A craft over turning ground, in polar coordinates.
struct Flight {
    state: State,
    distance: f64,
    up: DVec2,
    /// m/s: upwards, and counter-clockwise over the ground.
    climb: f64,
    drift: f64,
    /// m/s²: the ground's pull; the push up that would hold the climb; the push across that would hold the drift.
    gravity: f64,
    weight: f64,
    coriolis: f64,
}

impl Flight {
    fn new(vehicle: &Vehicle<'_>, course: &Course) -> Self {
        let state = State::from(vehicle.motion) - course.ground.motion.into();
        let (distance, up) = (state.position.length(), state.position.normalize_or(DVec2::Y));
        // Far out it would be ruinous to go round with the ground, so the spin fades with distance.
        let nearness = (1.5 * course.ridge / distance).min(1.0);
        let spin = course.ground.motion.spin * nearness * nearness;
        let (climb, across) = (up.dot(state.velocity), up.perp_dot(state.velocity));
        let gravity = course.ground.gm / (distance * distance);
        Self {
            state,
            distance,
            up,
            climb,
            drift: across - spin * distance,
            gravity,
            weight: gravity - across * across / distance - up.dot(course.drift),
            coriolis: climb * (across / distance + spin) - up.perp_dot(course.drift),
        }
    }

    fn speed(&self) -> f64 {
        DVec2::new(self.climb, self.drift).length()
    }
}

fn floats(vehicle: &Vehicle<'_>, course: &Course) -> bool {
    vehicle.handling.slide > FLOATING_RATIO * vehicle.mass * course.ground.gm / (course.under * course.under)
}

/// Slides, and keeps its engines towards the ground. With `leisure` seconds to spare it turns no faster than it must.
fn float(vehicle: &Vehicle<'_>, flight: &Flight, acceleration: DVec2, period: f64, leisure: f64) -> Command {
    let error = wrap_angle(vehicle.heading_to_push(flight.up) - vehicle.motion.heading);
    let mut limits = vehicle.turn_limits();
    limits.rate = limits.rate.min((8.0 / leisure.max(1.0)).max(0.02));
    let spin = vehicle.motion.spin - flight.state.angular_rate();
    let period = if (vehicle.motion.spin * period).abs() > 0.1 { CONTROL_PERIOD } else { period };
    let force =
        vehicle.in_own_frame(acceleration * vehicle.mass).clamp_length_max(2.0 * vehicle.handling.slide);
    let allocation = vehicle
        .allocator
        .allocate_pure(Wrench::new(force, vehicle.inertia * limits.steer(error, spin, period)));
    Command { firings: allocation.firings, seconds: period }
}
