//! From keys, throttles and guidance to thrust.
//!
//! ```text
//! thrust → demand, holding → stabiliser, allocation → vectoring
//! ```

mod allocation;
mod demand;
mod holding;
mod stabiliser;
mod thrust;
mod vectoring;

pub(crate) use holding::{is_pushing, steering, vectored_torque};
pub(crate) use thrust::{
    Crews, cut_throttles, on_burnout, on_steering_ended, run, set_engines, set_guidance, set_load,
};
