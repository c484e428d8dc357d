//! Thrusters, their settings, and the force and torque that they make.

use std::iter::Sum;
use std::ops::{Add, Mul};

use glam::DVec2;
use serde::{Deserialize, Serialize};

/// A force and a torque about the centre of mass, in the craft's own frame: the nose points along +x.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Wrench {
    /// Newtons.
    pub force: DVec2,
    /// Newton metres, counter-clockwise.
    pub torque: f64,
}

impl Wrench {
    /// No force and no torque.
    pub const ZERO: Self = Self::new(DVec2::ZERO, 0.0);

    /// A wrench from its two parts.
    pub const fn new(force: DVec2, torque: f64) -> Self {
        Self { force, torque }
    }
}

impl Add for Wrench {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.force + other.force, self.torque + other.torque)
    }
}

impl Mul<f64> for Wrench {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self::new(self.force * factor, self.torque * factor)
    }
}

impl Sum for Wrench {
    fn sum<I: Iterator<Item = Self>>(wrenches: I) -> Self {
        wrenches.fold(Self::ZERO, Add::add)
    }
}

/// One engine, in the craft's own frame.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Thruster {
    /// Metres from the centre of mass.
    pub position: DVec2,
    /// The unit direction of the force on the craft.
    pub direction: DVec2,
    /// Newtons at full throttle.
    pub thrust: f64,
    /// Metres per second: the specific impulse times standard gravity.
    pub exhaust_speed: f64,
    /// Radians that the force can swing to either side while it pushes forward, at most a quarter turn.
    pub gimbal: f64,
    /// The share of `thrust`, 0 to 1, that it gives in reverse.
    pub reverse: f64,
}

impl Thruster {
    /// A fixed thruster that pushes one way. `direction` need not be of unit length.
    pub fn new(position: DVec2, direction: DVec2, thrust: f64, exhaust_speed: f64) -> Self {
        let direction = direction.normalize_or_zero();
        Self { position, direction, thrust, exhaust_speed, gimbal: 0.0, reverse: 0.0 }
    }

    /// The same thruster, able to swing by `radians` to either side.
    #[must_use]
    pub fn with_gimbal(self, radians: f64) -> Self {
        Self { gimbal: radians.clamp(0.0, std::f64::consts::FRAC_PI_2), ..self }
    }

    /// The same thruster, able to give `share` of its thrust in reverse.
    #[must_use]
    pub fn with_reverse(self, share: f64) -> Self {
        Self { reverse: share.clamp(0.0, 1.0), ..self }
    }

    /// The force and torque that it makes at a setting.
    pub fn wrench(&self, firing: Firing) -> Wrench {
        let force = self.swung(firing.gimbal) * (self.thrust * firing.throttle);
        Wrench::new(force, self.position.perp_dot(force))
    }

    /// The propellant that it burns at a setting, kg/s.
    pub fn mass_flow(&self, firing: Firing) -> f64 {
        self.thrust * firing.throttle.abs() / self.exhaust_speed
    }

    pub(crate) fn swung(&self, gimbal: f64) -> DVec2 {
        if gimbal == 0.0 {
            return self.direction;
        }
        let (sin, cos) = libm::sincos(gimbal);
        self.direction * cos + self.direction.perp() * sin
    }
}

/// How one thruster is set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Firing {
    /// The share of full thrust: up to 1, and down to minus the thruster's `reverse`.
    pub throttle: f64,
    /// Radians that the force is swung counter-clockwise.
    pub gimbal: f64,
}

impl Firing {
    /// Shut down.
    pub const OFF: Self = Self::straight(0.0);

    /// A throttle with the gimbal centred.
    pub const fn straight(throttle: f64) -> Self {
        Self { throttle, gimbal: 0.0 }
    }
}
