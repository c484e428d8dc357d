//! One step of a pile: soft contacts in substeps, each of which starts from the impulses of the last.
//!
//! A substep adds the accelerations, pushes overlaps apart, moves the bodies, and takes back the speed that the push gave
//! them. Manifolds are coloured so that those of one colour share no movable body, and so can be solved side by side.

use fearless_simd::dispatch;

use super::batch::{Batch, FAR, Spring, Twist};
use super::frame::PileBody;
use super::touches::Touch;
use super::wide::{LANES, Wide};
use crate::Kernels;

/// The springs' frequency ω times a substep, and their damping ratio. Stiffer or livelier, a tall stack would sway.
const STIFFNESS: f64 = 0.9;
const DAMPING_RATIO: f64 = 5.0;
/// Overlaps are pushed apart by no more than this in a substep, m. A bound on the speed would bound the force too, however
/// many substeps were taken, and a heavy body would sink through a light one.
const MAX_PARTING: f64 = 0.008;
const COLOURS: usize = u64::BITS as usize;

#[derive(Clone, Debug, Default)]
pub(super) struct Solver {
    /// By body, and then one that is nothing.
    pub(super) velocities: Vec<Twist>,
    pub(super) moves: Vec<Twist>,
    accelerations: Vec<Twist>,
    batches: Vec<Batch>,
    /// By touch: its batch times the lanes, plus its lane.
    slots: Vec<usize>,
    /// By body: the colours that it has.
    colours: Vec<u64>,
    bounces: Vec<(usize, [f64; 2])>,
    substep: f64,
}

/// How a step ended at one point.
#[derive(Clone, Copy, Debug)]
pub(super) struct Outcome {
    /// N.
    pub(super) normal: f64,
    pub(super) tangent: f64,
    pub(super) gap: f64,
    /// The dent that its force would make if it lasted, m.
    pub(super) dent: f64,
    pub(super) has_pushed: bool,
}

impl Solver {
    /// Takes the bodies through `seconds`.
    pub(super) fn solve(
        &mut self,
        bodies: &[PileBody],
        touches: &[Touch],
        seconds: f64,
        substeps: u32,
        kernels: Kernels,
    ) {
        self.substep = seconds / f64::from(substeps);
        let nothing = [Twist::default()];
        self.velocities.clear();
        self.velocities.extend(bodies.iter().map(|body| Twist::new(body.velocity, body.spin)).chain(nothing));
        self.accelerations.clear();
        self.accelerations
            .extend(bodies.iter().map(|body| Twist::new(body.acceleration, 0.0)).chain(nothing));
        self.moves.clear();
        self.moves.resize(self.velocities.len(), Twist::default());
        self.colour(bodies, touches);
        self.fill(bodies, touches);
        match kernels.level_for_gathering() {
            Some(level) => dispatch!(level, _ => self.take_substeps(substeps)),
            None => self.take_substeps(substeps),
        }
    }

    /// Greedy colouring. Past the last colour, each touch has a batch to itself.
    fn colour(&mut self, bodies: &[PileBody], touches: &[Touch]) {
        self.colours.clear();
        self.colours.resize(bodies.len(), 0);
        let mut counts = [0_usize; COLOURS + 1];
        self.slots.clear();
        for touch in touches {
            let colour = (self.colours[touch.bodies[0]] | self.colours[touch.bodies[1]]).trailing_ones();
            for body in touch.bodies.into_iter().filter(|&body| bodies[body].inverse_mass > 0.0) {
                self.colours[body] |= 1_u64.checked_shl(colour).unwrap_or(0);
            }
            counts[colour as usize] += 1;
            self.slots.push(colour as usize);
        }
        let (mut next, mut total) = ([0; COLOURS + 1], 0);
        for (colour, &count) in counts.iter().enumerate() {
            next[colour] = total;
            total += if colour == COLOURS { count * LANES } else { count.next_multiple_of(LANES) };
        }
        for slot in &mut self.slots {
            let colour = std::mem::replace(slot, next[*slot]);
            next[colour] += if colour == COLOURS { LANES } else { 1 };
        }
        let mut empty = Batch::default();
        empty.bodies = [[bodies.len() as u32; LANES]; 2];
        empty.points.iter_mut().for_each(|point| point.first_gap = Wide::splat(FAR));
        self.batches.clear();
        self.batches.resize(total / LANES, empty);
    }

    fn fill(&mut self, bodies: &[PileBody], touches: &[Touch]) {
        for (touch, &slot) in touches.iter().zip(&self.slots) {
            let (batch, lane, normal) =
                (&mut self.batches[slot / LANES], slot % LANES, touch.manifold.normal);
            [batch.normal[0].0[lane], batch.normal[1].0[lane]] = normal.to_array();
            (batch.friction.0[lane], batch.rolling_arm.0[lane]) =
                (touch.material.friction, touch.rolling_arm);
            batch.rolls |= touch.rolling_arm > 0.0;
            for (side, &index) in touch.bodies.iter().enumerate() {
                let body = &bodies[index];
                batch.bodies[side][lane] = index as u32;
                batch.inverse_mass[side].0[lane] = body.inverse_mass;
                batch.inverse_inertia[side].0[lane] = body.inverse_inertia;
                for (point, found) in batch.points.iter_mut().zip(touch.manifold.points()) {
                    let arm = found.point - body.position;
                    point.normal_arms[side].0[lane] = arm.perp_dot(normal);
                    point.tangent_arms[side].0[lane] = arm.dot(normal);
                }
            }
            for (number, (point, found)) in batch.points.iter_mut().zip(touch.manifold.points()).enumerate() {
                point.first_gap.0[lane] = found.gap;
                point.normal.0[lane] = touch.load.normal[number] * self.substep;
                point.tangent.0[lane] = touch.load.tangent[number] * self.substep;
            }
        }
    }

    #[inline(always)]
    fn take_substeps(&mut self, substeps: u32) {
        let Self { velocities, moves, accelerations, batches, substep, .. } = self;
        let damping = 2.0 * DAMPING_RATIO + STIFFNESS;
        let spring = Spring {
            inverse_substep: 1.0 / *substep,
            rate: STIFFNESS / *substep / damping,
            max_speed: MAX_PARTING / *substep,
            softness: 1.0 / (STIFFNESS * damping),
        };
        for batch in batches.iter_mut() {
            batch.prepare();
        }
        for _ in 0..substeps {
            for (velocity, &acceleration) in velocities.iter_mut().zip(accelerations.iter()) {
                velocity.add_scaled(acceleration, *substep);
            }
            for batch in batches.iter() {
                batch.warm_start(velocities);
            }
            for batch in batches.iter_mut() {
                batch.spring(velocities, spring);
            }
            for (moved, &velocity) in moves.iter_mut().zip(velocities.iter()) {
                moved.add_scaled(velocity, *substep);
            }
            for batch in batches.iter_mut() {
                batch.relax(velocities, moves, spring);
            }
        }
    }

    #[inline]
    pub(super) fn outcome(&self, touch: usize, point: usize) -> Outcome {
        let (point, lane) =
            (&self.batches[self.slots[touch] / LANES].points[point], self.slots[touch] % LANES);
        let (impulse, inverse) = (point.normal.0[lane], 1.0 / self.substep);
        Outcome {
            normal: impulse * inverse,
            tangent: point.tangent.0[lane] * inverse,
            gap: point.gap.0[lane],
            dent: point.inverse_mass.0[lane] * impulse * self.substep * (1.0 / (STIFFNESS * STIFFNESS)),
            has_pushed: point.peak.0[lane] > 0.0,
        }
    }

    /// Asks that a touch's points part at these speeds. None leaves a point as it is.
    pub(super) fn ask_bounce(&mut self, touch: usize, parting: [Option<f64>; 2]) {
        self.bounces.push((self.slots[touch], parting.map(|speed| speed.unwrap_or(-FAR))));
    }

    /// Once the substeps are over: makes the bounces that were asked for.
    pub(super) fn bounce(&mut self) {
        self.bounces.sort_unstable_by_key(|bounce| bounce.0);
        for bounces in self.bounces.chunk_by(|a, b| a.0 / LANES == b.0 / LANES) {
            let mut parting = [Wide::splat(-FAR); 2];
            for &(slot, speeds) in bounces {
                [parting[0].0[slot % LANES], parting[1].0[slot % LANES]] = speeds;
            }
            self.batches[bounces[0].0 / LANES].bounce(&mut self.velocities, parting);
        }
        self.bounces.clear();
    }
}
