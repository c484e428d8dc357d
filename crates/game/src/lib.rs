#![doc = include_str!("../README.md")]
#![cfg_attr(not(test), warn(clippy::disallowed_methods, clippy::disallowed_types))]

mod agenda;
mod autopilot;
mod class;
mod combat;
mod controls;
mod design;
mod digest;
mod docking;
mod error;
mod event;
mod flight;
mod game;
mod ids;
mod limits;
mod load;
mod mission;
mod order;
mod orders;
mod query;
mod random;
mod scenario;
mod setup;
mod state;

pub use autopilot::{Autopilot, MAX_BURNS, Task};
pub use class::{
    ArcadeFlight, Class, Corridor, FlightModel, Latch, Motor, Port, PortSize, Radar, STANDARD_GRAVITY,
    Shield, StationKeeping, Thruster, ThrusterKind, Turret, Weapon, WeaponKind,
};
pub use controls::{Attitude, Controls};
pub use error::{Fault, KeyPath, PathStep, SetupError};
pub use event::{Event, EventKind};
pub use flight::KeepingStatus;
pub use game::{Game, REVISION};
pub use glam::DVec2;
pub use ids::{CraftId, ObjectId, PortId, TICK_SECONDS, TICKS_PER_SECOND, seconds_in, ticks_in};
pub use limits::{MAX_CELESTIALS, MAX_CRAFT, MAX_PARTS, MAX_ROCKS};
pub use mission::{Condition, GoalView, Mission, MissionGoal, MissionView, Outcome, Par, Prompt, Zone};
pub use order::{Action, Order, Target};
pub use periapse_geometry::{Polygon, Pose, Shape};
pub use periapse_orbits::{Burn, Conic};
pub use periapse_physics::{Assembly, BodyId, CelestialId, Motion, Tick, World};
pub use periapse_pilot::{Allocator, Firing};
pub use query::{Approach, Berthing, Craft, Kind, Object, Orbit, PortView, Round, Totals};
pub use scenario::{
    Appearance, Behaviour, CelestialSpec, Colour, CraftSpec, FieldSpec, Hunt, Instruction, Place, Placement,
    Presentation, Ring, RockMass, RockShape, RockSpec, Rules, Scenario, Site, TimedBurn, TimedOrder,
};
