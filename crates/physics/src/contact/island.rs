//! The bodies that take part in one meeting, and the points at which they touch.

use glam::DVec2;

use super::context::TickContext;
use super::momentum::Mass;
use super::narrow::Placed;
use crate::compensated::Compensated;
use crate::handle::Index;
use crate::motion::{MotionDelta, Sample};
use crate::pair::{Pair, Solid};
use crate::{IMPACT_SPEED, Material};

/// Slower meetings never bounce, m/s.
const MIN_BOUNCE_SPEED: f64 = 0.02;
/// Nor, up to `IMPACT_SPEED`, do those that gravity or thrust would bring back within about this many ticks.
const SHORTEST_HOP_TICKS: f64 = 16.0;

#[derive(Clone, Debug, Default)]
pub(super) struct Island {
    /// Into the tick.
    pub(super) seconds: f64,
    /// Points are measured from here.
    pub(super) origin: Compensated,
    pub(super) members: Vec<Member>,
    /// Those of one pair are next to each other.
    pub(super) points: Vec<ContactPoint>,
    neighbours: Vec<Solid>,
    pub(super) masses: Vec<Mass>,
}

/// A root, or a celestial.
#[derive(Clone, Copy, Debug)]
pub(super) struct Member {
    pub(super) solid: Solid,
    pub(super) position: DVec2,
    pub(super) velocity: DVec2,
    pub(super) spin: f64,
    pub(super) acceleration: DVec2,
    /// Infinite for a celestial or a fixed body.
    pub(super) mass: f64,
    pub(super) inertia: f64,
    /// What the meeting does to it.
    pub(super) delta: MotionDelta,
}

/// One point of contact between two members. Its normal runs from the first to the second.
#[derive(Clone, Copy, Debug)]
pub(super) struct ContactPoint {
    pub(super) pair: Pair,
    pub(super) members: [usize; 2],
    pub(super) point: DVec2,
    pub(super) normal: DVec2,
    /// How far position correction should part them here, m.
    pub(super) lift: f64,
    /// Of the second's chord against the first's, at the point.
    pub(super) chord_velocity: DVec2,
    /// The same for their true velocities at this moment, which is what a bounce must keep the energy of.
    pub(super) true_velocity: DVec2,
    /// The speed that gravity and thrust give along the normal in one tick.
    kick: f64,
    /// The most torque against rolling for each newton along the normal, m.
    pub(super) rolling_arm: f64,
    pub(super) material: Material,
}

impl ContactPoint {
    pub(super) fn closing_speed(&self) -> f64 {
        -self.normal.dot(self.true_velocity)
    }

    /// A bounce at the speed v, against an acceleration that gives `kick` in a tick, is back within 2 v/`kick`
    /// ticks. A speed that one tick can give is never a bounce: a body that merely lies on the ground gains that
    /// much.
    fn is_bouncing(&self) -> bool {
        self.closing_speed()
            > (SHORTEST_HOP_TICKS * self.kick).clamp(MIN_BOUNCE_SPEED, IMPACT_SPEED).max(self.kick)
    }

    fn is_impact(&self) -> bool {
        self.closing_speed() > IMPACT_SPEED.max(self.kick)
    }
}

impl Island {
    /// Starts with just this pair.
    pub(super) fn begin(&mut self, context: &TickContext, pair: Pair, seconds: f64) {
        self.members.clear();
        self.points.clear();
        self.seconds = seconds;
        self.origin = context.state.sample_in_tick(pair.a, seconds).position;
        self.add_points(context, pair);
    }

    /// Adds all that touches the `first` pair, directly or through other bodies. Unless `takes_bounces`, pairs that
    /// are about to bounce are left to meetings of their own. It stops once it has the `most` members.
    pub(super) fn flood_fill(
        &mut self,
        context: &TickContext,
        first: Pair,
        takes_bounces: bool,
        most: usize,
    ) {
        let mut next = 0;
        while let Some(member) = self.members.get(next).filter(|_| self.members.len() < most) {
            if let Some(root) = member
                .solid
                .as_body()
                .filter(|&root| member.mass.is_finite() && !context.state.is_piled(root))
            {
                for &part in context.state.parts(&root) {
                    self.add_neighbours_of(context, part, next, first, takes_bounces);
                }
            }
            next += 1;
        }
    }

    fn add_neighbours_of(
        &mut self,
        context: &TickContext,
        part: Index,
        member: usize,
        first: Pair,
        takes_bounces: bool,
    ) {
        let mut neighbours = std::mem::take(&mut self.neighbours);
        context
            .broad
            .tracker()
            .for_each_neighbour(context.state, part, 0.0, |other| neighbours.push(Solid::body(other)));
        // The broad phase's order depends on its history, which must not reach the solver.
        neighbours.sort_unstable();
        neighbours.extend(context.state.ephemeris.ids().map(Solid::celestial));
        for other in neighbours.drain(..) {
            let pair = Pair::new(part, other);
            let is_visited = |other: Index| {
                let root = Solid::body(context.state.root(other));
                self.members[..member].iter().any(|member| member.solid == root && member.mass.is_finite())
                    && !context.state.is_piled(other)
            };
            if pair == first || !can_touch(context, pair) || other.as_body().is_some_and(is_visited) {
                continue;
            }
            let (members, points) = (self.members.len(), self.points.len());
            self.add_points(context, pair);
            if !takes_bounces && self.points[points..].iter().any(ContactPoint::is_bouncing) {
                self.members.truncate(members);
                self.points.truncate(points);
            }
        }
        self.neighbours = neighbours;
    }

    fn add_points(&mut self, context: &TickContext, pair: Pair) {
        let placed = Placed::new(context.state, pair, self.seconds);
        let (a, b) = (placed.a.1, placed.b.1);
        let (dt, from_origin) = (context.state.now().dt, a.position.minus(self.origin));
        placed.for_each_contact(|contact, offset| {
            let members =
                [self.member_index(context, Solid::body(pair.a), a), self.member_index(context, pair.b, b)];
            let [first, second] = members.map(|member| &self.members[member]);
            let acceleration = second.acceleration - first.acceleration;
            let point = from_origin + contact.point + offset;
            let spin_velocity = |member: &Member| (point - member.position).perp() * member.spin;
            let chord_velocity =
                (second.velocity - first.velocity) + (spin_velocity(second) - spin_velocity(first));
            self.points.push(ContactPoint {
                pair,
                members,
                point,
                normal: contact.normal,
                lift: contact.lift,
                chord_velocity,
                // A chord's velocity is the true one at the middle of the tick.
                true_velocity: chord_velocity + acceleration * (self.seconds - dt / 2.0),
                kick: contact.normal.dot(acceleration).abs() * dt,
                rolling_arm: placed.rolling_arm(),
                material: context.state.material_of(pair),
            });
        });
    }

    /// The place among the members of what moves `solid`, whose motion is `sample`.
    fn member_index(&mut self, context: &TickContext, solid: Solid, sample: Sample) -> usize {
        let state = &*context.state;
        let root_solid = solid.as_body().map_or(solid, |index| Solid::body(state.root(index)));
        if let Some(place) = self.members.iter().position(|member| member.solid == root_solid) {
            return place;
        }
        let sample = match root_solid.as_body() {
            Some(root) if root_solid != solid => state.sample_in_tick(root, self.seconds),
            _ => sample,
        };
        let (mass, inertia, sample) = match root_solid
            .as_body()
            .filter(|&root| !state.body(root).is_fixed())
            .map(|root| state.mass_properties(root))
        {
            Some(whole) => (whole.mass, whole.inertia, whole.centred(sample)),
            None => (f64::INFINITY, f64::INFINITY, sample),
        };
        self.members.push(Member {
            solid: root_solid,
            position: sample.position.minus(self.origin),
            velocity: sample.velocity,
            spin: sample.spin,
            acceleration: context.acceleration(root_solid, sample.position),
            mass,
            inertia,
            delta: MotionDelta::default(),
        });
        self.members.len() - 1
    }

    pub(super) fn is_bouncing(&self) -> bool {
        self.points.iter().any(ContactPoint::is_bouncing)
    }

    /// The fastest at which any point's chords close.
    pub(super) fn closing_speed(&self) -> f64 {
        self.points.iter().map(|contact| -contact.normal.dot(contact.chord_velocity)).fold(0.0, f64::max)
    }

    /// Radians a second.
    pub(super) fn fastest_spin(&self) -> f64 {
        self.members.iter().map(|member| member.spin.abs()).fold(0.0, f64::max)
    }

    /// The points of each pair that is making an impact.
    pub(super) fn impacts(&self) -> impl Iterator<Item = &[ContactPoint]> {
        self.points
            .chunk_by(|a, b| a.pair == b.pair)
            .filter(|points| points.iter().any(ContactPoint::is_impact))
    }

    /// Each member that can be moved, with its index.
    pub(super) fn roots(&self) -> impl Iterator<Item = (Index, &Member)> + Clone {
        let movable = self.members.iter().filter(|member| member.mass.is_finite());
        movable.filter_map(|member| Some((member.solid.as_body()?, member)))
    }

    /// Applies the changes of motion. With `wakes_all`, bodies at rest are freed even if nothing pushed them, since
    /// what they rest on may be moving away.
    pub(super) fn apply(&self, context: &mut TickContext, wakes_all: bool) {
        for (root, member) in self.roots() {
            if member.delta != MotionDelta::default() || wakes_all && context.state.body(root).is_resting() {
                context.end_powered_stride(root);
                context.state.apply_delta_in_tick(root, self.seconds, member.delta);
                context.broad.invalidate(context.state, root);
            }
        }
    }
}

/// Like `can_collide`, but true of bodies at rest too: they cannot strike each other or the ground, but do touch them.
fn can_touch(context: &TickContext, pair: Pair) -> bool {
    pair.b.as_body().is_none_or(|b| context.state.are_solid_to_each_other(pair.a, b))
}
