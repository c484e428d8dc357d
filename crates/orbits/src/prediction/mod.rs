//! The path ahead under the gravity of every celestial, planned burns included.

mod detect;
mod marker;
mod path;
mod predictor;
mod segment;
mod spacing;

pub use marker::{Marker, MarkerKind};
pub use path::{Frame, Path};
pub use predictor::{Horizon, Predictor, Target};
pub use segment::Segment;
