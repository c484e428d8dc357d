//! Bodies as a file describes them, before they exist: plain data, with units resolved.
//!
//! A field's name is its TOML key unless its documentation gives another. Quantities are SI, and angles are
//! degrees where the name says so.

mod art;
mod art_steps;
mod bodies;
mod check;
mod envelope;
mod ground;
mod placement;
mod presentation;

pub use art::{Art, Marking, Spot};
pub use bodies::{
    Annulus, Behaviour, CelestialSpec, CraftSpec, FieldSpec, Hunt, RockMass, RockShape, RockSpec,
};
pub(crate) use check::{check_celestial, check_craft, check_field, check_rock};
pub use envelope::{AtmosphereSpec, Structure, TerrainSpec};
pub(crate) use ground::terrain_def;
pub(crate) use placement::Base;
pub use placement::{Place, Placement};
pub use presentation::{Appearance, Presentation, Ring, Site};
