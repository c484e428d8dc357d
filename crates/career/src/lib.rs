#![doc = include_str!("../README.md")]
#![cfg_attr(not(test), warn(clippy::disallowed_methods, clippy::disallowed_types))]

// No group imports from one below it.

// Plain data.
mod blueprint;
mod books;
mod charter;
mod deal;
mod skill;
mod stored;
mod template;

// Looking at a career.
mod board;
mod career;
mod coasting;
mod pricing;

// The rules.
mod command;
mod contracts;
mod desk;
mod disposal;
mod flight_plan;
mod fuelling;
mod rounds;
mod shipbuilding;
mod stations;

// Starting and running one.
mod founding;
mod news;
mod orders;
mod quote;
mod run;
#[cfg(test)]
mod tests;

pub use blueprint::Blueprint;
pub use board::Draft;
pub use books::{Contract, Entry};
pub use career::{Career, First, Owner, Standing};
pub use coasting::time_to_fall;
pub use deal::{Deal, Offer, Ship, Yard};
pub use founding::found;
pub use periapse_design::Dollars;
pub use pricing::Bill;
pub use quote::quote;
pub use run::{advance_until, give};
pub use skill::Skill;
