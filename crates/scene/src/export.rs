//! What a table, a plot or a picture may replace.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use toml::de::DeTable;

use crate::atomic::{WriteError, holds_data};
use crate::stored::MAGIC;
use crate::toml_file::lines_of;

/// Room for any comment that stands before a file's first statement.
const START_BYTES: u64 = 1 << 20;

/// Whether a file that can be made again, such as telemetry or a picture, may replace what is at `path`. It may not
/// replace a save, a recording, or TOML of any kind, even if that does not open: it may yet be mended.
pub fn check_export_destination(path: &Path) -> Result<(), WriteError> {
    if !holds_data(path) {
        return Ok(());
    }
    let mut start = Vec::new();
    File::open(path)
        .and_then(|file| file.take(START_BYTES).read_to_end(&mut start))
        .map_err(WriteError::at(path))?;
    let reason = if start.starts_with(MAGIC) {
        "it is a save or a recording"
    } else if is_toml(path, &start) {
        "it is a scene, a class or another TOML file"
    } else {
        return Ok(());
    };
    Err(WriteError::Occupied { path: path.to_owned(), reason: reason.into() })
}

/// Other kinds of text, such as SVG, may have a line like TOML's further on. So only the first counts, unless the name
/// says TOML too.
fn is_toml(path: &Path, start: &[u8]) -> bool {
    let is_named_so = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"));
    let (text, _) = lines_of(start);
    let lines = text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'));
    lines.take(if is_named_so { usize::MAX } else { 1 }).any(is_statement)
}

/// A heading, or a key and an equals sign. The value may be wrong, or go on to the next line.
fn is_statement(line: &str) -> bool {
    let mended = line.split_once('=').map(|(key, _)| format!("{} = 0", key.trim()));
    DeTable::parse(mended.as_deref().unwrap_or(line)).is_ok()
}
