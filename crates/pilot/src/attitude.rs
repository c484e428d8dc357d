//! Turning to a heading.

use serde::{Deserialize, Serialize};

/// The share of the braking torque that a turn counts on. The rest absorbs the control period's delay.
const BRAKING_SHARE: f64 = 0.7;
/// Control periods in the time constant of the last approach: the fewest that do not overshoot.
pub(crate) const SETTLING_PERIODS: f64 = 3.0;

/// The speed at which to close a gap, so as to stop at its end with no more than `braking` of deceleration.
///
/// Far out this is the braking parabola; close in it is `distance / settling_time`, so there is no chatter.
pub fn approach_speed(distance: f64, braking: f64, settling_time: f64) -> f64 {
    // The speed v solves distance = v T + v²/2b, for the settling time T and the braking b. This form of the root
    // does not cancel when the distance is small.
    let knee = braking * settling_time;
    let speed_squared = 2.0 * braking * distance;
    if speed_squared > 0.0 { speed_squared / ((speed_squared + knee * knee).sqrt() + knee) } else { 0.0 }
}

/// How briskly a craft can and may turn.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct TurnLimits {
    /// The largest counter-clockwise acceleration, rad/s².
    pub left: f64,
    /// The size of the largest clockwise acceleration, rad/s².
    pub right: f64,
    /// The fastest turn allowed, rad/s. Propellant spent on a turn is proportional to it.
    pub rate: f64,
}

impl TurnLimits {
    /// The angular acceleration to hold for the next `period` seconds, rad/s².
    ///
    /// `error` is the angle still to turn, counter-clockwise. `spin` is relative to the wanted heading's own rate.
    pub fn steer(&self, error: f64, spin: f64, period: f64) -> f64 {
        let braking = BRAKING_SHARE * if error > 0.0 { self.right } else { self.left };
        let rate = approach_speed(error.abs(), braking, SETTLING_PERIODS * period).min(self.rate);
        self.stop(spin - rate.copysign(error), period)
    }

    /// The angular acceleration that takes off as much of `spin` as can be in `period` seconds, rad/s².
    pub fn stop(&self, spin: f64, period: f64) -> f64 {
        (-spin / period).clamp(-self.right, self.left)
    }

    /// About how long [`Self::steer`] takes to turn through `angle` from rest, s. It errs on the long side.
    pub fn time_to_turn(&self, angle: f64) -> f64 {
        let acceleration = BRAKING_SHARE * self.left.min(self.right);
        let peak = (angle.abs() * acceleration).sqrt().min(self.rate);
        if angle == 0.0 { 0.0 } else { angle.abs() / peak + peak / acceleration }
    }
}
