//! Saves and recordings: the files that must open for ever.
//!
//! ```text
//! header   "\x89PERIAPS", "SAVE" or "RCRD", format, revision, length, CRC-32
//! frame    tag, length, CRC-32 of the contents, CRC-32 of these three, contents (deflated CBOR)
//! frame    ...
//! ```
//!
//! CBOR keeps the names of fields and variants, so the state can grow: a new field takes `#[serde(default)]`,
//! a renamed one `#[serde(rename)]`, and any other change a step in [`upgrade`]. A positional encoding would be faster,
//! but each new field would need a frozen copy of every older type. Deflate removes most of what the names cost.
//!
//! The *format* numbers this layout. The *revision* numbers the simulation's rules and state. A file whose
//! format or revision is newer than ours is refused, because we would drop what we do not know.

mod container;
#[cfg(test)]
mod kept;
mod packed;
mod recorder;
mod recording;
mod save;
mod summary;
mod upgrade;

pub use container::STORED_FORMAT;
pub(crate) use container::{Container, FileKind, MAGIC};
pub use recorder::Recorder;
pub use recording::{Checkpoint, JournalEntry, Mark, Recording};
pub use save::Save;
pub use summary::Summary;
