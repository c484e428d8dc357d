//! Velocity Verlet on blocks of eight bodies.
//!
//! The half kick that ends one tick and the half kick that starts the next use the same gravity, so they are done
//! as one. The stored velocity is therefore that of the last tick's *chord*, half a kick behind the true one, and a
//! tick needs no stored acceleration.

use fearless_simd::{dispatch, f64x8};
use glam::DVec2;

use crate::Kernels;
use crate::kernels::Lanes;

pub(crate) const BLOCK: usize = 8;

/// A vector for each body of a block.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
pub(crate) struct Vectors {
    x: [f64; BLOCK],
    y: [f64; BLOCK],
}

impl Vectors {
    #[inline]
    pub(crate) fn get(&self, lane: usize) -> DVec2 {
        DVec2::new(self.x[lane], self.y[lane])
    }

    #[inline]
    pub(crate) fn set(&mut self, lane: usize, value: DVec2) {
        (self.x[lane], self.y[lane]) = value.into();
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Block {
    pub(crate) position: Vectors,
    pub(crate) chord: Vectors,
}

/// A celestial at the start of one tick.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Attractor {
    pub(crate) position: DVec2,
    pub(crate) gm_dt: f64,
}

/// Some ticks in a row, with the attractors of each.
#[derive(Clone, Copy)]
pub(crate) struct Ticks<'a> {
    pub(crate) count: usize,
    pub(crate) attractors: &'a [Attractor],
    /// What uniform gravity gives in a tick. It is used where there is no attractor.
    pub(crate) uniform_kick: DVec2,
    pub(crate) dt: f64,
    pub(crate) kernels: Kernels,
}

/// Steps `blocks` through `ticks`. `carries` holds each position's rounding error, or is empty to let it go.
pub(crate) fn step(blocks: &mut [Block], carries: &mut [Vectors], ticks: Ticks) {
    match ticks.kernels.level() {
        None => step_in::<f64>((), blocks, carries, ticks),
        Some(level) => dispatch!(level, simd => step_in::<f64x8<_>>(simd, blocks, carries, ticks)),
    }
}

#[inline(always)]
fn step_in<L: Lanes>(token: L::Token, blocks: &mut [Block], carries: &mut [Vectors], ticks: Ticks) {
    let each = ticks.attractors.len() / ticks.count;
    for tick in 0..ticks.count {
        let attractors = &ticks.attractors[tick * each..][..each];
        // The usual counts get loops of their own, with the attractors held in registers.
        match *attractors {
            [] => one_tick::<L>(token, blocks, carries, &[], ticks),
            [only] => one_tick::<L>(token, blocks, carries, &[only], ticks),
            [first, second] => one_tick::<L>(token, blocks, carries, &[first, second], ticks),
            _ => one_tick::<L>(token, blocks, carries, attractors, ticks),
        }
    }
}

#[inline(always)]
fn one_tick<L: Lanes>(
    token: L::Token,
    blocks: &mut [Block],
    carries: &mut [Vectors],
    attractors: &[Attractor],
    Ticks { dt, uniform_kick, .. }: Ticks,
) {
    for (number, Block { position, chord }) in blocks.iter_mut().enumerate() {
        for lane in (0..BLOCK).step_by(L::WIDTH) {
            let (x, y) = (L::load(token, &position.x[lane..]), L::load(token, &position.y[lane..]));
            let (mut vx, mut vy) = (L::load(token, &chord.x[lane..]), L::load(token, &chord.y[lane..]));
            if !attractors.is_empty() || uniform_kick != DVec2::ZERO {
                let (kick_x, kick_y) = if attractors.is_empty() {
                    (L::broadcast(token, uniform_kick.x), L::broadcast(token, uniform_kick.y))
                } else {
                    kick(token, x, y, attractors)
                };
                (vx, vy) = (vx + kick_x, vy + kick_y);
                vx.store(&mut chord.x[lane..]);
                vy.store(&mut chord.y[lane..]);
            }
            let (x, y) = match carries.get_mut(number) {
                Some(carry) => (
                    add_with_carry(token, x, vx * dt, &mut carry.x[lane..]),
                    add_with_carry(token, y, vy * dt, &mut carry.y[lane..]),
                ),
                None => (x + vx * dt, y + vy * dt),
            };
            x.store(&mut position.x[lane..]);
            y.store(&mut position.y[lane..]);
        }
    }
}

/// Gravity's change of velocity in one tick. The divider is the bottleneck, so two attractors share one division.
#[inline(always)]
fn kick<L: Lanes>(token: L::Token, x: L, y: L, attractors: &[Attractor]) -> (L, L) {
    let (mut kick_x, mut kick_y) = (L::broadcast(token, 0.0), L::broadcast(token, 0.0));
    let (pairs, odd) = attractors.as_chunks::<2>();
    for [first, second] in pairs {
        let (x1, y1, cube1) = away_from(first, x, y);
        let (x2, y2, cube2) = away_from(second, x, y);
        let inverse = L::broadcast(token, 1.0) / (cube1 * cube2);
        let (scale1, scale2) = (cube2 * first.gm_dt * inverse, cube1 * second.gm_dt * inverse);
        kick_x = kick_x - (x1 * scale1 + x2 * scale2);
        kick_y = kick_y - (y1 * scale1 + y2 * scale2);
    }
    for last in odd {
        let (x, y, cube) = away_from(last, x, y);
        let scale = L::broadcast(token, last.gm_dt) / cube;
        (kick_x, kick_y) = (kick_x - x * scale, kick_y - y * scale);
    }
    (kick_x, kick_y)
}

/// The offset from an attractor, and the cube of its length.
#[inline(always)]
fn away_from<L: Lanes>(attractor: &Attractor, x: L, y: L) -> (L, L, L) {
    let (x, y) = (x - attractor.position.x, y - attractor.position.y);
    let squared = x * x + y * y;
    (x, y, squared * squared.square_root())
}

/// Kahan's sum: what rounding drops from this step is added to the next.
#[inline(always)]
fn add_with_carry<L: Lanes>(token: L::Token, total: L, step: L, carry: &mut [f64]) -> L {
    let step = step + L::load(token, carry);
    let sum = total + step;
    (step - (sum - total)).store(carry);
    sum
}
