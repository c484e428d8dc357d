//! Newton's method for shots across a system.
//!
//! An error in the period moves the end of a long leg far along a curved orbit, so the miss lies in a bent, narrow
//! valley. The corrector of the other manoeuvres halves each step until the miss shrinks, and creeps along such a
//! valley. This one lets the miss grow for a step, and keeps the best that it has seen.

use glam::{DMat2, DVec2};

use crate::planning::planner::newton_step;

const MAX_STEPS: usize = 14;
/// A step is halved, at most so often, while it makes the miss more than so many times the first one.
const MAX_HALVINGS: usize = 6;
const MOST_GROWTH: f64 = 3.0;

/// The two parameters with the least miss that was found from `start`, and that miss. It stops at one below `good`.
/// `nudge` is the step of the finite differences.
pub(super) fn solve(start: DVec2, nudge: f64, good: f64, miss: impl Fn(DVec2) -> DVec2) -> (DVec2, f64) {
    let (mut at, mut error) = (start, miss(start));
    let (mut best, worst) = ((at, error.length()), MOST_GROWTH * error.length());
    for _ in 0..MAX_STEPS {
        if best.1 < good || !best.1.is_finite() {
            break;
        }
        let [x, y] = [DVec2::X, DVec2::Y].map(|axis| (miss(at + axis * nudge) - error) / nudge);
        let step = newton_step(DMat2::from_cols(x, y), error);
        let steps = std::iter::successors(Some(step), |step| Some(0.5 * step)).take(MAX_HALVINGS);
        let mut tries = steps.map(|step| (at + step, miss(at + step)));
        let Some(next) = tries.find(|(_, after)| after.length() < worst) else { break };
        (at, error) = next;
        best = if error.length() < best.1 { (at, error.length()) } else { best };
    }
    best
}
