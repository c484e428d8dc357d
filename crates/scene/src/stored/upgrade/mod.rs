//! Bringing a game that an earlier release stored to today's layout.
//!
//! Serde's attributes serve for a field that is new or renamed. Whatever else changes, such as a field that moves to
//! another struct, needs a step here, which rewrites the CBOR before it is decoded. An old file passes through each
//! step from its own revision on, so a step only ever knows two layouts, and is never changed once it is released.
//!
//! A recording's orders need no steps: they are made of public types, which can gain a variant or a field with a
//! default, but never lose one.

mod document;
mod from_1;

use periapse_game::Game;

use self::document::Document;
use super::packed::{UNDECODABLE, decode, inflate, unpack};

/// A step gives `None` if the document is not as that revision wrote it.
type Step = fn(&mut Document) -> Option<()>;

/// Each with the revision that it starts from, in order. A revision that changed no layout has none.
const STEPS: &[(u32, Step)] = &[(1, from_1::upgrade)];

/// Decodes a game's frame from a file of that revision. The error is the cause, in words.
pub(super) fn unpack_game(packed: &[u8], revision: u32) -> Result<Game, String> {
    if steps_from(revision).next().is_none() {
        unpack(packed)
    } else {
        decode(&upgraded(packed, revision)?[..])
    }
}

/// The CBOR of a game's frame, in today's layout.
pub(super) fn upgraded(packed: &[u8], revision: u32) -> Result<Vec<u8>, String> {
    let cbor = inflate(packed)?;
    let mut document = Document::split(&cbor).ok_or(UNDECODABLE)?;
    for (from, step) in steps_from(revision) {
        step(&mut document)
            .ok_or_else(|| format!("it is damaged: it is not laid out as revision {from} was"))?;
    }
    Ok(document.join())
}

fn steps_from(revision: u32) -> impl Iterator<Item = &'static (u32, Step)> {
    STEPS.iter().filter(move |&&(from, _)| from >= revision)
}
