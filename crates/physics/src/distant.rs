//! The pull of a celestial that is so far off that its first two terms are enough for a whole stride.
//!
//! In a whole Solar System nearly every pair is like that, and the full recurrence would spend its time on terms that
//! are below rounding. For a separation d, a relative velocity v and the tide k = GM/|d|³,
//!
//! ```text
//! a = k d        a' = k (v − 3 (d·v) d/|d|²)
//! ```
//!
//! What that leaves out of a stride of T moves a body by about k |d| (|v|/|d|)² T⁴/4 as the line between the two turns,
//! and by k T²/12 times the distance by which their paths curve. Both are kept far below the strides' own error.

use glam::DVec2;

/// Up to this many celestials, every pull is taken in full. There would be little to gain.
pub(crate) const FEW_CELESTIALS: usize = 16;
/// The most for k |d| (|v|/|d|)² T⁴, m, and for k T².
const MAX_TURNING: f64 = 1e-9;
const MAX_TIDE: f64 = 1e-12;
/// The most for (|v| T/|d|)². Even a celestial with no mass must not be passed unseen.
const MAX_SWEEP: f64 = 1.0 / 4096.0;

/// The first two terms of d/|d|³, if they will do for `seconds` with a celestial of that `gm`.
#[inline(always)]
pub(crate) fn distant_pull(offset: DVec2, velocity: DVec2, gm: f64, seconds: f64) -> Option<[DVec2; 2]> {
    let (squared, time_squared) = (offset.length_squared(), seconds * seconds);
    let (inverse_square, distance) = (1.0 / squared, squared.sqrt());
    let inverse_cube = inverse_square * inverse_square * distance;
    let (tide, sweep) =
        (gm * inverse_cube * time_squared, velocity.length_squared() * inverse_square * time_squared);
    (tide < MAX_TIDE && sweep < MAX_SWEEP && tide * distance * sweep < MAX_TURNING).then(|| {
        [
            offset * inverse_cube,
            (velocity - offset * (3.0 * offset.dot(velocity) * inverse_square)) * inverse_cube,
        ]
    })
}
