#![doc = include_str!("../README.md")]

mod fault;
mod instruments;
mod line;
mod link;
mod reply;
mod session;
mod snapshots;
mod step;

pub use link::{Link, News};
pub use session::Session;
