//! Coming to rest. An island that stands on a celestial, and is left still once the ground has taken its weight,
//! is in balance. After a few such ticks it is fixed to the surface, and costs nothing until it is pushed.

use super::context::TickContext;
use super::island::{Island, Member};
use crate::body::{Regime, RestTimer};
use crate::broad::BroadPhase;
use crate::handle::Index;
use crate::ride::RideKind;
use crate::state::State;
use crate::{CelestialId, Event, Tick};

/// Still means slower than this share of what gravity gives in a tick.
const STILL_SHARE: f64 = 0.02;
/// A body that rocks is still for a moment at the top of each swing, but not for this long.
const STILL_TICKS: u32 = 12;
/// Under gravity that gives less than this in a tick, m/s, presses come too seldom to be counted in a row.
const FAINT_KICK: f64 = 1.25e-5;
/// A body that is off the ground for longer than this has taken off.
const LONGEST_HOP_TICKS: Tick = 60;

/// What a celestial's gravity gives in a tick at its surface, m/s.
fn kick(state: &State, ground: CelestialId) -> f64 {
    let record = state.ephemeris.record(ground);
    record.gm / (record.radius * record.radius) * state.now().dt
}

fn has_settled(state: &State, timer: &RestTimer, ground: CelestialId) -> bool {
    timer.still_ticks >= if kick(state, ground) < FAINT_KICK { 1 } else { STILL_TICKS }
}

fn rest_timer_mut(state: &mut State, root: Index) -> Option<&mut RestTimer> {
    match &mut state.body_mut(root).regime {
        Regime::Ticking(ticking) => Some(&mut ticking.rest_timer),
        _ => None,
    }
}

/// After an island has been solved: updates its bodies' rest timers, and lists them if they have all settled.
pub(super) fn update_timers(
    island: &Island,
    context: &mut TickContext,
    is_press: bool,
    settling: &mut Vec<(Index, CelestialId)>,
) {
    let ground = island.members.iter().find_map(|member| Some((member.solid.as_celestial()?, member)));
    let is_still = ground.is_some_and(|(id, ground)| {
        let limit = STILL_SHARE * kick(context.state, id);
        is_press
            && island.roots().all(|(root, member)| {
                context.burn(root).is_none_or(|burn| !burn.has_thrust)
                    && speed_over_ground(member, ground) < limit
            })
    });
    let tick = context.state.now().tick;
    let mut have_settled = true;
    for (root, _) in island.roots() {
        let Some(timer) = rest_timer_mut(context.state, root) else { continue };
        timer.still_ticks = if is_still {
            timer.still_ticks.saturating_add(u32::from(timer.last_supported != tick))
        } else {
            0
        };
        if let Some((ground, _)) = ground {
            timer.has_landed &= tick.saturating_sub(timer.last_supported) <= LONGEST_HOP_TICKS;
            timer.last_supported = tick;
            let timer = *timer;
            have_settled &= has_settled(context.state, &timer, ground);
        }
    }
    if let Some((ground, _)) = ground
        && have_settled
    {
        settling.extend(island.roots().map(|(root, _)| (root, ground)));
    }
}

/// How fast a point at a body's radius of gyration can move against the ground's turning frame.
fn speed_over_ground(body: &Member, ground: &Member) -> f64 {
    let ground_velocity = (body.position - ground.position).perp() * ground.spin;
    let sliding = body.velocity - ground.velocity + body.delta.velocity - ground_velocity;
    sliding.length() + (body.spin + body.delta.spin - ground.spin).abs() * (body.inertia / body.mass).sqrt()
}

/// Between ticks: fixes a root to the ground, unless it was disturbed after it settled.
pub(super) fn lay_to_rest(
    state: &mut State,
    broad: &mut BroadPhase,
    root: Index,
    ground: CelestialId,
    events: &mut Vec<Event>,
) {
    let Some(&mut timer) = rest_timer_mut(state, root) else { return };
    if !has_settled(state, &timer, ground) {
        return;
    }
    state.ride(root, ground, RideKind::Resting);
    broad.invalidate(state, root);
    let is_new_landing = |&&part: &&Index| state.body(part).is_reported && !timer.has_landed;
    events.extend(
        state
            .parts(&root)
            .iter()
            .filter(is_new_landing)
            .map(|&part| Event::Rested { body: state.id(part), on: ground }),
    );
}
