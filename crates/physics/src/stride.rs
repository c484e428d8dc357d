//! A coasting body's path for many ticks at once: a Taylor polynomial, built from its state and the celestials'
//! own polynomials. The celestials fill the SIMD lanes, and their pulls are added in a fixed order.

use std::borrow::Borrow;

use fearless_simd::{Simd, SimdBase, dispatch, f64x4, f64x8};
use glam::DVec2;
use serde::{Deserialize, Serialize};

use crate::compensated::Compensated;
use crate::distant::FEW_CELESTIALS;
use crate::kernels::Lanes;
use crate::mutual::CelestialRecord;
use crate::series::{GravitySeries, ORDERS, Series, TERMS, for_each_order, time_scale_squared};
use crate::settings::Instant;
use crate::split::Split;
use crate::{Ephemeris, Kernels, Tick};

const WIDEST: usize = 8;
/// The terms of the acceleration in a long series.
pub(crate) const LONG_ORDERS: usize = 19;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Stride {
    pub(crate) path: Series,
    pub(crate) start: Tick,
    pub(crate) ticks: u32,
    /// For the broad phase: a bound on the drag in it, m/s². It changes seldom, since each change costs new tubes.
    #[serde(default)]
    pub(crate) drag_bound: f32,
}

impl Stride {
    /// With nothing to fall towards, a straight line or a parabola is exact for ever.
    const ENDLESS: u32 = u32::MAX;

    /// Starts at the ephemeris' present tick.
    pub(crate) fn new(
        ephemeris: &Ephemeris,
        (position, velocity): (Compensated, DVec2),
        kernels: Kernels,
    ) -> Self {
        let mut path = Series::starting(position, velocity);
        let ticks = if ephemeris.records().is_empty() {
            path.integrate(0, ephemeris.uniform_gravity());
            Self::ENDLESS
        } else {
            let time_scale = add_gravity(&mut path, ephemeris, u64::MAX, kernels);
            path.limit_to(time_scale, ephemeris.seconds_per_tick()).min(ephemeris.stride_ticks())
        };
        Self { path, start: ephemeris.tick(), ticks, drag_bound: 0.0 }
    }

    /// Shortened by a share that differs from body to body, so that a field does not renew all on one tick.
    pub(crate) fn staggered(self, index: u32) -> Self {
        const GOLDEN_RATIO: u32 = 0x9E37_79B9;
        let cut = (u64::from(self.ticks) * u64::from(index.wrapping_mul(GOLDEN_RATIO))) >> 32;
        if self.ticks == Self::ENDLESS { self } else { Self { ticks: self.ticks - cut as u32, ..self } }
    }

    #[inline]
    pub(crate) fn end(&self) -> Tick {
        if self.ticks == Self::ENDLESS { Tick::MAX } else { self.start.saturating_add(self.ticks.into()) }
    }

    #[inline]
    pub(crate) fn state(&self, at: Instant) -> (Compensated, DVec2) {
        self.path.state(at.seconds_since(self.start))
    }
}

/// What limits a stride.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Nearest {
    /// The least of any celestial, s.
    pub(crate) time_scale: f64,
    /// The least to any celestial's centre, m.
    pub(crate) distance: f64,
}

/// Fills in gravity's terms on a straight `path` that starts now, and returns the shortest time scale.
/// Of the first 64 celestials, only those whose bit is set in `included` count.
pub(crate) fn add_gravity(path: &mut Series, ephemeris: &Ephemeris, included: u64, kernels: Kernels) -> f64 {
    let forces = Forces { included, ..Forces::of(ephemeris, 0.0, |_, _: &Series, gravity| gravity) };
    with_kernels::<TERMS, ORDERS>(path, forces, kernels).time_scale
}

/// The same for a long series. At a time scale of `enough` or more, only the terms of a short one are found.
pub(crate) fn add_long_gravity<const N: usize>(
    path: &mut Series<N>,
    ephemeris: &Ephemeris,
    enough: f64,
    kernels: Kernels,
) -> Nearest {
    let forces = Forces { enough, ..Forces::of(ephemeris, 0.0, |_, _: &Series<N>, gravity| gravity) };
    with_kernels::<N, LONG_ORDERS>(path, forces, kernels)
}

/// The same under thrust too, which gives about `push` m/s². `thrust` gives its term of each order in turn, from the
/// path as far as that is known.
pub(crate) fn add_forces(
    path: &mut Series,
    ephemeris: &Ephemeris,
    push: f64,
    kernels: Kernels,
    mut thrust: impl FnMut(usize, &Series) -> DVec2,
) -> f64 {
    let with_push = inlined(
        #[inline(always)]
        |order, path: &Series, gravity| gravity + thrust(order, path),
    );
    with_kernels::<TERMS, ORDERS>(path, Forces::of(ephemeris, push, with_push), kernels).time_scale
}

/// The same under a steady `push`, within a tick: `seconds` into the series of these records of the celestials.
pub(crate) fn add_steady_forces(
    path: &mut Series,
    ephemeris: &Ephemeris,
    (records, seconds): (&[CelestialRecord], f64),
    push: DVec2,
    kernels: Kernels,
) -> f64 {
    let with_push = |order, _: &Series, gravity| if order == 0 { gravity + push } else { gravity };
    let forces = Forces { seconds, ..Forces::of(ephemeris, push.length(), with_push) };
    pulled_by::<TERMS, ORDERS>(records, path, forces, kernels).time_scale
}

struct Forces<'a, F> {
    ephemeris: &'a Ephemeris,
    /// How far into the celestials' series the path starts.
    seconds: f64,
    included: u64,
    push: f64,
    enough: f64,
    with_push: F,
}

impl<'a, F> Forces<'a, F> {
    #[inline(always)]
    fn of(ephemeris: &'a Ephemeris, push: f64, with_push: F) -> Self {
        let seconds = ephemeris.seconds_into_stride(ephemeris.now());
        Self { ephemeris, seconds, included: u64::MAX, push, enough: f64::INFINITY, with_push }
    }
}

/// From an order, the path so far and gravity's term, to the whole acceleration's.
trait WithPush<const N: usize>: FnMut(usize, &Series<N>, DVec2) -> DVec2 {}
impl<const N: usize, F: FnMut(usize, &Series<N>, DVec2) -> DVec2> WithPush<N> for F {}

/// A closure can have an attribute only where it is an argument. Once inlined, it sees each order as a constant.
fn inlined<const N: usize>(with_push: impl WithPush<N>) -> impl WithPush<N> {
    with_push
}

/// The path has `N` terms, and so its acceleration `K`, which is two fewer.
fn with_kernels<const N: usize, const K: usize>(
    path: &mut Series<N>,
    forces: Forces<impl WithPush<N>>,
    kernels: Kernels,
) -> Nearest {
    const { assert!(N == K + 2) };
    let records = forces.ephemeris.records();
    if records.len() > FEW_CELESTIALS
        && forces.included == u64::MAX
        && let Some(split) = Split::of(forces.ephemeris, [path.terms[0], path.terms[1]], forces.push, kernels)
    {
        let Forces { ephemeris, seconds, included, push, enough, mut with_push } = forces;
        let with_push = inlined(
            #[inline(always)]
            |order, path: &Series<N>, near| {
                with_push(order, path, split.distant.get(order).map_or(near, |&distant| near + distant))
            },
        );
        let forces = Forces { ephemeris, seconds, included, push, enough, with_push };
        return pulled_by::<N, K>(split.near(), path, forces, kernels);
    }
    pulled_by::<N, K>(records, path, forces, kernels)
}

#[inline(always)]
fn pulled_by<const N: usize, const K: usize>(
    records: &[impl Borrow<CelestialRecord>],
    path: &mut Series<N>,
    forces: Forces<impl WithPush<N>>,
    kernels: Kernels,
) -> Nearest {
    match kernels.level() {
        None => with_scratch::<f64, N, K>((), records, path, forces),
        Some(level) => dispatch!(level, simd => in_fitting_lanes::<_, N, K>(simd, records, path, forces)),
    }
}

#[inline(always)]
fn in_fitting_lanes<S: Simd, const N: usize, const K: usize>(
    simd: S,
    records: &[impl Borrow<CelestialRecord>],
    path: &mut Series<N>,
    forces: Forces<impl WithPush<N>>,
) -> Nearest {
    if const { S::f64s::LEN == WIDEST } && records.len() > 4 {
        with_scratch::<f64x8<S>, N, K>(simd, records, path, forces)
    } else {
        with_scratch::<f64x4<S>, N, K>(simd, records, path, forces)
    }
}

/// Up to four groups of celestials are held in local arrays, so that a renewal allocates nothing.
#[inline(always)]
fn with_scratch<L: Lanes, const N: usize, const K: usize>(
    token: L::Token,
    records: &[impl Borrow<CelestialRecord>],
    path: &mut Series<N>,
    forces: Forces<impl WithPush<N>>,
) -> Nearest {
    let count = records.len().div_ceil(L::WIDTH);
    let empty = Group { pull: GravitySeries::new(L::broadcast(token, 0.0)), gm: L::broadcast(token, 0.0) };
    let (mut one, mut few, mut many);
    let groups: &mut [Group<L, K>] = if count == 1 {
        one = [empty];
        &mut one
    } else if count <= 4 {
        few = [empty; 4];
        &mut few[..count]
    } else {
        many = vec![empty; count];
        &mut many
    };
    expand(token, records, path, forces, groups)
}

/// As many celestials as there are lanes.
#[derive(Clone, Copy)]
struct Group<L, const K: usize> {
    pull: GravitySeries<L, K>,
    gm: L,
}

#[inline(always)]
fn expand<L: Lanes, const N: usize, const K: usize>(
    token: L::Token,
    records: &[impl Borrow<CelestialRecord>],
    path: &mut Series<N>,
    Forces { ephemeris, seconds, included, push, enough, mut with_push }: Forces<impl WithPush<N>>,
    groups: &mut [Group<L, K>],
) -> Nearest {
    let (mut shortest, mut closest) = (f64::INFINITY, f64::INFINITY);
    for (number, (group, records)) in groups.iter_mut().zip(records.chunks(L::WIDTH)).enumerate() {
        let mut gm = [0.0; WIDEST];
        for (lane, record) in records.iter().enumerate() {
            let is_left_out =
                (!included).checked_shr((number * L::WIDTH + lane) as u32).unwrap_or(0) & 1 == 1;
            gm[lane] = if is_left_out { 0.0 } else { record.borrow().gm };
        }
        group.gm = L::load(token, &gm);
        relative_series(token, path, records, seconds, &mut group.pull);
        let GravitySeries { x, y, .. } = &group.pull;
        let (distance_squared, speed_squared) = (x[0] * x[0] + y[0] * y[0], x[1] * x[1] + y[1] * y[1]);
        for (lane, record) in records.iter().enumerate() {
            // Thrust changes the pull as soon as the speed that it could give over that distance does.
            let distance_squared = distance_squared.lane(lane);
            let speed_squared = speed_squared.lane(lane).max(push * distance_squared.sqrt());
            shortest = shortest.min(time_scale_squared(distance_squared, speed_squared, record.borrow().gm));
            closest = closest.min(distance_squared);
        }
    }
    let nearest = Nearest { time_scale: shortest.sqrt(), distance: closest.sqrt() };
    for_each_order!(order < K => {
        if order == ORDERS && nearest.time_scale >= enough {
            return nearest;
        }
        let mut acceleration = if order == 0 { ephemeris.uniform_gravity() } else { DVec2::ZERO };
        for Group { pull, gm } in groups.iter_mut() {
            if order >= 2 {
                pull.x[order] = pull.x[order] - path.terms[order].x;
                pull.y[order] = pull.y[order] - path.terms[order].y;
            }
            let (x, y) = pull.term(token, order);
            let (x, y) = (x * *gm, y * *gm);
            for lane in 0..L::WIDTH {
                acceleration += DVec2::new(x.lane(lane), y.lane(lane));
            }
        }
        let acceleration = with_push(order, path, acceleration);
        path.integrate(order, acceleration);
    });
    nearest
}

/// Re-expands the celestials' paths about `seconds` into their stride, less the body's position and velocity.
/// Spare lanes repeat the last celestial; having no mass, they add exactly zero.
#[inline(always)]
fn relative_series<L: Lanes, const N: usize, const K: usize>(
    token: L::Token,
    body: &Series<N>,
    records: &[impl Borrow<CelestialRecord>],
    seconds: f64,
    pull: &mut GravitySeries<L, K>,
) {
    let paths: [&Series; WIDEST] =
        std::array::from_fn(|lane| &records[lane.min(records.len() - 1)].borrow().path);
    for (axis, relative) in [&mut pull.x, &mut pull.y].into_iter().enumerate() {
        let mut terms = [L::load(token, &paths.map(|path| path.carry[axis])); TERMS];
        for_each_order!(power < TERMS => {
            if power > 0 {
                terms[power] = L::load(token, &paths.map(|path| path.terms[power][axis]));
            }
        });
        for_each_order!(order < TERMS => {
            // A Taylor shift by repeated Horner's rule: each pass settles one more term.
            for power in (order..TERMS - 1).rev() {
                terms[power] = terms[power] + terms[power + 1] * seconds;
            }
        });
        relative[..K.min(TERMS)].copy_from_slice(&terms[..K.min(TERMS)]);
        let high = L::load(token, &paths.map(|path| path.terms[0][axis]));
        relative[0] = (high - body.terms[0][axis]) + (terms[0] - body.carry[axis]);
        relative[1] = terms[1] - body.terms[1][axis];
    }
}
