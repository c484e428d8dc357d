//! Coming to rest. An island that stands on the ground, and is left still once the ground has taken its weight,
//! is in balance. After a few such ticks it is fixed to the surface, and costs nothing until it is pushed.

use glam::DVec2;

use super::context::TickContext;
use super::island::{Island, Member};
use crate::body::{Regime, RestTimer, Support};
use crate::broad::BroadPhase;
use crate::handle::Index;
use crate::mutual::CelestialRecord;
use crate::pair::{Solid, SolidKind};
use crate::ride::Ground;
use crate::state::State;
use crate::{Event, Tick};

/// Still means slower than this share of what gravity gives in a tick.
const STILL_SHARE: f64 = 0.02;
/// A body that rocks is still for a moment at the top of each swing, but not for this long.
const STILL_TICKS: u32 = 12;
/// Under gravity that gives less than this in a tick, m/s, presses come too seldom to be counted in a row.
const FAINT_KICK: f64 = 1.25e-5;
/// A body that is off the ground for longer than this has taken off.
const LONGEST_HOP_TICKS: Tick = 60;

/// What gravity gives in a tick on the ground, m/s.
pub(super) fn kick(state: &State, ground: Ground) -> f64 {
    let at_surface = |record: &CelestialRecord| record.gm / (record.radius * record.radius);
    let gravity = match ground {
        Ground::Celestial(id) => at_surface(state.ephemeris.record(id)),
        Ground::Fixed => state.ephemeris.uniform_gravity().length(),
    };
    gravity * state.now().dt
}

fn has_settled(state: &State, timer: &RestTimer, ground: Ground) -> bool {
    timer.still_ticks >= if kick(state, ground) < FAINT_KICK { 1 } else { STILL_TICKS }
}

/// The ground that a solid is a part of, if anything can rest on that.
pub(super) fn ground_of(state: &State, solid: Solid) -> Option<Ground> {
    match solid.kind() {
        SolidKind::Celestial(id) => Some(Ground::Celestial(id)),
        SolidKind::Body(index) => {
            let body = state.body(index);
            body.ground().filter(|&ground| body.is_fixed() && kick(state, ground) > 0.0)
        }
    }
}

/// After a press: notes how much of it held each body up against something immovable. The rest stopped a slow
/// approach, and is over.
pub(super) fn note_support(island: &Island, state: &mut State) {
    let Some(base) = island.members.iter().find(|member| member.mass.is_infinite()) else { return };
    let now = state.now();
    for (root, member) in island.roots() {
        let Regime::Ticking(ticking) = &mut state.body_mut(root).regime else { continue };
        let kick = (member.acceleration - base.acceleration) * now.dt;
        let given = ticking.support.at(now.tick + 1) + member.delta.velocity;
        // Friction adds to it sideways, by a coefficient that is seldom above 1.
        let held = (-given.dot(kick)).max(given.length() * kick.length() / 2.0);
        let velocity =
            if held > kick.length_squared() { given * (kick.length_squared() / held) } else { given };
        let velocity = if kick == DVec2::ZERO { kick } else { velocity };
        ticking.support = Support { velocity, until: now.tick + 1 };
    }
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
    settling: &mut Vec<(Index, Ground)>,
) {
    let ground =
        island.members.iter().find_map(|member| Some((ground_of(context.state, member.solid)?, member)));
    let is_still = ground.is_some_and(|(id, ground)| {
        let limit = STILL_SHARE * kick(context.state, id);
        is_press
            && island
                .members
                .iter()
                .all(|member| member.mass.is_finite() || ground_of(context.state, member.solid) == Some(id))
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
    ground: Ground,
    events: &mut Vec<Event>,
) {
    let Some(&mut timer) = rest_timer_mut(state, root) else { return };
    if !has_settled(state, &timer, ground) {
        return;
    }
    state.rest(root, ground);
    broad.invalidate(state, root);
    let Some(on) = ground.celestial() else { return };
    let is_new_landing = |&&part: &&Index| state.body(part).is_reported && !timer.has_landed;
    events.extend(
        state
            .parts(&root)
            .iter()
            .filter(is_new_landing)
            .map(|&part| Event::Rested { body: state.id(part), on }),
    );
}
