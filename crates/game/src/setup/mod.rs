//! From a scenario to a game: check it, place its bodies, refuse overlaps, and fill the world.

mod field;
mod layout;
mod mission;
mod overlap;
mod periods;
mod region;
mod rocks;
mod roster;
mod scatter;
mod script;
mod start;
mod waves;

pub(crate) use mission::resolve_goals;
pub(crate) use start::start;
