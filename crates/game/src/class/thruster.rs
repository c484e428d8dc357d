//! Engines and manoeuvring thrusters.

use glam::DVec2;
use serde::{Deserialize, Serialize};

/// m/s². It only turns specific impulse into exhaust speed.
pub const STANDARD_GRAVITY: f64 = 9.80665;

/// Pa. It is that at which `isp_air` is given.
const STANDARD_PRESSURE: f64 = 101_325.0;

/// One engine or thruster: `[[thruster]]`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Thruster {
    /// What orders call it.
    pub name: String,
    /// `"main"`, or `"rcs"`, the default.
    pub kind: ThrusterKind,
    /// Where its force acts, m.
    pub position: DVec2,
    /// The direction of its force on the craft.
    pub direction_deg: f64,
    /// Force at full throttle, N.
    pub thrust: f64,
    /// Specific impulse, s.
    pub isp: f64,
    /// How far it swivels to either side. 0 by default.
    pub gimbal_deg: f64,
    /// The fraction of its thrust that it can give backwards. 0 by default.
    pub reverse: f64,
    /// Specific impulse at 101,325 Pa, s. It is linear in the pressure, down to 0. By default air takes nothing.
    #[serde(default)]
    pub isp_air: Option<f64>,
}

/// What a thruster is for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum ThrusterKind {
    /// An engine, which fine control leaves unlit.
    Main,
    /// A manoeuvring thruster.
    #[default]
    Rcs,
}

impl Thruster {
    /// A fixed manoeuvring thruster.
    pub fn new(name: impl Into<String>, position: DVec2, direction_deg: f64, thrust: f64, isp: f64) -> Self {
        let (name, kind) = (name.into(), ThrusterKind::Rcs);
        Self {
            name,
            kind,
            position,
            direction_deg,
            thrust,
            isp,
            gimbal_deg: 0.0,
            reverse: 0.0,
            isp_air: None,
        }
    }

    /// The same thruster as a main engine.
    #[must_use]
    pub fn main(self) -> Self {
        Self { kind: ThrusterKind::Main, ..self }
    }

    /// Propellant burnt at full throttle, kg/s.
    pub fn mass_flow(&self) -> f64 {
        self.thrust / (self.isp * STANDARD_GRAVITY)
    }

    /// Its force at full throttle in air of that pressure, N.
    pub fn thrust_at(&self, pressure: f64) -> f64 {
        self.thrust * self.stall_pressure().map_or(1.0, |stall| (1.0 - pressure / stall).max(0.0))
    }

    /// The pressure at which it has no thrust left, Pa, if the air takes any.
    pub(crate) fn stall_pressure(&self) -> Option<f64> {
        let isp_air = self.isp_air.filter(|&isp_air| isp_air < self.isp)?;
        Some(STANDARD_PRESSURE * self.isp / (self.isp - isp_air))
    }
}
