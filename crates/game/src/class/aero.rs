//! How a craft meets the air, and its parachutes.

use glam::DVec2;
use serde::{Deserialize, Serialize};

use crate::limits::Range;
use crate::{KeyPath, SetupError};

/// `[aero]`. Each key is optional.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Aero {
    /// Drag coefficient times area at any attitude, m². With none, the air acts on the hull, with lift and torque.
    pub drag_area: Option<f64>,
    /// A blunter nose is heated less, m. 1 by default.
    pub nose_radius: f64,
    /// The heat flux that does no harm, W/m². 250 kW/m² by default.
    pub heat_limit: f64,
}

impl Default for Aero {
    fn default() -> Self {
        Self { drag_area: None, nose_radius: 1.0, heat_limit: 250e3 }
    }
}

impl Aero {
    pub(super) fn check(&self, at: &KeyPath) -> Result<(), SetupError> {
        at.optional("drag_area", self.drag_area, Range::AREA)?;
        at.number("nose_radius", self.nose_radius, Range::SIZE)?;
        at.number("heat_limit", self.heat_limit, Range::HEAT_FLUX)
    }
}

/// `[[parachute]]`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Parachute {
    /// What orders call it.
    pub name: String,
    /// Drag coefficient times area once it is open, m².
    pub drag_area: f64,
    /// Once armed, it opens when the craft is falling through air below this altitude, m. 1.5 km by default.
    pub opens_at: f64,
    /// It tears above this dynamic pressure, Pa. 20 kPa by default.
    pub limit: f64,
    /// Where its lines are tied, m. By default the nose.
    pub position: Option<DVec2>,
}

impl Parachute {
    /// One on the nose, which opens and tears as is usual.
    pub fn new(name: impl Into<String>, drag_area: f64) -> Self {
        Self { name: name.into(), drag_area, opens_at: 1500.0, limit: 20e3, position: None }
    }

    pub(super) fn check(&self, at: &KeyPath) -> Result<(), SetupError> {
        at.number("drag_area", self.drag_area, Range::AREA)?;
        at.number("opens_at", self.opens_at, Range::HEIGHT.or_zero())?;
        at.number("limit", self.limit, Range::PRESSURE)?;
        self.position.into_iter().try_for_each(|position| at.point("position", position, Range::OFFSET))
    }
}
