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

use fearless_simd::{dispatch, f64x4};
use glam::DVec2;

use crate::kernels::Lanes;
use crate::mutual::CelestialRecord;
use crate::{Ephemeris, Kernels};

/// Up to this many celestials, every pull is taken in full. There would be little to gain.
pub(crate) const FEW_CELESTIALS: usize = 16;
/// The most for k |d| (|v|/|d|)² T⁴, m, and for k T².
const MAX_TURNING: f64 = 1e-9;
const MAX_TIDE: f64 = 1e-12;
/// The most for (|v| T/|d|)². Even a celestial with no mass must not be passed unseen.
const MAX_SWEEP: f64 = 1.0 / 4096.0;

/// The most that a body takes in full, as one group of the widest lanes.
const MOST_NEAR: usize = 8;

/// The first two terms of d/|d|³, if they will do for `seconds` with a celestial of that `gm`.
#[inline(always)]
pub(crate) fn distant_pull(offset: DVec2, velocity: DVec2, gm: f64, seconds: f64) -> Option<[DVec2; 2]> {
    let pull = DistantPull::new((), offset.to_array(), velocity.to_array(), gm, seconds);
    pull.will_do(0).then(|| pull.terms.map(DVec2::from_array))
}

/// The same for a celestial in each lane.
struct DistantPull<L> {
    terms: [[L; 2]; 2],
    tide: L,
    sweep: L,
    turning: L,
}

impl<L: Lanes> DistantPull<L> {
    #[inline(always)]
    fn new(token: L::Token, [x, y]: [L; 2], [u, v]: [L; 2], gm: L, seconds: f64) -> Self {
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
    fn will_do(&self, lane: usize) -> bool {
        self.tide.lane(lane) < MAX_TIDE
            && self.sweep.lane(lane) < MAX_SWEEP
            && self.turning.lane(lane) < MAX_TURNING
    }
}

/// The celestials as one body sees them: a few that are near, and the summed pull of all that are distant.
pub(crate) struct Split<'a> {
    near: [&'a CelestialRecord; MOST_NEAR],
    count: usize,
    pub(crate) distant: [DVec2; 2],
}

impl<'a> Split<'a> {
    /// For a body with that position and velocity, under about `push` m/s². None if none is near, or too many are.
    pub(crate) fn of(
        ephemeris: &'a Ephemeris,
        body: [DVec2; 2],
        push: f64,
        kernels: Kernels,
    ) -> Option<Self> {
        match kernels.level_for_gathering() {
            None => Self::in_lanes::<f64>((), ephemeris, body, push),
            Some(level) => dispatch!(level, simd => Self::in_lanes::<f64x4<_>>(simd, ephemeris, body, push)),
        }
    }

    pub(crate) fn near(&self) -> &[&'a CelestialRecord] {
        &self.near[..self.count]
    }

    #[inline(always)]
    fn in_lanes<L: Lanes>(
        token: L::Token,
        ephemeris: &'a Ephemeris,
        body: [DVec2; 2],
        push: f64,
    ) -> Option<Self> {
        let (mut near, mut count, mut distant) = ([&ephemeris.records()[0]; MOST_NEAR], 0, [DVec2::ZERO; 2]);
        let seconds = ephemeris.seconds_into_stride(ephemeris.now());
        let longest = f64::from(ephemeris.stride_ticks()) * ephemeris.seconds_per_tick();
        for records in ephemeris.records().chunks(L::WIDTH) {
            // Spare lanes repeat the last celestial, and are never read.
            let filled: [_; 4] = std::array::from_fn(|lane| &records[lane.min(records.len() - 1)]);
            let gm = L::load(token, &filled.map(|record| record.gm));
            let (mut offset, mut velocity) = ([gm; 2], [gm; 2]);
            for axis in 0..2 {
                // From afar, a parabola places a celestial well enough.
                let start = L::load(token, &filled.map(|record| record.path.terms[0][axis]));
                let first = L::load(token, &filled.map(|record| record.path.terms[1][axis]));
                let change = L::load(token, &filled.map(|record| record.path.terms[2][axis])) * seconds;
                offset[axis] = (start - body[0][axis]) + (first + change) * seconds;
                velocity[axis] = first + change * 2.0 - body[1][axis];
            }
            let pull = DistantPull::new(token, offset, velocity, gm, longest);
            let [[x, y], [u, v]] = pull.terms;
            let terms = [[x * gm, y * gm], [u * gm, v * gm]];
            for (lane, record) in records.iter().enumerate() {
                // Thrust may take the body anywhere that it can reach.
                let farthest = || offset[0].lane(lane).abs().max(offset[1].lane(lane).abs());
                if pull.will_do(lane) && (push == 0.0 || push * longest * longest < 1e-3 * farthest()) {
                    for (sum, [x, y]) in distant.iter_mut().zip(&terms) {
                        *sum += DVec2::new(x.lane(lane), y.lane(lane));
                    }
                } else {
                    *near.get_mut(count)? = record;
                    count += 1;
                }
            }
        }
        (count > 0).then_some(Self { near, count, distant })
    }
}
