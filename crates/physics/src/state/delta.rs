//! Sudden changes to a root's motion, between ticks and within one. Each puts the root on single ticks.

use super::State;
use crate::body::Regime;
use crate::handle::Index;
use crate::motion::{Nudge, Turn};
use crate::settings::Instant;

impl State {
    /// Within a tick: changes a root's motion `seconds` into it. The rest of the tick is flown the new way.
    pub(crate) fn nudge_in_tick(&mut self, root: Index, seconds: f64, nudge: Nudge) {
        let at = self.now().plus(seconds);
        let (end, chord) = self.chord(root);
        let end = end.plus(nudge.position + nudge.velocity * (at.dt - seconds));
        self.set_ticking(root, (end, chord + nudge.velocity), at.tick + 1);
        self.nudge_turn(root, at, nudge);
    }

    /// Between ticks: changes a root's motion.
    pub(crate) fn nudge(&mut self, root: Index, nudge: Nudge) {
        let now = self.now();
        let (position, chord) = match &self.body(root).regime {
            Regime::Ticking(ticking) => self.ticked(ticking),
            _ => self.half_a_kick_back(self.sample(root, 0.0)),
        };
        self.set_ticking(root, (position.plus(nudge.position), chord + nudge.velocity), now.tick);
        self.nudge_turn(root, now, nudge);
    }

    #[inline]
    fn nudge_turn(&mut self, root: Index, at: Instant, nudge: Nudge) {
        if nudge.spin != 0.0 || nudge.heading != 0.0 {
            let turn = &mut self.body_mut(root).turn;
            *turn = Turn::new(turn.heading_at(at) + nudge.heading, turn.spin + nudge.spin, at);
        }
    }
}
