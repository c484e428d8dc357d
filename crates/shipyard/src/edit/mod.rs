//! Changes to a design. None of them knows of the screen: places are the design's own, in millimetres.

mod editor;
mod hand;
mod mirror;
mod reshape;
mod sequence;
mod snap;

pub(crate) use editor::{Editor, Refused};
pub(crate) use reshape::{moving_end, stretch_step};
pub(crate) use sequence::check_swap;
