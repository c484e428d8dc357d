#![doc = include_str!("../README.md")]
#![cfg_attr(not(test), warn(clippy::disallowed_methods, clippy::disallowed_types))]

// Plain data.
mod design;
mod dollars;
mod kind;
mod outline;
mod part;
mod problem;

// What follows from it, in order.
mod assembly;
mod figures;
mod flightworthiness;
mod fuelling;
mod staging;
mod structure;
mod survey;

pub use design::{Design, Launch, MAX_DESIGN_PARTS, Start};
pub use dollars::Dollars;
pub use figures::{Figures, Ground};
pub use glam::I64Vec2;
pub use kind::{Category, PartKind, Propellant, Role};
pub use outline::{Bounds, Face, Outline, to_metres, to_millimetres};
pub use part::{MAX_REACH_MM, Part, PartId};
pub use problem::{Problem, Trouble};
pub use staging::{StageParts, Staging};
pub use structure::{Joint, Structure};
pub use survey::Survey;
