//! Scene and class files, key by key.
//!
//! Each module declares its tables' keys and reads them into the game's plain data. What takes more than one
//! table to judge (names, overlaps, hulls) is left to the game, whose faults are then traced back to a line.
//!
//! To add a key, declare it, read it, and run `cargo xtask regenerate` for the schema and the manual.

mod aero;
mod armament;
mod art;
mod bodies;
mod catalogue;
mod celestial;
mod class;
mod class_file;
mod class_lookup;
mod condition;
mod design;
mod envelope;
mod equipment;
mod file;
mod format;
mod kinds;
mod mission;
mod order;
mod orders_file;
mod part_kind;
mod placement;
mod presentation;
mod request;
mod stage;

pub(crate) use catalogue::world;
pub(crate) use class_file::BARE_CLASS;
pub(crate) use class_lookup::{ClassOrigin, read_design_file};
pub(crate) use file::{Contents, read_file};
pub(crate) use format::SCENE;
pub use kinds::LONGEST_TIME_S;
pub(crate) use order::ORDERS;
pub use orders_file::read_orders;
pub(crate) use part_kind::{PART_FILE, built_in_kinds, read_part_file};
