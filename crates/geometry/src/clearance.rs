//! One step of conservative advancement, for a motion that is only known to within a bound.
//!
//! If the true relative position is within `speed` t + `acceleration` t²/2 of what the sweeps say, no gap can be
//! smaller by more than that. So the bounds of `time_of_impact` still hold, with those two added to the closing
//! speed and to the acceleration. An error in the spin must be given as the speed that it adds at the rim.

use crate::Sweep;
use crate::feature::{MIN_CLOSING_SPEED, for_each_feature_pair, time_to_cover};

/// Kept between outlines on top of the gap tolerance, m, against rounding in a caller's later positions.
const MARGIN: f64 = 1e-5;
/// The gap along the line of centres is tight enough while it exceeds this share of the smaller radius. Below that
/// the outlines may be much farther apart than it says, and their features are worth testing.
const TIGHT_AXIS_GAP: f64 = 0.1;

/// Features are tested only as far ahead as they could move by this share of the smaller radius. Most corners are
/// then out of reach, and cost nothing.
const LOOK_AHEAD: f64 = 0.25;

/// How far a pair's true relative motion may stray from its two [`Sweep`]s.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Uncertainty {
    /// From the start, m/s.
    pub speed: f64,
    /// Gained over time, m/s².
    pub acceleration: f64,
}

impl Uncertainty {
    /// The least time in which a `gap` that now closes at `closing_speed` could be gone. 0 if there is none.
    #[inline]
    pub fn time_to_close(self, gap: f64, closing_speed: f64) -> f64 {
        time_to_cover(gap, closing_speed + self.speed, self.acceleration)
    }
}

/// A time, at most `horizon`, before which [`time_of_impact`](crate::time_of_impact()) can find nothing between
/// two shapes, however their motion strays within `uncertainty`.
///
/// It costs one pass over the outlines, and is always early, never late: a pair can be left alone for this long.
pub fn clear_time(a: &Sweep, b: &Sweep, uncertainty: Uncertainty, horizon: f64) -> f64 {
    let Uncertainty { speed, acceleration } = uncertainty;
    let max_speed = a.max_closing_speed(b) + speed;
    let axis_bound = centre_axis_bound(a, b, uncertainty, max_speed);
    if axis_bound.is_tight || axis_bound.seconds >= horizon {
        return axis_bound.seconds.min(horizon);
    }
    // The most that any gap can shrink in a time. Pairs that are farther apart need no test.
    let reach = |seconds: f64| (max_speed + acceleration * seconds / 2.0) * seconds + MARGIN;
    let smaller_radius = a.shape.bounding_radius().min(b.shape.bounding_radius());
    let mut clear = horizon.min(time_to_cover(LOOK_AHEAD * smaller_radius, max_speed, acceleration));
    for_each_feature_pair(a, b, reach(clear), |feature| {
        let free_gap = feature.gap - feature.frame.gap_tolerance - MARGIN;
        let apart = feature.time_to_close_by(free_gap, speed, acceleration, clear);
        if apart < clear {
            // A touching point makes no impact until it closes faster than `MIN_CLOSING_SPEED` or becomes deep, so
            // the bound is the sooner of the two. The first is approximate: it leaves out the velocity that a
            // turning edge sees in the error of position, which is the spin times that error.
            let while_touching = || {
                let spare_speed =
                    MIN_CLOSING_SPEED - feature.closing_speed().max(feature.contact_closing_speed()) - speed;
                let max_acceleration = feature.acceleration_in_edge_frame(clear) + acceleration;
                let time_to_speed_up = if spare_speed > 0.0 { spare_speed / max_acceleration } else { 0.0 };
                let to_deep = feature.gap + feature.frame.max_penetration / 2.0 - MARGIN;
                time_to_speed_up.min(feature.time_to_close_by(to_deep, speed, acceleration, clear))
            };
            let latest = if free_gap > 0.0 {
                apart.max(time_to_cover(free_gap, max_speed, acceleration))
            } else {
                while_touching()
            };
            clear = clear.min(latest);
        }
        // Once the features can do no better than the axis, the rest of them are skipped.
        if clear > axis_bound.seconds { reach(clear) } else { 0.0 }
    });
    clear.max(axis_bound.seconds)
}

struct AxisBound {
    seconds: f64,
    is_tight: bool,
}

/// How long the present line of centres stays a separating axis.
///
/// The axis is held fixed. The gap along it is the distance between the centres less each shape's support (its
/// farthest extent towards the other). Translation closes that gap at the relative velocity along the axis, and
/// rotation moves a support no faster than the rim. If the supports overlap, the time is 0.
fn centre_axis_bound(a: &Sweep, b: &Sweep, uncertainty: Uncertainty, max_speed: f64) -> AxisBound {
    let (axis, apart) = (b.pose.position - a.pose.position).normalize_and_length();
    let support = |sweep: &Sweep, axis| {
        let axis = sweep.pose.inverse_transform_vector(axis);
        // A chain's last corner starts no edge.
        let last =
            sweep.shape.core.last().map_or(0.0, |edge| (edge.start + edge.tangent * edge.length).dot(axis));
        sweep.shape.core.iter().map(|edge| edge.start.dot(axis)).fold(last, f64::max) + sweep.shape.skin
    };
    let gap = apart * (1.0 - 1e-14) - support(a, axis) - support(b, -axis) - 2.0 * MARGIN;
    let closing = axis.dot(a.velocity - b.velocity) + a.rim_speed() + b.rim_speed() + uncertainty.speed;
    AxisBound {
        seconds: time_to_cover(gap, closing.min(max_speed), uncertainty.acceleration),
        is_tight: gap > TIGHT_AXIS_GAP * a.shape.bounding_radius().min(b.shape.bounding_radius()),
    }
}
