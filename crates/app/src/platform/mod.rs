//! What differs between systems: the desktop, the names of keys, gamepads, sound output and standard input.
//!
//! On Linux, gilrs and cpal would need libudev's and ALSA's headers to build, so there the game reads evdev
//! itself and loads ALSA at run time.

pub(crate) mod audio;
pub(crate) mod desktop;
#[cfg_attr(target_os = "linux", path = "gamepad_evdev.rs")]
#[cfg_attr(not(target_os = "linux"), path = "gamepad_gilrs.rs")]
pub(crate) mod gamepad;
pub(crate) mod keyboard;
#[cfg_attr(target_os = "linux", path = "speaker_alsa.rs")]
#[cfg_attr(not(target_os = "linux"), path = "speaker_cpal.rs")]
pub(crate) mod speaker;
pub(crate) mod stdin;

use periapse_menu::Pad;

/// An axis from -1 to 1, as the values of its negative and positive directions.
fn split_axis([negative, positive]: [Pad; 2], value: f64) -> Vec<(Pad, f64)> {
    vec![(negative, (-value).clamp(0.0, 1.0)), (positive, value.clamp(0.0, 1.0))]
}
