//! Gamepads through the kernel's event devices.

use std::collections::BTreeSet;
use std::os::unix::fs::MetadataExt;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::Duration;
use std::{fs, thread};

use evdev::{AbsoluteAxisCode as Axis, Device, EventSummary, InputEvent, KeyCode};
use periapse_menu::Pad;

use super::split_axis;

const SCAN_INTERVAL: Duration = Duration::from_secs(2);

/// Sony and Nintendo, whose drivers name the top and left buttons by place. The rest go by the Xbox's letters,
/// which the kernel's names have the other way round.
const VENDORS_BY_PLACE: [u16; 2] = [0x054c, 0x057e];

/// Calls `report`, from other threads, with each change of any gamepad that is or will be plugged in.
pub(crate) fn listen(report: impl Fn(Pad, f64) + Clone + Send + 'static) {
    thread::spawn(move || {
        let open: Arc<Mutex<BTreeSet<PathBuf>>> = Arc::default();
        let mut tried = BTreeSet::new();
        loop {
            let present = device_files();
            for (path, _) in present.difference(&tried) {
                let Some((device, model)) = Device::open(path).ok().and_then(recognise) else { continue };
                if open.lock().is_ok_and(|mut open| open.insert(path.clone())) {
                    let (report, open, path) = (report.clone(), open.clone(), path.clone());
                    thread::spawn(move || {
                        follow(device, &model, report);
                        open.lock().is_ok_and(|mut open| open.remove(&path))
                    });
                }
            }
            tried = present;
            thread::sleep(SCAN_INTERVAL);
        }
    });
}

/// Each with the time when its permissions last changed: they are granted a moment after it appears.
fn device_files() -> BTreeSet<(PathBuf, [i64; 2])> {
    let entries = fs::read_dir("/dev/input").into_iter().flatten().flatten();
    entries
        .filter(|entry| entry.file_name().to_string_lossy().starts_with("event"))
        .filter_map(|entry| {
            entry.metadata().ok().map(|about| (entry.path(), [about.ctime(), about.ctime_nsec()]))
        })
        .collect()
}

fn recognise(device: Device) -> Option<(Device, Model)> {
    device.supported_keys().filter(|keys| keys.contains(KeyCode::BTN_SOUTH))?;
    let axes =
        device.get_absinfo().ok()?.map(|(axis, about)| (axis, about.minimum(), about.maximum())).collect();
    let model = Model { axes, by_place: VENDORS_BY_PLACE.contains(&device.input_id().vendor()) };
    Some((device, model))
}

/// Reports until the gamepad is unplugged, and then lets go of everything.
fn follow(mut device: Device, model: &Model, report: impl Fn(Pad, f64)) {
    while let Ok(events) = device.fetch_events() {
        events.flat_map(|event| model.translate(event)).for_each(|(pad, value)| report(pad, value));
    }
    Pad::ALL.iter().for_each(|&pad| report(pad, 0.0));
}

/// How one gamepad numbers its parts.
struct Model {
    /// Each axis, with its least and greatest value.
    axes: Vec<(Axis, i32, i32)>,
    by_place: bool,
}

impl Model {
    fn translate(&self, event: InputEvent) -> Vec<(Pad, f64)> {
        match event.destructure() {
            EventSummary::Key(_, code, value) => {
                self.button(code).map(|pad| (pad, f64::from(value.min(1)))).into_iter().collect()
            }
            EventSummary::AbsoluteAxis(_, axis, value) => self.axis(axis, value),
            _ => Vec::new(),
        }
    }

    fn has(&self, axis: Axis) -> bool {
        self.axes.iter().any(|&(other, ..)| other == axis)
    }

    /// Most pads have the right stick on RX and RY and the triggers on Z and RZ. Over Bluetooth many have the
    /// stick on Z and RZ, and the triggers on the pedals' axes.
    fn triggers(&self) -> [Axis; 2] {
        if self.has(Axis::ABS_RX) { [Axis::ABS_Z, Axis::ABS_RZ] } else { [Axis::ABS_BRAKE, Axis::ABS_GAS] }
    }

    fn button(&self, code: KeyCode) -> Option<Pad> {
        let analogue_triggers = self.has(self.triggers()[0]);
        Some(match code {
            KeyCode::BTN_SOUTH => Pad::South,
            KeyCode::BTN_EAST => Pad::East,
            KeyCode::BTN_NORTH | KeyCode::BTN_WEST if (code == KeyCode::BTN_NORTH) == self.by_place => {
                Pad::North
            }
            KeyCode::BTN_NORTH | KeyCode::BTN_WEST => Pad::West,
            KeyCode::BTN_TL => Pad::LeftBumper,
            KeyCode::BTN_TR => Pad::RightBumper,
            KeyCode::BTN_TL2 if !analogue_triggers => Pad::LeftTrigger,
            KeyCode::BTN_TR2 if !analogue_triggers => Pad::RightTrigger,
            KeyCode::BTN_SELECT => Pad::Select,
            KeyCode::BTN_START => Pad::Start,
            KeyCode::BTN_THUMBL => Pad::LeftStickPress,
            KeyCode::BTN_THUMBR => Pad::RightStickPress,
            KeyCode::BTN_DPAD_UP => Pad::DpadUp,
            KeyCode::BTN_DPAD_DOWN => Pad::DpadDown,
            KeyCode::BTN_DPAD_LEFT => Pad::DpadLeft,
            KeyCode::BTN_DPAD_RIGHT => Pad::DpadRight,
            _ => return None,
        })
    }

    fn axis(&self, axis: Axis, value: i32) -> Vec<(Pad, f64)> {
        let range = self.axes.iter().find(|&&(other, least, most)| other == axis && least < most);
        let Some(&(_, least, most)) = range else { return Vec::new() };
        let travel = (f64::from(value) - f64::from(least)) / (f64::from(most) - f64::from(least));
        let directions = match axis {
            _ if axis == self.triggers()[0] => return vec![(Pad::LeftTrigger, travel)],
            _ if axis == self.triggers()[1] => return vec![(Pad::RightTrigger, travel)],
            Axis::ABS_X => [Pad::LeftStickLeft, Pad::LeftStickRight],
            Axis::ABS_Y => [Pad::LeftStickUp, Pad::LeftStickDown],
            Axis::ABS_RX | Axis::ABS_Z => [Pad::RightStickLeft, Pad::RightStickRight],
            Axis::ABS_RY | Axis::ABS_RZ => [Pad::RightStickUp, Pad::RightStickDown],
            Axis::ABS_HAT0X => [Pad::DpadLeft, Pad::DpadRight],
            Axis::ABS_HAT0Y => [Pad::DpadUp, Pad::DpadDown],
            _ => return Vec::new(),
        };
        split_axis(directions, 2.0 * travel - 1.0)
    }
}

#[cfg(test)]
mod tests {
    use evdev::{AbsoluteAxisEvent, KeyEvent};

    use super::*;

    fn moved(model: &Model, axis: Axis, value: i32) -> Vec<(Pad, f64)> {
        model.translate(AbsoluteAxisEvent::new(axis, value).into())
    }

    fn pressed(model: &Model, code: KeyCode) -> Vec<(Pad, f64)> {
        model.translate(KeyEvent::new(code, 1).into())
    }

    #[test]
    fn a_wired_pad_has_its_triggers_on_z() {
        let axes = vec![(Axis::ABS_Y, -32768, 32767), (Axis::ABS_RX, -32768, 32767), (Axis::ABS_Z, 0, 1000)];
        let model = Model { axes, by_place: false };
        assert_eq!(moved(&model, Axis::ABS_Y, -32768), [(Pad::LeftStickUp, 1.0), (Pad::LeftStickDown, 0.0)]);
        assert_eq!(moved(&model, Axis::ABS_Z, 250), [(Pad::LeftTrigger, 0.25)]);
        assert_eq!(pressed(&model, KeyCode::BTN_TL2), []);
        assert_eq!(pressed(&model, KeyCode::BTN_NORTH), [(Pad::West, 1.0)]);
    }

    #[test]
    fn a_pad_without_rx_has_its_right_stick_on_z() {
        let model = Model { axes: vec![(Axis::ABS_Z, 0, 200)], by_place: true };
        assert_eq!(
            moved(&model, Axis::ABS_Z, 150),
            [(Pad::RightStickLeft, 0.0), (Pad::RightStickRight, 0.5)]
        );
        assert_eq!(pressed(&model, KeyCode::BTN_TL2), [(Pad::LeftTrigger, 1.0)]);
        assert_eq!(pressed(&model, KeyCode::BTN_NORTH), [(Pad::North, 1.0)]);
    }
}
