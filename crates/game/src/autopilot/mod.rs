//! Autopilots: each is a task and its memory, asked what to do on the tick that it names.
//!
//! A task is flown as a series of *legs*: a burn, a wait, the approach to a port, a landing. Whenever one ends, the
//! navigator looks at where the craft really is and chooses the next, so errors never add up. The laws that fly a leg
//! are in `periapse-pilot`, and the burns come from `periapse-orbits`. Three things keep the craft safe:
//!
//! 1. Each burn is flown ahead under the true forces, and kept only if its path clears every surface.
//! 2. Each task is *rehearsed* in a copy of the game, with one *tactic* after another, and refused if none works.
//! 3. One *guard*, outside all the tasks, looks for what was not foreseen: surfaces, traffic, a target that moves.
//!
//! ```text
//! the job           run → judge → rehearsal → outcome, apply → engage
//! one decision      step → guard → traffic
//! choosing a leg    descent, rendezvous, tour → voyage → departure, trip → parking → transfer → launch, spiral → navigator
//! flying it         leg → entry, matching, ground, hold → follow, ability
//! ```

mod ability;
mod angles;
mod apply;
mod berth;
mod departure;
mod descent;
mod engage;
mod entry;
mod follow;
mod ground;
mod guard;
mod hold;
mod judge;
mod launch;
mod leg;
mod matching;
mod navigator;
mod outcome;
mod parking;
mod rehearsal;
mod rendezvous;
mod run;
mod spiral;
mod step;
mod tour;
mod traffic;
mod transfer;
mod trip;
mod voyage;

pub(crate) use angles::{hold_attitude, hold_heading, hold_pitch};
pub(crate) use berth::choose_berth;
pub(crate) use engage::{disengage, engage, plan};
pub(crate) use run::run;
