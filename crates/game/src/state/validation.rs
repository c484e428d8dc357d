//! What the checks of a loaded state share. A file may be damaged, so every handle and figure that a rule trusts is
//! checked once, on loading.

use periapse_physics::{BodyId, CelestialId, Motion, World};

use crate::{CraftId, PortId};

/// No figure of a real game comes near this, and products of a few such stay finite.
const GREATEST_FIGURE: f64 = 1e60;

/// The part of a stored game that no flight could have left so.
#[derive(Debug, thiserror::Error)]
#[error("the record of its {0} does not fit the rest")]
pub(crate) struct Damaged(pub(super) &'static str);

pub(super) type Validated = Result<(), Damaged>;

pub(super) fn ensure(holds: bool, part: &'static str) -> Validated {
    if holds { Ok(()) } else { Err(Damaged(part)) }
}

/// What the handles in a state may name.
pub(super) struct Handles<'a> {
    pub(super) world: &'a World,
    /// By [`CraftId`], gone or not.
    pub(super) craft: Vec<CraftHandles>,
}

pub(super) struct CraftHandles {
    pub(super) body: BodyId,
    pub(super) ports: usize,
}

impl Handles<'_> {
    pub(super) fn has_celestial(&self, id: CelestialId) -> bool {
        id.index() < self.world.celestials().len()
    }

    pub(super) fn has_craft(&self, id: CraftId) -> bool {
        id.index() < self.craft.len()
    }

    pub(super) fn has_port(&self, id: PortId) -> bool {
        self.craft.get(id.craft.index()).is_some_and(|craft| id.index < craft.ports)
    }

    /// Whether it is a port of a craft that is not gone.
    pub(super) fn has_live_port(&self, id: PortId) -> bool {
        self.has_port(id) && self.world.contains(self.craft[id.craft.index()].body)
    }
}

pub(super) fn are_sane(figures: impl IntoIterator<Item = f64>) -> bool {
    figures.into_iter().all(|figure| figure.abs() < GREATEST_FIGURE)
}

pub(super) fn is_sane(Motion { position, velocity, heading, spin }: Motion) -> bool {
    are_sane([position.x, position.y, velocity.x, velocity.y, heading, spin])
}
