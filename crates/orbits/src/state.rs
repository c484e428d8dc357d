//! Where something is and how it moves.

use std::ops::{Add, Sub};

use glam::DVec2;
use periapse_physics::{Coast, Motion};
use serde::{Deserialize, Serialize};

/// A position and a velocity. Subtract one state from another to get a relative state.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct State {
    /// Metres.
    pub position: DVec2,
    /// Metres per second.
    pub velocity: DVec2,
}

impl State {
    /// A state from its two parts.
    pub const fn new(position: DVec2, velocity: DVec2) -> Self {
        Self { position, velocity }
    }

    /// The rate at which the distance from the origin grows, m/s; 0 at the origin.
    pub fn range_rate(self) -> f64 {
        self.velocity.dot(self.position.normalize_or_zero())
    }

    /// The rate at which the direction from the origin turns, rad/s counter-clockwise; 0 at the origin.
    pub fn angular_rate(self) -> f64 {
        let distance_squared = self.position.length_squared();
        if distance_squared > 0.0 { self.position.perp_dot(self.velocity) / distance_squared } else { 0.0 }
    }
}

impl Add for State {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.position + other.position, self.velocity + other.velocity)
    }
}

impl Sub for State {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.position - other.position, self.velocity - other.velocity)
    }
}

impl From<Motion> for State {
    fn from(motion: Motion) -> Self {
        Self::new(motion.position, motion.velocity)
    }
}

impl From<&Coast> for State {
    fn from(coast: &Coast) -> Self {
        Self::new(coast.position(), coast.velocity())
    }
}
