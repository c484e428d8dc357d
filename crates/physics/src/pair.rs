use crate::CelestialId;
use crate::handle::Index;

/// A body or a celestial, in four bytes. Celestials sort last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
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

    /// The body's index, or else the celestial.
    #[inline]
    pub(crate) fn as_body(self) -> Result<Index, CelestialId> {
        if self.0 < Self::CELESTIAL { Ok(self.0) } else { Err(CelestialId(self.0 - Self::CELESTIAL)) }
    }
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
