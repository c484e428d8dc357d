//! What a meeting does to an island: impulses, and a small correction of position where it has penetrated too far.

use glam::DVec2;

use super::island::{ContactPoint, Island, Member};
use super::solver::Solver;
use crate::Impact;
use crate::motion::MotionDelta;
use crate::state::State;

impl Island {
    /// Finds each member's change of motion, and returns whether there is any. With no `restitution` it is a press.
    ///
    /// A bounce follows Newton's law of restitution at every point at once (Moreau's form of it): a point that
    /// parts at u, which is negative if it closes, must part at −e u or faster. Without friction, each row that
    /// pushes ends at exactly −e u, so the energy changes by (1 − e) λ·u/2. That is never positive, since (1 + e)
    /// λ·u = −λ·A λ, and it is 0 for e = 1. The argument needs the same e at every point, so one that was parting
    /// may be left closing, to be met again.
    ///
    /// A bounce uses the true velocities, whose energy is what must be kept. A press uses those of the chords,
    /// which hold this tick's gravity and thrust, so that the rest of the tick's motion does not penetrate.
    pub(super) fn respond(&mut self, solver: &mut Solver, restitution: Option<f64>, friction: f64) -> bool {
        solver.begin(&self.members, friction);
        for contact in &self.points {
            let velocity = if restitution.is_some() { contact.true_velocity } else { contact.chord_velocity };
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

    /// Position correction: shifts the bodies apart without speeding them up (a split impulse, not a Baumgarte
    /// bias).
    ///
    /// To first order a displacement Δx opens the gaps by J Δx. The least one, weighted by mass, with J Δx ≥ `lift`
    /// solves the same problem as the impulses do, with lengths in place of speeds and no friction. It is made of
    /// equal and opposite pushes, so it keeps the centre of mass unless a celestial takes part. It is linearised
    /// once: what is left waits for the next meeting.
    fn correct_positions(&mut self, solver: &mut Solver) {
        solver.begin(&self.members, 0.0);
        for contact in &self.points {
            solver.add(&self.members, contact, DVec2::ZERO, contact.lift);
        }
        solver.solve();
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
            self.restore_angular_momentum();
        }
    }

    /// Takes back the angular momentum that position correction has added.
    ///
    /// Shifting moving bodies by Δx adds Σ m Δx × v. Since Σ m Δx = 0, the velocities can be measured from any one
    /// member's, which keeps their digits in a fast orbit. A rigid rotation of the island about its centre of mass
    /// cancels the gain, and changes neither the momentum nor any contact's speed. It does change the energy
    /// slightly.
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
            velocity: -fastest.true_velocity,
            centre: self.origin.plus(self.members[fastest.members[0]].position).rounded(),
        }
    }
}
