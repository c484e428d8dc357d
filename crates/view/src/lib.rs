#![doc = include_str!("../README.md")]

mod action;
mod assembly;
mod atlas;
mod blueprint;
mod camera;
mod collision;
mod context;
mod director;
mod docking;
mod forecast;
pub mod format;
mod frame;
mod ground;
mod hud;
mod hull;
mod input;
mod leg;
mod lookup;
mod map;
mod messages;
mod noise;
pub mod orders;
mod overflight;
mod status;
mod style;
mod symbols;
mod vessel;
mod view;
mod viewport;
mod world;

pub use action::{Action, KeyNames};
pub use blueprint::blueprint;
pub use input::{Button, Pointer, Typed};
pub use status::{Best, Playback, Status};
pub use style::{Palette, Style, Theme};
pub use view::{Request, View};
