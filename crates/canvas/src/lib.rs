#![doc = include_str!("../README.md")]

mod arc;
mod canvas;
mod color;
mod dash;
mod font;
mod rect;
mod text;

pub use canvas::{Canvas, Pen, Segment};
pub use color::Color;
pub use dash::Dash;
pub use glam::{DVec2, dvec2};
pub use rect::Rect;
pub use text::{Align, TextStyle};
