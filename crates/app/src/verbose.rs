//! What the game has made of the desktop, for whoever sets `PERIAPSE_VERBOSE` to look into some trouble.

use std::fmt::Display;

use crate::failure::print_to_stderr;

pub(crate) fn note(finding: impl Display) {
    if std::env::var_os("PERIAPSE_VERBOSE").is_some_and(|value| !value.is_empty() && value != "0") {
        print_to_stderr(format_args!("desktop: {finding}"));
    }
}
