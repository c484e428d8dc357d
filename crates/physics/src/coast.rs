//! One body's future, with no other bodies round it.

mod alone;
mod future;
mod outcome;

pub use future::Coast;
pub use outcome::{Entry, Touchdown};
