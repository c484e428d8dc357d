//! Parachutes.

use glam::DVec2;
use serde::{Deserialize, Serialize};

/// How long a canopy takes to fill, s.
const OPENING_SECONDS: f64 = 2.5;

/// A parachute on an [`Airframe`](crate::Airframe).
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Canopy {
    drag_area: f64,
    pub(crate) opens_at: f64,
    limit: f64,
    pub(crate) position: DVec2,
    pub(crate) state: CanopyState,
}

/// How far a parachute has come. It goes one way only.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum CanopyState {
    /// It will not open.
    #[default]
    Packed,
    /// It will open by itself.
    Armed,
    /// It is out, and has that share of its full width, 0 to 1.
    Open(f64),
    /// The air was too much for it.
    Torn,
    /// It was let go when its body came to rest.
    Released,
}

impl Canopy {
    /// One that adds `drag_area` m² at a `position` in its body's frame. Once armed, it opens when the body is falling
    /// through air below an altitude of `opens_at` m. It tears above a dynamic pressure of `limit` Pa.
    pub fn new(drag_area: f64, opens_at: f64, limit: f64, position: DVec2) -> Self {
        Self { drag_area, opens_at, limit, position, state: CanopyState::Packed }
    }

    pub(super) fn is_valid(&self) -> bool {
        let width = if let CanopyState::Open(width) = self.state { width } else { 0.0 };
        (self.position * (self.drag_area + self.opens_at + self.limit)).is_finite()
            && self.drag_area >= 0.0
            && (0.0..=1.0).contains(&width)
    }

    /// What it adds now, m².
    pub(crate) fn area(&self) -> f64 {
        if let CanopyState::Open(width) = self.state { self.drag_area * width * width } else { 0.0 }
    }

    /// Goes through one tick of `dt` seconds. `altitude` is its body's if that is falling, and otherwise infinite.
    pub(crate) fn step(&mut self, dt: f64, dynamic_pressure: f64, altitude: f64) {
        self.state = match self.state {
            CanopyState::Armed if altitude < self.opens_at => CanopyState::Open(0.0),
            CanopyState::Open(_) if dynamic_pressure > self.limit => CanopyState::Torn,
            CanopyState::Open(width) => CanopyState::Open((width + dt / OPENING_SECONDS).min(1.0)),
            state => state,
        }
    }
}
