//! An *assembly* is a set of rigidly joined bodies, its *parts*. Its *root* is the one entry in the body table that
//! moves it. A lone body is its own root. Several parts have a hidden root at their common centre of mass, and each
//! has a fixed mount on that.

use std::collections::BTreeSet;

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

/// The parts that links lead to from `start`, never by way of `avoid`, breadth first.
pub(crate) fn reachable(start: Index, links: &[Link], avoid: Option<Index>) -> Vec<Index> {
    let mut ways: Vec<Link> = links.iter().flat_map(|&(a, b)| [(a, b), (b, a)]).collect();
    // Stable, since sums over the result must follow the order of the links.
    ways.sort_by_key(|&(from, _)| from);
    let (mut found, mut next) = (vec![start], 0);
    // The links of a file that is being checked may not be a tree.
    let mut seen: BTreeSet<Index> = avoid.into_iter().chain([start]).collect();
    while let Some(&here) = found.get(next) {
        let onward = ways[ways.partition_point(|&(from, _)| from < here)..].iter();
        let onward = onward.take_while(|&&(from, _)| from == here).map(|&(_, to)| to);
        found.extend(onward.filter(|&part| seen.insert(part)));
        next += 1;
    }
    found
}
