//! Why a request was not carried out.

use std::path::PathBuf;

use periapse_game::SetupError;
use periapse_scene::{Diagnostic, WriteError};

/// `Display` gives the `error` of the reply.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Fault {
    #[error("the line is longer than {0} MiB")]
    TooLong(usize),
    #[error("the line is not JSON: {0}{1}")]
    NotJson(serde_json::Error, &'static str),
    #[error("a request is a JSON object, such as {{\"op\": \"step\", \"for\": 1}}")]
    NotAnObject,
    #[error("{}{}", .0.cause(), .0.help().map(|help| format!("; {help}")).unwrap_or_default())]
    Request(#[from] Diagnostic),
    #[error("there is no snapshot {0}{1}")]
    NoSuchSnapshot(u64, &'static str),
    #[error("the {count} snapshots fill the {gib} GiB that they may take; `forget` some")]
    SnapshotsFull { count: usize, gib: u64 },
    #[error("a flight holds at most {0} orders; save it, and go on from the save")]
    TooManyOrders(usize),
    #[error("{0} and {1} have touched, which ends the flight; `restore` or `reset` it")]
    Halted(String, String),
    #[error("the scene cannot start with that seed: {0}")]
    Seed(#[from] SetupError),
    #[error("{} is {role}, and is left as it is", .path.display())]
    Protected { path: PathBuf, role: &'static str },
    #[error(transparent)]
    Write(#[from] WriteError),
}

impl Fault {
    /// Whether the line was not even an attempt at a request, as when a program prints to the wrong stream.
    pub(crate) fn is_nonsense(&self) -> bool {
        matches!(self, Self::TooLong(_) | Self::NotJson(..) | Self::NotAnObject)
    }
}
