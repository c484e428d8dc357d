//! Coming to rest. An island that stands on a celestial, and is left still once the ground has taken its weight,
//! is in balance. After a few such ticks it is fixed to the surface, and costs nothing until it is pushed.

use super::context::Stage;
use super::island::{Island, Member};
use crate::body::{Footing, Regime};
use crate::broad::Broad;
use crate::handle::Index;
use crate::ride::RideKind;
use crate::state::State;
use crate::{CelestialId, Event, Tick};

/// Still means slower than this share of what gravity gives in a tick.
const STILL: f64 = 0.02;
/// A body that rocks is still for a moment at the top of each swing, but not for this long.
const STILL_TICKS: u32 = 12;
/// Under gravity that gives less than this in a tick, m/s, presses come too seldom to be counted in a row.
const FAINT_KICK: f64 = 1.25e-5;
/// A body that is off the ground for longer than this has taken off.
const LONGEST_HOP_TICKS: Tick = 60;

/// What a celestial's gravity gives in a tick at its surface, m/s.
fn kick(state: &State, ground: CelestialId) -> f64 {
    let orb = state.ephemeris.orb(ground);
    orb.gm / (orb.radius * orb.radius) * state.now().dt
}

fn has_settled(state: &State, footing: &Footing, ground: CelestialId) -> bool {
    footing.still_ticks >= if kick(state, ground) < FAINT_KICK { 1 } else { STILL_TICKS }
}

fn footing_mut(state: &mut State, root: Index) -> Option<&mut Footing> {
    match &mut state.body_mut(root).regime {
        Regime::Ticking(ticking) => Some(&mut ticking.footing),
        _ => None,
    }
}

/// After an island has had its nudges: updates its bodies' footing, and lists them if they have all settled.
pub(super) fn judge(
    island: &Island,
    stage: &mut Stage,
    is_press: bool,
    settling: &mut Vec<(Index, CelestialId)>,
) {
    let ground = island.members.iter().find_map(|member| Some((member.solid.as_body().err()?, member)));
    let is_still = ground.is_some_and(|(id, ground)| {
        let limit = STILL * kick(stage.state, id);
        is_press
            && island
                .roots()
                .all(|(root, member)| stage.burn(root).is_none() && speed_over(member, ground) < limit)
    });
    let tick = stage.state.now().tick;
    let mut have_settled = true;
    for (root, _) in island.roots() {
        let Some(footing) = footing_mut(stage.state, root) else { continue };
        footing.still_ticks = if is_still {
            footing.still_ticks.saturating_add(u32::from(footing.last_supported != tick))
        } else {
            0
        };
        if let Some((ground, _)) = ground {
            footing.has_landed &= tick.saturating_sub(footing.last_supported) <= LONGEST_HOP_TICKS;
            footing.last_supported = tick;
            let footing = *footing;
            have_settled &= has_settled(stage.state, &footing, ground);
        }
    }
    if let Some((ground, _)) = ground
        && have_settled
    {
        settling.extend(island.roots().map(|(root, _)| (root, ground)));
    }
}

/// How fast a typical point of a body moves against the ground's turning frame.
fn speed_over(body: &Member, ground: &Member) -> f64 {
    let carried = (body.position - ground.position).perp() * ground.spin;
    let sliding = body.velocity - ground.velocity + body.nudge.velocity - carried;
    sliding.length() + (body.spin + body.nudge.spin - ground.spin).abs() * (body.inertia / body.mass).sqrt()
}

/// Between ticks: fixes a root to the ground, unless it was disturbed after it settled.
pub(super) fn lay_to_rest(
    state: &mut State,
    broad: &mut Broad,
    root: Index,
    ground: CelestialId,
    events: &mut Vec<Event>,
) {
    let Some(&mut footing) = footing_mut(state, root) else { return };
    if !has_settled(state, &footing, ground) {
        return;
    }
    state.ride(root, ground, RideKind::Resting);
    broad.disturb(state, root);
    let is_news = |&&part: &&Index| state.body(part).is_reported && !footing.has_landed;
    events.extend(
        state
            .parts(&root)
            .iter()
            .filter(is_news)
            .map(|&part| Event::Rested { body: state.id(part), on: ground }),
    );
}
