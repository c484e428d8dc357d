//! Flying one planned burn just as it was previewed.

use glam::DVec2;
use periapse_geometry::{direction, wrap_angle};
use periapse_orbits::FiniteBurn;
use periapse_physics::Tick;
use serde::{Deserialize, Serialize};

use crate::{Allocation, CONTROL_PERIOD, Command, Firing, TurnLimits, Vehicle};

/// m/s left over at which a burn is complete.
const DELTA_V_TOLERANCE: f64 = 1e-5;
/// A burn that sliding would finish within this many seconds is not worth turning for.
const LONGEST_SLIDE: f64 = 3.0;
/// Seconds before ignition at which it starts to turn, if it can: a turn costs in proportion to its rate.
const LEISURELY_TURN: f64 = 180.0;
/// Radians and rad/s. Pointed this well, the craft goes quiet until ignition.
const SETTLED: f64 = 1e-7;
/// With fewer seconds of thrust than this to go, the heading stays put: the direction of a tiny remainder is noise.
const STEERING_SECONDS: f64 = 2.0;
/// Between two decisions a burn that is on course uses at most this share of the mass, and strays by so many radians.
const STEADY_BURN: (f64, f64) = (0.004, 2e-5);
/// A tank's last tick asks for this many times what is left, and at least this share of the thrust, so that it is
/// surely emptied.
const DRAINING_EXCESS: f64 = 1.01;
const LEAST_DRAINING_SHARE: f64 = 1e-4;

/// What the thrusters were last told, from which what they have added is worked out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Push")]
struct LastCommand {
    since: Tick,
    heading: f64,
    /// In the craft's frame, m/s².
    acceleration: DVec2,
    /// The share of the mass burnt each second.
    drain: f64,
}

/// The memory of one burn: it waits, turns, and then follows the plan's gain of velocity tick by tick.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct BurnFlight {
    burn: FiniteBurn,
    delivered: DVec2,
    #[serde(rename = "push")]
    last_command: LastCommand,
    /// The direction of thrust that it steers for.
    aim: DVec2,
    /// Once the turn to it has begun, rad/s.
    turn_rate: Option<f64>,
}

impl BurnFlight {
    /// Starts on a burn.
    pub fn new(burn: FiniteBurn) -> Self {
        Self {
            burn,
            delivered: DVec2::ZERO,
            last_command: LastCommand::default(),
            aim: burn.direction,
            turn_rate: None,
        }
    }

    /// The burn.
    pub fn burn(&self) -> &FiniteBurn {
        &self.burn
    }

    /// The change of velocity that is still to come, m/s.
    pub fn remaining(&self) -> DVec2 {
        self.burn.direction * self.burn.delta_v - self.delivered
    }

    /// Notes a change of velocity that its commands do not account for, such as the push of a stage that is dropped,
    /// m/s in the scene's frame. The burn then makes up for it.
    pub fn credit(&mut self, change: DVec2) {
        self.delivered += change;
    }

    /// What to do at tick `now`; none once the burn is complete.
    pub fn step(&mut self, vehicle: &Vehicle<'_>, now: Tick) -> Option<Command> {
        let before = self.remaining().length();
        let was_pushing = self.last_command.acceleration != DVec2::ZERO && now > self.last_command.since;
        self.add_delivered(vehicle, now);
        let left = self.remaining().length();
        if left > STEERING_SECONDS * vehicle.rocket().acceleration() {
            self.aim = self.remaining() / left;
        }
        let heading = vehicle.heading_to_push(self.aim);
        let slides = self.burn.delta_v * vehicle.mass <= LONGEST_SLIDE * vehicle.handling.slide;
        if now < self.burn.start {
            return Some(self.prepare(vehicle, now, (!slides).then_some(heading)));
        }

        let period = (self.period(vehicle, now, heading) / self.burn.seconds_per_tick).round() as Tick;
        let until = if now < self.burn.end { self.burn.end.min(now + period) } else { now + period };
        let seconds = self.seconds(now, until);
        let change = self.burn.gain(until).velocity - self.delivered;
        // The craft grows lighter within the period, so a little less force than m a is needed.
        let acceleration =
            change * ((1.0 - 0.5 * change.length() / self.burn.rocket.exhaust_speed).max(0.5) / seconds);
        let allocation = if slides {
            vehicle.slide(acceleration, vehicle.torque_to_stop())
        } else {
            vehicle.burn_for(acceleration, heading, seconds.max(CONTROL_PERIOD))
        };
        let no_gain = was_pushing && before - left < DELTA_V_TOLERANCE
            || allocation.wrench.force.length() * seconds < 0.1 * DELTA_V_TOLERANCE * vehicle.mass;
        let stalled =
            no_gain && vehicle.faces(heading) && left <= STEERING_SECONDS * vehicle.rocket().acceleration();
        if now >= self.burn.end && (left < DELTA_V_TOLERANCE || stalled && now > self.burn.end) {
            return None;
        }
        let (allocation, seconds) = self.within_tank(vehicle, allocation, seconds);
        Some(self.fire(vehicle, now, allocation, seconds))
    }

    /// Seconds until the next decision. A long burn that is on course needs few, and the world strides between them.
    fn period(&self, vehicle: &Vehicle<'_>, now: Tick, heading: f64) -> f64 {
        let endurance = vehicle.mass * vehicle.handling.exhaust_speed / vehicle.handling.thrust;
        let longest = (0.25 * self.seconds(now, self.burn.end)).min(STEADY_BURN.0 * endurance);
        let steady_for = STEADY_BURN.1 / vehicle.motion.spin.abs();
        let is_on_course = wrap_angle(heading - vehicle.motion.heading).abs() < STEADY_BURN.1;
        if is_on_course {
            longest.min(steady_for).min(self.seconds(self.burn.start, now)).max(CONTROL_PERIOD)
        } else {
            CONTROL_PERIOD
        }
    }

    /// Cuts a command short at the last whole tick that the tank allows, and throttles the one after that so as to
    /// use it all. Thrust that ended in mid-tick would be counted for the whole of it.
    fn within_tank(&self, vehicle: &Vehicle<'_>, allocation: Allocation, seconds: f64) -> (Allocation, f64) {
        let tick = self.burn.seconds_per_tick;
        let ticks_left = vehicle.propellant / (allocation.mass_flow * tick);
        if ticks_left >= 1.0 || ticks_left.is_nan() {
            return (allocation, seconds.min(ticks_left.floor() * tick));
        }
        let share = (DRAINING_EXCESS * ticks_left).clamp(LEAST_DRAINING_SHARE, 1.0);
        let eased = |firing: &Firing| Firing { throttle: share * firing.throttle, ..*firing };
        (vehicle.allocator.total(allocation.firings.iter().map(eased).collect()), tick)
    }

    fn prepare(&mut self, vehicle: &Vehicle<'_>, now: Tick, heading: Option<f64>) -> Command {
        let to_ignition = self.seconds(now, self.burn.start);
        let Some(heading) = heading else { return vehicle.coast(to_ignition) };
        let spare = to_ignition - LEISURELY_TURN.max(1.2 * vehicle.notice());
        if spare > 1.0 && self.turn_rate.is_none() {
            return vehicle.coast(spare);
        }
        let (error, spin) = (wrap_angle(heading - vehicle.motion.heading), vehicle.motion.spin);
        if error.abs().max(spin.abs()) < SETTLED {
            self.last_command = LastCommand::default();
            return vehicle.coast(to_ignition);
        }
        let rate = *self.turn_rate.get_or_insert_with(|| vehicle.slowest_turn(error, to_ignition));
        let torque =
            vehicle.inertia * TurnLimits { rate, ..vehicle.turn_limits() }.steer(error, spin, CONTROL_PERIOD);
        self.fire(vehicle, now, vehicle.push(0.0, 0.0, torque), to_ignition.min(CONTROL_PERIOD))
    }

    fn fire(&mut self, vehicle: &Vehicle<'_>, now: Tick, allocation: Allocation, seconds: f64) -> Command {
        let (acceleration, drain) =
            (allocation.wrench.force / vehicle.mass, allocation.mass_flow / vehicle.mass);
        self.last_command = LastCommand { since: now, heading: vehicle.motion.heading, acceleration, drain };
        Command { firings: allocation.firings, seconds }
    }

    /// Adds what the last command has delivered, by the rocket equation.
    fn add_delivered(&mut self, vehicle: &Vehicle<'_>, now: Tick) {
        let LastCommand { since, heading, acceleration, drain } = self.last_command;
        if drain > 0.0 {
            let middle = heading + 0.5 * wrap_angle(vehicle.motion.heading - heading);
            let burnt = (drain * self.seconds(since, now)).min(0.5);
            self.delivered -= direction(middle).rotate(acceleration) * (libm::log1p(-burnt) / drain);
        }
        self.last_command.since = now;
    }

    fn seconds(&self, from: Tick, to: Tick) -> f64 {
        to.saturating_sub(from) as f64 * self.burn.seconds_per_tick
    }
}
