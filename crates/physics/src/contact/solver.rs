//! The contact solver: impulses that bring each contact to its target speed, only ever pushing, within Coulomb's
//! cone.
//!
//! # The problem
//!
//! Each contact gives a constraint *row* along its normal and, with friction, one along its tangent. For a row's
//! direction n, and arms r from each body's centre of mass to the point, the parting speed is
//!
//! ```text
//! J v = n·(v₂ − v₁) + (r₂ × n) ω₂ − (r₁ × n) ω₁
//! ```
//!
//! An impulse λ on the row changes the velocities by M⁻¹ Jᵀ λ, where M holds the masses and inertias. So the
//! impulses of all the rows change their speeds from u to u + A λ, with A = J M⁻¹ Jᵀ (the Delassus matrix). A is
//! symmetric and positive semi-definite; it is singular where contacts are redundant. With the residual ρ = target
//! − u − A λ and the coefficient of friction μ, the conditions are
//!
//! ```text
//! normal    λ ≥ 0,  ρ ≤ 0,  and one of them is 0           it only pushes, and no more than it must
//! tangent   |λ| ≤ μ λₙ,  and ρ = 0 within those bounds     it sticks, or slides against the most friction
//! ```
//!
//! This is a linear complementarity problem. Without friction it is the minimum of a convex quadratic, and the
//! velocities are unique. With friction the bounds depend on the answer, and that is no longer so.
//!
//! # The method
//!
//! Projected Gauss-Seidel finds which contacts push and which slide, and settles a single row at once. But it
//! passes a push through a light body between heavy ones only as fast as their mass ratio allows. So between sweeps
//! the *free* rows, which are at no bound, are solved all together (subspace minimisation): by Cholesky
//! factorisation in a small island, and by conjugate gradients in a large one.
//!
//! Convergence is not guaranteed. After [`MAX_ROUNDS`] the last iterate is used: its impulses are within their
//! bounds, but a contact may still close, and then comes back as another meeting.

use glam::DVec2;

use super::cholesky::Cholesky;
use super::island::{ContactPoint, Member};

/// Solving ends when no row is off by more than this share of the largest speed.
const TOLERANCE: f64 = 1e-11;
const MAX_ROUNDS: usize = 12;

const SWEEPS_PER_ROUND: usize = 4;
/// Steps on the free rows in one round.
const STEPS_PER_ROUND: usize = 64;
/// The most rows that are solved directly, which takes time as their cube.
const MAX_DIRECT_ROWS: usize = 96;
/// A search direction with less curvature than this, against the diagonal's, is in the null space of A: it only
/// trades impulse between redundant contacts.
const MIN_CURVATURE: f64 = 1e-13;

#[derive(Clone, Debug, Default)]
pub(super) struct Solver {
    bodies: Vec<SolverBody>,
    /// With friction, each normal row is followed by its tangent row, and by any against rolling.
    rows: Vec<Row>,
    has_friction: bool,
    cholesky: Cholesky,
    /// The places of the free rows, and a value for each.
    free: Vec<usize>,
    values: Vec<f64>,
}

/// A change of velocity and of spin.
type Change = (DVec2, f64);

#[derive(Clone, Copy, Debug)]
struct SolverBody {
    inverse_mass: f64,
    inverse_inertia: f64,
    /// By the impulses so far, and by one step along the search direction.
    changes: [Change; 2],
}

/// Indices into [`SolverBody::changes`].
const ACCUMULATED: usize = 0;
const SEARCH: usize = 1;

/// One scalar constraint between two bodies.
#[derive(Clone, Copy, Debug, Default)]
struct Row {
    bodies: [usize; 2],
    direction: DVec2,
    /// r × n for each body.
    arms: [f64; 2],
    /// For a row of friction: how many rows back its normal row is, and its most impulse for each unit of that
    /// one's. A normal row has 0 for both.
    after_normal: u8,
    coefficient: f64,
    /// The parting speed before any impulse, and the one that is wanted.
    speed: f64,
    target: f64,
    /// The speed that a unit impulse gives: the row's entry on the diagonal of A.
    inverse_effective_mass: f64,
    impulse: f64,
    /// Whether the impulse is strictly within its bounds, or is being tried as if it were.
    is_free: bool,
    /// The row's component of the search direction.
    search: f64,
    /// The impulse with full restitution, kept while the energy is clamped.
    bounce_impulse: f64,
}

impl Row {
    /// J times one of the bodies' changes. Keeping those changes up to date gives A λ without forming A.
    #[inline]
    fn speed_from(&self, bodies: &[SolverBody], which: usize) -> f64 {
        let [a, b] = self.bodies.map(|body| bodies[body].changes[which]);
        self.direction.dot(b.0 - a.0) + self.arms[1] * b.1 - self.arms[0] * a.1
    }

    #[inline]
    fn residual(&self, bodies: &[SolverBody]) -> f64 {
        self.target - self.speed - self.speed_from(bodies, ACCUMULATED)
    }

    /// The speed that it gets from a unit impulse on another row: an entry of A. Only a body that the rows share
    /// contributes, with a minus sign if it is first in one and second in the other.
    #[inline]
    fn coupling(&self, other: &Self, bodies: &[SolverBody]) -> f64 {
        let mut sum = 0.0;
        for (own, theirs, sign) in [(0, 0, 1.0), (0, 1, -1.0), (1, 0, -1.0), (1, 1, 1.0)] {
            if self.bodies[own] == other.bodies[theirs] {
                let body = &bodies[self.bodies[own]];
                let turning = body.inverse_inertia * self.arms[own] * other.arms[theirs];
                sum += sign * (body.inverse_mass * self.direction.dot(other.direction) + turning);
            }
        }
        sum
    }

    #[inline]
    fn apply_impulse(&self, bodies: &mut [SolverBody], which: usize, impulse: f64) {
        for (side, impulse) in [-impulse, impulse].into_iter().enumerate() {
            let body = &mut bodies[self.bodies[side]];
            body.changes[which].0 += self.direction * (impulse * body.inverse_mass);
            body.changes[which].1 += self.arms[side] * impulse * body.inverse_inertia;
        }
    }

    #[inline]
    fn set_impulse(&mut self, bodies: &mut [SolverBody], impulse: f64) {
        self.apply_impulse(bodies, ACCUMULATED, impulse - self.impulse);
        self.impulse = impulse;
    }
}

impl Solver {
    pub(super) fn begin(&mut self, members: &[Member], has_friction: bool) {
        self.has_friction = has_friction;
        self.rows.clear();
        self.bodies.clear();
        self.bodies.extend(members.iter().map(|member| SolverBody {
            inverse_mass: 1.0 / member.mass,
            inverse_inertia: 1.0 / member.inertia,
            changes: Default::default(),
        }));
    }

    /// Adds a contact whose sides move at `velocity`, and should part at `target` or faster.
    pub(super) fn add(&mut self, members: &[Member], contact: &ContactPoint, velocity: DVec2, target: f64) {
        let row = |direction: DVec2| {
            let arms =
                contact.members.map(|member| (contact.point - members[member].position).perp_dot(direction));
            // The effective mass. An impulse λ n at the arm r changes a body's velocity by λ n/m and its spin by λ
            // (r × n)/I, and so the point's speed along n by λ (1/m + (r × n)²/I). The two sides add. A celestial
            // adds 0, but the other side is always a body, so the sum is positive.
            let of_side = |side: usize| {
                let body = &self.bodies[contact.members[side]];
                body.inverse_mass + body.inverse_inertia * arms[side] * arms[side]
            };
            let (speed, inverse_effective_mass) = (direction.dot(velocity), of_side(0) + of_side(1));
            Row { bodies: contact.members, direction, arms, speed, inverse_effective_mass, ..Row::default() }
        };
        let normal = Row { target, ..row(contact.normal) };
        let tangent =
            Row { after_normal: 1, coefficient: contact.material.friction, ..row(contact.normal.perp()) };
        self.rows.push(normal);
        if self.has_friction && contact.material.friction > 0.0 {
            self.rows.push(tangent);
            if contact.rolling_arm > 0.0 {
                self.add_rolling(members, contact);
            }
        }
    }

    /// Rolling resistance is a row of friction whose speed is the difference of the spins, and whose impulse is a pure
    /// torque. It is scaled by its arm, so that its speed is in m/s as the others are.
    fn add_rolling(&mut self, members: &[Member], contact: &ContactPoint) {
        let (arm, [first, second]) = (contact.rolling_arm, contact.members);
        self.rows.push(Row {
            bodies: contact.members,
            arms: [arm; 2],
            after_normal: 2,
            coefficient: 1.0,
            speed: arm * (members[second].spin - members[first].spin),
            inverse_effective_mass: arm
                * arm
                * (self.bodies[first].inverse_inertia + self.bodies[second].inverse_inertia),
            ..Row::default()
        });
    }

    /// Each member's change of velocity and spin.
    pub(super) fn changes(&self) -> impl Iterator<Item = Change> + '_ {
        self.bodies.iter().map(|body| body.changes[ACCUMULATED])
    }

    /// The change of kinetic energy, λ·u + λ·A λ/2: each impulse times the mean of its row's speeds before and
    /// after. The speeds are relative, so work done by a celestial's moving surface is not counted.
    pub(super) fn energy_gained(&self) -> f64 {
        self.rows
            .iter()
            .map(|row| row.impulse * (row.speed + row.speed_from(&self.bodies, ACCUMULATED) / 2.0))
            .sum()
    }

    /// Whether the impulses make no energy, and leave no contact closing much faster than any did.
    pub(super) fn is_sound(&self) -> bool {
        let normals = || self.rows.iter().filter(|row| row.after_normal == 0);
        let fastest = normals().map(|row| -row.speed).fold(0.0, f64::max);
        let exchanged: f64 = normals().map(|row| row.speed * row.speed / row.inverse_effective_mass).sum();
        // A bounce may leave one that was parting to close, as its target says.
        let is_met = |row: &Row| {
            row.target.min(0.0) - row.speed - row.speed_from(&self.bodies, ACCUMULATED) <= 2.0 * fastest
        };
        self.energy_gained() <= TOLERANCE * exchanged && normals().all(is_met)
    }

    /// Scales all the impulses down if they make energy, as those of an unfinished solve can. Returns the energy that
    /// they take. At the scale s the gain is s λ·u + s² λ·A λ/2.
    pub(super) fn forbid_gain(&mut self) -> f64 {
        let gained = self.energy_gained();
        if gained <= 0.0 {
            return -gained;
        }
        let linear: f64 = self.rows.iter().map(|row| row.impulse * row.speed).sum();
        let scale = if linear < 0.0 { linear / (linear - gained) } else { 0.0 };
        for body in &mut self.bodies {
            let (velocity, spin) = body.changes[ACCUMULATED];
            body.changes[ACCUMULATED] =
                if scale > 0.0 { (velocity * scale, spin * scale) } else { Change::default() };
        }
        0.0
    }

    pub(super) fn solve(&mut self) {
        let tolerance =
            TOLERANCE * self.rows.iter().map(|row| (row.target - row.speed).abs()).fold(0.0, f64::max);
        for round in 0..MAX_ROUNDS {
            if round % 2 == 1 {
                self.assume_sticking();
            }
            if round > 0 {
                self.solve_free_rows(tolerance);
            }
            for _ in 0..SWEEPS_PER_ROUND {
                if self.gauss_seidel_sweep() <= tolerance {
                    return;
                }
            }
        }
    }

    /// Frees the tangent row of every contact that pushes, as a guess that it sticks. A wrong guess is clamped
    /// again.
    ///
    /// In a wedge that locks, each sweep finds the contacts sliding and raises the load by only a little, so sweeps
    /// alone would take very long to find that they stick.
    fn assume_sticking(&mut self) {
        for number in 1..self.rows.len() {
            self.rows[number].is_free = self.normal_of(number).is_free;
        }
    }

    /// Weakens a bounce that has gained energy, until it gains none.
    ///
    /// Newton's restitution with Coulomb friction can make energy when an off-centre blow reverses the slip (Kane's
    /// example). The inelastic solution λ₀, with every target 0, cannot: its gain is λ₀·u' − λ₀·A λ₀/2 for the
    /// final speeds u', where the first term is 0 for normal rows and at most 0 for friction.
    ///
    /// Between that and the bounce λ₁, the gain at λ₀ + s (λ₁ − λ₀) is a convex parabola, which three values fix:
    ///
    /// ```text
    /// E(s) = E(0) + b s + a s²        a = 2 (E(0) + E(1) − 2 E(½))        b = E(1) − E(0) − a
    /// ```
    ///
    /// Since E(0) ≤ 0 < E(1), its greater root is between 0 and 1, and the impulses are set there. The friction
    /// cone is convex, so they are still within it, though a sliding contact may now have less than the most
    /// friction.
    ///
    /// If the inelastic solve has not converged and shows a gain, that is taken for 0, and some gain may remain. If
    /// the parabola is degenerate, the inelastic solution is used.
    pub(super) fn clamp_energy(&mut self) {
        let bounce_gain = self.energy_gained();
        if bounce_gain <= 0.0 {
            return;
        }
        for row in &mut self.rows {
            (row.bounce_impulse, row.target) = (row.impulse, 0.0);
        }
        self.solve();
        let inelastic_gain = self.energy_gained().min(0.0);
        self.blend(0.5);
        // Energy is a parabola along the way, and three points fix it.
        let quadratic = 2.0 * (bounce_gain + inelastic_gain - 2.0 * self.energy_gained());
        let linear = bounce_gain - inelastic_gain - quadratic;
        let share =
            ((linear * linear - 4.0 * quadratic * inelastic_gain).sqrt() - linear) / (2.0 * quadratic);
        // The impulses are at s = ½, from where s is 2 s − 1 of the way to 1.
        self.blend(2.0 * if share.is_finite() { share.clamp(0.0, 1.0) } else { 0.0 } - 1.0);
    }

    /// Moves each impulse by `share` of the way to that of the full bounce.
    fn blend(&mut self, share: f64) {
        for row in &mut self.rows {
            row.set_impulse(&mut self.bodies, row.impulse + share * (row.bounce_impulse - row.impulse));
        }
    }

    /// The normal row of the same contact, which may be this one.
    #[inline]
    fn normal_of(&self, number: usize) -> &Row {
        &self.rows[number - usize::from(self.rows[number].after_normal)]
    }

    /// A row's least and greatest impulse. In a plane Coulomb's cone is exactly an interval, set by the present
    /// impulse of the normal row.
    #[inline]
    fn bounds(&self, number: usize) -> (f64, f64) {
        if self.rows[number].after_normal > 0 {
            let max_friction = self.rows[number].coefficient * self.normal_of(number).impulse;
            (-max_friction, max_friction)
        } else {
            (0.0, f64::INFINITY)
        }
    }

    /// Projected Gauss-Seidel: solve each constraint row, then clamp it. Returns the largest change of speed.
    ///
    /// With the other rows held, adding the residual times the effective mass makes a row's residual zero. It is
    /// the accumulated impulse that is clamped, not the addition, so a later sweep can take back what an earlier
    /// one overdid.
    fn gauss_seidel_sweep(&mut self) -> f64 {
        let mut largest: f64 = 0.0;
        for number in 0..self.rows.len() {
            let (lower, upper) = self.bounds(number);
            let row = &mut self.rows[number];
            let impulse =
                (row.impulse + row.residual(&self.bodies) / row.inverse_effective_mass).max(lower).min(upper);
            largest = largest.max((impulse - row.impulse).abs() * row.inverse_effective_mass);
            row.is_free = impulse > lower && impulse < upper;
            row.set_impulse(&mut self.bodies, impulse);
        }
        largest
    }

    /// Steps towards ρ = 0 on the free rows, with the others held: an active-set method. A row that reaches a bound
    /// stops there, and the search starts again without it.
    ///
    /// On the free rows the problem is linear, A Δλ = ρ. A direct solve gives all of Δλ in one step. Conjugate
    /// gradients, preconditioned by the diagonal D of A (Jacobi), repeat
    ///
    /// ```text
    /// ε = ρ·D⁻¹ρ        p ← D⁻¹ρ + (ε / last ε) p        λ ← λ + (ε / p·A p) p
    /// ```
    ///
    /// A sliding contact's friction is held too, though its bound moves with the normal impulse. The sweeps that
    /// follow put that right.
    fn solve_free_rows(&mut self, tolerance: f64) {
        // Infinity makes β zero, which starts the conjugate directions afresh.
        let mut last_error_squared = f64::INFINITY;
        for _ in 0..STEPS_PER_ROUND {
            let (mut error_squared, mut largest) = (0.0, 0.0_f64);
            for row in self.rows.iter().filter(|row| row.is_free) {
                let residual = row.residual(&self.bodies);
                error_squared += residual * residual / row.inverse_effective_mass;
                largest = largest.max(residual.abs());
            }
            if largest <= tolerance / 4.0 {
                return;
            }
            let is_direct = self.rows.len() <= MAX_DIRECT_ROWS;
            let wanted = if is_direct {
                self.direct_step();
                1.0
            } else {
                let Some(curvature) = self.conjugate_direction(error_squared / last_error_squared) else {
                    return;
                };
                error_squared / curvature
            };
            let (step, blocking) = self.ratio_test(wanted);
            for row in self.rows.iter_mut().filter(|row| row.is_free) {
                row.set_impulse(&mut self.bodies, row.impulse + step * row.search);
            }
            last_error_squared = error_squared;
            match blocking {
                Some(blocking) => (self.rows[blocking].is_free, last_error_squared) = (false, f64::INFINITY),
                None if is_direct => return,
                None => {}
            }
        }
    }

    /// Sets the search direction to the solution of A Δλ = ρ on the free rows.
    fn direct_step(&mut self) {
        let Self { bodies, rows, cholesky, free, values, .. } = self;
        free.clear();
        free.extend((0..rows.len()).filter(|&number| rows[number].is_free));
        values.clear();
        values.extend(free.iter().map(|&number| rows[number].residual(bodies)));
        cholesky.solve(values, |row, column| rows[free[row]].coupling(&rows[free[column]], bodies));
        free.iter().zip(values).for_each(|(&number, value)| rows[number].search = *value);
    }

    /// Sets the search direction p to D⁻¹ρ + β p, and returns the curvature p·A p; `None` if there is next to none,
    /// since the step would be unbounded. A p is found by applying p to the bodies, so the time is linear in the
    /// rows.
    fn conjugate_direction(&mut self, beta: f64) -> Option<f64> {
        self.bodies.iter_mut().for_each(|body| body.changes[SEARCH] = Change::default());
        let mut size = 0.0;
        for row in self.rows.iter_mut().filter(|row| row.is_free) {
            row.search = row.residual(&self.bodies) / row.inverse_effective_mass + beta * row.search;
            row.apply_impulse(&mut self.bodies, SEARCH, row.search);
            size += row.search * row.search * row.inverse_effective_mass;
        }
        let free = self.rows.iter().filter(|row| row.is_free);
        let curvature: f64 = free.map(|row| row.search * row.speed_from(&self.bodies, SEARCH)).sum();
        (curvature > MIN_CURVATURE * size).then_some(curvature)
    }

    /// As much of `step` as keeps every free row in bounds, and the row that cuts it short.
    ///
    /// Along the search direction p, a normal row needs λ + t p ≥ 0. Friction's bounds move with the normal
    /// impulse, which a squeeze can raise a millionfold in one step, so a tangent row needs |λ + t p| ≤ μ (λₙ + t
    /// pₙ). Each inequality is some room that shrinks linearly with t.
    fn ratio_test(&self, step: f64) -> (f64, Option<usize>) {
        let mut longest = (step, None);
        for (number, row) in self.rows.iter().enumerate().filter(|(_, row)| row.is_free) {
            let mut limit_by = |room: f64, shrinking: f64| {
                if shrinking > 0.0 && room < longest.0 * shrinking {
                    longest = (room.max(0.0) / shrinking, Some(number));
                }
            };
            if row.after_normal > 0 {
                let normal = self.normal_of(number);
                let (max_friction, growth) = (
                    row.coefficient * normal.impulse,
                    if normal.is_free { row.coefficient * normal.search } else { 0.0 },
                );
                limit_by(max_friction - row.impulse, row.search - growth);
                limit_by(max_friction + row.impulse, -row.search - growth);
            } else {
                limit_by(row.impulse, -row.search);
            }
        }
        longest
    }
}
