//! How many ticks a frame gets.

use periapse_game::{TICKS_PER_SECOND, Tick};

/// The warps that the player steps through, in simulated seconds per real second.
pub const WARP_STEPS: [f64; 11] = [0.25, 1.0, 5.0, 20.0, 100.0, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8];

const TOP_WARP: f64 = WARP_STEPS[WARP_STEPS.len() - 1];
/// The highest warp at which a hand can fly.
const HAND_WARP: f64 = 5.0;
/// Seconds before a predicted impact by which time is real again.
const IMPACT_WARNING_S: f64 = 10.0;
/// The time constant with which the warp eases down to that, real seconds.
const EASING_S: f64 = 1.0;
/// Real seconds that a warp to a tick takes to cover what is left, so that it eases in to its stop.
const ARRIVAL_S: f64 = 0.25;
/// One slow frame is no reason to tell the player.
const LATE_FRAMES_TO_REPORT: u32 = 3;
/// Real seconds for which a restraint is still shown, so that it can be read.
const RESTRAINT_SHOWN_S: f64 = 1.5;

/// Why time runs slower than the player asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Restraint {
    /// Frames cannot finish their ticks. The chosen warp returns when they can.
    Late,
    /// An impact is near.
    Impact,
    /// A flight key was pressed.
    Hand,
}

/// The warp and the pause. It decides only how many ticks pass in a frame, never what happens in them.
#[derive(Clone, Debug)]
pub struct Pace {
    chosen: f64,
    is_paused: bool,
    destination: Option<Tick>,
    impact: Option<Tick>,
    /// The part of the next tick that real time has already covered.
    fraction: f64,
    /// The warp of the last frame, before any lateness.
    asked: f64,
    /// The warp that late frames reach, smoothed.
    reached: f64,
    late_frames: u32,
    /// With the real seconds for which it is still shown.
    restraint: Option<(Restraint, f64)>,
}

impl Default for Pace {
    fn default() -> Self {
        Self {
            chosen: 1.0,
            is_paused: false,
            destination: None,
            impact: None,
            fraction: 0.0,
            asked: 1.0,
            reached: 1.0,
            late_frames: 0,
            restraint: None,
        }
    }
}

impl Pace {
    /// The warp at which time really runs, or would if it were not paused.
    pub fn warp(&self) -> f64 {
        if self.is_late() { self.reached.min(self.asked) } else { self.asked }
    }

    /// Chooses any warp from the lowest step to the highest, and ends a warp to a tick.
    pub fn set_warp(&mut self, warp: f64) {
        self.chosen = if warp.is_nan() { 1.0 } else { warp.clamp(WARP_STEPS[0], TOP_WARP) };
        (self.asked, self.destination, self.late_frames, self.restraint) = (self.chosen, None, 0, None);
    }

    /// One step up.
    pub fn faster(&mut self) {
        self.set_warp(WARP_STEPS.into_iter().find(|&step| step > self.asked).unwrap_or(TOP_WARP));
    }

    /// One step down from the warp that is really being reached.
    pub fn slower(&mut self) {
        self.set_warp(WARP_STEPS.into_iter().rfind(|&step| step < self.warp()).unwrap_or(WARP_STEPS[0]));
    }

    /// Runs as fast as it can to that tick, stops on it exactly, and goes on from there in real time.
    pub fn warp_to(&mut self, tick: Tick) {
        (self.destination, self.is_paused) = (Some(tick), false);
    }

    /// The tick that it is warping to.
    pub fn destination(&self) -> Option<Tick> {
        self.destination
    }

    /// Tells it when the player's craft is predicted to hit something, so that the warp comes down in time.
    pub fn set_impact(&mut self, tick: Option<Tick>) {
        self.impact = tick;
    }

    /// Whether time stands still.
    pub fn is_paused(&self) -> bool {
        self.is_paused
    }

    /// Stops time, or lets it run.
    pub fn set_paused(&mut self, is_paused: bool) {
        self.is_paused = is_paused;
    }

    /// Why the warp is, or has just been, lowered.
    pub fn restraint(&self) -> Option<Restraint> {
        self.restraint.map(|(restraint, _)| restraint)
    }

    /// How far real time is from the game's tick to the next, from 0 to 1: where to draw things.
    pub fn fraction(&self) -> f64 {
        self.fraction
    }

    /// Whether time runs too fast for a hand to fly.
    pub(crate) fn is_beyond_hand(&self) -> bool {
        self.asked > HAND_WARP || self.destination.is_some()
    }

    pub(crate) fn yield_to_hand(&mut self) {
        if self.is_beyond_hand() {
            self.lower_to(1.0, Restraint::Hand);
        }
    }

    /// For when the game has jumped to another tick, of which no prediction is known.
    pub(crate) fn forget_predictions(&mut self) {
        (self.fraction, self.impact) = (0.0, None);
        self.set_warp(if self.destination.is_some() { 1.0 } else { self.chosen });
    }

    /// The tick that a frame of so many real seconds should reach.
    pub(crate) fn aim(&mut self, now: Tick, seconds: f64) -> Tick {
        let seconds_to = |tick: Tick| tick.saturating_sub(now) as f64 / f64::from(TICKS_PER_SECOND);
        self.restraint =
            self.restraint.map(|(why, left)| (why, left - seconds)).filter(|(_, left)| *left > 0.0);
        let eased = |tick| (seconds_to(tick) / ARRIVAL_S).clamp(HAND_WARP, TOP_WARP);
        self.asked = self.destination.map_or(self.chosen, eased);
        // An impact that comes after the destination leaves the warp to it alone.
        if let Some(impact) =
            self.impact.filter(|&tick| tick >= now && self.destination.is_none_or(|end| tick <= end))
        {
            let safe = 1.0 + (seconds_to(impact) - IMPACT_WARNING_S).max(0.0) / EASING_S;
            if self.asked > safe {
                self.lower_to(safe, Restraint::Impact);
            }
        }
        let ticks = self.fraction + seconds * self.asked * f64::from(TICKS_PER_SECOND);
        self.fraction = ticks.fract();
        now.saturating_add(ticks as Tick).min(self.destination.unwrap_or(Tick::MAX).max(now))
    }

    /// Takes note of a frame that went `from` one tick `to` another. The ticks that a late one owes are forgiven.
    pub(crate) fn settle(&mut self, from: Tick, to: Tick, seconds: f64, was_late: bool) {
        if was_late {
            let warp = (to - from) as f64 / f64::from(TICKS_PER_SECOND) / seconds;
            self.reached = if self.late_frames == 0 { warp } else { 0.9 * self.reached + 0.1 * warp };
            self.fraction = 0.0;
        }
        self.late_frames = if was_late { self.late_frames.saturating_add(1) } else { 0 };
        if self.is_late() {
            self.restraint = Some((Restraint::Late, RESTRAINT_SHOWN_S));
        }
        if self.destination.is_some_and(|tick| tick <= to) {
            self.set_warp(1.0);
            self.fraction = 0.0;
        }
    }

    /// Takes note of a frame that ended before its ticks came back, and so shows the last tick again.
    pub(crate) fn stand_still(&mut self) {
        self.fraction = 0.0;
    }

    fn is_late(&self) -> bool {
        self.late_frames >= LATE_FRAMES_TO_REPORT
    }

    fn lower_to(&mut self, warp: f64, why: Restraint) {
        self.set_warp(warp);
        self.restraint = Some((why, RESTRAINT_SHOWN_S));
    }
}
