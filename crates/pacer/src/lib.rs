//! The pacer: a pilot that has only a player's keys, and presses them ten times a second at most.
//!
//! Each *technique* is a simple feedback law with some free figures, its *genes*. A seeded search tunes those on the
//! real game, and the best run's key presses become the mission's solution. `cargo xtask solutions` runs it.
//!
//! ```text
//! search → plans → course, glide, golf, fight → cockpit, genes
//! ```

mod cockpit;
mod course;
mod fight;
mod genes;
mod glide;
mod golf;
mod plans;
mod search;

pub use search::{Best, search};
