#![doc = include_str!("../README.md")]
#![cfg_attr(not(test), warn(clippy::disallowed_methods, clippy::disallowed_types))]

// No group imports from one below it. docs/architecture.md has the map.

// Plain data.
mod class;
mod colour;
mod condition;
mod controls;
mod digest;
mod error;
mod event;
mod ids;
pub mod limits;
mod names;
mod order;
mod parcel;
mod placing;
mod random;
mod refusal;
mod rough;
mod scenario;
mod score;
mod spec;
mod totals;
mod tour;

// The state, and looking at it.
mod game;
mod query;
mod state;

// What every rule uses.
mod body;
mod emit;
mod wake;

// The rules.
mod air;
mod arcade;
mod autopilot;
mod behaviour;
mod combat;
mod docking;
mod fleet;
mod helm;
mod keeping;
mod manual;
mod mission;
mod staging;
mod storm;

// Starting and running a game.
mod advance;
mod execute;
mod mission_view;
mod overseer;
mod setup;
mod solution;
mod waiting;
mod watch;
mod waves;

pub use class::{
    Aero, ArcadeFlight, Class, Corridor, Fitting, FlightModel, Latch, Motor, Parachute, Port, PortSize,
    Radar, STANDARD_GRAVITY, Shield, Stage, StationKeeping, Thruster, ThrusterKind, Turret, Weapon,
    WeaponKind,
};
pub use colour::Colour;
pub use condition::{Condition, TaskKind};
pub use controls::{Attitude, Controls};
pub use error::{Fault, KeyPath, PathStep, SetupError};
pub use event::{Event, EventKind};
pub use game::{Game, REVISION};
pub use glam::DVec2;
pub use ids::{
    Anchor, Berthing, CraftId, ObjectId, PortId, SiteId, TICK_SECONDS, TICKS_PER_SECOND, seconds_in, ticks_in,
};
pub use limits::{MAX_BURNS, MAX_CELESTIALS, MAX_CRAFT, MAX_PARTS, MAX_ROCKS};
pub use mission_view::{GoalView, MissionView, Screen, Zone};
pub use order::{
    Action, Command, Conditional, Fuelling, Instruction, NewCraft, Order, Target, TimedBurn, TimedOrder,
};
pub use overseer::Overseer;
pub use parcel::{Annex, Parcel};
pub use periapse_geometry::{Polygon, Pose, Shape};
pub use periapse_orbits::{Braking, Burn, Conic, PlanError};
pub use periapse_physics::{
    AirPeaks, Airflow, Assembly, Atmosphere, BodyId, CanopyState, CelestialId, Entry, Motion, Stretch,
    Terrain, Tick, Touchdown, World,
};
pub use periapse_pilot::{Allocator, Axis, Firing};
pub use query::{
    Approach, Craft, KeepingStatus, Kind, Object, Orbit, PortView, Round, StageBudget, StormView, Threat,
};
pub use refusal::Refusal;
pub use scenario::{
    Challenge, ChallengeKind, Fingerprint, Medal, Mission, MissionGoal, Prompt, Ranking, Rules, Scenario,
    Storm, Wave,
};
pub use score::{Outcome, Par};
pub use solution::Solution;
pub use spec::{
    Annulus, Appearance, AtmosphereSpec, Behaviour, CelestialSpec, CraftSpec, FieldSpec, Hunt, Place,
    Placement, Presentation, Ring, RockMass, RockShape, RockSpec, Site, Structure, TerrainSpec,
};
pub use spec::{Art, Marking, Spot};
pub use state::{Autopilot, Duty, Itinerary, Pickup, PickupKind, Split, Task, Well};
pub use totals::Totals;
pub use tour::Tour;
pub use watch::{Outlook, Watch};
