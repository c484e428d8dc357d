//! One step of one pile, from its manifolds to its bodies' new motion.

use glam::DVec2;

use super::frame::{Frame, PileBody};

use super::batch::Twist;
use super::solver::Solver;
use super::touches::{CLOSING_SHARE, MAX_STEPS, Touch, Touches};
use crate::contact::TickContext;
use crate::contact::momentum::{Mass, rebalance, slow_against};
use crate::contact::tally::Tally;
use crate::pile::{Load, Pile, SUBSTEPS};
use crate::state::State;
use crate::{IMPACT_SPEED, Impact};

/// A load may dent by this share of the thickness. Beyond, the pile takes more substeps, which stiffens it.
const DENT_SHARE: f64 = 0.025;
/// A step in which some point goes on sinking past this share is taken again with more.
const CRUSHED_SHARE: f64 = 0.1;
/// The bound on substeps times manifolds in a tick, so that one heavy body cannot stall a large pile.
const MAX_WORK: usize = 200_000;

/// An overlap is shallow enough for exact contact under this share of the thickness, and this much, m.
const SHALLOW_SHARE: f64 = 0.01;
const SHALLOW: f64 = 0.0015;

fn is_shallow(gap: f64, thickness: f64) -> bool {
    -gap < SHALLOW.min(SHALLOW_SHARE * thickness)
}

/// What the last step found, by member.
#[derive(Clone, Debug, Default)]
pub(super) struct Report {
    pub(super) is_pushed: Vec<bool>,
    pub(super) is_deep: Vec<bool>,
    pub(super) touching: Vec<[usize; 2]>,
    /// By wall.
    pub(super) bears: Vec<bool>,
}

/// One pile's scratch space.
#[derive(Clone, Debug, Default)]
pub(super) struct Work {
    pub(super) frame: Frame,
    pub(super) report: Report,
    touches: Touches,
    solver: Solver,
    masses: Vec<Mass>,
}

impl Work {
    /// Takes the gathered pile on, and returns to what time into the tick. The frame's bodies are then as they ended.
    pub(super) fn step(&mut self, context: &mut TickContext, pile: &mut Pile, tally: &mut Tally) -> f64 {
        let (dt, left) = (context.state.now().dt, self.frame.left(context.state));
        let mut longest = left;
        let (seconds, strain) = loop {
            let seconds = self.touches.find(context.state, &self.frame, &pile.loads, longest);
            let strain = self.solve(context.state, pile, seconds);
            let swerve = self.swerve(seconds);
            if swerve <= 1.0 || seconds < 2.0 * dt / MAX_STEPS {
                break (seconds, strain);
            }
            longest = seconds / (2.0 * swerve).min(16.0);
        };
        let most = self.most_substeps();
        pile.strain = pile.strain.max(strain);
        if strain > 1.0 {
            pile.substeps = (pile.substeps + pile.substeps.div_ceil(4)).min(most);
        }
        self.take_stock(context, pile, tally, seconds);
        self.solver.bounce();
        self.move_bodies(seconds);
        for (member, &root) in
            pile.roots.iter().enumerate().filter(|&(member, _)| self.report.is_pushed[member])
        {
            self.frame.write(context.state, root, &self.frame.bodies[member], seconds);
        }
        if seconds == left { dt } else { self.frame.seconds + seconds }
    }

    fn most_substeps(&self) -> u32 {
        ((MAX_WORK / self.touches.list.len().max(1)) as u32).clamp(2 * SUBSTEPS.start(), *SUBSTEPS.end())
    }

    /// Solves a step with as many substeps as it needs to crush nothing, and returns its strain.
    fn solve(&mut self, state: &State, pile: &mut Pile, seconds: f64) -> f64 {
        let (most, share) = (self.most_substeps(), seconds / state.now().dt * (1.0 - 1e-9));
        pile.substeps = pile.substeps.min(most);
        loop {
            let substeps = ((f64::from(pile.substeps) * share).ceil() as u32).max(2);
            self.solver.solve(&self.frame.bodies, &self.touches.list, seconds, substeps, state.kernels);
            let (strain, is_crushed) = self.strain();
            if !is_crushed || pile.substeps == most {
                return strain;
            }
            pile.substeps = (4 * pile.substeps).min(most);
        }
    }

    /// How far the step has thrown any body off its course, as a share of what is allowed. A light one that is squeezed out
    /// of a gap can fly into what had no manifold with it.
    fn swerve(&self, seconds: f64) -> f64 {
        let swerve = |(body, moved): (&PileBody, &Twist)| {
            let shift = moved.linear() - (body.velocity + body.acceleration * (seconds / 2.0)) * seconds;
            let turn = (moved.angular() - body.spin * seconds).abs();
            (shift.abs().max_element() + turn * body.radius) / body.thickness
        };
        self.frame.members().iter().zip(&self.solver.moves).map(swerve).fold(0.0, f64::max) / CLOSING_SHARE
    }

    /// The deepest dent that a load makes, as a share of what is allowed; and whether any point has been crushed.
    fn strain(&self) -> (f64, bool) {
        let (mut strain, mut is_crushed) = (0.0_f64, false);
        for (number, touch) in self.touches.list.iter().enumerate() {
            for (place, point) in touch.manifold.points().iter().enumerate() {
                let outcome = self.solver.outcome(number, place);
                // An overlap with no load is on its way out, and a load with no overlap is a passing blow.
                let dent = outcome.dent.min(-outcome.gap);
                if dent > strain * DENT_SHARE * touch.thickness {
                    strain = dent / (DENT_SHARE * touch.thickness);
                }
                is_crushed |= outcome.gap
                    < point.gap.min(-CRUSHED_SHARE * touch.thickness) - DENT_SHARE / 4.0 * touch.thickness;
            }
        }
        (strain, is_crushed)
    }

    /// Keeps the loads, fills in the report, and deals with impacts.
    fn take_stock(&mut self, context: &mut TickContext, pile: &mut Pile, tally: &mut Tally, seconds: f64) {
        let Self { frame, report, touches, solver, .. } = self;
        for list in [&mut report.is_pushed, &mut report.is_deep] {
            list.clear();
            list.resize(frame.bodies.len(), false);
        }
        report.touching.clear();
        pile.loads.clear();
        for (number, touch) in touches.list.iter().enumerate() {
            let (mut load, mut closing) =
                (Load { normal: [0.0; 2], tangent: [0.0; 2], ..touch.load }, [None; 2]);
            let [a, b] = touch.bodies.map(|body| &frame.bodies[body]);
            let (mut has_pushed, mut is_deep) = (false, false);
            for (place, point) in touch.manifold.points().iter().enumerate() {
                let outcome = solver.outcome(number, place);
                (load.normal[place], load.tangent[place]) = (outcome.normal, outcome.tangent);
                has_pushed |= outcome.has_pushed;
                is_deep |= !is_shallow(outcome.gap.min(point.gap), touch.thickness);
                let speed =
                    touch.manifold.normal.dot(a.velocity_at(point.point) - b.velocity_at(point.point));
                let kick = || touch.manifold.normal.dot(a.acceleration - b.acceleration).abs() * seconds;
                closing[place] =
                    (outcome.has_pushed && speed > IMPACT_SPEED && speed > kick()).then_some(speed);
            }
            for body in touch.bodies {
                report.is_pushed[body] |= has_pushed;
                report.is_deep[body] |= is_deep;
            }
            if touch.bodies.iter().all(|&body| body < frame.roots) {
                report.touching.push(touch.bodies);
            }
            if closing != [None; 2] {
                solver.ask_bounce(number, closing.map(|speed| Some(touch.material.restitution * speed?)));
                if let Some(pair) = touch.pair() {
                    tally.record_impact(context, pair, |state| impact(state, frame, touch, closing));
                }
            } else if load.normal != [0.0; 2] {
                // What stopped a blow is not carried over, or it would be given a second time.
                pile.loads.push(load);
            }
        }
        report.bears.clear();
        report.bears.extend(&report.is_pushed[frame.roots..]);
    }

    /// Takes the solver's result, but not any energy that it has made, nor any angular momentum if no wall bore a load.
    ///
    /// A wall that turns at ω does the work ω ΔL in giving the angular momentum ΔL, and that much is allowed.
    fn move_bodies(&mut self, seconds: f64) {
        let Self { frame, report, solver, masses, .. } = self;
        let pushed = || (0..frame.roots).filter(|&member| report.is_pushed[member]);
        let mut bearing =
            frame.walls().iter().zip(&report.bears).filter_map(|(wall, bears)| bears.then_some(wall));
        let base = bearing.next();
        let (axis, drift) = base.map_or_else(Default::default, |wall| (wall.position, wall.velocity));
        let mass_of = |body: &PileBody| Mass {
            mass: 1.0 / body.inverse_mass,
            inertia: 1.0 / body.inverse_inertia,
            position: body.position - axis,
            velocity: body.velocity,
            spin: body.spin,
        };
        let (mut lost_energy, mut gained_momentum) = (0.0, 0.0);
        masses.clear();
        for member in pushed() {
            let (before, acceleration) = (mass_of(&frame.bodies[member]), frame.bodies[member].acceleration);
            let (moved, velocity) = (solver.moves[member].linear(), solver.velocities[member]);
            let after = Mass {
                position: before.position + moved,
                velocity: velocity.linear(),
                spin: velocity.angular(),
                ..before
            };
            lost_energy += before.energy() + before.mass * acceleration.dot(moved) - after.energy();
            let torque = before.mass * (before.position + moved / 2.0).perp_dot(acceleration);
            gained_momentum += after.angular_momentum() - before.angular_momentum() - torque * seconds;
            masses.push(after);
        }
        match base {
            None => rebalance(masses, gained_momentum, lost_energy),
            Some(base) if drift == DVec2::ZERO && bearing.all(|wall| moves_with(wall, base)) => {
                slow_against(masses, base.spin, -(lost_energy + base.spin * gained_momentum));
            }
            Some(_) => {}
        }
        let mut masses = masses.iter();
        for (member, body) in frame.bodies[..frame.roots].iter_mut().enumerate() {
            let (moved, velocity) = (solver.moves[member], solver.velocities[member]);
            let mass = report.is_pushed[member].then(|| masses.next()).flatten();
            (body.position, body.heading) = (body.position + moved.linear(), body.heading + moved.angular());
            (body.velocity, body.spin) =
                mass.map_or((velocity.linear(), velocity.angular()), |mass| (mass.velocity, mass.spin));
        }
    }
}

fn moves_with(wall: &PileBody, base: &PileBody) -> bool {
    wall.spin == base.spin && wall.velocity.abs_diff_eq(base.velocity_at(wall.position), 1e-6)
}

/// It is taken at the point that closes faster; or for a face that lands flat, between the two.
fn impact(state: &State, frame: &Frame, touch: &Touch, closing: [Option<f64>; 2]) -> Option<Impact> {
    let (pair, normal, points) = (touch.pair()?, touch.manifold.normal, touch.manifold.points());
    let [a, b] = touch.bodies.map(|body| &frame.bodies[body]);
    let at = |share: f64| {
        let point = points[0].point.lerp(points[points.len() - 1].point, share);
        let velocity = a.velocity_at(point) - b.velocity_at(point);
        let inverse_mass = |body: &PileBody| {
            let arm = (point - body.position).perp_dot(normal);
            body.inverse_mass + body.inverse_inertia * arm * arm
        };
        let speed = normal.dot(velocity);
        (speed * speed / (2.0 * (inverse_mass(a) + inverse_mass(b))), point, velocity)
    };
    // Stopping a face dead takes the most energy that a blow anywhere on it could.
    let (first, last) = (if closing[0].is_some() { 0 } else { 8 }, if closing[1].is_some() { 8 } else { 0 });
    let (energy, point, velocity) =
        (first..=last).map(|eighths| at(f64::from(eighths) / 8.0)).max_by(|a, b| a.0.total_cmp(&b.0))?;
    Some(Impact {
        tick: state.now().tick + 1,
        body: state.id(pair.a),
        other: state.collider(pair.b),
        point: frame.origin.plus(point).rounded(),
        seconds_ago: frame.left(state),
        normal,
        closing_speed: closing.into_iter().flatten().fold(0.0, f64::max),
        energy,
        velocity,
        centre: frame.origin.plus(a.position).rounded(),
    })
}
