#![doc = include_str!("../README.md")]

mod archive;
mod branch;
mod foresight;
mod history;
mod journal;
mod marks;
mod moment;
mod notice;
mod pace;
mod playback;
mod runner;
mod seek;
mod slicer;
mod timeline;
mod trail;
mod writer;

pub use branch::{Branch, Course};
pub use history::REWIND_BUDGET_BYTES;
pub use notice::Notice;
pub use pace::{Pace, Restraint, WARP_STEPS};
pub use playback::{Divergence, Playback};
pub use timeline::{Frame, Timeline};
pub use writer::previous_save;
