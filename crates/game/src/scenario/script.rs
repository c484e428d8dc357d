//! Orders written in advance, which speak of things by name.

use serde::{Deserialize, Serialize};

use crate::{Attitude, Controls, WeaponKind};

/// One `[[order]]`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TimedOrder {
    /// It is in force from the step that starts at this time, s. 0 by default.
    pub at: f64,
    /// The craft's name.
    pub craft: String,
    /// `do`, and the keys that go with it.
    pub instruction: Instruction,
}

/// An [`Action`](crate::Action) with names in place of handles.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Instruction {
    /// `do = "throttle"`: sets those thrusters, and leaves the others as they are.
    Throttle {
        /// `{ name = 0..1 }`, or down to -1 for one with reverse thrust.
        thrusters: Vec<(String, f64)>,
    },
    /// `do = "undock"`.
    Undock,
    /// `do = "refuel"`.
    Refuel {
        /// kg. By default as much as fits.
        amount: Option<f64>,
    },
    /// `do = "capture"`: soft capture from close by.
    Capture {
        /// A craft.
        target: String,
        /// By default the nearest free one that fits.
        port: Option<String>,
    },
    /// `do = "dock"`: rendezvous, approach and latch.
    Dock {
        /// A craft.
        target: String,
        /// By default the nearest free one that fits.
        port: Option<String>,
    },
    /// `do = "transfer"`: reach a circular orbit.
    Transfer {
        /// m.
        radius: f64,
    },
    /// `do = "land"`.
    Land {
        /// A celestial.
        target: String,
    },
    /// `do = "fire"`: one shot.
    Fire {
        /// `"rocket"`, `"homing"` or `"railgun"`.
        weapon: WeaponKind,
        /// By default the craft's selected target.
        target: Option<String>,
    },
    /// `do = "controls"`, with `forward`, `left`, `turn` and `fine`, each optional: as if keys were held.
    Controls(Controls),
    /// `do = "engines"`: the throttle that stays set.
    Engines {
        /// 0 to 1.
        level: f64,
    },
    /// `do = "stop_spin"`: cuts the throttle and stops the spin.
    StopSpin,
    /// `do = "hold"`.
    Hold {
        /// `"prograde"`, `"retrograde"`, `"radial_out"`, `"radial_in"` or `"target"`.
        attitude: Attitude,
    },
    /// `do = "match_velocity"`.
    MatchVelocity {
        /// Any body.
        target: String,
    },
    /// `do = "halt_at"`: flies to a body, flips, and burns to a halt beside it.
    HaltAt {
        /// Any body.
        target: String,
    },
    /// `do = "select"`: chooses the craft's target.
    Select {
        /// Any body.
        target: String,
    },
    /// `do = "cancel"`: switches off the autopilot or the hold.
    Cancel,
    /// `do = "station_keeping"`.
    StationKeeping {
        /// `true` or `false`.
        on: bool,
    },
    /// `do = "voyage"`: fly to a low orbit round another planet or moon.
    Voyage {
        /// A celestial.
        target: String,
    },
    /// `do = "plan"`: fly these burns.
    Plan {
        /// `[{ at, prograde, radial }, ...]`.
        burns: Vec<TimedBurn>,
    },
}

/// One burn of a `plan` order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TimedBurn {
    /// The middle of the burn, s from the scene's start.
    pub at: f64,
    /// m/s along the velocity. 0 by default.
    pub prograde: f64,
    /// m/s across it, away from the primary. 0 by default.
    pub radial: f64,
}
