//! Seeded work that the benchmarks share, so that Periapse and its peers are given exactly the same.

pub mod careers;
mod field;
mod heaps;
mod lines;
mod outlines;
pub mod trips;
mod voyages;

pub use field::{Field, PAN, Rock, SATURN, TICKS_PER_SECOND};
pub use heaps::{Heap, Holder};
pub use lines::short_lines;
pub use outlines::{Encounter, concave_outline, convex_outline, encounters};
pub use voyages::{earth_to_mars, low_orbit};
