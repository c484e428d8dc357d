#![doc = include_str!("../README.md")]

mod archive;
mod foresight;
mod history;
mod journal;
mod moment;
mod notice;
mod pace;
mod playback;
mod runner;
mod seek;
mod slicer;
mod timeline;
mod writer;

pub use history::REWIND_BUDGET_BYTES;
pub use notice::Notice;
pub use pace::{Pace, Restraint, WARP_STEPS};
pub use playback::{Divergence, Playback};
pub use timeline::{Frame, Timeline};
