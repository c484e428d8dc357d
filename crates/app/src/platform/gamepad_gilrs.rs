//! Gamepads through gilrs.

use std::thread;

use gilrs::{Axis, Button, EventType, Gilrs};
use periapse_menu::Pad;

use super::split_axis;

/// Calls `report`, from another thread, with each change of any gamepad that is or will be plugged in.
pub(crate) fn listen(report: impl Fn(Pad, f64) + Clone + Send + 'static) {
    thread::spawn(move || {
        let Ok(mut gamepads) = Gilrs::new() else { return };
        loop {
            let Some(event) = gamepads.next_event_blocking(None) else { continue };
            translate(event.event).into_iter().for_each(|(pad, value)| report(pad, value));
        }
    });
}

fn translate(event: EventType) -> Vec<(Pad, f64)> {
    match event {
        EventType::ButtonChanged(which, value, _) => button(which).map(|pad| vec![(pad, value.into())]),
        EventType::AxisChanged(which, value, _) => axis(which).map(|pads| split_axis(pads, value.into())),
        EventType::Disconnected => Some(Pad::ALL.iter().map(|&pad| (pad, 0.0)).collect()),
        _ => None,
    }
    .unwrap_or_default()
}

fn button(button: Button) -> Option<Pad> {
    Some(match button {
        Button::South => Pad::South,
        Button::East => Pad::East,
        Button::North => Pad::North,
        Button::West => Pad::West,
        Button::LeftTrigger => Pad::LeftBumper,
        Button::RightTrigger => Pad::RightBumper,
        Button::LeftTrigger2 => Pad::LeftTrigger,
        Button::RightTrigger2 => Pad::RightTrigger,
        Button::Select => Pad::Select,
        Button::Start => Pad::Start,
        Button::LeftThumb => Pad::LeftStickPress,
        Button::RightThumb => Pad::RightStickPress,
        Button::DPadUp => Pad::DpadUp,
        Button::DPadDown => Pad::DpadDown,
        Button::DPadLeft => Pad::DpadLeft,
        Button::DPadRight => Pad::DpadRight,
        _ => return None,
    })
}

fn axis(axis: Axis) -> Option<[Pad; 2]> {
    Some(match axis {
        Axis::LeftStickX => [Pad::LeftStickLeft, Pad::LeftStickRight],
        Axis::LeftStickY => [Pad::LeftStickDown, Pad::LeftStickUp],
        Axis::RightStickX => [Pad::RightStickLeft, Pad::RightStickRight],
        Axis::RightStickY => [Pad::RightStickDown, Pad::RightStickUp],
        _ => return None,
    })
}
