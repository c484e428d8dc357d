//! Giving orders, and moving on by frames or by ticks.

use std::time::{Duration, Instant};

use periapse_game::{Action, Event, Order, Tick};

use super::Timeline;
use super::state::Away;
use crate::foresight::Stretch;
use crate::journal::Journal;
use crate::moment::Moment;
use crate::slicer::{FrameBudget, Slicer};

/// A longer frame counts as this long, so that the flight does not leap after a stall or a sleep.
const MAX_FRAME_S: f64 = 0.25;
/// A tick that takes more real seconds than this is a stall, which a rewind must not run again.
const STALL_S: f64 = 0.1;

/// What one frame did.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Frame {
    /// What happened since the last frame, in time order.
    pub events: Vec<Event>,
    /// Whether the game went back, or jumped: trails and predictions no longer hold.
    pub has_jumped: bool,
    /// The real time spent on simulating.
    pub work: Duration,
}

/// Flying.
impl Timeline {
    /// Whether orders are taken: not during playback, while time runs back, or while it follows a branch.
    pub fn takes_orders(&self) -> bool {
        self.playback().is_none() && self.rewind.is_none() && self.horizon.is_none()
    }

    /// Journals an order and carries it out, if [orders are taken](Self::takes_orders). A flight key brings a
    /// high warp down.
    pub fn order(&mut self, order: Order) {
        if !self.takes_orders() {
            return;
        }
        if is_by_hand(&order.action) {
            self.pace.yield_to_hand();
        }
        match self.away.as_mut().filter(|_| !self.pace.is_paused()) {
            Some(away) => away.orders.push(order),
            None => {
                self.abandon_run();
                self.carry_out(order);
            }
        }
    }

    /// Advances to that tick with no clock and no snapshots, and returns the events on the way. It stops short
    /// at the end of a recording, or if two celestials touch.
    pub fn advance_until(&mut self, tick: Tick) -> Vec<Event> {
        self.set_rewinding(false);
        self.abandon_seek();
        self.abandon_run();
        self.advance(tick);
        std::mem::take(&mut self.events)
    }

    /// Gives up a slow tick that is under way, so that the game stays as it is and takes orders at once until the next
    /// frame.
    pub fn stand_still(&mut self) {
        self.abandon_run();
    }

    /// Moves the flight on, or back, by a frame that took `elapsed` of real time. It stops simulating soon after
    /// `budget` is spent, as told by `clock`, which gives the real time since any fixed instant.
    pub fn frame(
        &mut self,
        elapsed: Duration,
        budget: Duration,
        mut clock: impl FnMut() -> Duration,
    ) -> Frame {
        self.abandon_run();
        self.frame_by(Self::fly, elapsed, FrameBudget::new(budget, &mut clock))
    }

    /// A [`frame`](Self::frame) by the real clock, which does not wait for a slow tick: that goes on in another
    /// thread, and a later frame takes it up. Until then the game stands as it was, and orders wait for it.
    ///
    /// A scene of many thousands of bodies is too large to copy for every frame. There the ticks in which an
    /// autopilot plans are foreseen, but the first slow tick of a pile does hold a frame up.
    pub fn live_frame(&mut self, elapsed: Duration, budget: Duration) -> Frame {
        if !self.is_running() {
            self.abandon_run();
        }
        let start = Instant::now();
        self.frame_by(Self::fly_live, elapsed, FrameBudget::new(budget, &mut || start.elapsed()))
    }

    fn frame_by(
        &mut self,
        fly: fn(&mut Self, f64, &mut FrameBudget),
        elapsed: Duration,
        mut budget: FrameBudget,
    ) -> Frame {
        let seconds = elapsed.as_secs_f64().min(MAX_FRAME_S);
        let mut has_jumped = false;
        match &mut self.rewind {
            Some(rewind) => rewind.run(seconds, &self.present, &mut self.history, &mut self.seek),
            None => self.history.offer(&self.present),
        }
        if let Some(seek) = &mut self.seek {
            has_jumped = seek.advance(&mut self.journal, &mut self.history, &mut self.slicer, &mut budget);
        } else if self.rewind.is_none() && self.is_running() && seconds > 0.0 && !self.has_caught_up() {
            fly(self, seconds, &mut budget);
        } else {
            self.flush_recording();
        }
        if let Some(seek) = self.seek.take_if(|_| has_jumped) {
            self.present = seek.found;
            self.pace.forget_predictions();
        }
        Frame {
            events: std::mem::take(&mut self.events),
            has_jumped,
            work: Duration::from_secs_f64(budget.spent()),
        }
    }

    /// For how many real seconds of frames the game has stood still, waiting for a slow tick.
    pub fn stalled_for(&self) -> f64 {
        self.away.as_ref().map_or(0.0, |away| away.seconds)
    }

    /// Whether frames change anything. If not, there is no need to call for one until there is input.
    pub fn is_running(&self) -> bool {
        let has_ended = self.game().halted_by().is_some()
            || self.playback().is_some_and(|playback| self.game().tick() >= playback.end());
        self.seek.is_some() || self.rewind.is_some() || !(self.pace.is_paused() || has_ended)
    }

    fn fly(&mut self, seconds: f64, budget: &mut FrameBudget) {
        let target = self.aim(seconds);
        self.fly_to(target, seconds, budget);
    }

    /// The tick that a frame of so many real seconds should reach.
    fn aim(&mut self, seconds: f64) -> Tick {
        let (target, horizon) =
            (self.pace.aim(self.game().tick(), seconds), self.horizon.unwrap_or(Tick::MAX));
        self.slicer.stops_for_player = self.pace.is_beyond_hand();
        if target >= horizon {
            self.pace.stand_still();
        }
        target.min(horizon)
    }

    fn fly_to(&mut self, target: Tick, seconds: f64, budget: &mut FrameBudget) {
        let (from, mut events) = (self.game().tick(), Vec::new());
        let is_on_time =
            self.slicer.advance(&mut self.journal, &mut self.present.moment, target, budget, &mut events);
        self.pace.settle(from, self.game().tick(), seconds, !is_on_time);
        self.take_note(seconds, budget.spent(), events);
    }

    fn fly_live(&mut self, seconds: f64, budget: &mut FrameBudget) {
        if !self.collect(Duration::ZERO) {
            self.away
                .iter_mut()
                .for_each(|away| (away.seconds, away.is_late) = (away.seconds + seconds, true));
            return;
        }
        let (limit, target) = (budget.limit(), self.aim(seconds));
        let stretch = stretch_to(target, &self.present.moment, &self.journal, self.slicer);
        if target <= self.game().tick() || !self.foresight.wants_runner(&stretch, limit) {
            return self.fly_to(target, seconds, budget);
        }
        let mut end = target.min(self.journal.unchecked_until(&self.present.moment));
        if end <= self.game().tick() {
            // Only this thread can hold the game to a recording's checkpoint, so it takes that one tick.
            self.advance(self.game().tick() + 1);
            end = target.min(self.journal.unchecked_until(&self.present.moment));
        }
        let stretch = stretch_to(end, &self.present.moment, &self.journal, self.slicer);
        let run = self.runner.start(&stretch, self.slicer, limit);
        self.away = Some(Away { run, seconds, is_late: end < target, orders: Vec::new() });
        // The runner stops a slice after its budget is spent, so it is given a little longer.
        if !self.collect(limit.saturating_add(limit / 2)) {
            self.pace.stand_still();
        }
        budget.lap();
    }

    /// Takes up the ticks that are away, if they are back within that time. Returns whether none are away now.
    fn collect(&mut self, patience: Duration) -> bool {
        let outcome = self.away.as_ref().and_then(|away| away.run.wait(patience));
        if let Some(outcome) = outcome
            && let Some(away) = self.away.take()
        {
            let (from, is_stall) = (self.game().tick(), outcome.slicer.slowest > STALL_S);
            if is_stall {
                self.history.push(self.present.clone());
            }
            (self.present.moment.game, self.slicer) = (outcome.game, outcome.slicer);
            self.present.moment.orders += outcome.orders;
            self.pace.settle(from, self.game().tick(), away.seconds, away.is_late || !outcome.is_on_time);
            self.take_note(away.seconds, outcome.spent, outcome.events);
            if is_stall {
                self.present.odometer.stalls += 1;
                self.history.push(self.present.clone());
            }
            away.orders.into_iter().for_each(|order| self.carry_out(order));
        }
        self.away.is_none()
    }

    /// Books so many real seconds of flying, the work that they took and what happened in them.
    fn take_note(&mut self, seconds: f64, work: f64, events: Vec<Event>) {
        self.present.odometer.flown += seconds;
        self.present.odometer.work += work;
        self.archive.mark(&events);
        self.events.extend(events);
        if self.journal.playback.is_none() {
            self.archive.pass_time(seconds, &self.present.moment, &self.journal.entries, self.was_rewound);
        }
    }
}

fn stretch_to<'a>(end: Tick, moment: &'a Moment, journal: &'a Journal, slicer: Slicer) -> Stretch<'a> {
    Stretch { game: &moment.game, end, orders: journal.orders_until(moment, end), slowest: slicer.slowest }
}

/// Whether an action needs the player's hand to be able to follow what comes of it.
fn is_by_hand(action: &Action) -> bool {
    match action {
        Action::Controls(controls) => !controls.is_neutral(),
        Action::Engines(level) => *level > 0.0,
        Action::Trigger(is_held) => *is_held,
        Action::Throttle(_) | Action::Fire { .. } | Action::Stage => true,
        Action::Undock | Action::UndockFrom(_) => true,
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc::channel;

    use periapse_game::CraftId;
    use periapse_scene::Source;

    use super::*;

    const FRAME: Duration = Duration::from_millis(50);
    const BUDGET: Duration = Duration::from_millis(2);

    /// A flight whose first ticks are away until the sender is dropped, with an order given meanwhile.
    fn held_up() -> (Timeline, std::sync::mpsc::Sender<()>) {
        let mut timeline = Timeline::open(Source::open("orbit").unwrap()).unwrap();
        let (release, gate) = channel();
        timeline.runner.submit(move || _ = gate.recv());
        timeline.live_frame(FRAME, BUDGET);
        timeline.order(Order::new(CraftId(0), Action::Engines(1.0)));
        (timeline, release)
    }

    fn engines(timeline: &Timeline) -> f64 {
        timeline.game().craft(CraftId(0)).unwrap().engines()
    }

    #[test]
    fn frames_go_on_while_a_tick_is_stuck_and_an_order_waits_for_it() {
        let (mut timeline, release) = held_up();
        (0..20).for_each(|_| _ = timeline.live_frame(FRAME, BUDGET));
        assert_eq!((timeline.game().tick(), engines(&timeline)), (0, 0.0));
        assert!(timeline.stalled_for() > 1.0);
        drop(release);
        assert!(timeline.collect(Duration::MAX) && timeline.stalled_for() == 0.0);
        assert!(timeline.game().tick() > 0 && engines(&timeline) == 1.0);
        assert_eq!(timeline.journal.entries[0].tick, timeline.game().tick());
    }

    /// Runs a frame with the runner blocked, and says whether its ticks were handed over.
    fn hands_over(timeline: &mut Timeline, budget: Duration) -> bool {
        let (release, gate) = channel::<()>();
        timeline.runner.submit(move || _ = gate.recv());
        // Neither a snapshot nor a slow frame is to be the reason.
        timeline.history.push(timeline.present.clone());
        timeline.present.moment.game = timeline.game().clone().into();
        timeline.slicer.slowest = 0.0;
        timeline.live_frame(FRAME, budget);
        let is_away = timeline.away.is_some();
        drop(release);
        timeline.collect(Duration::MAX);
        is_away
    }

    /// Against this budget any game is too large to copy for every frame.
    const TINY_BUDGET: Duration = Duration::from_micros(1);

    fn transfer() -> Order {
        Order::new(CraftId(0), Action::Transfer(9e6))
    }

    #[test]
    fn in_a_large_game_the_tick_that_plans_goes_to_the_runner_though_those_before_were_quick() {
        let mut timeline = Timeline::open(Source::open("orbit").unwrap()).unwrap();
        assert!(!hands_over(&mut timeline, TINY_BUDGET));
        timeline.order(transfer());
        assert!(hands_over(&mut timeline, TINY_BUDGET));
    }

    #[test]
    fn so_does_the_tick_after_a_recorded_order() {
        let folder = tempfile::tempdir().unwrap();
        let (path, mut flown) =
            (folder.path().join("flight"), Timeline::open(Source::open("orbit").unwrap()).unwrap());
        flown.record_to(&path).unwrap();
        flown.advance_until(1000);
        flown.order(transfer());
        flown.advance_until(2000);
        flown.finish();

        let mut played = Timeline::open(Source::open(&path).unwrap()).unwrap();
        played.advance_until(900);
        assert!(!hands_over(&mut played, TINY_BUDGET));
        played.advance_until(999);
        assert!(hands_over(&mut played, TINY_BUDGET));
        assert!(played.game().craft(CraftId(0)).unwrap().autopilot().is_some());
        played.advance_until(2000);
        assert_eq!(played.game().hash(), flown.game().hash());
    }

    #[test]
    fn a_pause_or_a_rewind_does_not_wait_for_a_stuck_tick_or_lose_an_order() {
        let stops: [fn(&mut Timeline); 2] =
            [|timeline| timeline.pace_mut().set_paused(true), |timeline| timeline.set_rewinding(true)];
        for stop in stops {
            let (mut timeline, _release) = held_up();
            stop(&mut timeline);
            timeline.live_frame(FRAME, BUDGET);
            assert!(timeline.away.is_none());
            assert_eq!((timeline.game().tick(), engines(&timeline)), (0, 1.0));
        }
    }
}
