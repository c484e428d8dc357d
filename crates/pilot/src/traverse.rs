//! Flying under power to one spot of the ground, and down on to it.
//!
//! One law serves the braking from a low orbit, a hop from the ground, and the whole way in to an asteroid. Along the
//! ground it keeps to the speed from which it can just stop over the spot. Up and down, it glides to above the highest
//! ground that is still to cross, and sinks only once it is over the spot. Where the two ask too much, height comes
//! first.

use glam::DVec2;
use periapse_geometry::wrap_angle;
use periapse_orbits::{Conic, StagedRocket, State};
use serde::{Deserialize, Serialize};

use crate::course::{Course, Flight, OVER_SPOT};
use crate::{CONTROL_PERIOD, Command, Vehicle, Wrench, approach_speed};

/// The share of what its engines have beyond its weight that it plans to brake with: along the ground, and downwards.
const BRAKING_SHARE: f64 = 0.8;
const SINKING_SHARE: f64 = 0.4;
/// A craft floats, upright and by its thrusters alone, if they give this many times its weight.
const FLOATING_RATIO: f64 = 3.0;
/// It does not begin so if they would take longer than this to stop it, s.
const LONGEST_SLIDE: f64 = 150.0;
/// How high it passes over the ground, m: at least the first, and farther off the second for each metre still to go,
/// up to the third.
const CLEARANCE: [f64; 3] = [12.0, 0.1, 250.0];
/// With this many times the time of a turn before the ground matters, a craft whose engines give this many times its
/// weight coasts, and mends its velocity in bursts: once that is off by the first share, until it is off by the second.
const AT_LEISURE: (f64, f64) = (4.0, 4.0);
const TRIM_BAND: [f64; 2] = [0.25, 0.03];
/// Any craft does so while the tide takes this share of its weight.
const LIFTING_TIDE: f64 = 0.3;
/// The longest between decisions, s.
const LONGEST_PERIOD: f64 = 5.0;

/// The memory of one such flight.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Traverse {
    /// The most that it speeds up to, m/s.
    cruise: f64,
    /// The deceleration along the ground that it counts on, m/s².
    braking: f64,
    /// While it falls freely towards its ignition: the seconds to that, as of the last step.
    to_ignition: Option<f64>,
    /// Whether it flies upright, by its thrusters alone.
    is_floating: bool,
    /// Whether it is in one of the bursts of a coast.
    is_trimming: bool,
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
        let is_floating = floats(vehicle, course, speed / LONGEST_SLIDE);
        let braking = if is_floating { 0.5 * vehicle.handling.slide / vehicle.mass } else { by_engines };
        // Hovering for the way d at the speed v costs g d / v, and starting and stopping 2 v. Near the speed of an orbit
        // it costs next to nothing.
        let orbital = (course.ground.gm / state.position.length()).sqrt();
        let cruise = (0.5 * gravity * way)
            .sqrt()
            .min(0.7 * orbital)
            .max((way.sqrt() / 16.0).min(0.01 * stages.delta_v()))
            .max(0.5);
        let braking = BRAKING_SHARE * braking / (1.0 + 0.3 * caution);
        Self { cruise, braking, to_ignition: None, is_floating, is_trimming: true, is_settling: false }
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
            && let Some(command) = self.fall(vehicle, &flight)
        {
            return command;
        }
        (self.to_ignition, self.cruise) = (None, self.cruise.min(course.top_speed));
        if self.settles(&flight) {
            return vehicle.coast((0.1 * flight.touchdown / flight.gravity).clamp(1.0, 60.0));
        }
        let to_stop_sinking = 0.5 * flight.climb.min(0.0) * flight.climb.min(0.0) / flight.height().max(1.0);
        self.is_floating &= vehicle.handling.slide > vehicle.mass * (to_stop_sinking + flight.weight);
        if !self.is_floating
            && floats(vehicle, course, (flight.speed() / 10.0).max(FLOATING_RATIO * to_stop_sinking))
        {
            self.braking = self.braking.min(BRAKING_SHARE * 0.5 * vehicle.handling.slide / vehicle.mass);
            self.is_floating = true;
        }
        // The seconds before the ground could matter.
        let leisure = flight.clearance() / flight.speed().max(self.cruise);
        let surface_gravity = course.ground.gm / (course.under * course.under);
        let is_strong = vehicle.rocket().acceleration() > AT_LEISURE.1 * surface_gravity;
        // A hover can only push upward, so where the tide undoes gravity it would never come down.
        let is_lifted = flight.up.dot(course.drift) > LIFTING_TIDE * flight.gravity;
        if (is_strong || is_lifted)
            && leisure > AT_LEISURE.0 * vehicle.notice()
            && course.top_speed == f64::INFINITY
        {
            self.is_floating = false;
            self.coast(vehicle, &flight, leisure)
        } else if self.is_floating {
            self.float(vehicle, &flight, leisure)
        } else {
            self.hover(vehicle, &flight)
        }
    }

    fn settles(&mut self, flight: &Flight<'_>) -> bool {
        // A craft that is asked to sink and does not stands on something, such as the stage that it has just dropped.
        let is_stopped = flight.climb > -0.1 * flight.touchdown
            && flight.height() < 0.5
            && flight.speed() < 2.0 * flight.touchdown;
        self.is_settling = match self.is_settling {
            true => flight.height() < 1.0 + 0.3 * flight.size,
            false => {
                flight.to_spot().abs() < 3.0 * OVER_SPOT
                    && (flight.height() < flight.touchdown * CONTROL_PERIOD || is_stopped)
            }
        };
        self.is_settling
    }

    /// The drift to have, m/s, and the acceleration that keeps to it as it falls off towards the spot, m/s².
    fn along(&self, flight: &Flight<'_>, response: f64) -> (f64, f64) {
        let (way, closing) = (flight.to_spot().signum(), flight.closing());
        let to_stop = approach_speed(flight.to_spot().abs(), self.braking, 3.0 * response);
        // It sets off only once it is clear of the ground, and keeps whatever speed it came with.
        let setting_off = self.cruise * (flight.clearance() / CLEARANCE[0]).clamp(0.0, 1.0);
        let most = if flight.is_over_spot() {
            f64::INFINITY
        } else if closing > self.cruise {
            closing
        } else {
            setting_off
        };
        let slowing =
            if to_stop < most { closing.max(0.0) / (to_stop / self.braking + 3.0 * response) } else { 0.0 };
        (way * to_stop.min(most), -way * slowing)
    }

    /// The climb to have, m/s, and the seconds in which to come to it. `full` is the acceleration that it flies by.
    fn up(&self, flight: &Flight<'_>, full: f64, response: f64) -> (f64, f64) {
        let (course, to_spot) = (flight.course, flight.to_spot().abs());
        let sinking = (SINKING_SHARE * (full - flight.gravity)).max(0.03 * full).min(flight.gravity.max(1.0));
        let rising = (0.7 * flight.weight).max(if self.is_floating { sinking } else { 0.1 * flight.gravity });
        let stop_at = |radius: f64| {
            let gap = flight.distance + flight.climb.min(0.0) * response - radius;
            approach_speed(gap.abs(), if gap > 0.0 { sinking } else { rising }, 2.0 * response).copysign(-gap)
        };
        let (wanted, haste) = if flight.is_over_spot() {
            (stop_at(course.under + 2.0 * flight.touchdown).min(0.0) - flight.touchdown, response)
        } else {
            let clearance = CLEARANCE[0] + (CLEARANCE[1] * to_spot).min(CLEARANCE[2]).min(0.1 * course.under);
            let pace = self.cruise.min(approach_speed(to_spot, self.braking, 6.0 * response));
            let (level, to_go) = (course.ridge + clearance, to_spot / (0.5 * flight.closing().max(pace)));
            let (glide, least) =
                (1.5 * (level - flight.distance) / to_go, stop_at(course.near + 0.8 * clearance));
            if least > glide {
                (least, response)
            } else {
                (glide.max(stop_at(level).min(0.0)), (0.1 * to_go).max(response))
            }
        };
        // It pushes itself down no faster than it cruises, and leaves the rest to gravity.
        (wanted.max(flight.climb.min(-self.cruise) - flight.weight.max(0.0) * haste.min(10.0)), haste)
    }

    /// The accelerations to have, up and counter-clockwise, m/s². Each of the two loops has its own `response`.
    fn demand(&self, flight: &Flight<'_>, full: f64, [up, along]: [f64; 2]) -> (f64, f64) {
        let ((climb, haste), (drift, slowing)) = (self.up(flight, full, up), self.along(flight, along));
        (
            (climb - flight.climb) / haste + flight.weight,
            (drift - flight.drift) / along + slowing + flight.coriolis,
        )
    }

    /// Far from the ground of a small celestial: coasts, and now and then turns to push whichever way is needed.
    fn coast(&mut self, vehicle: &Vehicle<'_>, flight: &Flight<'_>, leisure: f64) -> Command {
        let response = (0.1 * leisure).max(vehicle.notice());
        let (climb, _) = self.up(flight, vehicle.rocket().acceleration(), vehicle.notice());
        let drift = self.along(flight, response).0;
        // Faster than it cruises, it would only be flung outward.
        let wanted = DVec2::new(climb.min(self.cruise), drift.clamp(-1.5 * self.cruise, 1.5 * self.cruise));
        let (error, scale) =
            (wanted - DVec2::new(flight.climb, flight.drift), wanted.length().max(0.3 * self.cruise));
        self.is_trimming = error.length() > TRIM_BAND[usize::from(self.is_trimming)] * scale;
        if self.is_trimming {
            return vehicle.change_velocity(flight.up.rotate(error));
        }
        let straying = DVec2::new(flight.weight, flight.coriolis).length();
        vehicle.coast((0.3 * TRIM_BAND[0] * scale / straying).min(0.2 * response).max(CONTROL_PERIOD))
    }

    /// Slides, and keeps its engines towards the ground. With `leisure` seconds to spare it turns no faster than it must.
    fn float(&self, vehicle: &Vehicle<'_>, flight: &Flight<'_>, leisure: f64) -> Command {
        let to_arrive = flight.to_spot().abs().max(flight.height()) / flight.speed().max(self.cruise);
        let longest = LONGEST_PERIOD.min(0.1 / vehicle.motion.spin.abs()).max(CONTROL_PERIOD);
        let period = (0.02 * leisure.min(to_arrive)).clamp(CONTROL_PERIOD, longest);
        let full = vehicle.handling.slide / vehicle.mass;
        let (lift, side) = self.demand(flight, full, [3.0 * period, (3.0 * period).max(1.0)]);
        let lift = lift.clamp(-0.8 * full, full);
        let side = side.clamp(lift.abs() - 1.1 * full, 1.1 * full - lift.abs());
        let error = wrap_angle(vehicle.heading_to_push(flight.up) - vehicle.motion.heading);
        let mut limits = vehicle.turn_limits();
        limits.rate = limits.rate.min((8.0 / leisure.max(1.0)).max(0.02));
        let torque =
            vehicle.inertia * limits.steer(error, vehicle.motion.spin - flight.state.angular_rate(), period);
        let force = vehicle.in_own_frame(flight.up.rotate(DVec2::new(lift, side)) * vehicle.mass);
        Command {
            firings: vehicle.allocator.allocate_pure(Wrench::new(force, torque)).firings,
            seconds: period,
        }
    }

    /// Stands on its engines, and leans the way that it must go.
    fn hover(&self, vehicle: &Vehicle<'_>, flight: &Flight<'_>) -> Command {
        let (full, response) = (vehicle.rocket().acceleration(), time_to_lean(vehicle));
        let (lift, side) = self.demand(flight, full, [3.0 * CONTROL_PERIOD, response]);
        let lift = lift.min(full).max(0.1 * flight.weight).max(0.0);
        let mut most = (full * full - lift * lift).max(0.04 * full * full).sqrt();
        let is_close =
            flight.is_over_spot() || flight.clearance() < 0.6 * CLEARANCE[0] && flight.drift.abs() < 10.0;
        if is_close {
            // A lean would put one leg down first.
            most = most.min(
                (0.05 + 0.5 * (flight.clearance() / (8.0 * response)).clamp(0.0, 1.0))
                    * flight.gravity.max(lift),
            );
        }
        let wanted = DVec2::new(lift, side.clamp(-most, most));
        // With little to push, the direction of the push is noise.
        let pointing = flight
            .up
            .rotate(wanted.max(DVec2::new((0.7 * flight.weight).max(0.02 * flight.gravity), f64::MIN)));
        let torque = vehicle.torque_towards(vehicle.heading_to_push(pointing), flight.state.angular_rate());
        let (wanted, axis) = (vehicle.in_own_frame(flight.up.rotate(wanted)), vehicle.handling.axis);
        let upright = vehicle.in_own_frame(flight.up).dot(axis);
        let push = if upright > 0.7 { lift / upright } else { wanted.dot(axis).max(0.0) };
        vehicle.push(push, if is_close { axis.perp_dot(wanted) } else { 0.0 }, torque).into()
    }

    /// Falls freely, and then turns to brake. None once it is time to.
    fn fall(&mut self, vehicle: &Vehicle<'_>, flight: &Flight<'_>) -> Option<Command> {
        let Course { ground, angle, under, .. } = *flight.course;
        let ahead = (angle * flight.drift.signum()).rem_euclid(std::f64::consts::TAU);
        let orbit = Conic::new(ground.gm, flight.state.position, flight.state.velocity);
        let fastest =
            (orbit.angular_momentum() / orbit.periapsis() - ground.motion.spin * orbit.periapsis()).abs();
        let seconds =
            (ahead * under - self.braking_distance(fastest)) / fastest - 3.0 * time_to_lean(vehicle);
        self.to_ignition = Some(seconds);
        if seconds < CONTROL_PERIOD || flight.clearance() + 30.0 * flight.climb.min(0.0) < CLEARANCE[0] {
            None
        } else if seconds > 1.2 * vehicle.notice() + 1.0 {
            Some(vehicle.coast((0.8 * (seconds - 1.2 * vehicle.notice())).max(1.0)))
        } else {
            Some(vehicle.burn(DVec2::ZERO, vehicle.heading_to_push(-flight.up.perp() * flight.drift)).into())
        }
    }
}

fn time_to_lean(vehicle: &Vehicle<'_>) -> f64 {
    vehicle.turn_limits().time_to_turn(0.4).max(1.0)
}

/// Whether its thrusters can bear it, and give an `acceleration` too.
fn floats(vehicle: &Vehicle<'_>, course: &Course, acceleration: f64) -> bool {
    let gravity = course.ground.gm / (course.under * course.under);
    vehicle.handling.slide > vehicle.mass * acceleration.max(FLOATING_RATIO * gravity)
}
