//! What is kept of a pile from tick to tick. For how one moves, see `contact/pile.rs`.

use serde::{Deserialize, Serialize};

use crate::handle::Index;
use crate::pair::Solid;

/// The bounds on how many substeps a pile takes in a tick.
pub(crate) const SUBSTEPS: std::ops::RangeInclusive<u32> = 3..=4096;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Pile {
    /// In order. One that is no longer marked as piled has left, and is dropped at the next tick.
    pub(crate) roots: Vec<Index>,
    /// In order of key.
    pub(crate) loads: Vec<Load>,
    pub(crate) substeps: u32,
    /// The deepest dent that a load has made since the last review, as a share of what is allowed.
    pub(crate) strain: f64,
    /// Ticks in a row in which no contact has held a load.
    pub(crate) idle_ticks: u32,
}

/// One convex piece of a solid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct PieceId(pub(crate) Solid, pub(crate) u64);

/// The forces at a manifold's points when the last step ended, N. The next starts from them.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Load {
    pub(crate) key: [PieceId; 2],
    pub(crate) normal: [f64; 2],
    pub(crate) tangent: [f64; 2],
}

impl Pile {
    pub(crate) fn is_valid(&self, bodies: usize) -> bool {
        let is_known = |id: &PieceId| id.0.as_body().is_none_or(|index| (index as usize) < bodies);
        let is_force = |load: &Load| {
            load.key.iter().all(is_known)
                && load.normal.iter().chain(&load.tangent).all(|force| force.is_finite())
        };
        self.roots.is_sorted_by(|a, b| a < b)
            && self.roots.iter().all(|&root| (root as usize) < bodies)
            && self.loads.iter().all(is_force)
            && SUBSTEPS.contains(&self.substeps)
    }

    pub(crate) fn absorb(&mut self, mut other: Self) {
        self.roots.append(&mut other.roots);
        self.roots.sort();
        self.loads.append(&mut other.loads);
        self.loads.sort_by_key(|load| load.key);
        self.substeps = self.substeps.max(other.substeps);
        self.strain = self.strain.max(other.strain);
        self.idle_ticks = self.idle_ticks.min(other.idle_ticks);
    }
}
