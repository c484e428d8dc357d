//! What a coast comes to.

use glam::DVec2;

use crate::{CelestialId, Tick};

/// Where a path meets the ground.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Touchdown {
    /// Whose ground it is.
    pub celestial: CelestialId,
    /// The first tick after they meet.
    pub tick: Tick,
    /// In the celestial's own frame, which turns with it.
    pub point: DVec2,
    /// Over the ground, in the world's axes, m/s.
    pub velocity: DVec2,
}

impl Touchdown {
    /// One that has been found by other means.
    pub fn new(celestial: CelestialId, tick: Tick, point: DVec2, velocity: DVec2) -> Self {
        Self { celestial, tick, point, velocity }
    }
}

/// What the air does to an assembly along a path.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Entry {
    /// The greatest, m/s².
    pub deceleration: f64,
    /// The greatest, Pa.
    pub dynamic_pressure: f64,
    /// The greatest heat flux on any part, as a share of that part's limit.
    pub heat: f64,
    /// How much of the body that [burns away](crate::Event::Overheated). From 1 it is burnt up, though its path goes on.
    pub scorching: f64,
    /// Whether a parachute opens.
    pub opens_canopy: bool,
    /// Whether one tears.
    pub tears_canopy: bool,
}
