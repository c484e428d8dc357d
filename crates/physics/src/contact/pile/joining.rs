//! Who joins a pile: a whole crowd when one of its bodies is pressed, and after that whatever comes near.

use std::collections::BTreeSet;

use glam::DVec2;

use super::frame::{Frame, PileBody};
use crate::circles::{Circle, CircleTree};
use crate::contact::TickContext;
use crate::handle::Index;
use crate::motion::MotionDelta;
use crate::pair::Solid;
use crate::state::State;

/// Bodies join when their circles are within this share of the smaller radius. They stay while within the whole of it.
const JOINING_SHARE: f64 = 0.25;
pub(super) const STAYING_SHARE: f64 = 1.0;
/// But one that rests is left in peace until the circles are this near, m.
const WAKING_GAP: f64 = 0.02;
/// So many bodies are each tried against all the members. For more, the members are put in a tree.
const FEW_OUTSIDERS: usize = 32;

/// Whether two circles come near enough while the first moves by `travel` against the second.
#[inline]
pub(super) fn are_near(a: Circle, travel: DVec2, b: Circle, share: f64) -> bool {
    a.grown(share * a.radius.min(b.radius) + WAKING_GAP).meets_moving(travel, b)
}

fn are_solid(state: &State, a: Index, b: Index) -> bool {
    let is_solid = |&first: &Index| {
        state
            .parts(&b)
            .iter()
            .any(|&second| state.are_solid_to_each_other(first.min(second), first.max(second)))
    };
    state.parts(&a).iter().any(is_solid)
}

/// Within a tick: the roots that are near these, directly or by way of others, in order. With `only_resting`, it goes no
/// farther than those that rest.
pub(super) fn crowd_round(
    context: &TickContext,
    seeds: &[Index],
    seconds: f64,
    only_resting: bool,
) -> Vec<Index> {
    let state = &*context.state;
    let circle = |root: Index, origin| {
        let radius = |&part: &Index| state.mount(part).offset.length() + state.shape(part).bounding_radius();
        let radius = state.parts(&root).iter().map(radius).fold(0.0, f64::max);
        Circle { centre: state.sample_in_tick(root, seconds).position.minus(origin), radius }
    };
    let (mut crowd, mut open) = (BTreeSet::from_iter(seeds.iter().copied()), seeds.to_vec());
    while let Some(root) = open.pop() {
        let origin = state.sample_in_tick(root, seconds).position;
        let own = circle(root, origin);
        // Each circle is a whole root's, while the broad phase knows parts.
        let margin = (STAYING_SHARE + if state.body(root).is_hidden_root { 2.0 } else { 0.0 }) * own.radius
            + WAKING_GAP;
        context.broad.tracker().for_each_neighbour(state, state.parts(&root)[0], margin, |part| {
            let (other, body) = (state.root(part), state.body(state.root(part)));
            if body.is_fixed() || only_resting && !body.is_resting() || crowd.contains(&other) {
                return;
            }
            let share = if body.is_resting() || state.body(root).is_resting() { 0.0 } else { STAYING_SHARE };
            let centre = state.sample_in_tick(part, seconds).position.minus(origin);
            let theirs = Circle { centre, radius: state.shape(part).bounding_radius() };
            if are_near(own, DVec2::ZERO, theirs, share) && are_solid(state, root, other) {
                crowd.insert(other);
                open.push(other);
            }
        });
    }
    crowd.into_iter().collect()
}

/// Within a tick: puts a root on single ticks, with the motion that it has, and takes it out of the broad phase.
pub(super) fn enlist(context: &mut TickContext, root: Index, seconds: f64) {
    context.end_powered_stride(root);
    let position = context.state.sample_in_tick(root, seconds).position;
    let before = context.acceleration(Solid::body(root), position);
    context.state.apply_delta_in_tick(root, seconds, MotionDelta::default());
    // The chord of a body at rest has had no gravity in this tick.
    let gained = context.acceleration(Solid::body(root), position) - before;
    let velocity = gained * (context.state.now().dt / 2.0 - seconds);
    context.state.apply_delta_in_tick(root, seconds, MotionDelta { velocity, ..MotionDelta::default() });
    context.state.set_piled(root, true);
    context.broad.invalidate(context.state, root);
}

/// What is round a pile for the rest of the tick.
#[derive(Debug, Default)]
pub(super) struct Surroundings {
    /// Roots, in order.
    pub(super) joining: Vec<Index>,
    pub(super) walls: Vec<Index>,
    /// Pairs of roots, of which sensors on either might notice the other.
    pub(super) sensed: Vec<(Index, Index)>,
}

impl Surroundings {
    pub(super) fn of(context: &TickContext, frame: &Frame) -> Self {
        let (state, mut found) = (&*context.state, Self::default());
        let Some(circle) = frame.circle else { return found };
        let (velocity, left) = (frame.velocity + frame.drift, frame.left(state));
        let centre = frame.origin.plus(circle.centre - velocity * frame.seconds).rounded();
        let radius = circle.radius * (1.0 + JOINING_SHARE) + 10.0 * WAKING_GAP;
        let mut outsiders = Vec::new();
        context
            .broad
            .tracker()
            .for_each_on_chord(state, Circle { centre, radius }, velocity, |part| outsiders.push(part));
        outsiders.sort_unstable();

        let members = frame.members();
        let swept = |body: &PileBody| Circle {
            centre: body.position,
            radius: 2.0 * body.reach + (body.velocity - frame.drift).length() * left,
        };
        let hosts = members.iter().filter(|body| body.has_sensors);
        let is_many = outsiders.len() + hosts.clone().count() > FEW_OUTSIDERS;
        let tree = is_many.then(|| CircleTree::new(members.iter().map(swept).zip(0..)));
        let for_each_near = |circle: Circle, velocity: DVec2, visit: &mut dyn FnMut(&PileBody)| match &tree {
            Some(tree) => tree.for_each_where(
                |other| circle.grown(10.0 * WAKING_GAP).meets_moving((velocity - frame.drift) * left, other),
                |_, member| visit(&members[member as usize]),
            ),
            None => members.iter().for_each(visit),
        };
        let senses = |circle: Circle, velocity: DVec2, member: &PileBody| {
            are_near(
                circle,
                (velocity - member.velocity) * left,
                Circle { radius: member.reach, ..member.circle() },
                JOINING_SHARE,
            )
        };
        for part in outsiders {
            let (root, sample) = (state.root(part), state.sample_in_tick(part, frame.seconds));
            let (centre, velocity) = (sample.position.minus(frame.origin), sample.velocity - frame.velocity);
            let (own, reach) = (
                Circle { centre, radius: state.shape(part).bounding_radius() },
                Circle { centre, radius: state.reach(part) },
            );
            let share = if state.body(root).is_resting() { 0.0 } else { JOINING_SHARE };
            let mut is_near = false;
            for_each_near(reach, velocity, &mut |member| {
                let Some(other) = member.solid.as_body() else { return };
                is_near = is_near
                    || are_near(own, (velocity - member.velocity) * left, member.circle(), share)
                        && are_solid(state, root, other);
                if (member.has_sensors || state.body(part).has_sensors) && senses(reach, velocity, member) {
                    found.sensed.push((root, other));
                }
            });
            if is_near {
                (if state.body(root).is_fixed() { &mut found.walls } else { &mut found.joining }).push(root);
            }
        }
        for host in hosts {
            let reach = Circle { radius: host.reach, ..host.circle() };
            for_each_near(reach, host.velocity, &mut |member| {
                let pair = host.solid.as_body().zip(member.solid.as_body());
                found.sensed.extend(pair.filter(|(a, b)| a != b && senses(reach, host.velocity, member)));
            });
        }
        let resting: Vec<_> =
            found.joining.iter().copied().filter(|&root| state.body(root).is_resting()).collect();
        found.joining.extend(crowd_round(context, &resting, frame.seconds, true));
        found.joining.sort_unstable();
        found.joining.dedup();
        found
    }
}

/// Whether a body of one pile comes near one of another in the rest of the tick, or near its sensors.
pub(super) fn piles_meet(state: &State, first: &Frame, second: &Frame) -> bool {
    let Some((a, b)) = first.circle.zip(second.circle) else { return false };
    let (shift, left) = (second.origin.minus(first.origin), first.left(state));
    let velocity = second.velocity - first.velocity;
    let moved = |circle: Circle| Circle { centre: circle.centre + shift, ..circle };
    if !are_near(moved(b), (velocity + second.drift - first.drift) * left, a, JOINING_SHARE) {
        return false;
    }
    let swept = |body: &PileBody| Circle {
        centre: body.position,
        radius: body.reach + (body.velocity - first.drift).length() * left,
    };
    let tree = CircleTree::new(first.members().iter().map(swept).zip(0..));
    second.members().iter().any(|body| {
        let (circle, travel) = (
            moved(Circle { radius: body.reach, ..body.circle() }),
            (velocity + body.velocity - first.drift) * left,
        );
        let mut meets = false;
        tree.for_each_where(|other| are_near(circle, travel, other, JOINING_SHARE), |_, _| meets = true);
        meets
    })
}
