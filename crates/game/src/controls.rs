//! The flight keys and the attitudes that a craft can hold.

use serde::{Deserialize, Serialize};

/// The flight keys or sticks, as axes from -1 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Controls {
    /// Along the nose; negative brakes.
    pub forward: f32,
    /// Slide to the left; negative is to the right.
    pub left: f32,
    /// Counter-clockwise; negative is clockwise.
    pub turn: f32,
    /// Use manoeuvring thrusters only.
    pub fine: bool,
}

impl Controls {
    /// Whether every axis is at rest.
    pub fn is_neutral(&self) -> bool {
        self.forward == 0.0 && self.left == 0.0 && self.turn == 0.0
    }
}

/// Where a hold points the nose.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Attitude {
    /// Along the velocity, relative to the craft's reference.
    Prograde,
    /// Against it.
    Retrograde,
    /// Away from the primary.
    RadialOut,
    /// Towards the primary.
    RadialIn,
    /// At the selected target.
    Target,
    /// At a fixed heading.
    Heading,
    /// At a fixed angle to the primary's horizon.
    Pitch,
}

impl Attitude {
    /// Every attitude that needs no angle.
    pub const ALL: [Self; 5] =
        [Self::Prograde, Self::Retrograde, Self::RadialOut, Self::RadialIn, Self::Target];

    /// The word used in files.
    pub fn name(self) -> &'static str {
        match self {
            Self::Prograde => "prograde",
            Self::Retrograde => "retrograde",
            Self::RadialOut => "radial_out",
            Self::RadialIn => "radial_in",
            Self::Target => "target",
            Self::Heading => "heading",
            Self::Pitch => "pitch",
        }
    }
}
