//! A Periapse game drawn on a canvas: camera, instruments and map.

mod action;
mod input;
mod status;
mod style;

pub use action::{Action, KeyNames};
pub use input::{Button, Pointer, Typed};
pub use status::{Best, Playback, Status};
pub use style::{Palette, Style, Theme};
