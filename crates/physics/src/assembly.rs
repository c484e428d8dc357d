use serde::{Deserialize, Serialize};

use crate::Motion;
use crate::handle::Index;

/// A body and all that is joined to it, as one rigid whole.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Assembly {
    /// In kg.
    pub mass: f64,
    /// About the common centre of mass, kg m².
    pub inertia: f64,
    /// Of the common centre of mass.
    pub motion: Motion,
}

pub(crate) type Link = (Index, Index);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Stack {
    pub(crate) parts: Vec<Index>,
    /// A tree over the parts.
    pub(crate) links: Vec<Link>,
    pub(crate) inertia: f64,
}

/// The parts that links lead to from `start`, never by way of `avoid`.
pub(crate) fn reachable(start: Index, links: &[Link], avoid: Option<Index>) -> Vec<Index> {
    let mut found = vec![start];
    let mut next = 0;
    while let Some(&from) = found.get(next) {
        for (here, there) in links.iter().flat_map(|&(a, b)| [(a, b), (b, a)]) {
            if here == from && Some(there) != avoid && !found.contains(&there) {
                found.push(there);
            }
        }
        next += 1;
    }
    found
}
