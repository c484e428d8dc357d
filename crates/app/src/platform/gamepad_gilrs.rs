//! Gamepads through gilrs.

use std::thread;
use std::time::Duration;

use gilrs::ev::filter::axis_dpad_to_button;
use gilrs::{Axis, Button, EventType, Filter, GilrsBuilder};
use periapse_menu::Pad;

/// gilrs returns nothing at once, and for ever, if its own thread has ended; but also for an event that it skips.
const REST: Duration = Duration::from_millis(10);

/// Calls `report`, from another thread, with each change of any gamepad that is or will be plugged in.
pub(crate) fn listen(report: impl Fn(Pad, f64) + Clone + Send + 'static) {
    thread::spawn(move || {
        // The usual filters include a dead zone, which would add to the player's.
        let Ok(mut gamepads) =
            GilrsBuilder::new().with_default_filters(false).set_update_state(false).build()
        else {
            return;
        };
        loop {
            match gamepads.next_event_blocking(None).filter_ev(&axis_dpad_to_button, &mut gamepads) {
                Some(event) => {
                    // The filter compares with the state, which must therefore follow what it gives.
                    gamepads.update(&event);
                    translate(event.event).into_iter().for_each(|(pad, value)| report(pad, value));
                }
                None => thread::sleep(REST),
            }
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

/// An axis from -1 to 1, as the values of its negative and positive directions.
fn split_axis([negative, positive]: [Pad; 2], value: f64) -> Vec<(Pad, f64)> {
    vec![(negative, (-value).clamp(0.0, 1.0)), (positive, value.clamp(0.0, 1.0))]
}
