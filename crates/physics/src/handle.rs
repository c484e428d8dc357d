use serde::{Deserialize, Serialize};

/// A body's place in the world's arrays.
pub(crate) type Index = u32;

/// A body. Once it is removed, its handle never names another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct BodyId {
    pub(crate) index: Index,
    pub(crate) generation: u32,
}

impl BodyId {
    /// A small number for indexing your own arrays. A later body may get the index of a removed one.
    #[inline]
    pub fn index(self) -> usize {
        self.index as usize
    }
}

/// A star, planet or moon.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct CelestialId(pub(crate) u32);

impl CelestialId {
    /// Its place in the order in which celestials were added.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A shape that any number of bodies can share.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ShapeId(pub(crate) u32);

impl ShapeId {
    /// Its place in the order in which shapes were added.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A beacon or a zone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct SensorId {
    pub(crate) host: Index,
    pub(crate) serial: u64,
}
