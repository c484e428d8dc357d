//! Harm: weapons, shields, impacts and wrecks.
//!
//! ```text
//! defence → guns → round        impact → round, split, knockout, wreck        shield
//! ```

mod defence;
mod guns;
mod heat;
mod impact;
mod knockout;
mod round;
mod shield;
mod split;
mod wreck;

pub(crate) use defence::{defend, run_fuse, switch_defence};
pub(crate) use guns::{arm, fire_beside, order_shot, queue_shot, run_guns, set_trigger};
pub(crate) use heat::on_overheated;
pub(crate) use impact::{on_impact, on_rest};
pub(crate) use round::home;
pub(crate) use shield::on_shield_entered;
pub(crate) use wreck::wreck;
