//! Time of impact by conservative advancement.
//!
//! At each step, every nearby feature pair gives a time before which it cannot touch. Both shapes are advanced by
//! the least of those times, so no first touch is ever stepped over, whatever the speed. For a gap g there are two
//! such bounds, and the later is used:
//!
//! - g / `max_speed`, since no two points close faster than that. It holds for any motion, but crawls when the
//!   shapes slide past each other.
//! - The root of c t + A t²/2 = g, for the closing speed c along the normal and a bound A on the acceleration (see
//!   `FeaturePair::time_to_close_by`). Without spin, A is 0 and a corner reaches an edge in one step. With spin,
//!   the gap that is left is at most A t², so the steps converge quadratically, as Newton's do.
//!
//! The shapes are assumed to move as their sweeps say, with constant velocity and spin, and their cores to start
//! apart. A corner that is already behind an edge is not stopped by it.
//!
//! For a pair that already touches both bounds are zero, so it is allowed a little penetration in each step, and
//! its closing speed is only sampled between steps. The guarantee is weaker there: a point that begins to close in
//! mid-step is found up to `PENETRATION_PER_STEP` deeper, and one that closes only between the samples is not
//! found.

use crate::Sweep;
use crate::feature::{MIN_CLOSING_SPEED, for_each_feature_pair};

/// Steps converge quadratically, so only a pair that grinds along at a furious spin needs this many.
const MAX_STEPS: usize = 4096;
/// A touching point may go deeper in one step by this share of the allowed penetration: 0.5 mm at most.
const PENETRATION_PER_STEP: f64 = 1.0 / 8.0;

/// The first time within `duration` at which two shapes touch *and close*, rotation included.
///
/// Speed does not matter: nothing tunnels, and for shapes that start apart the gap at the returned time is within a
/// micrometre of zero. Shapes that touch but slide, rest or part have no impact until they close at over 0.1 mm/s,
/// and may have dented each other slightly by then. A pair that needs thousands of steps gets the time reached so
/// far, which is before any impact: go on from there.
pub fn time_of_impact(a: &Sweep, b: &Sweep, duration: f64) -> Option<f64> {
    let max_speed = a.max_closing_speed(b);
    let mut time = 0.0;
    for _ in 0..MAX_STEPS {
        let left = duration - time;
        let Some(step) = conservative_step(&a.after(time), &b.after(time), max_speed, left) else {
            return Some(time);
        };
        if step >= left {
            return None;
        }
        time += step;
    }
    Some(time)
}

/// How far time can go on, up to `horizon`, without passing an impact; `None` at one.
fn conservative_step(a: &Sweep, b: &Sweep, max_speed: f64, horizon: f64) -> Option<f64> {
    let mut step = horizon;
    let mut is_impact = false;
    // A pair whose gap exceeds `max_speed * step` cannot touch within the step, and is skipped.
    for_each_feature_pair(a, b, max_speed * step, |feature| {
        let frame = feature.frame;
        if feature.gap > frame.gap_tolerance {
            let by_direction = feature.time_to_close_by(feature.gap, 0.0, 0.0, step);
            step = step.min(by_direction.max(feature.gap / max_speed));
        } else if !feature.is_behind_edge() {
            // Slow closing is tolerated only until the point is deep, or it could creep right through.
            let min_closing_speed = if feature.is_deep() { 0.0 } else { MIN_CLOSING_SPEED };
            is_impact |= feature.is_valid_contact() && feature.contact_closing_speed() > min_closing_speed;
            step = step.min(feature.time_to_close_by(
                PENETRATION_PER_STEP * frame.max_penetration,
                0.0,
                0.0,
                step,
            ));
        }
        if is_impact { 0.0 } else { max_speed * step }
    });
    (!is_impact).then_some(step)
}
