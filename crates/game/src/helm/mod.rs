//! From keys, throttles and guidance to thrust.

mod allocation;
mod thrust;

pub(crate) use thrust::{cut_throttles, on_burnout, run, set_guidance, set_load};
