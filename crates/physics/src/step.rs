//! The loop that moves a state on. A world and the coast of one body share it, which is why a coast is the future.

use crate::Tick;
use crate::body::Regime;
use crate::contact::{Contacts, TickContext};
use crate::handle::Index;

/// Moves on to `tick`, or to the end of the first tick in which there are events.
#[inline]
pub(crate) fn advance(context: TickContext, contacts: &mut Contacts, tick: Tick) {
    let TickContext { state, broad, burns, events } = context;
    events.clear();
    while state.now().tick < tick && events.is_empty() && state.ephemeris.touched().is_none() {
        let due = tick.min(state.next_renewal()).min(broad.next_due());
        let needs_ticks =
            || state.has_burns() || state.has_forces() || state.has_air_ticks() || state.may_substep();
        if due > state.now().tick && !needs_ticks() {
            state.integrate(due - state.now().tick);
            state.ephemeris.advance_to(due);
        } else {
            take_full_tick(TickContext { state, broad, burns, events }, contacts);
        }
        state.renew_strides(|state, root| broad.invalidate(state, root));
    }
}

fn take_full_tick(TickContext { state, broad, burns, events }: TickContext, contacts: &mut Contacts) {
    // A body at rest has no pair with its ground, and thrust is about to free it.
    state.thrusting_riders().for_each(|root| broad.invalidate(state, root));
    state.start_burns(burns);
    if state.has_forces() {
        let is_riding = |&root: &Index| matches!(state.body(root).regime, Regime::Riding(_));
        state.forced_roots().filter(is_riding).for_each(|root| broad.invalidate(state, root));
        state.start_forces(burns);
    }
    if state.has_air_ticks() {
        state.start_air(burns, events);
    }
    burns.iter().for_each(|burn| broad.add_burn(state, burn));
    let may_substep = state.may_substep();
    if may_substep {
        state.start_substeps(burns);
    }
    state.integrate(1);
    state.set_substepped_chords();
    contacts.resolve_tick(TickContext { state, broad, burns, events });
    if may_substep {
        state.revise_substeps();
    }
    state.ephemeris.advance_to(state.now().tick + 1);
    state.end_substeps();
    for burn in burns.iter() {
        let speed = state.finish_burn(burn, events);
        if speed > 0.0 {
            broad.add_thrust(state, burn.root, speed);
        }
    }
    if may_substep {
        state.finish_substeps(events, |state, root| broad.invalidate(state, root));
    }
    contacts.finish_tick(state, broad, events);
}
