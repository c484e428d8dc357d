//! Impulses that bring each contact to its target speed, only ever pushing, within Coulomb's cone.
//!
//! Sweeping the rows one by one finds which contacts bear and which slide, and settles a single contact at once.
//! But it passes a push through a light body between heavy ones only as fast as their mass ratio allows. So between
//! sweeps, the rows that are free are solved all together: directly in a small island, and by conjugate gradients
//! in a large one.

use glam::DVec2;

use super::factor::Factor;
use super::island::{Member, Touch};

/// Solving ends when no row is off by more than this share of the largest speed.
const TOLERANCE: f64 = 1e-11;
const MOST_ROUNDS: usize = 12;
const SWEEPS_PER_ROUND: usize = 4;
/// Steps on the free rows in one round.
const STEPS_PER_ROUND: usize = 64;
/// The most rows that are solved directly, which takes time as their cube.
const MOST_DIRECT_ROWS: usize = 96;
/// Below this curvature a direction only trades impulse between contacts that repeat each other.
const FLAT: f64 = 1e-13;

#[derive(Clone, Debug, Default)]
pub(super) struct Solver {
    movers: Vec<Mover>,
    /// With friction, each normal row is followed by its tangent row.
    rows: Vec<Row>,
    friction: f64,
    factor: Factor,
    /// The places of the free rows, and a value for each.
    free: Vec<usize>,
    values: Vec<f64>,
}

/// A change of velocity and of spin.
type Change = (DVec2, f64);

#[derive(Clone, Copy, Debug)]
struct Mover {
    inverse_mass: f64,
    inverse_inertia: f64,
    /// By the impulses so far, and by one step along the search direction.
    changes: [Change; 2],
}

const SO_FAR: usize = 0;
const TRIAL: usize = 1;

#[derive(Clone, Copy, Debug, Default)]
struct Row {
    movers: [usize; 2],
    direction: DVec2,
    arms: [f64; 2],
    is_tangent: bool,
    /// The parting speed before any impulse, and the one that is wanted.
    speed: f64,
    target: f64,
    /// The speed that a unit impulse gives.
    softness: f64,
    impulse: f64,
    is_free: bool,
    search: f64,
    kept_impulse: f64,
}

impl Row {
    #[inline]
    fn speed_from(&self, movers: &[Mover], which: usize) -> f64 {
        let [a, b] = self.movers.map(|mover| movers[mover].changes[which]);
        self.direction.dot(b.0 - a.0) + self.arms[1] * b.1 - self.arms[0] * a.1
    }

    #[inline]
    fn shortfall(&self, movers: &[Mover]) -> f64 {
        self.target - self.speed - self.speed_from(movers, SO_FAR)
    }

    /// The speed that it gets from a unit impulse on another row.
    #[inline]
    fn coupling(&self, other: &Self, movers: &[Mover]) -> f64 {
        let mut sum = 0.0;
        for (own, theirs, sign) in [(0, 0, 1.0), (0, 1, -1.0), (1, 0, -1.0), (1, 1, 1.0)] {
            if self.movers[own] == other.movers[theirs] {
                let mover = &movers[self.movers[own]];
                let turning = mover.inverse_inertia * self.arms[own] * other.arms[theirs];
                sum += sign * (mover.inverse_mass * self.direction.dot(other.direction) + turning);
            }
        }
        sum
    }

    #[inline]
    fn push(&self, movers: &mut [Mover], which: usize, impulse: f64) {
        for (side, impulse) in [-impulse, impulse].into_iter().enumerate() {
            let mover = &mut movers[self.movers[side]];
            mover.changes[which].0 += self.direction * (impulse * mover.inverse_mass);
            mover.changes[which].1 += self.arms[side] * impulse * mover.inverse_inertia;
        }
    }

    #[inline]
    fn set_impulse(&mut self, movers: &mut [Mover], impulse: f64) {
        self.push(movers, SO_FAR, impulse - self.impulse);
        self.impulse = impulse;
    }
}

impl Solver {
    pub(super) fn begin(&mut self, members: &[Member], friction: f64) {
        self.friction = friction;
        self.rows.clear();
        self.movers.clear();
        self.movers.extend(members.iter().map(|member| Mover {
            inverse_mass: 1.0 / member.mass,
            inverse_inertia: 1.0 / member.inertia,
            changes: Default::default(),
        }));
    }

    /// Adds a contact whose sides move at `velocity`, and should part at `target` or faster.
    pub(super) fn add(&mut self, members: &[Member], touch: &Touch, velocity: DVec2, target: f64) {
        let row = |direction: DVec2| {
            let arms =
                touch.members.map(|member| (touch.point - members[member].position).perp_dot(direction));
            let softness = |side: usize| {
                let mover = &self.movers[touch.members[side]];
                mover.inverse_mass + mover.inverse_inertia * arms[side] * arms[side]
            };
            let (speed, softness) = (direction.dot(velocity), softness(0) + softness(1));
            Row { movers: touch.members, direction, arms, speed, softness, ..Row::default() }
        };
        let normal = Row { target, ..row(touch.normal) };
        let tangent = (self.friction > 0.0).then(|| Row { is_tangent: true, ..row(touch.normal.perp()) });
        self.rows.push(normal);
        self.rows.extend(tangent);
    }

    /// Each member's change of velocity and spin.
    pub(super) fn changes(&self) -> impl Iterator<Item = Change> + '_ {
        self.movers.iter().map(|mover| mover.changes[SO_FAR])
    }

    pub(super) fn energy_gained(&self) -> f64 {
        self.rows
            .iter()
            .map(|row| row.impulse * (row.speed + row.speed_from(&self.movers, SO_FAR) / 2.0))
            .sum()
    }

    pub(super) fn solve(&mut self) {
        let tolerance =
            TOLERANCE * self.rows.iter().map(|row| (row.target - row.speed).abs()).fold(0.0, f64::max);
        for round in 0..MOST_ROUNDS {
            if round % 2 == 1 {
                self.try_gripping();
            }
            if round > 0 {
                self.solve_free_rows(tolerance);
            }
            for _ in 0..SWEEPS_PER_ROUND {
                if self.sweep() <= tolerance {
                    return;
                }
            }
        }
    }

    /// Frees the friction of every contact that bears. In a wedge that locks, each sweep finds it sliding, and raises
    /// the load by only a little.
    fn try_gripping(&mut self) {
        for number in 1..self.rows.len() {
            if self.rows[number].is_tangent {
                self.rows[number].is_free = self.rows[number - 1].is_free;
            }
        }
    }

    /// Restitution with friction can make energy. If it has, this goes only so far from the outcome with no bounce,
    /// which never does, as keeps the energy the same.
    pub(super) fn give_back_gained_energy(&mut self) {
        let bouncing = self.energy_gained();
        if bouncing <= 0.0 {
            return;
        }
        for row in &mut self.rows {
            (row.kept_impulse, row.target) = (row.impulse, 0.0);
        }
        self.solve();
        let dead = self.energy_gained().min(0.0);
        self.blend(0.5);
        // Energy is a parabola along the way, and three points fix it.
        let curve = 2.0 * (bouncing + dead - 2.0 * self.energy_gained());
        let slope = bouncing - dead - curve;
        let share = ((slope * slope - 4.0 * curve * dead).sqrt() - slope) / (2.0 * curve);
        self.blend(2.0 * if share.is_finite() { share.clamp(0.0, 1.0) } else { 0.0 } - 1.0);
    }

    /// Moves each impulse by `share` of the way to the kept one.
    fn blend(&mut self, share: f64) {
        for row in &mut self.rows {
            row.set_impulse(&mut self.movers, row.impulse + share * (row.kept_impulse - row.impulse));
        }
    }

    #[inline]
    fn bounds(&self, number: usize) -> (f64, f64) {
        if self.rows[number].is_tangent {
            let grip = self.friction * self.rows[number - 1].impulse;
            (-grip, grip)
        } else {
            (0.0, f64::INFINITY)
        }
    }

    /// Mends each row in turn, and returns the largest change of speed.
    fn sweep(&mut self) -> f64 {
        let mut largest: f64 = 0.0;
        for number in 0..self.rows.len() {
            let (least, most) = self.bounds(number);
            let row = &mut self.rows[number];
            let impulse = (row.impulse + row.shortfall(&self.movers) / row.softness).max(least).min(most);
            largest = largest.max((impulse - row.impulse).abs() * row.softness);
            row.is_free = impulse > least && impulse < most;
            row.set_impulse(&mut self.movers, impulse);
        }
        largest
    }

    /// Steps towards the solution of the rows that are not at a bound. A row that reaches one stops there, and the
    /// search starts again without it.
    fn solve_free_rows(&mut self, tolerance: f64) {
        let mut last_error = f64::INFINITY;
        for _ in 0..STEPS_PER_ROUND {
            let (mut error, mut largest) = (0.0, 0.0_f64);
            for row in self.rows.iter().filter(|row| row.is_free) {
                let shortfall = row.shortfall(&self.movers);
                error += shortfall * shortfall / row.softness;
                largest = largest.max(shortfall.abs());
            }
            if largest <= tolerance / 4.0 {
                return;
            }
            let is_direct = self.rows.len() <= MOST_DIRECT_ROWS;
            let wanted = if is_direct {
                self.aim_directly();
                1.0
            } else {
                let Some(curvature) = self.aim(error / last_error) else { return };
                error / curvature
            };
            let (step, stopped) = self.longest_step(wanted);
            for row in self.rows.iter_mut().filter(|row| row.is_free) {
                row.set_impulse(&mut self.movers, row.impulse + step * row.search);
            }
            last_error = error;
            match stopped {
                Some(stopped) => (self.rows[stopped].is_free, last_error) = (false, f64::INFINITY),
                None if is_direct => return,
                None => {}
            }
        }
    }

    /// Sets the search direction to the whole of the step that mends every free row.
    fn aim_directly(&mut self) {
        let Self { movers, rows, factor, free, values, .. } = self;
        free.clear();
        free.extend((0..rows.len()).filter(|&number| rows[number].is_free));
        values.clear();
        values.extend(free.iter().map(|&number| rows[number].shortfall(movers)));
        factor.solve(values, |row, column| rows[free[row]].coupling(&rows[free[column]], movers));
        free.iter().zip(values).for_each(|(&number, value)| rows[number].search = *value);
    }

    /// Sets the next search direction, keeping a share of the last, and returns the curvature along it.
    fn aim(&mut self, kept: f64) -> Option<f64> {
        self.movers.iter_mut().for_each(|mover| mover.changes[TRIAL] = Change::default());
        let mut size = 0.0;
        for row in self.rows.iter_mut().filter(|row| row.is_free) {
            row.search = row.shortfall(&self.movers) / row.softness + kept * row.search;
            row.push(&mut self.movers, TRIAL, row.search);
            size += row.search * row.search * row.softness;
        }
        let free = self.rows.iter().filter(|row| row.is_free);
        let curvature: f64 = free.map(|row| row.search * row.speed_from(&self.movers, TRIAL)).sum();
        (curvature > FLAT * size).then_some(curvature)
    }

    /// As much of `step` as keeps every row in bounds, and the row that cuts it short. Friction's bounds move with
    /// the normal impulse, which a squeeze can raise a millionfold in one step.
    fn longest_step(&self, step: f64) -> (f64, Option<usize>) {
        let mut longest = (step, None);
        for (number, row) in self.rows.iter().enumerate().filter(|(_, row)| row.is_free) {
            let mut keep = |room: f64, shrinking: f64| {
                if shrinking > 0.0 && room < longest.0 * shrinking {
                    longest = (room.max(0.0) / shrinking, Some(number));
                }
            };
            if row.is_tangent {
                let normal = &self.rows[number - 1];
                let (grip, growth) = (
                    self.friction * normal.impulse,
                    if normal.is_free { self.friction * normal.search } else { 0.0 },
                );
                keep(grip - row.impulse, row.search - growth);
                keep(grip + row.impulse, -row.search - growth);
            } else {
                keep(row.impulse, -row.search);
            }
        }
        longest
    }
}
