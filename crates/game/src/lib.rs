//! The rules of Periapse: orders in, events out.

mod class;
mod controls;
mod error;
mod mission;
mod scenario;

pub use class::{
    ArcadeFlight, Class, Corridor, FlightModel, Latch, Motor, Port, PortSize, Radar, STANDARD_GRAVITY, Shield,
    StationKeeping, Thruster, ThrusterKind, Turret, Weapon, WeaponKind,
};
pub use controls::{Attitude, Controls};
pub use error::{Fault, KeyPath, PathStep, SetupError};
pub use glam::DVec2;
pub use mission::{Condition, Mission, MissionGoal, Prompt};
pub use scenario::{
    Appearance, Behaviour, CelestialSpec, Colour, CraftSpec, FieldSpec, Hunt, Instruction, Place, Placement,
    Presentation, Ring, RockMass, RockShape, RockSpec, Rules, Scenario, Site, TimedBurn, TimedOrder,
};
