//! Finds an earlier or later moment by simulating a copy of a snapshot, a frame's worth at a time.

use periapse_game::{Tick, seconds_in};

use crate::history::{History, Odometer, Snapshot, copy_time};
use crate::journal::Journal;
use crate::slicer::{FrameBudget, Slicer};

/// Rewinding jumps straight to a snapshot when simulating on from it would take more real seconds than this.
const MAX_REWIND_WORK_S: f64 = 2.0;
/// How fast rewinding starts, in seconds of flying undone per second, and by what share that grows each second.
const REWIND_SPEED: f64 = 1.5;
const REWIND_GROWTH: f64 = 0.4;
/// A stretch that was jumped over counts as at most so many seconds of flying, and as so many copies' work.
const MAX_JUMP_FLOWN_S: f64 = 120.0;
const JUMP_WORK_IN_COPIES: f64 = 100.0;

pub(crate) struct Seek {
    pub(crate) found: Snapshot,
    target: Tick,
    /// Real seconds of flying that each tick on the way stands for.
    flown_per_tick: f64,
}

impl Seek {
    fn new(base: &Snapshot, target: Tick, flown: f64) -> Self {
        let ticks = target.saturating_sub(base.moment.tick()).max(1);
        Self { found: base.clone(), target, flown_per_tick: flown / ticks as f64 }
    }

    /// To a tick of a recording, from the nearest snapshot or stored state before it.
    pub(crate) fn in_recording(target: Tick, journal: &mut Journal, history: &mut History) -> Option<Self> {
        let flown_between = |from: Tick, to: Tick| seconds_in(to.saturating_sub(from)).min(MAX_JUMP_FLOWN_S);
        history.forget_after((target, usize::MAX));
        let last = history.snapshots().last().map(|last| (last.moment.tick(), last.odometer));
        if let Some(moment) = journal.playback.as_mut()?.stored_moment(last.map(|(tick, _)| tick), target) {
            let odometer = last.map_or_else(Odometer::default, |(tick, before)| Odometer {
                flown: before.flown + flown_between(tick, moment.tick()),
                work: before.work + JUMP_WORK_IN_COPIES * copy_time(&moment.game),
                ..before
            });
            history.push(Snapshot { moment, odometer });
        }
        let base = history.snapshots().last()?;
        Some(Self::new(base, target, flown_between(base.moment.tick(), target)))
    }

    /// Back to where the odometer read `flown`, or to the snapshot before that if it is too much work.
    fn back_to(flown: f64, present: &Snapshot, history: &mut History) -> Option<Self> {
        let earlier = history.snapshots().partition_point(|snapshot| snapshot.odometer.flown <= flown).max(1);
        let base = history.snapshots().get(earlier - 1)?;
        let next = history.snapshots().get(earlier).unwrap_or(present);
        let beyond = flown - base.odometer.flown;
        let share = beyond / (next.odometer.flown - base.odometer.flown);
        let ticks = (share * next.moment.tick().saturating_sub(base.moment.tick()) as f64) as Tick;
        // Work is spread over frames, but one tick cannot be.
        let is_quick = share * (next.odometer.work - base.odometer.work) <= MAX_REWIND_WORK_S
            && next.odometer.stalls == base.odometer.stalls;
        let seek = match ticks > 0 && is_quick {
            true => Self::new(base, base.moment.tick() + ticks, beyond),
            false => Self::new(base, base.moment.tick(), 0.0),
        };
        history.keep_first(earlier);
        Some(seek)
    }

    /// Works on within the budget, and says whether it has arrived. It leaves snapshots on the way, so that a
    /// rewind which goes on back over the same stretch pays for it only once or twice.
    pub(crate) fn advance(
        &mut self,
        journal: &mut Journal,
        history: &mut History,
        slicer: &mut Slicer,
        budget: &mut FrameBudget,
    ) -> bool {
        let Snapshot { moment, odometer } = &mut self.found;
        let from = moment.tick();
        slicer.stops_for_player = false;
        let has_arrived = slicer.advance(journal, moment, self.target, budget, &mut Vec::new());
        odometer.flown += self.flown_per_tick * moment.tick().saturating_sub(from) as f64;
        odometer.work += budget.spent();
        let since_snapshot =
            history.snapshots().last().map_or(0.0, |last| odometer.work - last.odometer.work);
        if !has_arrived && since_snapshot >= 2.0 * copy_time(&moment.game) {
            history.push(self.found.clone());
        }
        has_arrived
    }
}

/// Time being run back, faster the longer the key is held.
pub(crate) struct Rewind {
    /// The reading of the odometer that the picture is on its way to.
    flown: f64,
    speed: f64,
    /// Where the flight had got to.
    pub(crate) from: (Tick, usize),
}

impl Rewind {
    pub(crate) fn new(present: &Snapshot) -> Self {
        Self { flown: present.odometer.flown, speed: REWIND_SPEED, from: present.moment.position() }
    }

    /// Goes back for so many real seconds. If no seek is under way, it starts the next.
    pub(crate) fn run(
        &mut self,
        seconds: f64,
        present: &Snapshot,
        history: &mut History,
        seek: &mut Option<Seek>,
    ) {
        let start = history.snapshots().first().map_or(0.0, |start| start.odometer.flown);
        if self.flown > start {
            self.flown = (self.flown - seconds * self.speed).max(start);
            self.speed *= 1.0 + REWIND_GROWTH * seconds;
        }
        if seek.is_none() && self.flown < present.odometer.flown {
            *seek = Seek::back_to(self.flown, present, history);
        }
    }
}

#[cfg(test)]
mod tests {
    use periapse_scene::Source;

    use super::*;
    use crate::moment::Moment;

    #[test]
    fn a_rewind_jumps_over_a_tick_that_stalled() {
        let snapshot = |tick: Tick, stalls: u64| {
            let mut game = Source::open("orbit").unwrap().into_game().unwrap();
            game.advance_until(tick);
            let odometer = Odometer { flown: seconds_in(tick), work: 0.0, stalls };
            Snapshot { moment: Moment { game: game.into(), orders: 0 }, odometer }
        };
        let targets = [0, 1].map(|stalls| {
            let mut history = History::default();
            history.push(snapshot(0, 0));
            Seek::back_to(0.5, &snapshot(120, stalls), &mut history).unwrap().target
        });
        assert_eq!(targets, [60, 0]);
    }
}
