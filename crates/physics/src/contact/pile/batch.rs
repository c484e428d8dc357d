//! Eight manifolds that share no movable body, solved side by side.
//!
//! A point's gap s closes at the speed −u. One that is open must not close by more than itself in a substep h. One
//! that overlaps is a spring of frequency ω and damping ratio ζ, taken by an implicit Euler step. For the speed k that a
//! unit impulse gives, both ask that the impulse λ and the slack w have λ ≥ 0, w ≥ 0, and one of them 0:
//!
//! ```text
//! open        w = u + s/h
//! overlap     w = u + s ω/(2ζ + hω) + λ k/(hω (2ζ + hω))
//! ```
//!
//! A steady force F thus makes a dent of k F/ω². A manifold's two points are solved together, since a face that is
//! solved one end after the other starts to rock.

use glam::DVec2;

use super::wide::{LANES, Wide};

/// A gap that no step closes: that of a point which is not there, m.
pub(super) const FAR: f64 = 1e30;
/// A share of the diagonal that is added to it, so that two points which coincide can still be solved.
const REGULARISATION: f64 = 1e-4;

/// How one body moves, or has moved: along x and y, and about its centre. The fourth number fills a register.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(32))]
pub(super) struct Twist(pub(super) [f64; 4]);

impl Twist {
    #[inline(always)]
    pub(super) fn new(linear: DVec2, angular: f64) -> Self {
        Self([linear.x, linear.y, angular, 0.0])
    }

    #[inline(always)]
    pub(super) fn linear(self) -> DVec2 {
        DVec2::new(self.0[0], self.0[1])
    }

    #[inline(always)]
    pub(super) fn angular(self) -> f64 {
        self.0[2]
    }

    #[inline(always)]
    pub(super) fn add_scaled(&mut self, other: Self, scale: f64) {
        (0..4).for_each(|axis| self.0[axis] += other.0[axis] * scale);
    }
}

/// The terms of the equations above, for one length of substep.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spring {
    pub(super) inverse_substep: f64,
    /// The speed that is asked for each metre of overlap, and its bound.
    pub(super) rate: f64,
    pub(super) max_speed: f64,
    /// The share of k that is added to it.
    pub(super) softness: f64,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Batch {
    /// Spare lanes name the body that is nothing.
    pub(super) bodies: [[u32; LANES]; 2],
    pub(super) inverse_mass: [Wide; 2],
    pub(super) inverse_inertia: [Wide; 2],
    pub(super) normal: [Wide; 2],
    pub(super) friction: Wide,
    pub(super) points: [Point; 2],
    /// The speed at one point from a unit impulse at the other.
    coupling: Wide,
    /// The most torque against rolling for each newton of load, m, and the impulse of that torque.
    pub(super) rolling_arm: Wide,
    rolling: Wide,
    pub(super) rolls: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Point {
    /// r × n and r × t, for each body.
    pub(super) normal_arms: [Wide; 2],
    pub(super) tangent_arms: [Wide; 2],
    /// k above, and the inverse of the same along the tangent.
    pub(super) inverse_mass: Wide,
    tangent_mass: Wide,
    pub(super) first_gap: Wide,
    pub(super) gap: Wide,
    pub(super) normal: Wide,
    pub(super) tangent: Wide,
    /// The greatest normal impulse of any substep.
    pub(super) peak: Wide,
}

/// The twists of both sides.
struct Sides([[Wide; 3]; 2]);

impl Sides {
    #[inline(always)]
    fn along(&self, direction: [Wide; 2], arms: [Wide; 2]) -> Wide {
        let [a, b] = &self.0;
        direction[0] * (b[0] - a[0]) + direction[1] * (b[1] - a[1]) + (arms[1] * b[2] - arms[0] * a[2])
    }
}

impl Batch {
    #[inline(always)]
    fn gather(&self, twists: &[Twist]) -> Sides {
        let mut sides = [[Wide::ZERO; 3]; 2];
        for (side, bodies) in sides.iter_mut().zip(&self.bodies) {
            for (lane, &body) in bodies.iter().enumerate() {
                [side[0].0[lane], side[1].0[lane], side[2].0[lane], _] = twists[body as usize].0;
            }
        }
        Sides(sides)
    }

    #[inline(always)]
    fn scatter(&self, Sides(sides): &Sides, twists: &mut [Twist]) {
        for (side, bodies) in sides.iter().zip(&self.bodies) {
            for (lane, &body) in bodies.iter().enumerate() {
                twists[body as usize].0 = [side[0].0[lane], side[1].0[lane], side[2].0[lane], 0.0];
            }
        }
    }

    #[inline(always)]
    fn tangent(&self) -> [Wide; 2] {
        [-self.normal[1], self.normal[0]]
    }

    /// Gives the second side an impulse along `direction`, with a moment on each side, and the first the opposite.
    #[inline(always)]
    fn push(&self, Sides([a, b]): &mut Sides, direction: [Wide; 2], impulse: Wide, moments: [Wide; 2]) {
        let (x, y) = (direction[0] * impulse, direction[1] * impulse);
        let ([mass_a, mass_b], [inertia_a, inertia_b]) = (self.inverse_mass, self.inverse_inertia);
        *a = [a[0] - x * mass_a, a[1] - y * mass_a, a[2] - moments[0] * inertia_a];
        *b = [b[0] + x * mass_b, b[1] + y * mass_b, b[2] + moments[1] * inertia_b];
    }

    #[inline(always)]
    fn push_both(
        &self,
        sides: &mut Sides,
        direction: [Wide; 2],
        [p, q]: [Wide; 2],
        [at_p, at_q]: [[Wide; 2]; 2],
    ) {
        self.push(sides, direction, p + q, [at_p[0] * p + at_q[0] * q, at_p[1] * p + at_q[1] * q]);
    }

    /// Once the lanes are filled: works out the effective masses.
    #[inline(always)]
    pub(super) fn prepare(&mut self) {
        // Spare lanes have no mass, and must not divide by zero.
        let mass = (self.inverse_mass[0] + self.inverse_mass[1]).max(Wide::splat(1e-100));
        let inertia = self.inverse_inertia;
        let between = |p: [Wide; 2], q: [Wide; 2]| mass + inertia[0] * p[0] * q[0] + inertia[1] * p[1] * q[1];
        self.coupling = between(self.points[0].normal_arms, self.points[1].normal_arms);
        for point in &mut self.points {
            point.inverse_mass = between(point.normal_arms, point.normal_arms);
            point.tangent_mass = Wide::splat(1.0) / between(point.tangent_arms, point.tangent_arms);
            point.gap = point.first_gap;
        }
    }

    /// Applies the impulses with which the last substep ended.
    #[inline(always)]
    pub(super) fn warm_start(&self, velocities: &mut [Twist]) {
        let (mut sides, [p, q]) = (self.gather(velocities), &self.points);
        self.push_both(&mut sides, self.normal, [p.normal, q.normal], [p.normal_arms, q.normal_arms]);
        self.push_both(&mut sides, self.tangent(), [p.tangent, q.tangent], [p.tangent_arms, q.tangent_arms]);
        if self.rolls {
            self.push(&mut sides, self.normal, Wide::ZERO, [self.rolling; 2]);
        }
        self.scatter(&sides, velocities);
    }

    /// Before the bodies are moved: pushes overlaps apart.
    #[inline(always)]
    pub(super) fn spring(&mut self, velocities: &mut [Twist], spring: Spring) {
        let mut sides = self.gather(velocities);
        let (mut bias, mut softness) = ([Wide::ZERO; 2], [Wide::ZERO; 2]);
        for (number, point) in self.points.iter().enumerate() {
            let parting = (point.gap * Wide::splat(spring.rate)).max(Wide::splat(-spring.max_speed));
            bias[number] =
                point.gap.if_less(Wide::ZERO, parting, point.gap * Wide::splat(spring.inverse_substep));
            softness[number] = point.gap.if_less(Wide::ZERO, Wide::splat(spring.softness), Wide::ZERO);
        }
        self.solve_normals(&mut sides, bias, softness);
        self.scatter(&sides, velocities);
    }

    /// After they have moved: takes back the speed that the springs gave, and applies friction.
    #[inline(always)]
    pub(super) fn relax(&mut self, velocities: &mut [Twist], moves: &[Twist], spring: Spring) {
        let (moved, mut bias) = (self.gather(moves), [Wide::ZERO; 2]);
        for (point, bias) in self.points.iter_mut().zip(&mut bias) {
            point.gap = point.first_gap + moved.along(self.normal, point.normal_arms);
            *bias = point.gap.max(Wide::ZERO) * Wide::splat(spring.inverse_substep);
        }
        let mut sides = self.gather(velocities);
        self.solve_normals(&mut sides, bias, [Wide::ZERO; 2]);
        self.solve_friction(&mut sides);
        self.scatter(&sides, velocities);
    }

    /// Gives each point at least the parting speed that is asked, by impulses that are not kept.
    pub(super) fn bounce(&self, velocities: &mut [Twist], parting: [Wide; 2]) {
        let (mut copy, mut sides) = (*self, self.gather(velocities));
        copy.points.iter_mut().for_each(|point| point.normal = Wide::ZERO);
        copy.solve_normals(&mut sides, parting.map(|speed| -speed), [Wide::ZERO; 2]);
        self.scatter(&sides, velocities);
    }

    /// With w = A λ + b for the two points, either both push, or one does, or neither.
    #[inline(always)]
    fn solve_normals(&mut self, sides: &mut Sides, bias: [Wide; 2], softness: [Wide; 2]) {
        let ([p, q], across, zero) = (&self.points, self.coupling, Wide::ZERO);
        // The regularisation acts on the change of impulse, so it leaves no error once that has settled.
        let regular = Wide::splat(1.0 + REGULARISATION);
        let (own_p, own_q) = (p.inverse_mass * regular, q.inverse_mass * regular);
        let free_p = sides.along(self.normal, p.normal_arms) + bias[0] - own_p * p.normal - across * q.normal;
        let free_q = sides.along(self.normal, q.normal_arms) + bias[1] - own_q * q.normal - across * p.normal;
        let (own_p, own_q) = (own_p + p.inverse_mass * softness[0], own_q + q.inverse_mass * softness[1]);
        let inverse = Wide::splat(1.0) / (own_p * own_q - across * across);
        let both =
            [(across * free_q - own_q * free_p) * inverse, (across * free_p - own_p * free_q) * inverse];
        let alone = [(-free_p / own_p).max(zero), (-free_q / own_q).max(zero)];
        // If they cannot both push, the first alone does unless that leaves the second closing.
        let (least, slack) = (both[0].min(both[1]), across * alone[0] + free_q);
        let first = zero.if_less(least, both[0], slack.if_less(zero, zero, alone[0]));
        let second = zero.if_less(least, both[1], slack.if_less(zero, alone[1], zero));
        self.push_both(
            sides,
            self.normal,
            [first - p.normal, second - q.normal],
            [p.normal_arms, q.normal_arms],
        );
        for (point, impulse) in self.points.iter_mut().zip([first, second]) {
            (point.normal, point.peak) = (impulse, point.peak.max(impulse));
        }
    }

    #[inline(always)]
    fn solve_friction(&mut self, sides: &mut Sides) {
        let tangent = self.tangent();
        for number in 0..2 {
            let point = &self.points[number];
            let (arms, most) = (point.tangent_arms, self.friction * point.normal);
            let impulse =
                (point.tangent - sides.along(tangent, arms) * point.tangent_mass).max(-most).min(most);
            let change = impulse - point.tangent;
            self.push(sides, tangent, change, [arms[0] * change, arms[1] * change]);
            self.points[number].tangent = impulse;
        }
        if self.rolls {
            let inertia = (self.inverse_inertia[0] + self.inverse_inertia[1]).max(Wide::splat(1e-100));
            let most = self.rolling_arm * self.points[0].normal;
            let impulse = (self.rolling - (sides.0[1][2] - sides.0[0][2]) / inertia).max(-most).min(most);
            self.push(sides, tangent, Wide::ZERO, [impulse - self.rolling; 2]);
            self.rolling = impulse;
        }
    }
}
