//! What a kind of craft is made of, as plain data.
//!
//! A field's name is its TOML key unless its documentation gives another. Quantities are SI, and angles are
//! degrees where the name says so.

mod aero;
mod armament;
mod check;
mod definition;
mod equipment;
mod geometry;
mod port;
mod prepared;
mod staging;
mod thruster;

pub use aero::{Aero, Parachute};
pub use armament::{Motor, Radar, Turret, Weapon, WeaponKind};
pub(crate) use check::check_hull;
pub use definition::{Class, Fitting, Stage};
pub use equipment::{ArcadeFlight, FlightModel, Shield, StationKeeping};
pub(crate) use geometry::{facing, is_clear};
pub(crate) use port::mated_pose;
pub use port::{Corridor, Latch, Port, PortSize};
pub(crate) use prepared::PreparedClass;
pub use thruster::{STANDARD_GRAVITY, Thruster, ThrusterKind};
