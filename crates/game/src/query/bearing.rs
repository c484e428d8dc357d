//! Which way each attitude points.

use glam::DVec2;
use periapse_orbits::State;
use periapse_physics::Aim;

use super::{Craft, Object};
use crate::{Attitude, ObjectId};

/// In a celestial's radii. Within it, prograde is over the ground, as the screen's markers have it.
pub(crate) const NEAR_GROUND: f64 = 1.025;

/// The vector along which an attitude points, or from which its angle counts, as a position, and its rate of change as
/// a velocity.
///
/// `reference` is the target, or what velocities are told against; with none, the scene's frame.
pub(crate) fn bearing(craft: Craft<'_>, attitude: Attitude, reference: Option<Object<'_>>) -> Option<State> {
    let from = |other: Object<'_>| State::from(craft.motion()) - other.motion().into();
    let reversed = |vector: State| State::default() - vector;
    let course = || {
        let velocity =
            reference.map_or(craft.motion().velocity, |reference| velocity_over(reference, from(reference)));
        State::new(velocity, acceleration(craft.object()) - reference.map_or(DVec2::ZERO, acceleration))
    };
    let up = || Some(from(craft.game.object(craft.primary()?)?));
    match attitude {
        Attitude::Prograde => Some(course()),
        Attitude::Retrograde => Some(reversed(course())),
        Attitude::RadialOut | Attitude::Pitch => up(),
        Attitude::Heading => Some(State::new(DVec2::X, DVec2::ZERO)),
        Attitude::RadialIn => up().map(reversed),
        Attitude::Target => reference.map(from).map(reversed),
    }
}

/// The velocity relative to a body, or to its turning surface when that is close below.
fn velocity_over(body: Object<'_>, relative: State) -> DVec2 {
    relative.velocity
        - relative.position.perp() * if is_low(body, relative.position) { body.motion().spin } else { 0.0 }
}

fn is_low(body: Object<'_>, offset: DVec2) -> bool {
    body.id().celestial().is_some() && offset.length() < NEAR_GROUND * body.radius()
}

/// What the world knows an attitude's direction as. It knows none that depends on a second body, and needs none
/// for one that does not turn.
pub(crate) fn aim_of(craft: Craft<'_>, attitude: Attitude, reference: Option<Object<'_>>) -> Option<Aim> {
    Some(match (attitude, reference) {
        (Attitude::RadialOut | Attitude::RadialIn | Attitude::Pitch, _) => Aim::Vertical(craft.primary()?),
        (Attitude::Heading, _) => return None,
        (Attitude::Target, target) => Aim::Vertical(target?.id().celestial()?),
        (_, None) => Aim::Velocity(None),
        (_, Some(body)) if is_low(body, craft.motion().position - body.motion().position) => {
            Aim::GroundVelocity(body.id().celestial()?)
        }
        (_, Some(body)) => Aim::Velocity(Some(body.id().celestial()?)),
    })
}

/// By gravity and by its own engines, m/s².
pub(crate) fn acceleration(body: Object<'_>) -> DVec2 {
    let (world, position) = (body.game.world(), body.motion().position);
    let others = world.celestials().filter(|&(id, _)| ObjectId::from(id) != body.id());
    others.fold(body.thrust_acceleration(), |sum, (_, celestial)| {
        let towards = celestial.motion.position - position;
        sum + towards.normalize_or_zero() * (celestial.gm / towards.length_squared().max(1e-6))
    })
}
