use crate::Sweep;
use crate::feature::{CREEP_SPEED, for_each_feature};

/// Steps converge quadratically, so only a pair that grinds along at a furious spin needs this many.
const MOST_STEPS: usize = 4096;
/// A touching point may sink by this share of the give between two looks. Without it, a step would be zero.
const SINK_PER_STEP: f64 = 1.0 / 8.0;

/// The first time within `duration` at which two shapes touch *and close*, rotation included.
///
/// Speed does not matter: nothing tunnels, and the gap at the returned time is within a micrometre of zero.
/// Shapes that touch but slide, rest or part have no impact until they close at over 0.1 mm/s. A pair that
/// needs thousands of steps gets the time reached so far, which is before any impact: go on from there.
pub fn time_of_impact(a: &Sweep, b: &Sweep, duration: f64) -> Option<f64> {
    let top_speed = a.top_closing_speed(b);
    let mut time = 0.0;
    for _ in 0..MOST_STEPS {
        let left = duration - time;
        let Some(step) = safe_step(&a.after(time), &b.after(time), top_speed, left) else {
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
fn safe_step(a: &Sweep, b: &Sweep, top_speed: f64, horizon: f64) -> Option<f64> {
    let mut step = horizon;
    let mut is_impact = false;
    for_each_feature(a, b, top_speed * step, |feature| {
        let facing = feature.facing;
        if feature.gap > facing.closed_gap {
            let by_direction = feature.time_to_lose(feature.gap, 0.0, 0.0, step);
            step = step.min(by_direction.max(feature.gap / top_speed));
        } else if !feature.is_behind_edge() {
            let harmless = if feature.is_sunk() { 0.0 } else { CREEP_SPEED };
            is_impact |= feature.can_bear() && feature.closing_speed() > harmless;
            step = step.min(feature.time_to_lose(SINK_PER_STEP * facing.give, 0.0, 0.0, step));
        }
        if is_impact { 0.0 } else { top_speed * step }
    });
    (!is_impact).then_some(step)
}
