//! Harm: impacts, wrecks, weapons, shields and hostile craft.

mod aim;
mod behaviour;
mod guns;
mod impact;
mod round;
mod shield;
mod split;
mod wreck;

pub(crate) use aim::intercept;
