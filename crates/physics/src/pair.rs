use serde::{Deserialize, Serialize};

use crate::CelestialId;
use crate::handle::Index;

/// A body or a celestial, in four bytes. Celestials sort last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct Solid(u32);

impl Solid {
    const CELESTIAL: u32 = 1 << 31;

    #[inline]
    pub(crate) fn body(index: Index) -> Self {
        Self(index)
    }

    #[inline]
    pub(crate) fn celestial(id: CelestialId) -> Self {
        Self(id.0 | Self::CELESTIAL)
    }

    #[inline]
    pub(crate) fn kind(self) -> SolidKind {
        if self.0 < Self::CELESTIAL {
            SolidKind::Body(self.0)
        } else {
            SolidKind::Celestial(CelestialId(self.0 - Self::CELESTIAL))
        }
    }

    #[inline]
    pub(crate) fn as_body(self) -> Option<Index> {
        match self.kind() {
            SolidKind::Body(index) => Some(index),
            SolidKind::Celestial(_) => None,
        }
    }

    #[inline]
    pub(crate) fn as_celestial(self) -> Option<CelestialId> {
        match self.kind() {
            SolidKind::Body(_) => None,
            SolidKind::Celestial(id) => Some(id),
        }
    }
}

/// A [`Solid`], unpacked.
#[derive(Clone, Copy, Debug)]
pub(crate) enum SolidKind {
    Body(Index),
    Celestial(CelestialId),
}

/// A body and a later solid. There is one way to write each pair, so it does not matter which found the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Pair {
    pub(crate) a: Index,
    pub(crate) b: Solid,
}

impl Pair {
    #[inline]
    pub(crate) fn new(body: Index, other: Solid) -> Self {
        Self { a: body.min(other.0), b: Solid(body.max(other.0)) }
    }
}
