//! What station-keeping holds a craft to, and how hard it pushes now.

use glam::DVec2;
use periapse_physics::CelestialId;
use periapse_pilot::Wrench;
use serde::{Deserialize, Serialize};

use super::validation::{Handles, Validated, are_sane, ensure};

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Keeping {
    on: bool,
    /// The primary and the radius to hold, m.
    orbit: Option<(CelestialId, f64)>,
    /// In the craft's frame, N.
    force: DVec2,
    /// N·m.
    torque: f64,
}

impl Keeping {
    pub(crate) fn new(orbit: Option<(CelestialId, f64)>) -> Self {
        Self { on: true, orbit, force: DVec2::ZERO, torque: 0.0 }
    }

    pub(crate) fn is_on(self) -> bool {
        self.on
    }

    pub(crate) fn switch(&mut self, on: bool) {
        self.on = on;
    }

    pub(crate) fn orbit(self) -> Option<(CelestialId, f64)> {
        self.orbit
    }

    pub(crate) fn wrench(self) -> Wrench {
        Wrench::new(self.force, self.torque)
    }

    pub(crate) fn set_wrench(&mut self, wrench: Wrench) {
        (self.force, self.torque) = (wrench.force, wrench.torque);
    }

    pub(super) fn validate(&self, handles: &Handles) -> Validated {
        let orbit_fits =
            self.orbit.is_none_or(|(primary, radius)| handles.has_celestial(primary) && are_sane([radius]));
        ensure(orbit_fits && are_sane([self.force.x, self.force.y, self.torque]), "station-keeping")
    }
}
