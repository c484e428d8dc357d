//! A company that plays a career by a player's orders alone, with the stock designs.

mod company;
mod docking;

pub use company::{Company, Flown};
