//! What the air knows of a body beyond its outline.

use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::canopy::Canopy;

/// Twice its heat limit burns a body up in this many seconds.
const BURN_UP_SECONDS: f64 = 5.0;

/// Lets the air act on a body's outline, with lift and torque, and [heat](crate::Event::Overheated) it.
///
/// A body without one only has drag: that of a sphere for a ball, and the mean over all attitudes for a polygon.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[must_use]
pub struct Airframe {
    pub(crate) drag_area: Option<f64>,
    pub(crate) nose_radius: f64,
    pub(crate) heat_limit: f64,
    pub(crate) canopies: Vec<Canopy>,
    pub(crate) peaks: Option<AirPeaks>,
}

impl Airframe {
    /// With a nose of that radius, m, and unharmed by a heat flux of up to `heat_limit`, W/m².
    pub fn new(nose_radius: f64, heat_limit: f64) -> Self {
        Self { drag_area: None, nose_radius, heat_limit, canopies: Vec::new(), peaks: None }
    }

    /// Has only drag, of this drag coefficient times area at any attitude, m². An assembly whose parts all have one
    /// has the largest, and any other flies by its outlines.
    pub fn drag_area(self, area: f64) -> Self {
        Self { drag_area: Some(area), ..self }
    }

    /// Adds a parachute. They are numbered from 0.
    pub fn canopy(mut self, canopy: Canopy) -> Self {
        self.canopies.push(canopy);
        self
    }

    pub(crate) fn is_valid(&self) -> bool {
        let is_size = |size: f64| size > 0.0 && size.is_finite();
        is_size(self.nose_radius)
            && is_size(self.heat_limit)
            && self.drag_area.is_none_or(|area| area == 0.0 || is_size(area))
            && self.canopies.iter().all(Canopy::is_valid)
            && self.peaks.is_none_or(|peaks| {
                (peaks.deceleration + peaks.dynamic_pressure + peaks.heat_flux).is_finite()
            })
    }

    /// The share of it that a heat flux burns away in so many seconds.
    pub(crate) fn scorching(&self, flux: f64, seconds: f64) -> f64 {
        (flux / self.heat_limit - 1.0).max(0.0) * seconds / BURN_UP_SECONDS
    }
}

/// The most that the air has done to a body.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct AirPeaks {
    /// The air's force over the mass, m/s².
    pub deceleration: f64,
    /// Pa.
    pub dynamic_pressure: f64,
    /// W/m².
    pub heat_flux: f64,
}

impl AirPeaks {
    pub(crate) fn max(self, other: Self) -> Self {
        Self {
            deceleration: self.deceleration.max(other.deceleration),
            dynamic_pressure: self.dynamic_pressure.max(other.dynamic_pressure),
            heat_flux: self.heat_flux.max(other.heat_flux),
        }
    }
}

/// A part of a body's [thrust](crate::World::set_thrust_in_air) that the air's pressure takes away, in proportion.
/// The mass flow stays as it is.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Nozzle {
    force: DVec2,
    torque: f64,
    stall_pressure: f64,
}

impl Nozzle {
    /// That force and torque in a vacuum, as a [`Thrust`](crate::Thrust) gives them, and none from `stall_pressure`
    /// up, Pa.
    pub fn new(force: DVec2, torque: f64, stall_pressure: f64) -> Self {
        Self { force, torque, stall_pressure }
    }

    pub(crate) fn is_valid(&self) -> bool {
        (self.force * self.torque).is_finite() && self.stall_pressure > 0.0
    }

    /// The force and torque that a pressure takes.
    pub(crate) fn loss(&self, pressure: f64) -> (DVec2, f64) {
        let share = (pressure / self.stall_pressure).min(1.0);
        (self.force * share, self.torque * share)
    }
}
