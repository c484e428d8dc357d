//! Solid ground on a celestial: relief, a profile and level stretches, and structures that are fixed to it.
//!
//! ```text
//! def ─► relief + profile ─► ground ─► tiles, for contact
//!                                  └─► approach, for the broad phase
//! ```

mod approach;
mod def;
mod ground;
mod placing;
mod profile;
mod queries;
mod relief;
mod tiles;
mod whole;

pub(crate) use approach::Approach;
pub use def::{TerrainDef, TerrainError};
pub use ground::Stretch;
pub use whole::Terrain;
