//! One smooth piece of a path.

use glam::DVec2;
use periapse_physics::Tick;

use crate::State;

/// A cubic Bézier curve in some [`Frame`](crate::Frame), whose parameter runs from 0 to 1 evenly in time.
///
/// It matches the predicted position and velocity at both ends. In between it is true to a few parts in 10⁷ of the
/// distance to the primary. It lies inside the hull of its points, so it can be culled and split to any zoom.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Segment {
    /// The control points, m.
    pub points: [DVec2; 4],
    /// The tick at the first point.
    pub start: Tick,
    /// The tick at the last.
    pub end: Tick,
    /// How many burns have begun by then.
    pub leg: usize,
    /// Whether the engine is lit.
    pub burning: bool,
}

impl Segment {
    /// The position at `fraction` of the way.
    pub fn point(&self, fraction: f64) -> DVec2 {
        Cubic(self.points).state(fraction, 1.0).position
    }

    /// The tick nearest to `fraction` of the way.
    pub fn tick(&self, fraction: f64) -> Tick {
        self.start + (fraction * (self.end - self.start) as f64).round() as Tick
    }

    /// The fraction of the way at which the curve is nearest to `point`.
    pub fn nearest(&self, point: DVec2) -> f64 {
        let distance = |fraction: f64| self.point(fraction).distance_squared(point);
        let coarse =
            (0..=8).map(|step| f64::from(step) / 8.0).min_by(|&a, &b| distance(a).total_cmp(&distance(b)));
        let coarse = coarse.unwrap_or_default();
        crate::root::bisect((coarse - 0.125).max(0.0), (coarse + 0.125).min(1.0), 32, |fraction| {
            let state = Cubic(self.points).state(fraction, 1.0);
            (state.position - point).dot(state.velocity) >= 0.0
        })
    }
}

/// The Bézier points of the cubic Hermite interpolant between two states.
#[derive(Clone, Copy)]
pub(super) struct Cubic(pub(super) [DVec2; 4]);

impl Cubic {
    pub(super) fn between(from: State, to: State, seconds: f64) -> Self {
        let third = seconds / 3.0;
        Self([
            from.position,
            from.position + from.velocity * third,
            to.position - to.velocity * third,
            to.position,
        ])
    }

    /// The state at `fraction` of a curve that takes `seconds`.
    pub(super) fn state(&self, fraction: f64, seconds: f64) -> State {
        let [a, b, c, d] = self.0;
        let (first, second, third) = (b - a, c - b, d - c);
        let (second_difference, third_difference) = (second - first, third - second - (second - first));
        let position =
            a + (3.0 * first + (3.0 * second_difference + third_difference * fraction) * fraction) * fraction;
        State::new(
            position,
            (first + (2.0 * second_difference + third_difference * fraction) * fraction) * (3.0 / seconds),
        )
    }
}
