//! What a meeting does to an island: impulses, and a small shift to mend any dent.

use glam::DVec2;

use super::island::{Island, Member, Touch};
use super::solver::Solver;
use crate::Impact;
use crate::motion::Nudge;
use crate::state::State;

impl Island {
    /// Finds each member's nudge, and returns whether there is any. With no `restitution` it is a press.
    pub(super) fn respond(&mut self, solver: &mut Solver, restitution: Option<f64>, friction: f64) -> bool {
        solver.begin(&self.members, friction);
        for touch in &self.touches {
            let velocity = if restitution.is_some() { touch.true_velocity } else { touch.chord_velocity };
            // Parting points get the same factor as closing ones: that is what keeps an elastic blow's energy.
            let target = -restitution.unwrap_or(0.0) * touch.normal.dot(velocity);
            solver.add(&self.members, touch, velocity, target);
        }
        solver.solve();
        if restitution.is_some() && friction > 0.0 {
            solver.give_back_gained_energy();
        }
        for (member, (velocity, spin)) in self.members.iter_mut().zip(solver.changes()) {
            member.nudge = Nudge { velocity, spin, ..Nudge::default() };
        }
        if self.touches.iter().any(|touch| touch.lift > 0.0) {
            self.mend_dents(solver);
        }
        self.roots().any(|(_, member)| member.nudge != Nudge::default())
    }

    /// Shifts the bodies apart without speeding them up, keeping their centre of mass.
    fn mend_dents(&mut self, solver: &mut Solver) {
        solver.begin(&self.members, 0.0);
        for touch in &self.touches {
            solver.add(&self.members, touch, DVec2::ZERO, touch.lift);
        }
        solver.solve();
        // A wedge could ask for a long slide to gain a little room. That would be a jump, so it is done by degrees.
        let allowed = 2.0 * self.touches.iter().map(|touch| touch.lift).fold(0.0, f64::max);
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
            (member.nudge.position, member.nudge.heading) = (shift * scale, turn * scale);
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
            let velocity = member.velocity - members[0].velocity + member.nudge.velocity;
            gained += member.mass * member.nudge.position.perp_dot(velocity);
            inertia += member.inertia
                + member.mass * (member.position + member.nudge.position).distance_squared(centre);
        }
        let spin = -gained / inertia;
        for member in members {
            member.nudge.velocity += (member.position + member.nudge.position - centre).perp() * spin;
            member.nudge.spin += spin;
        }
    }

    /// One pair's impact. Its energy is what the pair alone would lose by stopping dead, with no friction, which
    /// for a single point is ½ m v².
    pub(super) fn describe(&self, touches: &[Touch], state: &State, solver: &mut Solver) -> Impact {
        solver.begin(&self.members, 0.0);
        for touch in touches {
            solver.add(&self.members, touch, touch.true_velocity, 0.0);
        }
        solver.solve();
        let fastest = touches
            .iter()
            .fold(&touches[0], |a, b| if b.closing_speed() > a.closing_speed() { b } else { a });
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
