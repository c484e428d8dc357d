//! Hitting a moving target: with a shot that coasts, or a missile that steers.

use glam::DVec2;
use periapse_orbits::State;

/// Refinements of a lead for relative acceleration. Each gains digits while the shot is much the faster.
const LEAD_REFINEMENTS: usize = 6;
/// The navigation constant: 3 is least effort against a steady target, and 4 leaves some in hand.
const NAVIGATION_GAIN: f64 = 4.0;

/// Where to aim a shot.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Lead {
    /// The unit direction in which to fire.
    pub direction: DVec2,
    /// Seconds until the hit.
    pub time: f64,
    /// Where the target then is, relative to the muzzle as it would have coasted: the place for a lead marker.
    pub point: DVec2,
}

/// Aims a shot that leaves at `muzzle_speed` on top of the gun's own velocity; none if it cannot catch up.
///
/// `target` is relative to the muzzle. `acceleration` is the target's less the shot's: gravity that both feel cancels.
pub fn lead(target: State, acceleration: DVec2, muzzle_speed: f64) -> Option<Lead> {
    // Fixed-point iteration: the target's mean velocity depends on the time of flight, and that on the velocity.
    let mean_velocity = |time: f64| target.velocity + 0.5 * acceleration * time;
    let mut time = 0.0;
    for _ in 0..LEAD_REFINEMENTS {
        time = time_to_meet(target.position, mean_velocity(time), muzzle_speed)?;
    }
    let point = target.position + mean_velocity(time) * time;
    Some(Lead { direction: point.try_normalize()?, time, point })
}

/// The first time t > 0 at which |position + velocity t| = speed t.
fn time_to_meet(position: DVec2, velocity: DVec2, speed: f64) -> Option<f64> {
    // Squaring gives a quadratic in t. This form of its root stays finite when the two speeds are equal, and a
    // negative discriminant gives NaN, which fails the test below.
    let (opening, range_squared) = (position.dot(velocity), position.length_squared());
    let discriminant = opening * opening + (speed * speed - velocity.length_squared()) * range_squared;
    let divisor = discriminant.sqrt() - opening;
    (divisor > 0.0).then(|| range_squared / divisor)
}

/// The acceleration, of length `available`, that steers a missile on to `target`, which is relative to it.
///
/// Proportional navigation takes what it needs to keep the line of sight from turning, and the rest closes the range.
pub fn proportional_navigation(target: State, available: f64) -> DVec2 {
    let sight = target.position.normalize_or_zero();
    let closing = -target.range_rate();
    // Just after launch the missile hardly closes, so the gain goes by the mean speed that it is going to have.
    let at_impact = (closing * closing + 2.0 * available * target.position.length()).sqrt();
    let mean_closing = 0.5 * (closing.max(0.0) + at_impact);
    let across = (NAVIGATION_GAIN * mean_closing * target.angular_rate()).clamp(-available, available);
    sight.perp() * across + sight * (available * available - across * across).sqrt()
}
