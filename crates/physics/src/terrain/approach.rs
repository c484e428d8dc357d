//! How long a body stays clear of the ground: conservative advancement against the relief's bounds.
//!
//! The ground of a stretch lies in the sector under its highest point. A body can reach that only when it has both
//! sunk to that height and come round to that angle, so the later of those two times is a lower bound. The least of
//! these over the stretches holds for all the ground, and is found by branch and bound.
//!
//! Sinking is judged as against a disc. Coming round is judged in the turning frame, where the body moves at
//! u = v − ω × p. That changes at a − ω × v, which bounds how far it can get.

use std::f64::consts::TAU;

use glam::DVec2;
use periapse_geometry::{Uncertainty, angle_of};

use super::ground::Ground;
use super::relief::Cell;

/// Kept off the ground against rounding, and for what the skin adds to a sharp corner, m.
const MARGIN: f64 = 0.5;

/// A bounding circle on its way past a celestial, in the axes that the celestial has now.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Approach {
    distance: f64,
    angle: f64,
    pub(super) position: DVec2,
    pub(super) radius: f64,
    sinking: (f64, Uncertainty),
    over_ground: (f64, Uncertainty),
}

impl Approach {
    /// The velocity is relative to the celestial's centre. It is good for `horizon` seconds.
    pub(crate) fn new(
        (position, velocity): (DVec2, DVec2),
        radius: f64,
        spin: f64,
        uncertainty: Uncertainty,
        horizon: f64,
    ) -> Self {
        let distance = position.length();
        let fastest = velocity.length() + uncertainty.speed + uncertainty.acceleration * horizon;
        let turning =
            Uncertainty { acceleration: uncertainty.acceleration + spin.abs() * fastest, ..uncertainty };
        Self {
            distance,
            angle: angle_of(position),
            position,
            radius,
            sinking: (-position.dot(velocity) / distance, uncertainty),
            over_ground: ((velocity - position.perp() * spin).length(), turning),
        }
    }

    /// The least time in which it can move by `gap` over the ground.
    pub(super) fn time_to_cross(&self, gap: f64) -> f64 {
        self.over_ground.1.time_to_close(gap, self.over_ground.0)
    }

    /// A time, at most `horizon`, before which it cannot touch the ground.
    pub(super) fn clear_time(&self, ground: &Ground, horizon: f64) -> f64 {
        // What stands or slides on the ground asks on every tick, and needs no search.
        let below = ground.radius + ground.height(super::profile::wrap(self.angle / TAU));
        if self.distance - below <= self.radius + MARGIN {
            return 0.0;
        }
        self.search(ground, &ground.relief.root(), horizon)
    }

    fn search(&self, ground: &Ground, cell: &Cell, best: f64) -> f64 {
        let stretch = ground.stretch(cell);
        let above = self.distance - (ground.radius + stretch.highest) - self.radius - MARGIN;
        // x − x³/6 is never more than the sine.
        let angle = stretch.angle_from(self.angle).min(1.4);
        let aside = self.distance * angle * (1.0 - angle * angle / 6.0) - self.radius - MARGIN;
        let time = self.sinking.1.time_to_close(above, self.sinking.0).max(self.time_to_cross(aside));
        // A closer look would gain little once the stretch is small beside its distance.
        let is_small = stretch.highest - stretch.lowest <= above
            || (stretch.to - stretch.from) * ground.radius <= aside
            || ground.is_edge(cell);
        if time >= best || is_small {
            return time.min(best);
        }
        let mut halves = ground.halves(cell);
        // The nearer half first, since its answer lets more of the other be passed over.
        if periapse_geometry::wrap_angle(self.angle - stretch.from.midpoint(stretch.to)) > 0.0 {
            halves.reverse();
        }
        halves.iter().fold(best, |best, half| self.search(ground, half, best))
    }
}
