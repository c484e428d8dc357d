#![doc = include_str!("../README.md")]

mod camera;
mod command;
mod control;
mod edit;
mod input;
mod launch;
mod lesson;
mod screen;
mod shelf;
mod shipyard;
#[cfg(test)]
mod tests;

pub use command::{Command, KeyLabels, Request};
pub use lesson::Lesson;
pub use shipyard::Shipyard;
