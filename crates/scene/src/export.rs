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
/// How telemetry, a plot and a picture begin.
const EXPORTS: [&[u8]; 3] = [b"time,name,", b"<svg", b"\x89PNG"];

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
    } else if starts_as_toml(&start) {
        "it is a scene, a class or another TOML file"
    } else if is_named_as_work(path) && !EXPORTS.iter().any(|export| start.starts_with(export)) {
        "by its name it is a scene, a class, a save or a recording"
    } else {
        return Ok(());
    };
    Err(WriteError::Occupied { path: path.to_owned(), reason: reason.into() })
}

/// Other kinds of text, such as SVG, may have a line like TOML's further on, so only the first counts.
fn starts_as_toml(start: &[u8]) -> bool {
    let (text, _) = lines_of(start);
    text.lines()
        .map(str::trim)
        .find(|line| !line.is_empty() && !line.starts_with('#'))
        .is_some_and(is_statement)
}

/// For a file whose start is damaged. The last two are the endings of saves that the game has set aside.
fn is_named_as_work(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    ["toml", "save", "replay", "previous"].contains(&&*extension) || extension.starts_with("kept-")
}

/// A heading, or a key and an equals sign. The value may be wrong, or go on to the next line.
fn is_statement(line: &str) -> bool {
    let mended = line.split_once('=').map(|(key, _)| format!("{} = 0", key.trim()));
    DeTable::parse(mended.as_deref().unwrap_or(line)).is_ok()
}
