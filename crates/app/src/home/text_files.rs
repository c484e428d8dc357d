//! The settings, and what they share with the game's other text files.

use std::fs::File;
use std::io;
use std::path::Path;

use periapse_menu::Settings;
use periapse_scene::{TomlText, write_atomically};

use super::claim::Claim;
use super::folders::Home;

/// The settings, which are the defaults if there is no file yet.
pub(crate) fn read_settings(home: &Home) -> Result<Settings, String> {
    read_or_default(&home.settings_file(), |text| Settings::from_toml(text.as_str()))
}

/// Makes in the file the changes that led from `before` to `after`, unless it cannot be read.
pub(crate) fn change_settings(home: &Home, before: &Settings, after: &Settings) -> Result<(), String> {
    let claim = Claim::wait_for(home, home.settings_file());
    let stored = if claim.path().exists() { read_settings(home)? } else { before.clone() };
    write_text(claim.path(), &stored.with_changes(before, after).to_toml())
}

/// Reads one of the game's own text files. A missing one gives the default; a broken one, what to do about it.
pub(crate) fn read_or_default<T: Default>(
    path: &Path,
    parse: impl FnOnce(&TomlText) -> Result<T, String>,
) -> Result<T, String> {
    let contents = match File::open(path) {
        Ok(file) => TomlText::read(&path.file_name().unwrap_or_default().to_string_lossy(), file)
            .map_err(|fault| fault.to_string())
            .and_then(|text| parse(&text)),
        Err(error) if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) => {
            Ok(T::default())
        }
        Err(error) => Err(error.to_string()),
    };
    contents.map_err(|cause| {
        format!(
            "cannot read {}\n{cause}\nThe file is left as it is. Until it is mended or deleted, the game starts with \
             the defaults and keeps no change to them.",
            path.display()
        )
    })
}

pub(crate) fn write_text(path: &Path, text: &str) -> Result<(), String> {
    write_atomically(path, text.as_bytes()).map_err(|error| error.to_string())
}
