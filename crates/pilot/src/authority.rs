//! What a layout of thrusters can do along each axis.

use glam::DVec2;
use serde::{Deserialize, Serialize};

use crate::Allocator;

/// One of the six ways that a craft can be asked to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Axis {
    /// Along the nose, +x.
    Forward,
    /// Along −x.
    Backward,
    /// Along +y.
    Left,
    /// Along −y.
    Right,
    /// Counter-clockwise.
    TurnLeft,
    /// Clockwise.
    TurnRight,
}

impl Axis {
    /// All six, the four pushes first.
    pub const ALL: [Self; 6] =
        [Self::Forward, Self::Backward, Self::Left, Self::Right, Self::TurnLeft, Self::TurnRight];

    /// The motion as a verb, to follow "cannot".
    pub fn verb(self) -> &'static str {
        match self {
            Self::Forward => "push forward",
            Self::Backward => "push backward",
            Self::Left => "slide left",
            Self::Right => "slide right",
            Self::TurnLeft => "turn left",
            Self::TurnRight => "turn right",
        }
    }

    /// The direction of a push in the craft's frame; none for a turn.
    pub fn direction(self) -> Option<DVec2> {
        match self {
            Self::Forward => Some(DVec2::X),
            Self::Backward => Some(DVec2::NEG_X),
            Self::Left => Some(DVec2::Y),
            Self::Right => Some(DVec2::NEG_Y),
            Self::TurnLeft | Self::TurnRight => None,
        }
    }
}

/// The largest pure force or torque along each [`Axis`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Authority([f64; 6]);

impl Authority {
    /// Measures a layout.
    pub fn of(allocator: &Allocator) -> Self {
        Self(Axis::ALL.map(|axis| match axis.direction() {
            Some(direction) => allocator.max_force(direction),
            None => allocator.max_torque(if axis == Axis::TurnLeft { 1.0 } else { -1.0 }),
        }))
    }

    /// Newtons for a push, newton metres for a turn; never negative.
    pub fn along(&self, axis: Axis) -> f64 {
        self.0[axis as usize]
    }

    /// The axes along which the layout can do nothing without a side effect.
    pub fn uncontrolled(&self) -> impl Iterator<Item = Axis> + use<> {
        let limits = self.0;
        Axis::ALL.into_iter().filter(move |&axis| limits[axis as usize] <= 0.0)
    }

    /// The least time to turn half round from rest to rest, s; none if the layout cannot turn both ways.
    pub fn flip_time(&self, inertia: f64) -> Option<f64> {
        flip_time([Axis::TurnLeft, Axis::TurnRight].map(|axis| self.along(axis)), inertia)
    }
}

/// The least time to turn half round from rest to rest with those torques, s; none if either is 0.
pub fn flip_time([left, right]: [f64; 2], inertia: f64) -> Option<f64> {
    // Bang-bang control: speeding up to ω and stopping again covers ω² I (1/left + 1/right)/2, which must be π.
    (left > 0.0 && right > 0.0).then(|| (std::f64::consts::TAU * inertia * (1.0 / left + 1.0 / right)).sqrt())
}
