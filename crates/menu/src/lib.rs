#![doc = include_str!("../README.md")]

mod context;
mod draw;
mod menu;
mod pages;
mod settings;

pub use context::{Choice, Context, Entry, Library};
pub use menu::{Menu, Step};
pub use pages::file_name;
pub use settings::{Bindings, Control, Glow, Key, Layout, Pad, PaletteName, Settings};
