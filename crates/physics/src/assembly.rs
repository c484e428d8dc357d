//! An *assembly* is a set of rigidly joined bodies, its *parts*. Its *root* is the one entry in the body table that
//! moves it. A lone body is its own root. Several parts have a hidden root at their common centre of mass, and each
//! has a fixed mount on that.

use serde::{Deserialize, Serialize};

use crate::Motion;
use crate::handle::Index;

/// A body and all that is joined to it, as one rigid body.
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

/// What is kept for an assembly of several parts, beside its hidden root.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename = "Stack")]
pub(crate) struct AssemblyParts {
    pub(crate) parts: Vec<Index>,
    /// A tree over the parts.
    pub(crate) links: Vec<Link>,
    /// About the common centre of mass, kg m².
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
