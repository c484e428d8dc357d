#![doc = include_str!("../README.md")]
#![cfg_attr(not(test), warn(clippy::disallowed_methods, clippy::disallowed_types))]

mod angle;
mod cast;
mod chain;
mod clearance;
mod contact;
mod distance;
mod feature;
mod lanes;
mod manifold;
mod overlap;
mod piece;
mod polygon;
mod pose;
mod segment;
mod shape;
mod simd;
mod sweep;
mod time_of_impact;

pub use angle::{angle_of, direction, wrap_angle};
pub use cast::{CastHit, cast_at_edges, cast_ray, cast_shape};
pub use chain::Chain;
pub use clearance::{Uncertainty, clear_time};
pub use contact::{Contact, contacts, sweep_contacts};
pub use distance::{distance, interpenetrate};
pub use glam::DVec2;
pub use manifold::{Manifold, ManifoldPoint, manifold, manifold_on_disc};
pub use overlap::overlap;
pub use piece::Piece;
pub use polygon::{MAX_VERTICES, Polygon, PolygonError};
pub use pose::Pose;
pub use shape::Shape;
#[doc(hidden)]
pub use simd::simd_level;
pub use sweep::Sweep;
pub use time_of_impact::time_of_impact;
