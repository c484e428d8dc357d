//! Picks the events that a recording marks on its timeline.

use periapse_game::{Event, TICKS_PER_SECOND, Tick};
use periapse_scene::Mark;

/// Events of one kind closer than this make one mark.
const MARK_GAP_TICKS: Tick = 2 * TICKS_PER_SECOND as Tick;

#[derive(Default)]
pub(crate) struct Marks {
    pending: Vec<Mark>,
    last: Option<(Tick, &'static str)>,
}

impl Marks {
    pub(crate) fn note(&mut self, events: &[Event]) {
        for (tick, kind) in events.iter().filter_map(|event| Some((event.tick, event.kind.report_name()?))) {
            let last = self.last.replace((tick, kind));
            if last.is_none_or(|(last_tick, last_kind)| {
                last_kind != kind || tick.abs_diff(last_tick) > MARK_GAP_TICKS
            }) {
                self.pending.push(Mark { tick, kind: kind.to_owned() });
            }
        }
    }

    /// Those since the last call.
    pub(crate) fn take(&mut self) -> Vec<Mark> {
        std::mem::take(&mut self.pending)
    }
}
