#![doc = include_str!("../README.md")]

mod field;
mod frame;
mod hits;
mod input;
mod painter;
mod panel;
mod scroll;
mod step;
mod style;

pub use field::TextField;
pub use frame::{bracket, frame, sharp};
pub use hits::Hits;
pub use input::{Button, Pointer, Typed};
pub use painter::{Painter, TEXT_SIZE};
pub use panel::Panel;
pub use scroll::Scroll;
pub use step::{Step, cycle};
pub use style::{Palette, Style, Theme};
