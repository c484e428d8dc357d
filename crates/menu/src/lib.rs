#![doc = include_str!("../README.md")]

mod card;
mod context;
mod draw;
mod file_name;
mod menu;
mod pages;
mod settings;

pub use context::{CareerStep, ChallengeEntry, Choice, Context, Entry, Library};
pub use file_name::file_name;
pub use menu::Menu;
pub use periapse_widgets::Step;
pub use settings::{Bindings, Control, Glow, Key, Layout, Pad, PaletteName, Settings};
