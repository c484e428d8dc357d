//! What a command's `SOURCE` names.

use std::path::Path;

use periapse_challenge::Daily;
use periapse_scene::{Diagnostic, Source};

/// Opens a built-in, a daily challenge or a file.
pub(crate) fn open(name_or_path: &Path) -> Result<Source, Diagnostic> {
    // A file called `daily` has always opened by that name.
    match daily(&name_or_path.to_string_lossy()).filter(|_| !name_or_path.is_file()) {
        Some(day) => of_day(day?),
        None => Source::open(name_or_path),
    }
}

/// The daily challenge of that name, if it is the name of one.
pub(crate) fn daily(name: &str) -> Option<Result<Daily, Diagnostic>> {
    Some(Daily::named(name)?.map_err(|cause| Diagnostic::new(name, cause)))
}

pub(crate) fn of_day(day: Daily) -> Result<Source, Diagnostic> {
    Source::from_bytes(&day.name(), day.text().as_bytes())
}
