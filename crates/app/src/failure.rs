//! Why a command failed, and the exit status that says so.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use periapse_scene::{Diagnostic, WriteError};

#[derive(Debug)]
pub(crate) enum Failure {
    /// Bad arguments or a bad file.
    Input(String),
    Other(String),
    /// Whoever read standard output has stopped, as `head` does. That is no fault.
    OutputClosed,
}

impl Failure {
    pub(crate) fn input(cause: impl Display) -> Self {
        Self::Input(cause.to_string())
    }

    pub(crate) fn other(cause: impl Display) -> Self {
        Self::Other(cause.to_string())
    }

    /// Tells standard error, and gives the exit status.
    pub(crate) fn report(self) -> ExitCode {
        let (status, cause) = match self {
            Self::Input(cause) => (2, cause),
            Self::Other(cause) => (1, cause),
            Self::OutputClosed => return ExitCode::SUCCESS,
        };
        print_to_stderr(format_args!("error: {cause}"));
        ExitCode::from(status)
    }
}

/// A line on standard error. Unlike `eprintln!`, it survives that being closed.
pub(crate) fn print_to_stderr(line: impl Display) {
    writeln!(io::stderr(), "{line}").ok();
}

impl From<Diagnostic> for Failure {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::input(diagnostic)
    }
}

impl From<WriteError> for Failure {
    fn from(error: WriteError) -> Self {
        match error {
            WriteError::Occupied { .. } => Self::input(error),
            _ => Self::other(error),
        }
    }
}
