//! A 64-bit digest of any serialisable value, the same on every platform.

use postcard::ser_flavors::Flavor;
use serde::Serialize;

/// FNV-1a's published parameters.
const OFFSET_BASIS: u64 = 0xcbf2_9ce4_8422_2325;
const PRIME: u64 = 0x0100_0000_01b3;

/// Takes the bytes as they are made, so that hashing a million rocks needs no buffer.
struct Digest(u64);

impl Flavor for Digest {
    type Output = u64;

    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(PRIME);
        Ok(())
    }

    fn finalize(self) -> postcard::Result<u64> {
        Ok(self.0)
    }
}

pub(crate) fn of(value: &impl Serialize) -> u64 {
    postcard::serialize_with_flavor(value, Digest(OFFSET_BASIS))
        .expect("the game's state knows all its lengths")
}
