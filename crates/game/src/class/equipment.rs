//! Shields, station-keeping and flight models.

use serde::{Deserialize, Serialize};

/// A circle that turns away inbound rocks and shots, and lets craft pass: `[shield]`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Shield {
    /// About the centre of mass, m.
    pub radius: f64,
    /// The energy that it can turn away before it is drained, J.
    pub capacity: f64,
    /// W.
    pub recharge: f64,
}

impl Shield {
    /// A shield of that radius, capacity and rate of recharge.
    pub fn new(radius: f64, capacity: f64, recharge: f64) -> Self {
        Self { radius, capacity, recharge }
    }
}

/// Engines that hold a craft's starting orbit and damp its spin, from its own tank: `[station_keeping]`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct StationKeeping {
    /// The error that it leaves alone, as a fraction of the orbit's radius.
    pub dead_band: f64,
    /// The most that it gives, m/s².
    pub acceleration: f64,
    /// The most angular acceleration that spin damping gives.
    pub spin_damping_deg_s2: f64,
    /// Specific impulse of both, s.
    pub isp: f64,
}

impl StationKeeping {
    /// Engines with that dead band, those two caps and that specific impulse.
    pub fn new(dead_band: f64, acceleration: f64, spin_damping_deg_s2: f64, isp: f64) -> Self {
        Self { dead_band, acceleration, spin_damping_deg_s2, isp }
    }
}

/// How a craft answers its controls: `[flight]`, chosen by its key `model`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum FlightModel {
    /// `"newtonian"`: by its thrusters.
    #[default]
    Newtonian,
    /// `"arcade"`: by fixed accelerations, with no propellant. Its figures are further keys of `[flight]`.
    Arcade(ArcadeFlight),
}

/// The figures of the arcade flight model. Each is optional.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ArcadeFlight {
    /// Along the nose, m/s². 350 by default.
    pub acceleration: f64,
    /// Against the course, m/s². 25 by default.
    pub braking: f64,
    /// m/s. 450 by default.
    pub top_speed: f64,
    /// How fast turning builds up. 2.5 rad/s² by default.
    pub turn_build_deg_s2: f64,
    /// How fast turning dies away on release. 5 rad/s² by default.
    pub turn_decay_deg_s2: f64,
    /// 5 rad/s by default.
    pub top_spin_deg_s: f64,
}

impl Default for ArcadeFlight {
    fn default() -> Self {
        Self {
            acceleration: 350.0,
            braking: 25.0,
            top_speed: 450.0,
            turn_build_deg_s2: 2.5_f64.to_degrees(),
            turn_decay_deg_s2: 5.0_f64.to_degrees(),
            top_spin_deg_s: 5.0_f64.to_degrees(),
        }
    }
}
