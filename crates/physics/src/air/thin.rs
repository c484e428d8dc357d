//! Strides through thin air, and down to the top of it.
//!
//! Drag joins gravity's recurrence. For the offset p from the celestial, its spin ω, and λ = 1/H for the scale
//! height H of one layer,
//!
//! ```text
//! r² = p·p        ρ' = −λ r' ρ        u = p' − ω p⊥        w² = u·u        a = −k ρ w u
//! ```
//!
//! Each of these gives its next term from those before, by equating the terms of both sides. A stride ends where its
//! layer does, since λ jumps there. It lasts at most ½ H/|r'| and ½ √(H/|r''|), so the density changes by under a
//! factor of two, and five terms give the drag to a few parts in 10⁵.

use glam::DVec2;

use super::flow::{Flow, Sky};
use crate::compensated::Compensated;
use crate::series::{Series, nearest_on_chord};
use crate::stride::{Stride, add_forces};
use crate::{Ephemeris, Kernels};

/// Air is thin while it would slow a body by less than this, at its own speed or that of an orbit, m/s².
const THIN_DRAG: f64 = 0.01;
const DRAG_TERMS: usize = 5;
/// A stride goes this far past a row, m, so that a path which skims along one is not cut to single ticks.
const OVERSHOOT: f64 = 0.1;
/// No stride takes a body from this many radii of the top of the air down into it.
const WATCHED_RADII: f64 = 1.25;
/// Nor does a long one from this many.
const FAR_WATCHED_RADII: f64 = 4.0;
/// A slow body's airspeed may pass through zero, where it has no series. It is then held for this long, s.
const HELD_SPEED_SECONDS: f64 = 0.25;

/// An assembly as thin air sees it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Resistance {
    /// The k of a = k ρ u²: its drag area over twice its mass, m²/kg.
    pub(crate) coefficient: f64,
    /// Below this height above the radius it needs single ticks, m: a parachute may open.
    pub(crate) floor: Option<f64>,
}

impl Resistance {
    #[inline]
    pub(crate) fn is_thick(&self, flow: &Flow) -> bool {
        let orbital = flow.sky.gm / (flow.sky.radius + flow.height);
        self.coefficient * flow.density * flow.velocity.length_squared().max(orbital) > THIN_DRAG
            || self.floor.is_some_and(|floor| flow.height < floor)
    }
}

/// What a stride would go through.
#[derive(Clone, Copy)]
pub(crate) enum Medium<'a> {
    Vacuum,
    Thin(Flow<'a>, Resistance),
}

/// The series of the drag, built one order at a time beside the body's path.
pub(crate) struct Drag {
    /// The celestial's path from now.
    origin: Series,
    spin: f64,
    coefficient: f64,
    lapse: f64,
    /// The distances from the centre between which it holds.
    shell: [f64; 2],
    offset: [DVec2; DRAG_TERMS + 1],
    distance: [f64; DRAG_TERMS],
    density: [f64; DRAG_TERMS],
    velocity: [DVec2; DRAG_TERMS],
    speed: [f64; DRAG_TERMS],
    /// ρ w.
    flux: [f64; DRAG_TERMS],
    /// How long the series of the speed is good for, s.
    speed_lasts: f64,
}

impl Drag {
    pub(crate) fn new(ephemeris: &Ephemeris, flow: &Flow, resistance: Resistance) -> Self {
        let (sky, layer) = (flow.sky, flow.layer);
        let floor = resistance.floor.map_or(layer.floor, |floor| floor.max(layer.floor));
        Self {
            origin: ephemeris.record(sky.id).path.shifted(ephemeris.seconds_into_stride(ephemeris.now())),
            spin: sky.spin,
            coefficient: resistance.coefficient,
            lapse: layer.lapse,
            shell: [sky.radius + floor - OVERSHOOT, sky.radius + layer.ceiling + OVERSHOOT],
            offset: [sky.offset; DRAG_TERMS + 1],
            distance: [sky.radius + flow.height; DRAG_TERMS],
            density: [flow.density; DRAG_TERMS],
            velocity: [flow.velocity; DRAG_TERMS],
            speed: [flow.velocity.length(); DRAG_TERMS],
            flux: [0.0; DRAG_TERMS],
            speed_lasts: f64::INFINITY,
        }
    }

    /// The acceleration's term of this `order`, once the lower ones are done and the path has its term `order + 1`.
    // Half-open ranges unroll, where inclusive ones do not.
    #[inline(always)]
    pub(crate) fn term(&mut self, order: usize, path: &Series) -> DVec2 {
        if order >= DRAG_TERMS {
            return DVec2::ZERO;
        }
        self.offset[order + 1] = path.terms[order + 1] - self.origin.terms[order + 1];
        if order > 0 {
            self.distance[order] = root_term(&self.offset, &self.distance, order);
            let rise: f64 =
                (1..order + 1).map(|low| low as f64 * self.distance[low] * self.density[order - low]).sum();
            self.density[order] = -self.lapse * rise / order as f64;
            self.velocity[order] =
                self.offset[order + 1] * (order + 1) as f64 - self.offset[order].perp() * self.spin;
            if order == 1 {
                self.speed_lasts = self.speed[0] / (2.0 * self.velocity[1].length()).max(f64::MIN_POSITIVE);
            }
            let is_held = self.speed_lasts < HELD_SPEED_SECONDS;
            self.speed[order] = if is_held { 0.0 } else { root_term(&self.velocity, &self.speed, order) };
        }
        self.flux[order] = (0..order + 1).map(|low| self.density[low] * self.speed[order - low]).sum();
        (0..order + 1).map(|low| self.velocity[order - low] * self.flux[low]).sum::<DVec2>()
            * -self.coefficient
    }

    /// How many of `ticks` its series are good for on the finished `path`.
    pub(crate) fn limit(&self, path: &Series, ticks: u32, dt: f64) -> u32 {
        let [_, climb, half_bend, ..] = self.distance;
        let scale = 1.0 / self.lapse.abs();
        let limits = [
            0.5 * scale / climb.abs(),
            0.5 * (scale / (2.0 * half_bend.abs())).sqrt(),
            self.speed_lasts.max(HELD_SPEED_SECONDS),
            0.125 / (self.coefficient * self.flux[0]),
            // The air is thickest at a periapsis, and peaks are noted only between strides.
            if climb < 0.0 && half_bend > 0.0 { -climb / (2.0 * half_bend) + 1.0 } else { f64::INFINITY },
        ];
        let seconds = limits.into_iter().fold(f64::INFINITY, f64::min);
        let distance = |seconds| path.position(seconds).minus(self.origin.position(seconds)).length();
        ticks_within(
            self.shell,
            [self.distance[0], climb, half_bend],
            ticks.min((seconds / dt) as u32).max(1),
            dt,
            distance,
        )
    }

    /// A bound on the drag in so many seconds of the finished path, m/s².
    pub(crate) fn bound(&self, seconds: f64) -> f64 {
        let flux = self.flux.iter().rev().fold(0.0, |sum, term| sum * seconds + term.abs());
        self.coefficient
            * flux
            * self.velocity.iter().rev().fold(0.0, |sum, term| sum * seconds + term.abs().element_sum())
    }
}

/// The term of this `order` of a vector's length, from w² = u·u.
#[inline(always)]
fn root_term(vector: &[DVec2], length: &[f64], order: usize) -> f64 {
    let squared: f64 = (0..order + 1).map(|low| vector[low].dot(vector[order - low])).sum();
    let known: f64 = (1..order).map(|low| length[low] * length[order - low]).sum();
    (squared - known) / (2.0 * length[0])
}

/// A stride that starts now, with its drag, and ends where the air changes.
pub(crate) fn stride_through_air(
    ephemeris: &Ephemeris,
    state: (Compensated, DVec2),
    medium: Medium,
    kernels: Kernels,
) -> Stride {
    let Medium::Thin(flow, resistance) = medium else {
        let stride = Stride::new(ephemeris, state, kernels);
        return Stride { ticks: ticks_above_air(ephemeris, &stride.path, stride.ticks), ..stride };
    };
    let (mut path, mut drag) = (Series::starting(state.0, state.1), Drag::new(ephemeris, &flow, resistance));
    let time_scale = add_forces(
        &mut path,
        ephemeris,
        0.0,
        kernels,
        #[inline(always)]
        |order, path| drag.term(order, path),
    );
    let dt = ephemeris.seconds_per_tick();
    let ticks = path.limit_to(time_scale, dt).min(ephemeris.stride_ticks());
    let ticks = drag.limit(&path, ticks, dt);
    Stride {
        path,
        start: ephemeris.tick(),
        ticks,
        drag_bound: (drag.bound(f64::from(ticks) * dt) as f32).next_up(),
    }
}

/// How many of `ticks` a path that starts now in a vacuum flies until it is in some air.
pub(crate) fn ticks_above_air(ephemeris: &Ephemeris, path: &Series, ticks: u32) -> u32 {
    Sky::near(ephemeris, path.position(0.0), WATCHED_RADII).fold(ticks, |ticks, sky| {
        let (origin, since) =
            (&ephemeris.record(sky.id).path, ephemeris.seconds_into_stride(ephemeris.now()));
        let (velocity, half_acceleration) =
            (path.terms[1] - origin.velocity(since), path.terms[2] - origin.terms[2]);
        let (up, start) = sky.offset.normalize_and_length();
        let across = up.perp_dot(velocity);
        let terms = [start, up.dot(velocity), up.dot(half_acceleration) + across * across / (2.0 * start)];
        let distance = |seconds| path.position(seconds).minus(origin.position(since + seconds)).length();
        let top = sky.radius + sky.atmosphere.top();
        // Only a plan's coast, which ignores thick air, starts below the top.
        if start < top {
            return ticks;
        }
        ticks_within([top - OVERSHOOT, f64::INFINITY], terms, ticks, ephemeris.seconds_per_tick(), distance)
    })
}

/// Whether a long path that starts now in a vacuum is sure to stay in one for `seconds`.
///
/// Mostly its periapsis is above the air by more than other celestials could bend it. If not, it is cut into a few
/// chords. In a time t, an arc leaves its chord by at most a t²/8 for an acceleration a.
pub(crate) fn clears_air<const N: usize>(ephemeris: &Ephemeris, path: &Series<N>, seconds: f64) -> bool {
    const CHORDS: u32 = 4;
    Sky::near(ephemeris, path.position(0.0), FAR_WATCHED_RADII).all(|sky| {
        let (origin, since) =
            (&ephemeris.record(sky.id).path, ephemeris.seconds_into_stride(ephemeris.now()));
        let (top, distance) = (sky.radius + sky.atmosphere.top(), sky.offset.length());
        let own_pull = sky.offset * (-sky.gm / (distance * distance * distance));
        // The pull of the others changes by far less than this factor within a stride.
        let others = 4.0 * (2.0 * (path.terms[2] - origin.terms[2]) - own_pull).length();
        let velocity = path.terms[1] - origin.velocity(since);
        let momentum = sky.offset.perp_dot(velocity);
        let eccentricity = (velocity.perp() * (momentum / sky.gm) + sky.offset / distance).length();
        if momentum * momentum / (sky.gm * (1.0 + eccentricity)) > top + others * seconds * seconds {
            return true;
        }
        let step = seconds / f64::from(CHORDS);
        let least = top + (sky.gm / (top * top) + others) * step * step / 8.0;
        let mut from = sky.offset;
        (1..=CHORDS).all(|number| {
            let seconds = f64::from(number) * step;
            let to = path.position(seconds).minus(origin.position(since + seconds));
            nearest_on_chord(std::mem::replace(&mut from, to), to).length_squared() > least * least
        })
    })
}

/// The first of `ticks` on which a `distance` is outside a `shell`, or else the last. `terms` are its first three.
///
/// A stride is so short that the distance turns once at most, so it is farthest out there or at the end.
fn ticks_within(shell: [f64; 2], terms: [f64; 3], ticks: u32, dt: f64, distance: impl Fn(f64) -> f64) -> u32 {
    let (seconds, [start, climb, half_bend]) = (f64::from(ticks) * dt, terms);
    let reach = 2.0 * (climb.abs() + half_bend.abs() * seconds) * seconds;
    if start - reach > shell[0] && start + reach < shell[1] {
        return ticks;
    }
    let is_outside = |tick: u32| !(shell[0]..=shell[1]).contains(&distance(f64::from(tick) * dt));
    let turn = ((-climb / (2.0 * half_bend * dt)) as u32).clamp(1, ticks);
    let Some(mut outside) = [turn, ticks].into_iter().find(|&tick| is_outside(tick)) else { return ticks };
    let mut inside = 0;
    while outside - inside > 1 {
        let middle = inside.midpoint(outside);
        *(if is_outside(middle) { &mut outside } else { &mut inside }) = middle;
    }
    outside
}
