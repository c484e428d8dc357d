//! Whether the ship is about to run into a craft, a named rock or its target.
//! The path preview knows only of celestials.

use glam::DVec2;
use periapse_game::{Autopilot, Craft, Object, ObjectId, Task};

use crate::context::DrawContext;
use crate::docking::docking;
use crate::lookup::SAFE_TOUCHDOWN;
use crate::vessel::{self, lead_of};

/// How far ahead to look, s. Over this time, two bodies close together move in straight lines past each other.
const LOOK_AHEAD: f64 = 30.0;
/// A collision is impending once braking must begin within this time, s, and in a challenge within the second.
const REACTION_TIME: [f64; 2] = [4.0, 0.7];
/// The most corners of the ship's hulls that are followed.
const MOST_CORNERS: usize = 64;

pub(crate) struct Collision {
    pub with: ObjectId,
    pub seconds: f64,
    pub speed: f64,
    /// Where on the other body, as that stands now.
    pub point: DVec2,
    pub urgency: Urgency,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Urgency {
    /// There is time to read something else first.
    Ahead,
    /// Braking must begin at once.
    Impending,
    /// It cannot stop short any more.
    TooLate,
}

/// The first harmful collision, if neither body turns or thrusts. A docking that will latch is none.
pub(crate) fn ahead(context: &DrawContext<'_>) -> Option<Collision> {
    let ship = context.ship?;
    let is_latching =
        docking(context).is_some_and(|(_, approach)| approach.in_corridor && approach.is_steady());
    let is_guided = ship
        .autopilot()
        .map(Autopilot::task)
        .is_some_and(|task| matches!(task, Task::Capture(_) | Task::Dock(_)));
    if is_latching || is_guided {
        return None;
    }
    let is_apart = |other: &Object<'_>| {
        other
            .body()
            .is_some_and(|body| body != ship.body() && !context.game.world().joined(ship.body(), body))
    };
    let others = context.game.named_objects().chain(context.target_object()).filter(is_apart);
    others.filter_map(|other| with(context, ship, other)).min_by(|a, b| a.seconds.total_cmp(&b.seconds))
}

fn with(context: &DrawContext<'_>, ship: Craft<'_>, other: Object<'_>) -> Option<Collision> {
    let (own, theirs) = (context.motion(ship.object()), context.motion(other));
    let (course, speed) = (own.velocity - theirs.velocity).normalize_and_length();
    if speed <= SAFE_TOUCHDOWN || ship.gap_to(other) - ship.vessel_radius() > speed * LOOK_AHEAD {
        return None;
    }
    let corners = vessel::corners(ship);
    let hits = corners.iter().step_by(corners.len().div_ceil(MOST_CORNERS)).filter_map(|&corner| {
        let start = own.position + corner;
        let pose = theirs.pose();
        let distance =
            cast_ray(other, pose.inverse_transform_point(start), pose.inverse_transform_vector(course))?;
        Some((distance / speed, start + course * distance))
    });
    // Something small can pass between the corners of a long stage, and still strike its side.
    let tip = theirs.position - course * other.radius();
    let parts = ship.vessel().into_iter().filter(|part| other.radius() < part.radius());
    let broadside = parts.filter_map(|part| {
        let pose = context.motion(part.object()).pose();
        let distance = cast_ray(
            part.object(),
            pose.inverse_transform_point(tip),
            pose.inverse_transform_vector(-course),
        )?;
        Some((distance / speed, tip))
    });
    let (seconds, point) = hits
        .chain(broadside)
        .min_by(|a, b| a.0.total_cmp(&b.0))
        .filter(|(seconds, _)| *seconds < LOOK_AHEAD)?;
    let is_race = context.game.scenario().challenge().is_some();
    let urgency = match seconds - stopping_distance(ship, course, speed) / speed {
        ..0.0 => Urgency::TooLate,
        slack if slack < REACTION_TIME[usize::from(is_race)] => Urgency::Impending,
        _ => Urgency::Ahead,
    };
    Some(Collision { with: lead_of(other).id(), seconds, speed, point, urgency })
}

/// The way that it takes to slow to a harmless speed: as it points now, or after turning its engines to the `course`.
fn stopping_distance(ship: Craft<'_>, course: DVec2, speed: f64) -> f64 {
    let (allocator, assembly) = (ship.allocator(), ship.assembly());
    let against = ship.motion().pose().inverse_transform_vector(-course);
    let braking = |along: DVec2| {
        (speed * speed - SAFE_TOUCHDOWN.powi(2)) * assembly.mass / (2.0 * allocator.max_force(along))
    };
    // Half of a turn speeds the spin up, and half takes it off again.
    let turn = 2.0 * (against.to_angle().abs() * assembly.inertia / allocator.max_torque(1.0)).sqrt();
    braking(against).min(speed * turn + braking(DVec2::X))
}

/// How far a ray goes to a body's outline. Both are in the body's own frame, and the ray starts outside it.
fn cast_ray(body: Object<'_>, start: DVec2, along: DVec2) -> Option<f64> {
    if let Some(polygon) = body.shape()?.as_polygon() {
        return polygon.cast_ray(start, along);
    }
    let (to_nearest, miss) = (-start.dot(along), start.perp_dot(along));
    (to_nearest > 0.0 && miss.abs() < body.radius())
        .then(|| to_nearest - (body.radius().powi(2) - miss * miss).sqrt())
}
