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

use crate::kernels::Lanes;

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
    let pull = DistantPull::new((), offset.to_array(), velocity.to_array(), gm, seconds);
    pull.will_do(0).then(|| pull.terms.map(DVec2::from_array))
}

/// The same for a celestial in each lane.
pub(crate) struct DistantPull<L> {
    pub(crate) terms: [[L; 2]; 2],
    tide: L,
    sweep: L,
    turning: L,
}

impl<L: Lanes> DistantPull<L> {
    #[inline(always)]
    pub(crate) fn new(token: L::Token, [x, y]: [L; 2], [u, v]: [L; 2], gm: L, seconds: f64) -> Self {
        let (squared, time_squared) = (x * x + y * y, seconds * seconds);
        let (inverse_square, distance) = (L::broadcast(token, 1.0) / squared, squared.square_root());
        let inverse_cube = inverse_square * inverse_square * distance;
        let (tide, sweep) =
            (gm * inverse_cube * time_squared, (u * u + v * v) * inverse_square * time_squared);
        let rate = (x * u + y * v) * 3.0 * inverse_square;
        let change = [(u - x * rate) * inverse_cube, (v - y * rate) * inverse_cube];
        Self {
            terms: [[x * inverse_cube, y * inverse_cube], change],
            tide,
            sweep,
            turning: tide * distance * sweep,
        }
    }

    #[inline(always)]
    pub(crate) fn will_do(&self, lane: usize) -> bool {
        self.tide.lane(lane) < MAX_TIDE
            && self.sweep.lane(lane) < MAX_SWEEP
            && self.turning.lane(lane) < MAX_TURNING
    }
}
