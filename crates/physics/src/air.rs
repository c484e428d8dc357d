//! Air: what it is like where a body flies, and what it does to one.

mod atmosphere;

pub use atmosphere::{Atmosphere, AtmosphereError};
