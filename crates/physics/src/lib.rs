#![doc = include_str!("../README.md")]
#![cfg_attr(not(test), warn(clippy::disallowed_methods, clippy::disallowed_types))]

mod air;
mod assembly;
mod body;
mod broad;
mod coast;
mod compensated;
mod contact;
mod ephemeris;
mod event;
mod handle;
mod kernels;
mod motion;
mod mutual;
mod packed;
mod paged;
mod pair;
mod powered;
mod ride;
mod sensor;
mod series;
mod settings;
mod state;
mod steering;
mod stride;
mod surface;
mod terrain;
mod thrust;
mod verlet;
mod world;

pub use air::{Atmosphere, AtmosphereError};
pub use assembly::Assembly;
pub use body::{BodyDef, Filter};
pub use coast::Coast;
pub use ephemeris::{Celestial, Ephemeris};
pub use event::{Collider, Event, IMPACT_SPEED, Impact};
pub use handle::{BodyId, CelestialId, SensorId, ShapeId};
pub use kernels::Kernels;
pub use motion::Motion;
pub use periapse_geometry::{DVec2, Polygon, Pose, Shape};
pub use settings::{Settings, Tick};
pub use steering::{Aim, Steering};
pub use terrain::{Stretch, Terrain, TerrainDef, TerrainError};
pub use thrust::Thrust;
pub use world::World;
