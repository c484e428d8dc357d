//! The real program in a real window, on an X server or a Wayland compositor of its own, played with real keys.
//!
//! Nothing here waits for a time, only for conditions, so a loaded machine makes it slower but not wrong.
#![cfg(target_os = "linux")]

mod bots;
mod building;
mod desk;
mod desktops;
mod flying;
mod mishaps;
mod session;
mod sway;
mod waiting;
mod x11;
