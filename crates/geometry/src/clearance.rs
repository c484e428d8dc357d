use crate::Sweep;
use crate::feature::{CREEP_SPEED, for_each_feature, time_to_cover};

/// Kept between outlines on top of the closed gap, m, against rounding in a caller's later positions.
const MARGIN: f64 = 1e-5;
/// The gap along the line of centres is trusted while it is this share of the smaller radius. Below that the
/// outlines may well be much farther apart than it says, and are worth a real look.
const TRUSTED_AXIS_GAP: f64 = 0.1;

/// The outlines are looked at only as far as they could move by this share of the smaller radius. Most corners are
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

/// A time, at most `horizon`, before which [`time_of_impact`](crate::time_of_impact) can find nothing between
/// two shapes, however their motion strays within `uncertainty`.
///
/// It costs one look, and is always early, never late: a pair can be left alone for this long.
pub fn clear_time(a: &Sweep, b: &Sweep, uncertainty: Uncertainty, horizon: f64) -> f64 {
    let Uncertainty { speed, acceleration } = uncertainty;
    let top_speed = a.top_closing_speed(b) + speed;
    let sure = time_along_centres(a, b, uncertainty, top_speed);
    if sure.is_trusted || sure.seconds >= horizon {
        return sure.seconds.min(horizon);
    }
    let reach = |seconds: f64| (top_speed + acceleration * seconds / 2.0) * seconds + MARGIN;
    let smaller_radius = a.shape.bounding_radius().min(b.shape.bounding_radius());
    let mut clear = horizon.min(time_to_cover(LOOK_AHEAD * smaller_radius, top_speed, acceleration));
    for_each_feature(a, b, reach(clear), |feature| {
        let room = feature.gap - feature.facing.closed_gap - MARGIN;
        let apart = feature.time_to_lose(room, speed, acceleration, clear);
        if apart < clear {
            let too_slow = || {
                let spare_speed = CREEP_SPEED - feature.closing_speed() - speed;
                let bending = feature.acceleration_in_edge_frame(clear) + acceleration;
                let to_speed_up = if spare_speed > 0.0 { spare_speed / bending } else { 0.0 };
                let to_sink = feature.gap + feature.facing.give / 2.0 - MARGIN;
                to_speed_up.min(feature.time_to_lose(to_sink, speed, acceleration, clear))
            };
            let latest =
                if room > 0.0 { apart.max(time_to_cover(room, top_speed, acceleration)) } else { too_slow() };
            clear = clear.min(latest);
        }
        if clear > sure.seconds { reach(clear) } else { 0.0 }
    });
    clear.max(sure.seconds)
}

struct AxisTime {
    seconds: f64,
    is_trusted: bool,
}

/// How long the plane across the line of centres keeps the shapes apart.
fn time_along_centres(a: &Sweep, b: &Sweep, uncertainty: Uncertainty, top_speed: f64) -> AxisTime {
    let (axis, apart) = (b.pose.position - a.pose.position).normalize_and_length();
    let reach = |sweep: &Sweep, axis| {
        let axis = sweep.pose.inverse_transform_vector(axis);
        sweep.shape.core.iter().map(|edge| edge.start.dot(axis)).fold(f64::NEG_INFINITY, f64::max)
            + sweep.shape.skin
    };
    let gap = apart * (1.0 - 1e-14) - reach(a, axis) - reach(b, -axis) - 2.0 * MARGIN;
    let closing = axis.dot(a.velocity - b.velocity) + a.rim_speed() + b.rim_speed() + uncertainty.speed;
    AxisTime {
        seconds: time_to_cover(gap, closing.min(top_speed), uncertainty.acceleration),
        is_trusted: gap > TRUSTED_AXIS_GAP * a.shape.bounding_radius().min(b.shape.bounding_radius()),
    }
}
