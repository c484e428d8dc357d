//! From keys, throttles and guidance to thrust.
//!
//! ```text
//! thrust → demand → allocation → vectoring
//! ```

mod allocation;
mod demand;
mod thrust;
mod vectoring;

pub(crate) use demand::vectored_torque;
pub(crate) use thrust::{cut_throttles, on_burnout, run, set_guidance, set_load};
