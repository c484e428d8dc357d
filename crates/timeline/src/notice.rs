//! What a timeline has to tell the player.

use std::fmt;
use std::path::PathBuf;

use periapse_game::REVISION;
use periapse_scene::WriteError;

use crate::Divergence;

/// News of files and recordings. `Display` gives one sentence for the screen.
#[derive(Debug)]
#[non_exhaustive]
pub enum Notice {
    /// A save that was asked for is on the disk.
    Saved(PathBuf),
    /// A save or the recording could not be written. The old file and the flight are whole.
    WriteFailed(WriteError),
    /// A file that we cannot read stood where a save belongs, and was renamed to this.
    SetAside(PathBuf),
    /// The recording was made under this revision of the rules, so it is played from checkpoint to checkpoint.
    OtherRules(u32),
    /// The recording was never finished, and ends within seconds of where its flight did.
    Unfinished,
    /// Playing the recording gave another state than flying it did.
    Diverged(Divergence),
}

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Saved(path) => write!(f, "saved as {}", path.file_stem().unwrap_or_default().display()),
            Self::WriteFailed(error) => error.fmt(f),
            Self::SetAside(path) => {
                write!(f, "an unreadable file was in the way, and is kept as {}", path.display())
            }
            Self::OtherRules(revision) => write!(
                f,
                "recorded under revision {revision} of the rules, not {REVISION}: played from checkpoint to checkpoint"
            ),
            Self::Unfinished => {
                f.write_str("this recording was never finished: it plays as far as it was written")
            }
            Self::Diverged(divergence) => divergence.fmt(f),
        }
    }
}
