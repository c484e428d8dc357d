//! Parts the celestials into the near and the [distant](crate::distant), for one body's stride. They fill the SIMD
//! lanes, and are summed in their own order, so that every width gives the same bits.

use fearless_simd::{dispatch, f64x4};
use glam::DVec2;

use crate::distant::DistantPull;
use crate::kernels::Lanes;
use crate::mutual::CelestialRecord;
use crate::{Ephemeris, Kernels};

/// The most that a body takes in full, as one group of the widest lanes.
const MOST_NEAR: usize = 8;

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
