//! The orders that keys give.
//!
//! Most keys go through [`View::command`](crate::View::command), which asks this module and shows why if a key can
//! give no order. The flight keys (thrust, turn, slide, throttle, stop and fire) give nothing there. Whoever runs
//! the game asks [`on_press`] for each press as well, and [`on_hold`] once a frame.

mod aim;
mod docked;
mod flight;
mod meaning;
mod situational;
mod targets;

pub use aim::Aim;
pub use flight::{HeldKeys, Steering, on_hold, on_press};
pub(crate) use meaning::{Meaning, OrderKey, ViewKey, meaning_of, release_key};
pub(crate) use targets::neighbouring_target;
