#![doc = include_str!("../README.md")]

mod board;
mod daily;
mod ghost;
mod proof;

pub use board::{Board, Pilot, Run, Unranked};
pub use daily::Daily;
pub use ghost::{Ghost, Pose, Practice};
pub use proof::Rejection;
