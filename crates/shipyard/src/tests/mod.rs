//! These reach the editor itself, so they are within the crate.

mod editing;
mod files;
mod launchers;
mod parts;
mod problems;
mod random;
mod rig;
mod screen;
mod stock;
