//! What a meeting does to an island: impulses, and a small correction of position where it has penetrated too far.

use glam::DVec2;

use super::island::{ContactPoint, Island, Member};
use super::momentum::{Mass, rebalance};
use super::solver::Solver;
use crate::Impact;
use crate::motion::MotionDelta;
use crate::state::State;

impl Island {
    /// Finds each member's change of motion, and returns whether there is any. Unless it `bounces`, it is a press.
    ///
    /// A bounce follows Newton's law of restitution at every point at once (Moreau's form of it): a point that
    /// parts at u, which is negative if it closes, must part at −e u or faster. Without friction, each row that
    /// pushes ends at exactly −e u, so the energy changes by (1 − e) λ·u/2. That is never positive, since (1 + e)
    /// λ·u = −λ·A λ, and it is 0 for e = 1. The argument needs the same e at every point, so one that was parting
    /// may be left closing, to be met again.
    ///
    /// A bounce uses the true velocities, whose energy is what must be kept. A press uses those of the chords,
    /// which hold this tick's gravity and thrust, so that the rest of the tick's motion does not penetrate.
    ///
    /// Coulomb's law may have no solution in a wedge, and the solver may then end anywhere. Such a meeting is solved
    /// again without friction, which always has one.
    pub(super) fn respond(&mut self, solver: &mut Solver, bounces: bool, has_friction: bool) -> bool {
        let has_friction = has_friction && self.points.iter().any(|contact| contact.material.friction > 0.0);
        self.solve(solver, bounces, has_friction);
        if has_friction && !solver.is_sound() {
            self.solve(solver, bounces, false);
        }
        let lost = solver.forbid_gain();
        for (member, (velocity, spin)) in self.members.iter_mut().zip(solver.changes()) {
            member.delta = MotionDelta { velocity, spin, ..MotionDelta::default() };
        }
        if self.points.iter().any(|contact| contact.lift > 0.0) {
            self.correct_positions(solver, lost);
        }
        self.roots().any(|(_, member)| member.delta != MotionDelta::default())
    }

    fn solve(&self, solver: &mut Solver, bounces: bool, has_friction: bool) {
        solver.begin(&self.members, has_friction);
        for contact in &self.points {
            let (velocity, restitution) = if bounces {
                (contact.true_velocity, contact.material.restitution)
            } else {
                (contact.chord_velocity, 0.0)
            };
            solver.add(&self.members, contact, velocity, -restitution * contact.normal.dot(velocity));
        }
        solver.solve();
        let restitutions_differ = || {
            self.points.windows(2).any(|pair| pair[0].material.restitution != pair[1].material.restitution)
        };
        if bounces && (has_friction || restitutions_differ()) {
            solver.clamp_energy();
        }
    }

    /// Position correction: shifts the bodies apart without speeding them up (a split impulse, not a Baumgarte
    /// bias).
    ///
    /// To first order a displacement Δx opens the gaps by J Δx. The least one, weighted by mass, with J Δx ≥ `lift`
    /// solves the same problem as the impulses do, with lengths in place of speeds and no friction. It is made of
    /// equal and opposite pushes, so it keeps the centre of mass unless a celestial takes part. It is linearised
    /// once: what is left waits for the next meeting.
    fn correct_positions(&mut self, solver: &mut Solver, lost_energy: f64) {
        solver.begin(&self.members, false);
        for contact in &self.points {
            solver.add(&self.members, contact, DVec2::ZERO, contact.lift);
        }
        solver.solve();
        // A ring of bodies that all overlap has no room to give, and the solve may then overflow.
        if !solver.changes().all(|(shift, turn)| shift.is_finite() && turn.is_finite()) {
            return;
        }
        // A wedge could ask for a long slide to gain a little room. That would be a jump, so all is scaled down
        // until no body moves by more than twice the largest lift. A turn is measured at the radius of gyration.
        let allowed = 2.0 * self.points.iter().map(|contact| contact.lift).fold(0.0, f64::max);
        let moved = |(member, (shift, turn)): (&Member, (DVec2, f64))| {
            if member.mass.is_finite() {
                shift.length() + turn.abs() * (member.inertia / member.mass).sqrt()
            } else {
                0.0
            }
        };
        let scale =
            (allowed / self.members.iter().zip(solver.changes()).map(moved).fold(0.0, f64::max)).min(1.0);
        for (member, (shift, turn)) in self.members.iter_mut().zip(solver.changes()) {
            (member.delta.position, member.delta.heading) = (shift * scale, turn * scale);
        }
        if self.members.iter().all(|member| member.mass.is_finite()) {
            self.restore_angular_momentum(lost_energy);
        }
    }

    fn restore_angular_momentum(&mut self, lost_energy: f64) {
        // Velocities are measured from one member's, which keeps their digits in a fast orbit.
        let base = self.members[0].velocity;
        let after = |member: &Member| Mass {
            mass: member.mass,
            inertia: member.inertia,
            position: member.position + member.delta.position,
            velocity: member.velocity - base + member.delta.velocity,
            spin: member.spin + member.delta.spin,
        };
        let gained = |member: &Member| member.mass * member.delta.position.perp_dot(after(member).velocity);
        self.masses.clear();
        self.masses.extend(self.members.iter().map(after));
        rebalance(&mut self.masses, self.members.iter().map(gained).sum(), lost_energy);
        for (member, mass) in self.members.iter_mut().zip(&self.masses) {
            (member.delta.velocity, member.delta.spin) =
                (mass.velocity - (member.velocity - base), mass.spin - member.spin);
        }
    }

    /// One pair's impact. Its energy is what the pair alone would lose by stopping dead, with no friction, which
    /// for a single point is ½ m v².
    pub(super) fn impact(&self, points: &[ContactPoint], state: &State, solver: &mut Solver) -> Impact {
        solver.begin(&self.members, false);
        for contact in points {
            solver.add(&self.members, contact, contact.true_velocity, 0.0);
        }
        solver.solve();
        let fastest =
            points.iter().fold(&points[0], |a, b| if b.closing_speed() > a.closing_speed() { b } else { a });
        Impact {
            tick: state.now().tick + 1,
            body: state.id(fastest.pair.a),
            other: state.collider(fastest.pair.b),
            point: self.origin.plus(fastest.point).rounded(),
            seconds_ago: state.now().dt - self.seconds,
            normal: fastest.normal,
            closing_speed: fastest.closing_speed(),
            energy: -solver.energy_gained(),
            velocity: -fastest.true_velocity,
            centre: self.origin.plus(self.members[fastest.members[0]].position).rounded(),
        }
    }
}
