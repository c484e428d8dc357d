//! The flight as a whole: what `periapse play` and `periapse run` both drive.
//!
//! Each file calls only the methods of those after it: `lifecycle`, `flying`, `following`, `files`, `rewinding`,
//! `state`.

mod files;
mod flying;
mod following;
mod lifecycle;
mod rewinding;
mod state;

pub use flying::Frame;
pub use state::Timeline;
