//! What each pair has been through in the present tick.

use super::TickContext;
use crate::handle::Index;
use crate::pair::{Pair, Solid};
use crate::state::State;
use crate::{Event, Impact};

#[derive(Clone, Debug, Default)]
#[allow(clippy::disallowed_types, reason = "they are only looked up, and keep their capacity when cleared")]
pub(super) struct Tally {
    pairs: std::collections::HashMap<Pair, Counts>,
    /// By root: how often it has been solved with its island.
    solves: std::collections::HashMap<Index, u32>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Counts {
    pub(super) bounces: u32,
    pub(super) presses: u32,
    has_impact: bool,
    /// Where its impact is among the events.
    event: Option<usize>,
}

impl Tally {
    #[inline]
    pub(super) fn clear(&mut self) {
        if !self.pairs.is_empty() {
            self.pairs.clear();
            self.solves.clear();
        }
    }

    pub(super) fn count_meeting(&mut self, pair: Pair, is_bounce: bool) -> Counts {
        let counts = self.pairs.entry(pair).or_default();
        *(if is_bounce { &mut counts.bounces } else { &mut counts.presses }) += 1;
        *counts
    }

    pub(super) fn count_solve(&mut self, root: Index) -> u32 {
        let count = self.solves.entry(root).or_default();
        *count += 1;
        *count
    }

    /// Counts a pair's impact once in a tick, and reports the hardest.
    pub(super) fn record_impact(
        &mut self,
        context: &mut TickContext,
        pair: Pair,
        impact: impl FnOnce(&State) -> Option<Impact>,
    ) {
        let counts = self.pairs.entry(pair).or_default();
        context.state.impact_count += u64::from(!std::mem::replace(&mut counts.has_impact, true));
        let is_reported =
            |solid: Solid| solid.as_body().is_some_and(|index| context.state.body(index).is_reported);
        if !is_reported(Solid::body(pair.a)) && !is_reported(pair.b) {
            return;
        }
        let Some(impact) = impact(context.state) else { return };
        match counts.event.map(|place| &mut context.events[place]) {
            // A first leg's bounce can swing the second down faster than the body came.
            Some(Event::Impact(earlier)) if impact.energy > earlier.energy => {
                *earlier = Impact { velocity: earlier.velocity, ..impact }
            }
            Some(_) => {}
            None => {
                counts.event = Some(context.events.len());
                context.events.push(Event::Impact(impact));
            }
        }
    }
}
