//! A progress bar for runs that turn out to be long.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use periapse_game::Tick;

/// How long a run lasts before it gets a bar.
const BAR_DELAY: Duration = Duration::from_secs(1);
/// How long one call into the game should take, so that the bar moves, a recording is kept up and Ctrl+C is heard.
const CALL_TIME: Duration = Duration::from_millis(100);
/// A burn can make ticks a million times dearer in mid-call. Even so, this many pass in seconds.
const MAX_CALL_TICKS: Tick = 1 << 16;

/// Watches the clock. It draws on standard error, and only if that is a terminal.
pub(super) struct ProgressMeter {
    total: Tick,
    started: Instant,
    last_call: Instant,
    call_ticks: Tick,
    most_call_ticks: Tick,
    bar: Option<ProgressBar>,
}

impl ProgressMeter {
    /// Calls grow to `warp` ticks, if one is given, and like the game's fall short of it only where they are slow.
    pub(super) fn new(total: Tick, warp: Option<Tick>) -> Self {
        let (now, most_call_ticks) = (Instant::now(), warp.unwrap_or(MAX_CALL_TICKS));
        Self { total, started: now, last_call: now, call_ticks: 1, most_call_ticks, bar: None }
    }

    /// How many ticks the next call should advance.
    pub(super) fn call_ticks(&self) -> Tick {
        self.call_ticks
    }

    /// Notes that so many ticks are done, and returns the real time since the start.
    pub(super) fn update(&mut self, done: Tick) -> Duration {
        let now = Instant::now();
        let was_quick = now - std::mem::replace(&mut self.last_call, now) < CALL_TIME;
        self.call_ticks = if was_quick { self.call_ticks.saturating_mul(2) } else { self.call_ticks / 2 }
            .clamp(1, self.most_call_ticks);
        if now - self.started > BAR_DELAY {
            self.bar.get_or_insert_with(|| new_bar(self.total, done)).set_position(done);
        }
        now - self.started
    }
}

fn new_bar(total: Tick, done: Tick) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{wide_bar} {percent:>3}%  {eta} left").expect("the template is valid");
    ProgressBar::new(total).with_style(style).with_position(done).with_finish(ProgressFinish::AndClear)
}
