//! Whether the ship is about to run into another craft. The path preview knows only of celestials.

use glam::DVec2;
use periapse_game::{Autopilot, Craft, CraftId, Task};

use crate::sight::{SAFE_TOUCHDOWN, Sight};
use crate::world::ports::docking;

/// How far ahead to look, s. Over this time, two craft close together move in straight lines past each other.
const LOOK_AHEAD: f64 = 30.0;
/// The most corners of the ship's hull that are followed.
const MOST_CORNERS: usize = 64;

pub(crate) struct Collision {
    pub with: CraftId,
    pub seconds: f64,
    pub speed: f64,
    /// Where on the other craft, as that stands now.
    pub point: DVec2,
}

/// The first harmful collision, if neither craft turns or thrusts. A docking that will latch is none.
pub(crate) fn ahead(sight: &Sight<'_>) -> Option<Collision> {
    let ship = sight.ship?;
    let is_latching =
        docking(sight).is_some_and(|(_, approach)| approach.in_corridor && approach.is_steady());
    let is_guided = ship
        .autopilot()
        .map(Autopilot::task)
        .is_some_and(|task| matches!(task, Task::Capture(_) | Task::Dock(_)));
    if is_latching || is_guided {
        return None;
    }
    let others = sight
        .game
        .fleet()
        .filter(|other| other.id() != ship.id() && !sight.game.world().joined(ship.body(), other.body()));
    others.filter_map(|other| with(sight, ship, other)).min_by(|a, b| a.seconds.total_cmp(&b.seconds))
}

fn with(sight: &Sight<'_>, ship: Craft<'_>, other: Craft<'_>) -> Option<Collision> {
    let (own, theirs) = (sight.motion(ship.object()), sight.motion(other.object()));
    let (course, speed) = (own.velocity - theirs.velocity).normalize_and_length();
    if speed <= SAFE_TOUCHDOWN || ship.gap_to(other.object()) - ship.radius() > speed * LOOK_AHEAD {
        return None;
    }
    let corners = ship.hull().vertices();
    let hits = corners.iter().step_by(corners.len().div_ceil(MOST_CORNERS)).filter_map(|&corner| {
        let start = own.pose().transform_point(corner);
        let pose = theirs.pose();
        let distance = other
            .hull()
            .cast_ray(pose.inverse_transform_point(start), pose.inverse_transform_vector(course))?;
        Some((distance / speed, start + course * distance))
    });
    let (seconds, point) =
        hits.min_by(|a, b| a.0.total_cmp(&b.0)).filter(|(seconds, _)| *seconds < LOOK_AHEAD)?;
    Some(Collision { with: other.id(), seconds, speed, point })
}
