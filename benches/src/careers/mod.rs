//! A company that plays a career by a player's orders alone, with the stock designs.

mod company;
mod docking;
mod late;

pub use company::{Company, Flown};
pub use late::grow_old;
