//! A craft at one instant, and the inner loops that every guidance law flies it by.

use std::f64::consts::PI;

use glam::DVec2;
use periapse_geometry::{angle_of, direction, wrap_angle};
use periapse_orbits::{Rocket, bisect};
use periapse_physics::Motion;

use crate::attitude::SETTLING_PERIODS;
use crate::{Allocation, Allocator, Firing, Handling, TurnLimits, Wrench};

/// Seconds between a law's decisions while it fires. Each closes its loop within a few of these.
pub const CONTROL_PERIOD: f64 = 0.2;
/// rad/s. A faster turn saves little time and costs propellant in proportion.
const FASTEST_TURN: f64 = 0.5;
/// rad/s, for a craft that must push in order to turn.
const FASTEST_PUSHING_TURN: f64 = 0.05;
/// Radians. Within this a hold lets the craft drift back to its heading.
const DRIFT_BAND: f64 = 0.015;
/// Radians. A drift that would miss the heading by less than this is left alone.
const DRIFT_TOLERANCE: f64 = 0.004;
/// Radians. The main engines stay cold until they point this well.
const FIRING_CONE: f64 = 0.1;
/// The share of the sideways force that a burn may use. The rest keeps the main engines from being throttled for it.
const TRIM_SHARE: f64 = 0.3;

/// Thruster settings, and how long to hold them before asking the law again. Asking sooner does no harm.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Command {
    /// One for each thruster.
    pub firings: Vec<Firing>,
    /// Seconds.
    pub seconds: f64,
}

impl From<Allocation> for Command {
    fn from(allocation: Allocation) -> Self {
        Self { firings: allocation.firings, seconds: CONTROL_PERIOD }
    }
}

/// A craft as a guidance law sees it.
#[derive(Clone, Copy, Debug)]
pub struct Vehicle<'a> {
    /// Its thrusters.
    pub allocator: &'a Allocator,
    /// What they can do.
    pub handling: &'a Handling,
    /// Of its centre of mass, in the scene's frame.
    pub motion: Motion,
    /// kg.
    pub mass: f64,
    /// The part of the mass that its thrusters can burn, kg.
    pub propellant: f64,
    /// kg m².
    pub inertia: f64,
}

impl Vehicle<'_> {
    /// The craft as a flight plan sees it.
    pub fn rocket(&self) -> Rocket {
        let Handling { thrust, exhaust_speed, .. } = *self.handling;
        Rocket { thrust, exhaust_speed, mass: self.mass, dry_mass: self.mass - self.propellant }
    }

    /// How briskly it turns.
    pub fn turn_limits(&self) -> TurnLimits {
        let [left, right] = self.handling.torque.map(|torque| torque / self.inertia);
        let turns_cleanly = self.handling.authority.flip_time(self.inertia).is_some();
        TurnLimits { left, right, rate: if turns_cleanly { FASTEST_TURN } else { FASTEST_PUSHING_TURN } }
    }

    /// Seconds in which it can stop spinning, turn to any heading and settle there. 0 if it cannot turn.
    pub fn notice(&self) -> f64 {
        if self.handling.cannot_turn().is_some() {
            return 0.0;
        }
        self.time_to_settle(self.turn_limits(), PI)
    }

    /// The least rate of turn at which it has come through `angle` and settled within `seconds`, rad/s.
    pub(crate) fn slowest_turn(&self, angle: f64, seconds: f64) -> f64 {
        let limits = self.turn_limits();
        let overrun = 0.5 * self.motion.spin * self.motion.spin / limits.left.min(limits.right);
        let angle = (angle.abs() + overrun).min(PI);
        bisect(0.0, limits.rate, 12, |rate| {
            self.time_to_settle(TurnLimits { rate, ..limits }, angle) <= 0.9 * seconds
        })
    }

    fn time_to_settle(&self, limits: TurnLimits, angle: f64) -> f64 {
        let stopping = self.motion.spin.abs() / limits.left.min(limits.right);
        stopping + limits.time_to_turn(angle) + 12.0 * SETTLING_PERIODS * CONTROL_PERIOD
    }

    /// The torque for the next period that stops its spin, N·m.
    pub fn torque_to_stop(&self) -> f64 {
        self.inertia * self.turn_limits().stop(self.motion.spin, CONTROL_PERIOD)
    }

    /// The torque for the next period that brings it to a heading which itself turns at `rate`, N·m.
    pub fn torque_towards(&self, heading: f64, rate: f64) -> f64 {
        let error = wrap_angle(heading - self.motion.heading);
        self.inertia * self.turn_limits().steer(error, self.motion.spin - rate, CONTROL_PERIOD)
    }

    /// Like [`Self::torque_towards`] for a heading whose rate will hold for `seconds`; none if it can coast that long.
    ///
    /// Close to the heading it sets up a drift that arrives just then, so it spends next to nothing.
    pub fn torque_to_hold(&self, heading: f64, rate: f64, seconds: f64) -> Option<f64> {
        let error = wrap_angle(heading - self.motion.heading);
        if error.abs() > DRIFT_BAND || seconds < 2.0 * SETTLING_PERIODS * CONTROL_PERIOD {
            return Some(self.torque_towards(heading, rate));
        }
        let excess = self.motion.spin - rate - error / seconds;
        (excess.abs() * seconds > DRIFT_TOLERANCE)
            .then(|| self.inertia * self.turn_limits().stop(excess, CONTROL_PERIOD))
    }

    /// The next period of a change of velocity: by sliding, or by turning the engines to it if that is quicker.
    pub fn change_velocity(&self, change: DVec2) -> Command {
        let heading = self.heading_to_push(change);
        let turning = self.turn_limits().time_to_turn(wrap_angle(heading - self.motion.heading));
        let momentum = self.mass * change.length();
        let sliding = momentum / self.allocator.max_force(self.in_own_frame(change));
        if sliding <= turning + momentum / self.handling.thrust
            || (sliding.is_finite() && !turning.is_finite())
        {
            self.slide_by(change)
        } else {
            self.burn(change / CONTROL_PERIOD, heading).into()
        }
    }

    /// The next period of the same with no turning, by whatever thrusters already point that way.
    pub fn slide_by(&self, change: DVec2) -> Command {
        self.slide(change / CONTROL_PERIOD, self.torque_to_stop()).into()
    }

    /// The acceleration that it has along a direction of the scene with no turning, m/s².
    pub fn acceleration_along(&self, direction: DVec2) -> f64 {
        self.allocator.max_force(self.in_own_frame(direction)) / self.mass
    }

    /// Everything off for `seconds`.
    pub fn coast(&self, seconds: f64) -> Command {
        Command { firings: vec![Firing::OFF; self.allocator.thrusters().len()], seconds }
    }

    /// The heading at which its engines push along `wanted`.
    pub(crate) fn heading_to_push(&self, wanted: DVec2) -> f64 {
        angle_of(wanted) - angle_of(self.handling.axis)
    }

    /// Whether its engines may fire for that heading.
    pub(crate) fn faces(&self, heading: f64) -> bool {
        wrap_angle(heading - self.motion.heading).abs() < FIRING_CONE
    }

    /// A vector of the scene in the craft's frame, as that will stand half way through the next period.
    pub(crate) fn in_own_frame(&self, vector: DVec2) -> DVec2 {
        direction(-self.motion.heading - 0.5 * CONTROL_PERIOD * self.motion.spin).rotate(vector)
    }

    /// As much of an acceleration as it has in that direction, whichever way it faces.
    pub(crate) fn slide(&self, acceleration: DVec2, torque: f64) -> Allocation {
        self.allocate(self.in_own_frame(acceleration) * self.mass, torque)
    }

    /// Turns to `heading` and, once there, gives what its engines can of an acceleration, trimmed sideways.
    pub(crate) fn burn(&self, acceleration: DVec2, heading: f64) -> Allocation {
        self.burn_for(acceleration, heading, CONTROL_PERIOD)
    }

    /// The same for a command that is held for `period` seconds.
    pub(crate) fn burn_for(&self, acceleration: DVec2, heading: f64, period: f64) -> Allocation {
        let error = wrap_angle(heading - self.motion.heading);
        let torque = self.inertia * self.turn_limits().steer(error, self.motion.spin, period);
        let wanted = if self.faces(heading) { self.in_own_frame(acceleration) } else { DVec2::ZERO };
        let axis = self.handling.axis;
        self.push(axis.dot(wanted), axis.perp_dot(wanted), torque)
    }

    /// Accelerations along its engines' axis and to the left of it, each as far as it can be had.
    pub(crate) fn push(&self, along: f64, across: f64, torque: f64) -> Allocation {
        let Handling { axis, thrust, slide, .. } = *self.handling;
        let trim = TRIM_SHARE * slide;
        let force =
            DVec2::new((along * self.mass).clamp(-slide, thrust), (across * self.mass).clamp(-trim, trim));
        self.allocate(axis.rotate(force), torque)
    }

    fn allocate(&self, force: DVec2, torque: f64) -> Allocation {
        let wanted = Wrench::new(force, torque);
        let turns_cleanly = self.handling.authority.flip_time(self.inertia).is_some();
        if turns_cleanly { self.allocator.allocate_pure(wanted) } else { self.allocator.allocate(wanted) }
    }
}
