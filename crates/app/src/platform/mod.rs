//! What differs between systems: the desktop, the names of keys, gamepads, sound, signals and standard input.
//!
//! On Linux, gilrs and cpal would need libudev's and ALSA's headers to build, so there the game reads evdev
//! itself and loads ALSA at run time.

pub(crate) mod audio;
#[cfg(windows)]
pub(crate) mod console;
pub(crate) mod desktop;
pub(crate) mod full_screen;
#[cfg_attr(target_os = "linux", path = "gamepad_evdev/mod.rs")]
#[cfg_attr(not(target_os = "linux"), path = "gamepad_gilrs.rs")]
pub(crate) mod gamepad;
pub(crate) mod interrupt;
pub(crate) mod keyboard;
#[cfg_attr(target_os = "linux", path = "speaker_alsa.rs")]
#[cfg_attr(not(target_os = "linux"), path = "speaker_cpal.rs")]
pub(crate) mod speaker;
pub(crate) mod stdin;
pub(crate) mod wheel;
