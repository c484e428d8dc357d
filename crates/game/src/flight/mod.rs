//! From keys, throttles and autopilots to thrust.

mod arcade;
mod guidance;
mod helm;
mod keeping;
mod keys;

pub(crate) use keeping::Keeping;
pub use keeping::KeepingStatus;
