//! An epoch is the time for which one tree holds. A long one spreads the cost of building thinly but finds many
//! pairs that come to nothing, so each epoch's length is tuned by the work that the last one made.

use super::tide::Tide;
use super::tube::Window;
use crate::Tick;
use crate::settings::Instant;

/// Short, so that even a dense, fast scene's first tree finds few pairs.
const FIRST_TICKS: f64 = 8.0;
/// Long enough for the next epoch to be built in small slices.
const PREPARED_TICKS: f64 = 8192.0;
const MAX_TICKS: f64 = (1_u64 << 31) as f64;
/// Building costs about this many checks of a pair for each body, and an epoch aims to spend as much on checks.
const CHECKS_PER_BODY: usize = 2;
/// And this many whatever its size.
const MIN_CHECKS: usize = 128;
const TUBE_TESTS_PER_CHECK: usize = 32;

#[derive(Clone, Debug, Default)]
pub(super) struct Epoch {
    pub(super) start: Tick,
    /// What the tubes are good for; 0 before the first epoch.
    pub(super) ticks: u32,
    end: Tick,
    pub(super) was_cut_by_tide: bool,
    /// Whether another thread is there to build the next.
    pub(super) has_threads: bool,
    /// Whether it is one of the first few, which are too short for another thread to build the next in the meantime.
    /// All the threads then do that together, at its end.
    pub(super) is_warming_up: bool,
    /// Checks of pairs that a shorter epoch would not have found, when building and since.
    pub(super) first_work: usize,
    later_work: usize,
}

fn work_budget(bodies: usize) -> usize {
    CHECKS_PER_BODY * bodies + MIN_CHECKS
}

impl Epoch {
    pub(super) fn new(start: Tick, ticks: u32, was_cut_by_tide: bool) -> Self {
        Self { start, ticks, end: start + Tick::from(ticks), was_cut_by_tide, ..Self::default() }
    }

    #[inline]
    pub(super) fn is_void(&self) -> bool {
        self.ticks == 0
    }

    #[inline]
    pub(super) fn end(&self) -> Tick {
        self.end
    }

    pub(super) fn end_after(&mut self, tick: Tick) {
        self.end = self.end.min(tick + 1);
    }

    #[inline]
    pub(super) fn is_over(&self, now: Tick, dirty: usize, bodies: usize) -> bool {
        // Bodies that are new go loose, and each loose one is tried against all the others.
        now >= self.end || self.later_work + dirty * dirty / TUBE_TESTS_PER_CHECK > 2 * work_budget(bodies)
    }

    /// Whether it will soon be over on account of the work that it makes.
    #[inline]
    pub(super) fn is_nearly_spent(&self, bodies: usize) -> bool {
        4 * self.later_work > 5 * work_budget(bodies)
    }

    /// For one that has not been used: a much greater length, if it is short and has found few pairs.
    pub(super) fn longer_ticks(&self, bodies: usize) -> Option<f64> {
        let growth = (work_budget(bodies) as f64 / (self.first_work + 1) as f64).sqrt();
        let ticks = (f64::from(self.ticks) * growth).min(PREPARED_TICKS).ceil();
        (ticks >= 1.5 * f64::from(self.ticks) && !self.was_cut_by_tide).then_some(ticks)
    }

    #[inline]
    pub(super) fn add_work(&mut self, tube_tests: usize, checks: usize) {
        self.later_work += tube_tests / TUBE_TESTS_PER_CHECK + checks;
    }

    /// From the start of the present tick to the end.
    #[inline]
    pub(super) fn remaining(&self, now: Instant, tide: &Tide) -> Window {
        Window {
            from: now.seconds_since(self.start),
            to: f64::from(self.ticks) * now.dt,
            gradient: tide.gradient,
        }
    }

    /// The length to ask for next. It affects only the cost: the tide sets the limit that safety needs.
    pub(super) fn next_ticks(&self, now: Tick, bodies: usize) -> f64 {
        if self.is_void() {
            return FIRST_TICKS;
        }
        // It may have some way to run, if the next is built ahead.
        let whole = (f64::from(self.ticks) / (now - self.start).max(1) as f64).clamp(1.0, 2.0);
        let spare =
            work_budget(bodies) as f64 / ((self.first_work + 1) as f64 + self.later_work as f64 * whole);
        let most_growth = if self.was_cut_by_tide { 1.25 } else { 16.0 };
        // Work grows with the length, or with its square, so the square root errs on the safe side.
        let grown = f64::from(self.ticks) * spare.sqrt().clamp(0.25, most_growth);
        grown.min(16.0 * (now - self.start) as f64).clamp(1.0, MAX_TICKS)
    }
}
