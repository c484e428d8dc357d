//! Autopilots: each is a task and its memory, asked what to do on the tick that it names.
//!
//! A task is flown as a series of *legs*: a burn, a wait, the approach to a port, a landing. Whenever one ends, the
//! navigator looks at where the craft really is and chooses the next, so errors never add up. The laws that fly a leg
//! are in `periapse-pilot`, and the burns come from `periapse-orbits`.
//!
//! ```text
//! run → step → descent, rendezvous → voyage → transfer → navigator → leg, hold → follow, ability
//!     → rehearsal → engage, berth
//! ```

mod ability;
mod berth;
mod descent;
mod engage;
mod follow;
mod ground;
mod hold;
mod leg;
mod navigator;
mod rehearsal;
mod rendezvous;
mod run;
mod step;
mod transfer;
mod voyage;

pub(crate) use berth::choose_berth;
pub(crate) use engage::{disengage, engage, plan};
pub(crate) use run::run;
