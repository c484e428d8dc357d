//! Which keys, buttons and sticks are down, and so which actions are held.

use std::collections::{BTreeMap, BTreeSet};
use std::time::{Duration, Instant};

use periapse_menu::{Bindings, Control, Key, Pad};
use periapse_view::Action;
use periapse_view::orders::HeldKeys;

/// A stick or trigger counts as pressed past the first of these, and as released short of the second. The gap
/// keeps a trembling hand from pressing it again and again.
const PRESS: f64 = 0.6;
const RELEASE: f64 = 0.4;

/// Analogue values are rounded to this many steps, so that a recording takes no order for every tremor.
const ANALOGUE_STEPS: f64 = 16.0;

struct Hold {
    actions: Vec<Action>,
    value: f64,
    since: Instant,
}

#[derive(Default)]
pub(super) struct Held {
    holds: BTreeMap<Control, Hold>,
    /// Actions whose keys went down since the game last moved, so that the briefest tap has its effect.
    taps: BTreeSet<Action>,
    pressed_pads: BTreeSet<Pad>,
}

impl Held {
    /// Takes note of a key going down, and returns its actions.
    pub(super) fn press(&mut self, control: Control, bindings: &Bindings) -> Vec<Action> {
        let actions: Vec<_> = bindings.actions(control).collect();
        self.taps.extend(&actions);
        self.holds.insert(control, Hold { actions: actions.clone(), value: 1.0, since: Instant::now() });
        actions
    }

    pub(super) fn release(&mut self, key: Key) {
        self.holds.remove(&Control::Key(key));
        self.holds.remove(&Control::CtrlKey(key));
    }

    /// Whether a move of part of the gamepad to `travel` is a press.
    pub(super) fn is_press(&mut self, pad: Pad, travel: f64) -> bool {
        if travel < RELEASE {
            self.pressed_pads.remove(&pad);
        }
        travel > PRESS && self.pressed_pads.insert(pad)
    }

    pub(super) fn is_pressed(&self, pad: Pad) -> bool {
        self.pressed_pads.contains(&pad)
    }

    /// Takes note of part of the gamepad moving. Its value rises from 0 at the edge of the dead zone.
    pub(super) fn tilt(&mut self, pad: Pad, travel: f64, dead_zone: f64, bindings: &Bindings) {
        let control = Control::Pad(pad);
        let value = ((travel - dead_zone) / (1.0 - dead_zone) * ANALOGUE_STEPS).round() / ANALOGUE_STEPS;
        if value > 0.0 {
            let hold = || Hold { actions: bindings.actions(control).collect(), value, since: Instant::now() };
            self.holds.entry(control).or_insert_with(hold).value = value.min(1.0);
        } else {
            self.holds.remove(&control);
        }
    }

    pub(super) fn release_all(&mut self) {
        self.holds.clear();
        self.taps.clear();
    }

    pub(super) fn forget_taps(&mut self) {
        self.taps.clear();
    }

    fn holds_of(&self, action: Action) -> impl Iterator<Item = &Hold> {
        self.holds.values().filter(move |hold| hold.actions.contains(&action))
    }
}

impl HeldKeys for Held {
    fn value(&self, action: Action) -> f64 {
        let tapped = f64::from(self.taps.contains(&action));
        self.holds_of(action).map(|hold| hold.value).fold(tapped, f64::max)
    }

    fn is_down(&self, action: Action) -> bool {
        self.value(action) > RELEASE
    }

    fn time_down(&self, action: Action) -> Duration {
        self.holds_of(action).map(|hold| hold.since.elapsed()).max().unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tap_lasts_until_the_game_has_moved() {
        let (mut held, key) = (Held::default(), Key::from_name("W").unwrap());
        held.press(Control::Key(key), &Bindings::default());
        held.release(key);
        assert_eq!(held.value(Action::Forward), 1.0);
        held.forget_taps();
        assert_eq!(held.value(Action::Forward), 0.0);
    }

    #[test]
    fn a_stick_is_analogue_from_the_edge_of_its_dead_zone() {
        let mut held = Held::default();
        let turns = [0.19, 0.6, 0.61, 1.0, 0.0].map(|travel| {
            held.tilt(Pad::LeftStickRight, travel, 0.2, &Bindings::default());
            held.value(Action::TurnRight)
        });
        assert_eq!(turns, [0.0, 0.5, 0.5, 1.0, 0.0]);
    }

    #[test]
    fn a_trembling_trigger_is_pressed_once() {
        let mut held = Held::default();
        let presses = [0.5, 0.65, 0.55, 0.7, 0.1, 0.9].map(|travel| held.is_press(Pad::RightTrigger, travel));
        assert_eq!(presses, [false, true, false, false, false, true]);
    }
}
