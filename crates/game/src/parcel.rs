//! Data that the game keeps for rules above it, and does not read.

use std::any::Any;
use std::fmt;
use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_bytes::ByteBuf;

/// Bytes that are saved, hashed and recorded as they are. Clones share them, and what they have been decoded to.
#[derive(Clone)]
pub struct Parcel(Arc<Contents>);

struct Contents {
    bytes: Vec<u8>,
    decoded: OnceLock<Box<dyn Any + Send + Sync>>,
}

impl Parcel {
    /// One that holds these bytes.
    pub fn new(bytes: Vec<u8>) -> Self {
        Self(Arc::new(Contents { bytes, decoded: OnceLock::new() }))
    }

    /// What `decode` makes of its bytes, which is worked out only once. None if it was first opened as another type.
    pub fn open<T: Any + Send + Sync>(&self, decode: impl FnOnce(&[u8]) -> T) -> Option<&T> {
        self.0.decoded.get_or_init(|| Box::new(decode(&self.0.bytes))).downcast_ref()
    }
}

/// All the state of the rules above a game, such as a career's. It is saved and rewound with the flight.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Annex {
    /// What is settled at the start. It stands apart so that it need not be encoded again with each change.
    pub fixed: Parcel,
    /// The rest.
    pub changing: Parcel,
}

impl Annex {
    /// One of these two parts.
    pub fn new(fixed: Parcel, changing: Parcel) -> Self {
        Self { fixed, changing }
    }
}

impl PartialEq for Parcel {
    fn eq(&self, other: &Self) -> bool {
        self.0.bytes == other.0.bytes
    }
}

impl fmt::Debug for Parcel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Parcel({} bytes)", self.0.bytes.len())
    }
}

impl Serialize for Parcel {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(&self.0.bytes)
    }
}

impl<'de> Deserialize<'de> for Parcel {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        ByteBuf::deserialize(deserializer).map(|bytes| Self::new(bytes.into_vec()))
    }
}
