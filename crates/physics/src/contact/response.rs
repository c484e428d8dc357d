//! What a meeting does to an island: impulses, and a small shift to mend any dent.

use glam::DVec2;

use super::island::{ContactPoint, Island, Member};
use super::solver::Solver;
use crate::Impact;
use crate::motion::MotionDelta;
use crate::state::State;

impl Island {
    /// Finds each member's nudge, and returns whether there is any. With no `restitution` it is a press.
    pub(super) fn respond(&mut self, solver: &mut Solver, restitution: Option<f64>, friction: f64) -> bool {
        solver.begin(&self.members, friction);
        for contact in &self.points {
            let velocity = if restitution.is_some() { contact.true_velocity } else { contact.chord_velocity };
            // Parting points get the same factor as closing ones: that is what keeps an elastic blow's energy.
            let target = -restitution.unwrap_or(0.0) * contact.normal.dot(velocity);
            solver.add(&self.members, contact, velocity, target);
        }
        solver.solve();
        if restitution.is_some() && friction > 0.0 {
            solver.clamp_energy();
        }
        for (member, (velocity, spin)) in self.members.iter_mut().zip(solver.changes()) {
            member.delta = MotionDelta { velocity, spin, ..MotionDelta::default() };
        }
        if self.points.iter().any(|contact| contact.lift > 0.0) {
            self.correct_positions(solver);
        }
        self.roots().any(|(_, member)| member.delta != MotionDelta::default())
    }

    /// Shifts the bodies apart without speeding them up, keeping their centre of mass.
    fn correct_positions(&mut self, solver: &mut Solver) {
        solver.begin(&self.members, 0.0);
        for contact in &self.points {
            solver.add(&self.members, contact, DVec2::ZERO, contact.lift);
        }
        solver.solve();
        // A wedge could ask for a long slide to gain a little room. That would be a jump, so it is done by degrees.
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
            self.restore_angular_momentum();
        }
    }

    /// Shifting moving bodies changes their angular momentum. A slight turning of the whole island puts it back.
    fn restore_angular_momentum(&mut self) {
        let members = &mut self.members;
        let mass: f64 = members.iter().map(|member| member.mass).sum();
        let centre = members.iter().map(|member| member.position * member.mass).sum::<DVec2>() / mass;
        let (mut gained, mut inertia) = (0.0, 0.0);
        for member in members.iter() {
            let velocity = member.velocity - members[0].velocity + member.delta.velocity;
            gained += member.mass * member.delta.position.perp_dot(velocity);
            inertia += member.inertia
                + member.mass * (member.position + member.delta.position).distance_squared(centre);
        }
        let spin = -gained / inertia;
        for member in members {
            member.delta.velocity += (member.position + member.delta.position - centre).perp() * spin;
            member.delta.spin += spin;
        }
    }

    /// One pair's impact. Its energy is what the pair alone would lose by stopping dead, with no friction, which
    /// for a single point is ½ m v².
    pub(super) fn impact(&self, points: &[ContactPoint], state: &State, solver: &mut Solver) -> Impact {
        solver.begin(&self.members, 0.0);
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
        }
    }
}
