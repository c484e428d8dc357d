//! Which of a device's buttons and axes is which part of a gamepad.

use evdev::{EventType, InputEvent, KeyCode};
use periapse_menu::Pad::{self, *};

use super::parts::Axis;

/// The two directions of each axis, from its least value to its greatest.
pub(super) const LEFT_X: [Pad; 2] = [LeftStickLeft, LeftStickRight];
pub(super) const LEFT_Y: [Pad; 2] = [LeftStickUp, LeftStickDown];
pub(super) const RIGHT_X: [Pad; 2] = [RightStickLeft, RightStickRight];
pub(super) const RIGHT_Y: [Pad; 2] = [RightStickUp, RightStickDown];

/// A button, or a stretch of an axis: the values between which it goes from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Stroke {
    kind: EventType,
    code: u16,
    from: f64,
    to: f64,
}

impl Stroke {
    pub(super) fn button(code: KeyCode) -> Self {
        Self { kind: EventType::KEY, code: code.0, from: 0.0, to: 1.0 }
    }

    pub(super) fn axis(axis: Axis) -> Self {
        Self { kind: EventType::ABSOLUTE, code: axis.code.0, from: axis.least, to: axis.most }
    }

    pub(super) fn reversed(self) -> Self {
        Self { from: self.to, to: self.from, ..self }
    }

    /// From its middle back to its start, and from there on to its end.
    pub(super) fn halves(self) -> [Self; 2] {
        [self.from, self.to].map(|to| Self { from: self.from.midpoint(self.to), to, ..self })
    }
}

#[derive(Debug, Default)]
pub(super) struct Layout(Vec<(Stroke, Pad)>);

impl Layout {
    pub(super) fn add(&mut self, stroke: Stroke, pad: Pad) {
        if stroke.from != stroke.to {
            self.0.push((stroke, pad));
        }
    }

    /// For an axis that rests in the middle.
    pub(super) fn add_both_ways(&mut self, stroke: Stroke, directions: [Pad; 2]) {
        stroke.halves().into_iter().zip(directions).for_each(|(half, pad)| self.add(half, pad));
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The parts that `event` moves, and their travel from 0 to 1.
    pub(super) fn translate(&self, event: InputEvent) -> impl Iterator<Item = (Pad, f64)> {
        let moved =
            self.0.iter().filter(move |(it, _)| (it.kind, it.code) == (event.event_type(), event.code()));
        moved.map(move |&(Stroke { from, to, .. }, pad)| {
            (pad, ((f64::from(event.value()) - from) / (to - from)).clamp(0.0, 1.0))
        })
    }
}
