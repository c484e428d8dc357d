//! Which part of a flight over a world the ship is in. It chooses the instruments, the advice and the camera's shot.

use glam::DVec2;
use periapse_game::CelestialId;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Leg {
    /// Standing on the ground.
    Resting,
    /// On the way up, under power or coasting to the top.
    Ascent,
    /// Passing over, on a path that stays clear.
    Orbit,
    /// On the way down.
    Descent,
}

/// The ship's motion over a celestial's turning ground.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Overflight {
    pub over: CelestialId,
    pub leg: Leg,
    pub up: DVec2,
    /// Of the vessel's lowest point, m.
    pub altitude: f64,
    /// Along the world's axes, m/s.
    pub velocity: DVec2,
}

impl Overflight {
    /// m/s.
    pub(crate) fn climb(&self) -> f64 {
        self.velocity.dot(self.up)
    }

    /// To the right, as seen upright, m/s.
    pub(crate) fn drift(&self) -> f64 {
        self.velocity.perp_dot(self.up)
    }
}
