//! Hostile rounds that are coming at a craft.

use glam::DVec2;

use super::{Craft, Round};
use crate::{ObjectId, WeaponKind};

/// A round that was aimed at something else is a threat if it will pass within so many of the craft's radii.
const NEAR_MISS: f64 = 4.0;
/// Steps of Newton's method towards the closest approach. The first guess is exact for a round that comes straight on.
const REFINEMENTS: u32 = 3;

/// A hostile round that is closing on a craft.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Threat {
    /// Which.
    pub round: ObjectId,
    /// What it is.
    pub weapon: WeaponKind,
    /// Where it is, from the craft, m.
    pub offset: DVec2,
    /// Seconds until it is nearest.
    pub seconds: f64,
    /// Where it will then be, from the craft, m: whether that coasts or thrusts on as it does, whichever is nearer.
    pub miss: DVec2,
    /// Whether that is within the craft's reach. A missile that still homes on it always strikes.
    pub strikes: bool,
}

impl Craft<'_> {
    /// The hostile rounds on its radar that were aimed at it, or will pass close by, the soonest first.
    pub fn threats(self) -> Vec<Threat> {
        let is_hostile = |round: &Round<'_>| self.is_enemy_of(round.shooter()) && self.detects(**round);
        let mut threats: Vec<_> =
            self.game.rounds().filter(is_hostile).filter_map(|round| self.threat_from(round)).collect();
        threats.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
        threats
    }

    fn threat_from(self, round: Round<'_>) -> Option<Threat> {
        let (own, other, reach) = (self.motion(), round.motion(), self.vessel_radius() + round.radius());
        let (offset, velocity) = (other.position - own.position, other.velocity - own.velocity);
        let is_aimed = round.target() == Some(self.object().id());
        // Both fall alike, so only thrust bends one's path against the other's.
        let passes = [DVec2::ZERO, self.thrust_acceleration()]
            .map(|push| closest_approach(offset, velocity, round.thrust_acceleration() - push));
        let (seconds, miss) = passes
            .into_iter()
            .flatten()
            .min_by(|a, b| a.1.length_squared().total_cmp(&b.1.length_squared()))?;
        let homes =
            is_aimed && round.weapon() == WeaponKind::Homing && round.thrust_acceleration() != DVec2::ZERO;
        let miss = if homes { DVec2::ZERO } else { miss };
        (seconds < round.time_left() && (is_aimed || miss.length() < NEAR_MISS * reach)).then(|| Threat {
            round: round.id(),
            weapon: round.weapon(),
            offset,
            seconds,
            miss,
            strikes: miss.length() < reach,
        })
    }
}

/// When and where a point with a steady acceleration next comes nearest to the origin, if it is going to come nearer.
fn closest_approach(position: DVec2, velocity: DVec2, acceleration: DVec2) -> Option<(f64, DVec2)> {
    let (outward, distance) = position.normalize_and_length();
    let (closing, gain) = (-velocity.dot(outward), -acceleration.dot(outward));
    // The root of distance = closing t + gain t²/2, in the form that does not cancel.
    let mut time = 2.0 * distance / (closing + (closing * closing + 2.0 * gain * distance).max(0.0).sqrt());
    let at = |time: f64| position + (velocity + acceleration * (time / 2.0)) * time;
    if !(time > 0.0 && time.is_finite()) {
        return None;
    }
    for _ in 0..REFINEMENTS {
        let moving = velocity + acceleration * time;
        time -= at(time).dot(moving) / moving.length_squared();
    }
    (time > 0.0 && time.is_finite()).then(|| (time, at(time)))
}
