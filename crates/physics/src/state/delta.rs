//! Sudden changes to a root's motion, between ticks and within one. Each puts the root on single ticks.

use super::State;
use crate::body::Regime;
use crate::handle::Index;
use crate::motion::{MotionDelta, Turn};
use crate::settings::Instant;

impl State {
    /// Within a tick: changes a root's motion `seconds` into it. The rest of the tick is flown the new way.
    pub(crate) fn apply_delta_in_tick(&mut self, root: Index, seconds: f64, delta: MotionDelta) {
        let at = self.now().plus(seconds);
        let (end, chord) = self.chord(root);
        // Only the end of the chord is stored. The new chord passes through the present position, plus any shift.
        let end = end.plus(delta.position + delta.velocity * (at.dt - seconds));
        self.set_ticking(root, (end, chord + delta.velocity), at.tick + 1);
        self.apply_turn_delta(root, at, delta);
    }

    /// Between ticks: changes a root's motion.
    pub(crate) fn apply_delta(&mut self, root: Index, delta: MotionDelta) {
        let now = self.now();
        let (position, chord) = match &self.body(root).regime {
            Regime::Ticking(ticking) => self.packed_state(ticking),
            _ => self.with_chord_velocity(self.sample(root, 0.0)),
        };
        self.set_ticking(root, (position.plus(delta.position), chord + delta.velocity), now.tick);
        self.apply_turn_delta(root, now, delta);
    }

    /// The same for what steady thrust does, which is no disturbance: it does not put off the next stride.
    pub(super) fn apply_burn_delta(&mut self, root: Index, delta: MotionDelta) {
        let Regime::Ticking(ticking) = self.body(root).regime else { return self.apply_delta(root, delta) };
        let (position, chord) = self.packed_state(&ticking);
        self.set_ticking(root, (position.plus(delta.position), chord + delta.velocity), ticking.last_push);
        self.apply_turn_delta(root, self.now(), delta);
    }

    /// Within a tick: moves on one ticking root that was left out when the others were moved.
    pub(super) fn step_one(&mut self, root: Index) {
        let (now, (position, chord)) = (self.now(), self.chord(root));
        let chord = chord + self.ephemeris.gravity_at(position, now) * now.dt;
        self.set_ticking(root, (position.plus(chord * now.dt), chord), now.tick);
    }

    #[inline]
    fn apply_turn_delta(&mut self, root: Index, at: Instant, delta: MotionDelta) {
        if delta.spin != 0.0 || delta.heading != 0.0 {
            let turn = &mut self.body_mut(root).turn;
            *turn = Turn::new(turn.heading_at(at) + delta.heading, turn.spin + delta.spin, at);
        }
    }
}
