//! Where a design is tried out, and how far it would get.

mod flight;
mod reach;
mod trial;
mod world;

pub(crate) use flight::{crewed_by, test_flight};
pub(crate) use reach::Reach;
pub(crate) use trial::Trial;
#[cfg(test)]
pub(crate) use trial::Verdict;
pub(crate) use world::World;
