//! Harm: weapons, shields, impacts and wrecks.
//!
//! ```text
//! guns → round        impact → round, split, wreck        shield
//! ```

mod guns;
mod heat;
mod impact;
mod round;
mod shield;
mod split;
mod wreck;

pub(crate) use guns::{arm, order_shot, queue_shot, run_guns, set_trigger};
pub(crate) use heat::on_overheated;
pub(crate) use impact::{on_impact, on_rest};
pub(crate) use round::home;
pub(crate) use shield::on_shield_entered;
