//! Devices as the kernel describes them, and what their events come to.

use evdev::{AbsoluteAxisCode as Code, AbsoluteAxisEvent, BusType, InputId, KeyCode, KeyEvent};
use periapse_menu::Pad::{self, *};

use super::database::{DATABASE, Guid, layout_of, look_up};
use super::guess;
use super::layout::Layout;
use super::parts::Parts;

const SIX_AXES: [Code; 6] = [Code::ABS_X, Code::ABS_Y, Code::ABS_Z, Code::ABS_RX, Code::ABS_RY, Code::ABS_RZ];

/// These buttons, these axes from 0 to 200, and a hat.
fn parts(buttons: impl IntoIterator<Item = u16>, axes: &[Code]) -> Parts {
    let hat = [Code::ABS_HAT0X, Code::ABS_HAT0Y].map(|code| (code, -1, 1));
    Parts::new(buttons.into_iter().map(KeyCode), axes.iter().map(|&code| (code, 0, 200)).chain(hat)).unwrap()
}

/// As the generic driver gives a PS4's pad.
fn plain_ps4() -> Parts {
    parts(0x130..=0x13d, &SIX_AXES)
}

/// As Sony's driver gives it.
fn driven_ps4() -> Parts {
    parts([0x130, 0x131, 0x133, 0x134].into_iter().chain(0x136..=0x13e), &SIX_AXES)
}

fn usb(vendor: u16, product: u16, version: u16) -> Guid {
    Guid::of(InputId::new(BusType::BUS_USB, vendor, product, version), "")
}

fn moved(layout: &Layout, axis: Code, value: i32) -> Vec<(Pad, f64)> {
    layout.translate(AbsoluteAxisEvent::new(axis, value).into()).collect()
}

fn pressed(layout: &Layout, code: KeyCode) -> Vec<Pad> {
    layout.translate(KeyEvent::new(code, 1).into()).map(|(pad, _)| pad).collect()
}

#[test]
fn a_pad_with_the_ps4s_layout_has_its_right_stick_on_z_whether_it_is_listed_or_not() {
    let listed = |guid| look_up("", guid, &plain_ps4()).unwrap();
    let layouts = [
        listed(usb(0x054c, 0x05c4, 0x0111)),
        listed(usb(0x054c, 0x05c4, 0x0222)),
        guess::layout(1, &plain_ps4()),
    ];
    for layout in layouts {
        assert_eq!(moved(&layout, Code::ABS_Z, 150), [(RightStickLeft, 0.0), (RightStickRight, 0.5)]);
        assert_eq!(moved(&layout, Code::ABS_RY, 50), [(RightTrigger, 0.25)]);
        assert_eq!(pressed(&layout, KeyCode::BTN_EAST), [South]);
        assert_eq!(pressed(&layout, KeyCode::BTN_TL), []);
        assert!(moved(&layout, Code::ABS_HAT0Y, -1).contains(&(DpadUp, 1.0)));
    }
}

#[test]
fn under_sonys_driver_the_same_pad_has_its_triggers_on_z() {
    let listed = |version| look_up("", usb(0x054c, 0x05c4, version), &driven_ps4()).unwrap();
    for layout in [listed(0x8111), listed(0x8222), guess::layout(0x054c, &driven_ps4())] {
        assert_eq!(moved(&layout, Code::ABS_Z, 50), [(LeftTrigger, 0.25)]);
        assert_eq!(moved(&layout, Code::ABS_RY, 0), [(RightStickUp, 1.0), (RightStickDown, 0.0)]);
        assert_eq!(pressed(&layout, KeyCode::BTN_NORTH), [North]);
        assert_eq!(pressed(&layout, KeyCode::BTN_TL2), []);
    }
}

#[test]
fn a_pad_that_calls_itself_a_joystick_is_heard() {
    let joystick = parts(0x120..=0x12b, &[Code::ABS_X, Code::ABS_Y, Code::ABS_Z, Code::ABS_RX, Code::ABS_RZ]);
    let (listed, guessed) =
        (look_up("", usb(0x0079, 0x0006, 0x0107), &joystick).unwrap(), guess::layout(1, &joystick));
    assert_eq!(pressed(&listed, KeyCode::BTN_THUMB2), [South]);
    assert_eq!(moved(&listed, Code::ABS_RZ, 200), [(RightStickUp, 0.0), (RightStickDown, 1.0)]);
    assert_eq!(pressed(&guessed, KeyCode::BTN_BASE2), [RightTrigger]);
    assert_eq!(moved(&guessed, Code::ABS_X, 0), [(LeftStickLeft, 1.0), (LeftStickRight, 0.0)]);
    assert_eq!(moved(&guessed, Code::ABS_Z, 0), [], "it may be a throttle");
}

#[test]
fn an_unlisted_pad_goes_by_the_kernels_names() {
    let wired = guess::layout(1, &driven_ps4());
    assert_eq!(pressed(&wired, KeyCode::BTN_NORTH), [West]);
    let without_rx = guess::layout(1, &parts(0x130..=0x13e, &[Code::ABS_Z, Code::ABS_RZ]));
    assert_eq!(moved(&without_rx, Code::ABS_Z, 150), [(RightStickLeft, 0.0), (RightStickRight, 0.5)]);
    assert_eq!(pressed(&without_rx, KeyCode::BTN_TL2), [LeftTrigger]);
}

#[test]
fn a_touchpad_is_no_gamepad_and_a_keyboards_keys_are_numbered_last() {
    assert!(Parts::new([KeyCode::BTN_LEFT, KeyCode::BTN_TOUCH].into_iter(), [].into_iter()).is_none());
    assert_eq!(parts([KeyCode::KEY_BACK.0, 0x130], &[]).buttons, [KeyCode::BTN_SOUTH, KeyCode::KEY_BACK]);
}

#[test]
fn the_players_own_row_comes_first_unless_it_does_not_fit() {
    let own = |mapping: &str| {
        let row = format!("nonsense\n0300abcd4c050000c405000022020000,Mine,{mapping},platform:Linux,");
        look_up(&row, usb(0x054c, 0x05c4, 0x0111), &plain_ps4()).unwrap()
    };
    let layout = own("a:b0,leftx:a0~,lefttrigger:+a1,righttrigger:-a1,-righty:b1");
    assert_eq!(moved(&layout, Code::ABS_X, 0), [(LeftStickLeft, 0.0), (LeftStickRight, 1.0)]);
    assert_eq!(moved(&layout, Code::ABS_Y, 50), [(LeftTrigger, 0.0), (RightTrigger, 0.5)]);
    assert_eq!(pressed(&layout, KeyCode::BTN_EAST), [RightStickUp]);
    for unfit in ["a:b99", "a:é", "a:", "a:h0.3", "leftx:-", ""] {
        assert_eq!(pressed(&own(unfit), KeyCode::BTN_EAST), [South], "{unfit}");
    }
}

#[test]
fn a_device_with_no_vendor_is_known_by_its_name() {
    let guid = Guid::of(InputId::new(BusType::BUS_BLUETOOTH, 0, 0, 0), "Lic Pro Controller");
    assert!(Some(guid) == Guid::parse("050000004c69632050726f20436f6e00"));
}

#[test]
fn every_row_of_the_database_is_understood() {
    let axes = (0..0x40).map(|code| (Code(code), -1, 1));
    let everything = Parts::new((0x120..0x300).map(KeyCode), axes).unwrap();
    let rows: Vec<_> = DATABASE.lines().filter(|row| !row.starts_with('#')).collect();
    assert!(rows.len() > 700);
    for row in rows {
        let [guid, _, mapping] = row.splitn(3, ',').collect::<Vec<_>>()[..] else { panic!("{row}") };
        assert!(Guid::parse(guid).is_some() && layout_of(mapping, &everything).is_some(), "{row}");
    }
}
