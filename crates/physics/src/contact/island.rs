//! The bodies that take part in one meeting, and the points at which they touch.

use glam::DVec2;
use periapse_geometry::contacts;

use super::context::Stage;
use crate::IMPACT_SPEED;
use crate::exact::Exact;
use crate::handle::Index;
use crate::motion::{Nudge, Sample};
use crate::pair::{Pair, Solid};

/// Slower meetings never bounce, m/s.
const SLOWEST_BOUNCE: f64 = 0.02;
/// Nor, up to `IMPACT_SPEED`, do those that gravity or thrust would bring back within about this many ticks.
const SHORTEST_HOP_TICKS: f64 = 16.0;
/// Outlines farther apart than this have no contact points, m.
const FARTHEST_TOUCH: f64 = 0.01;
/// A flat face bears on the ground wherever that has curved away by less than this, m. On one point alone it would
/// rock like a cradle, with nothing to stop it.
const GROUND_GIVE: f64 = 0.001;

#[derive(Clone, Debug, Default)]
pub(super) struct Island {
    /// Into the tick.
    pub(super) seconds: f64,
    /// Points are measured from here.
    pub(super) origin: Exact,
    pub(super) members: Vec<Member>,
    /// Those of one pair are next to each other.
    pub(super) touches: Vec<Touch>,
    neighbours: Vec<Solid>,
}

/// A root, or a celestial, which nothing can move.
#[derive(Clone, Copy, Debug)]
pub(super) struct Member {
    pub(super) solid: Solid,
    pub(super) position: DVec2,
    pub(super) velocity: DVec2,
    pub(super) spin: f64,
    acceleration: DVec2,
    /// Infinite for a celestial.
    pub(super) mass: f64,
    pub(super) inertia: f64,
    /// What the meeting does to it.
    pub(super) nudge: Nudge,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Touch {
    pub(super) pair: Pair,
    pub(super) members: [usize; 2],
    pub(super) point: DVec2,
    pub(super) normal: DVec2,
    pub(super) lift: f64,
    /// Of the second's chord against the first's, at the point.
    pub(super) chord_velocity: DVec2,
    /// The same for their true velocities at this moment, which is what a bounce must keep the energy of.
    pub(super) true_velocity: DVec2,
    /// The speed that gravity and thrust give along the normal in one tick.
    kick: f64,
}

impl Touch {
    pub(super) fn closing_speed(&self) -> f64 {
        -self.normal.dot(self.true_velocity)
    }

    fn is_bouncing(&self) -> bool {
        self.closing_speed()
            > (SHORTEST_HOP_TICKS * self.kick).clamp(SLOWEST_BOUNCE, IMPACT_SPEED).max(self.kick)
    }

    fn is_impact(&self) -> bool {
        self.closing_speed() > IMPACT_SPEED.max(self.kick)
    }
}

impl Island {
    /// Starts with just this pair.
    pub(super) fn begin(&mut self, stage: &Stage, pair: Pair, seconds: f64) {
        self.members.clear();
        self.touches.clear();
        self.seconds = seconds;
        self.origin = stage.state.sample_in_tick(pair.a, seconds).position;
        self.add_touches(stage, pair);
    }

    /// Adds all that touches the `first` pair, directly or through other bodies. Unless `takes_bounces`, pairs that
    /// are about to bounce are left to meetings of their own.
    pub(super) fn spread(&mut self, stage: &Stage, first: Pair, takes_bounces: bool) {
        let mut next = 0;
        while let Some(member) = self.members.get(next) {
            if let Ok(root) = member.solid.as_body() {
                for &part in stage.state.parts(&root) {
                    self.spread_from(stage, part, next, first, takes_bounces);
                }
            }
            next += 1;
        }
    }

    fn spread_from(&mut self, stage: &Stage, part: Index, member: usize, first: Pair, takes_bounces: bool) {
        let mut neighbours = std::mem::take(&mut self.neighbours);
        stage.broad.for_each_neighbour(stage.state, part, |other| neighbours.push(Solid::body(other)));
        // The broad phase's order depends on its history, which must not reach the solver.
        neighbours.sort_unstable();
        neighbours.extend(stage.state.ephemeris.ids().map(Solid::celestial));
        for other in neighbours.drain(..) {
            let pair = Pair::new(part, other);
            let has_spread = |other: Index| {
                let root = Solid::body(stage.state.root(other));
                self.members[..member].iter().any(|member| member.solid == root)
            };
            if pair == first || !can_bear(stage, pair) || other.as_body().is_ok_and(has_spread) {
                continue;
            }
            let (members, touches) = (self.members.len(), self.touches.len());
            self.add_touches(stage, pair);
            if !takes_bounces && self.touches[touches..].iter().any(Touch::is_bouncing) {
                self.members.truncate(members);
                self.touches.truncate(touches);
            }
        }
        self.neighbours = neighbours;
    }

    fn add_touches(&mut self, stage: &Stage, pair: Pair) {
        let (shape_a, a) = stage.state.solid_in_tick(Solid::body(pair.a), self.seconds);
        let (shape_b, b) = stage.state.solid_in_tick(pair.b, self.seconds);
        let reach = shape_a.bounding_radius() + shape_b.bounding_radius() + FARTHEST_TOUCH;
        if b.position.minus(a.position).length_squared() > reach * reach {
            return;
        }
        let (dt, from_origin) = (stage.state.now().dt, a.position.minus(self.origin));
        contacts(shape_a, a.pose_from(&a, shape_a), shape_b, b.pose_from(&a, shape_b), |contact| {
            let members = [self.enrol(stage, Solid::body(pair.a), a), self.enrol(stage, pair.b, b)];
            let [first, second] = members.map(|member| &self.members[member]);
            let acceleration = second.acceleration - first.acceleration;
            let touch = |offset: DVec2| {
                let point = from_origin + contact.point + offset;
                let whirl = |member: &Member| (point - member.position).perp() * member.spin;
                let chord_velocity = (second.velocity - first.velocity) + (whirl(second) - whirl(first));
                Touch {
                    pair,
                    members,
                    point,
                    normal: contact.normal,
                    lift: contact.lift,
                    chord_velocity,
                    true_velocity: chord_velocity + acceleration * (self.seconds - dt / 2.0),
                    kick: contact.normal.dot(acceleration).abs() * dt,
                }
            };
            match contact.face.filter(|_| pair.b.as_body().is_err()) {
                Some(ends) => {
                    let patch = (2.0 * GROUND_GIVE * shape_b.bounding_radius()).sqrt();
                    self.touches.extend(ends.map(|end| touch(end.clamp_length_max(patch))));
                }
                None => self.touches.push(touch(DVec2::ZERO)),
            }
        });
    }

    /// The place among the members of what moves `solid`, whose motion is `sample`.
    fn enrol(&mut self, stage: &Stage, solid: Solid, sample: Sample) -> usize {
        let state = &*stage.state;
        let mover = solid.as_body().map_or(solid, |index| Solid::body(state.root(index)));
        if let Some(place) = self.members.iter().position(|member| member.solid == mover) {
            return place;
        }
        let sample = match mover.as_body() {
            Ok(root) if mover != solid => state.sample_in_tick(root, self.seconds),
            _ => sample,
        };
        let (mass, inertia) = mover
            .as_body()
            .map_or((f64::INFINITY, f64::INFINITY), |root| (state.body(root).mass, state.inertia(root)));
        self.members.push(Member {
            solid: mover,
            position: sample.position.minus(self.origin),
            velocity: sample.velocity,
            spin: sample.spin,
            acceleration: acceleration(stage, mover, sample.position),
            mass,
            inertia,
            nudge: Nudge::default(),
        });
        self.members.len() - 1
    }

    pub(super) fn is_bouncing(&self) -> bool {
        self.touches.iter().any(Touch::is_bouncing)
    }

    /// Radians a second.
    pub(super) fn fastest_spin(&self) -> f64 {
        self.members.iter().map(|member| member.spin.abs()).fold(0.0, f64::max)
    }

    /// The touches of each pair that is making an impact.
    pub(super) fn impacts(&self) -> impl Iterator<Item = &[Touch]> {
        self.touches.chunk_by(|a, b| a.pair == b.pair).filter(|touches| touches.iter().any(Touch::is_impact))
    }

    /// Each member that is a body, with its index.
    pub(super) fn roots(&self) -> impl Iterator<Item = (Index, &Member)> + Clone {
        self.members.iter().filter_map(|member| Some((member.solid.as_body().ok()?, member)))
    }

    /// Gives the bodies their nudges. With `wakes_all`, those at rest are freed even if nothing pushed them, since
    /// what they rest on may be moving away.
    pub(super) fn apply(&self, stage: &mut Stage, wakes_all: bool) {
        for (root, member) in self.roots() {
            if member.nudge != Nudge::default() || wakes_all && stage.state.body(root).resting_on().is_some()
            {
                stage.state.nudge_in_tick(root, self.seconds, member.nudge);
                stage.broad.disturb(stage.state, root);
            }
        }
    }
}

/// Like `collide`, but true of bodies at rest too: they cannot strike each other or the ground, but do bear on them.
fn can_bear(stage: &Stage, pair: Pair) -> bool {
    pair.b.as_body().map_or(true, |b| stage.state.are_solid_to_each_other(pair.a, b))
}

/// What bends a member's path in this tick, contact aside.
fn acceleration(stage: &Stage, mover: Solid, position: Exact) -> DVec2 {
    let (ephemeris, now) = (&stage.state.ephemeris, stage.state.now());
    match mover.as_body().and_then(|root| stage.state.body(root).resting_on().map_or(Ok(root), Err)) {
        Err(celestial) => ephemeris.orb(celestial).path.acceleration(ephemeris.seconds_into_stride(now)),
        Ok(root) => {
            let thrust = stage.burn(root).map_or(DVec2::ZERO, |burn| burn.whole.velocity / now.dt);
            ephemeris.gravity_at(position, now) + thrust
        }
    }
}
