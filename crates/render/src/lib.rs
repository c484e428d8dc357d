#![doc = include_str!("../README.md")]

mod advice;
mod error;
mod gpu;
mod lines;
mod offscreen;
mod screen;

pub use error::RenderError;
pub use lines::{Blend, LineRenderer, Target};
pub use offscreen::{Offscreen, Picture};
pub use screen::Screen;
/// The version of wgpu whose types this crate takes.
pub use wgpu;
