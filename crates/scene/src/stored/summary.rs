//! The first frame of a save or recording: enough for a menu.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use flate2::Compression;
use periapse_game::Tick;
use serde::{Deserialize, Serialize};

use super::container::{HEADER_BYTES, Header, first_frame, push_frame, tag};
use super::packed::{Packed, unpack};
use crate::Diagnostic;

/// More than a header and the longest summary take.
const SUMMARY_BYTES: u64 = 1 << 16;

/// What a list of saves and recordings shows of each.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Summary {
    /// The scene's title.
    pub title: Option<String>,
    /// The tick of a save, or the last tick of a recording. Of a recording that was never finished, an earlier one.
    pub tick: Tick,
    /// Whether time was run back during the flight.
    pub rewound: bool,
    /// Whether a bot gave any of its orders.
    #[serde(default)]
    pub flown_by_bot: bool,
    /// The seed of a save that has an [annex](periapse_game::Annex), as a career does. No other flight may replace it.
    #[serde(default)]
    pub lasting: Option<u64>,
}

impl Summary {
    /// Reads only the start of the file, so it is quick at any size, and blind to damage further on.
    pub fn read(path: &Path) -> Result<Self, Diagnostic> {
        let (name, mut bytes) = (path.display().to_string(), Vec::new());
        File::open(path)
            .and_then(|file| file.take(SUMMARY_BYTES).read_to_end(&mut bytes))
            .map_err(|error| Diagnostic::unreadable(&name, &error))?;
        Header::decode(&bytes)
            .and_then(|_| Self::from_frame(first_frame(&bytes[HEADER_BYTES..]).ok()))
            .map_err(|cause| Diagnostic::new(&name, cause))
    }

    pub(super) fn from_frame(frame: Option<(u8, &[u8])>) -> Result<Self, String> {
        match frame {
            Some((tag::SUMMARY, contents)) => unpack(contents),
            _ => Err("it is truncated or damaged: it has no summary".to_owned()),
        }
    }

    pub(super) fn push_frame(&self, file: &mut Vec<u8>) {
        push_frame(file, tag::SUMMARY, &Packed::new(self, Compression::default()));
    }
}
