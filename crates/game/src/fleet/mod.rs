//! Craft coming into the game and leaving it. Set-up, orders and wrecks all go by [`add`] and [`remove`].

mod membership;
mod spawn;

pub(crate) use membership::{Arrival, Arrivals, add, remove, withdraw};
pub(crate) use spawn::{bring_in, spawn};
