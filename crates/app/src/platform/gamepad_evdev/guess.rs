//! The layout of a device that is not in the database.

use evdev::{AbsoluteAxisCode as Code, KeyCode};
use periapse_menu::Pad::{self, *};

use super::layout::{LEFT_X, LEFT_Y, Layout, RIGHT_X, RIGHT_Y, Stroke};
use super::parts::Parts;

/// Sony and Nintendo, whose drivers name the top and left buttons by place. The rest go by the Xbox's letters,
/// which the kernel's names have the other way round.
const VENDORS_BY_PLACE: [u16; 2] = [0x054c, 0x057e];

/// The buttons of a PS4's pad, which most plain ones copy, in the order in which it reports them.
const IN_ORDER: [Pad; 12] = [
    West,
    South,
    East,
    North,
    LeftBumper,
    RightBumper,
    LeftTrigger,
    RightTrigger,
    Select,
    Start,
    LeftStickPress,
    RightStickPress,
];

const BY_NAME: [(KeyCode, Pad); 14] = [
    (KeyCode::BTN_SOUTH, South),
    (KeyCode::BTN_EAST, East),
    (KeyCode::BTN_TL, LeftBumper),
    (KeyCode::BTN_TR, RightBumper),
    (KeyCode::BTN_TL2, LeftTrigger),
    (KeyCode::BTN_TR2, RightTrigger),
    (KeyCode::BTN_SELECT, Select),
    (KeyCode::BTN_START, Start),
    (KeyCode::BTN_THUMBL, LeftStickPress),
    (KeyCode::BTN_THUMBR, RightStickPress),
    (KeyCode::BTN_DPAD_UP, DpadUp),
    (KeyCode::BTN_DPAD_DOWN, DpadDown),
    (KeyCode::BTN_DPAD_LEFT, DpadLeft),
    (KeyCode::BTN_DPAD_RIGHT, DpadRight),
];

pub(super) fn layout(vendor: u16, parts: &Parts) -> Layout {
    const R_XY: [Code; 2] = [Code::ABS_RX, Code::ABS_RY];
    const Z_RZ: [Code; 2] = [Code::ABS_Z, Code::ABS_RZ];
    const PEDALS: [Code; 2] = [Code::ABS_BRAKE, Code::ABS_GAS];
    let pair = |[first, second]: [Code; 2]| Some([parts.axis(first)?, parts.axis(second)?].map(Stroke::axis));
    let is_joystick = !parts.has_button(KeyCode::BTN_SOUTH);
    // With no driver of its own, a pad's buttons get the kernel's codes in turn, and so it has a "C" and a "Z".
    // Those made for Android skip to the right names, and have their triggers on the pedals' axes.
    let is_like_ps4 =
        parts.has_button(KeyCode::BTN_C) && pair(R_XY).and(pair(Z_RZ)).is_some() && pair(PEDALS).is_none();
    let (right_stick, triggers) = match pair(R_XY) {
        // Its other axes may be throttles, which stay where they are left and would fly the ship unasked.
        _ if is_joystick => (None, None),
        Some(_) if is_like_ps4 => (pair(Z_RZ), pair(R_XY)),
        Some(stick) => (Some(stick), pair(Z_RZ)),
        None => (pair(Z_RZ), pair(PEDALS)),
    };

    let mut layout = Layout::default();
    let hat = parts.hats.first().map(|hat| hat.map(Stroke::axis));
    for (axes, directions) in [
        (pair([Code::ABS_X, Code::ABS_Y]), [LEFT_X, LEFT_Y]),
        (right_stick, [RIGHT_X, RIGHT_Y]),
        (hat, [[DpadLeft, DpadRight], [DpadUp, DpadDown]]),
    ] {
        axes.into_iter().flatten().zip(directions).for_each(|(axis, pads)| layout.add_both_ways(axis, pads));
    }
    triggers
        .into_iter()
        .flatten()
        .zip([LeftTrigger, RightTrigger])
        .for_each(|(axis, pad)| layout.add(axis, pad));

    let buttons: Vec<_> = if is_joystick || is_like_ps4 {
        parts.buttons.iter().copied().zip(IN_ORDER).collect()
    } else {
        let top_and_left = if VENDORS_BY_PLACE.contains(&vendor) { [North, West] } else { [West, North] };
        [KeyCode::BTN_NORTH, KeyCode::BTN_WEST].into_iter().zip(top_and_left).chain(BY_NAME).collect()
    };
    for (code, pad) in buttons {
        // A trigger that has an axis often has a switch too, which would jump it to full.
        if triggers.is_none() || !matches!(pad, LeftTrigger | RightTrigger) {
            layout.add(Stroke::button(code), pad);
        }
    }
    layout
}
