//! What the survival rule needs: where a craft started, and how long it has lasted.

use periapse_physics::{Motion, Tick};
use serde::{Deserialize, Serialize};

use super::validation::{Validated, ensure, is_sane};

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Life {
    start: Motion,
    began: Tick,
    longest: Tick,
}

impl Life {
    pub(super) fn new(start: Motion, now: Tick) -> Self {
        Self { start, began: now, longest: 0 }
    }

    pub(crate) fn start(self) -> Motion {
        self.start
    }

    /// Ticks since it last left its start.
    pub(crate) fn age(self, now: Tick) -> Tick {
        now.saturating_sub(self.began)
    }

    /// The greatest age that it has reached.
    pub(crate) fn record(self, now: Tick) -> Tick {
        self.longest.max(self.age(now))
    }

    pub(crate) fn begin_again(&mut self, now: Tick) {
        (self.longest, self.began) = (self.record(now), now);
    }

    pub(super) fn validate(&self, now: Tick) -> Validated {
        ensure(is_sane(self.start) && self.began <= now, "survival times")
    }
}
