//! The game's faults in a scenario or an order, in the words of a file.

use periapse_game::{Fault, PathStep, SetupError};

use crate::diagnostic::{Diagnostic, suggest};

/// `place` is given the cause, with its key, and finds where in the text that stands.
pub(crate) fn diagnose(error: &SetupError, place: impl FnOnce(String) -> Diagnostic) -> Diagnostic {
    let key = error.path.0.iter().rev().find_map(|step| match step {
        PathStep::Key(key) => Some(key),
        PathStep::Index(_) => None,
    });
    let cause = key.map_or_else(|| error.fault.to_string(), |key| format!("`{key}`: {}", error.fault));
    place(cause).with_help(match &error.fault {
        Fault::UnknownName { name, known, .. } => suggest(name, known.iter().map(String::as_str)),
        _ => None,
    })
}
