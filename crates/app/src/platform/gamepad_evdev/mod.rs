//! Gamepads through the kernel's event devices.

mod database;
mod guess;
mod layout;
mod parts;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::io::ErrorKind;
use std::os::unix::fs::MetadataExt;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::Duration;
use std::{fs, thread};

use evdev::Device;
use periapse_menu::Pad;

use self::database::Guid;
use self::layout::Layout;
use self::parts::Parts;
use crate::verbose;

const SCAN_INTERVAL: Duration = Duration::from_secs(2);

/// Calls `report`, from other threads, with each change of any gamepad that is or will be plugged in.
pub(crate) fn listen(report: impl Fn(Pad, f64) + Clone + Send + 'static) {
    thread::spawn(move || {
        let open: Arc<Mutex<BTreeSet<PathBuf>>> = Arc::default();
        let mut tried = BTreeSet::new();
        loop {
            let present = device_files();
            for (path, _) in present.difference(&tried) {
                let Some((device, layout)) = Device::open(path).ok().and_then(recognise) else { continue };
                if open.lock().is_ok_and(|mut open| open.insert(path.clone())) {
                    let (report, open, path) = (report.clone(), open.clone(), path.clone());
                    thread::spawn(move || {
                        follow(device, &layout, report);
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

fn recognise(device: Device) -> Option<(Device, Layout)> {
    let (id, name) = (device.input_id(), device.name().unwrap_or_default());
    let parts = Parts::new(
        device.supported_keys()?.iter(),
        device.get_absinfo().ok()?.map(|(code, about)| (code, about.minimum(), about.maximum())),
    )?;
    let own = std::env::var("SDL_GAMECONTROLLERCONFIG").unwrap_or_default();
    let listed = database::look_up(&own, Guid::of(id.clone(), name), &parts);
    let whence = if listed.is_some() { "SDL's database" } else { "a guess" };
    verbose::note(format_args!("gamepad {name}, laid out by {whence}"));
    let layout = listed.unwrap_or_else(|| guess::layout(id.vendor(), &parts));
    Some((device, layout))
}

/// Reports until the gamepad is unplugged, and then lets go of everything.
fn follow(mut device: Device, layout: &Layout, report: impl Fn(Pad, f64)) {
    loop {
        match device.fetch_events() {
            Ok(events) => {
                events.flat_map(|event| layout.translate(event)).for_each(|(pad, value)| report(pad, value))
            }
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(_) => return Pad::ALL.iter().for_each(|&pad| report(pad, 0.0)),
        }
    }
}
