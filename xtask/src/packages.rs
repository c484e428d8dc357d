//! The crates that the game is built with, as cargo has fetched them.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::shell::{Result, cargo, read};

pub(crate) struct Package {
    /// With its version.
    pub(crate) title: String,
    /// An SPDX expression.
    pub(crate) licence: String,
    pub(crate) authors: Vec<String>,
    pub(crate) folder: PathBuf,
}

/// Those of others whose code goes into the game for that target.
pub(crate) fn linked_into_game(target: &str) -> Result<Vec<Package>> {
    // The metadata has the features of the whole workspace together, and so lists more than the game uses.
    let tree =
        read(cargo("tree --locked -p periapse -e normal,no-proc-macro --prefix none --target").arg(target))?;
    let linked: BTreeSet<_> = tree.lines().map(|line| line.trim_end_matches(" (*)")).collect();
    let metadata = read(cargo("metadata --locked --format-version 1 --filter-platform").arg(target))?;
    let metadata: Value = serde_json::from_str(&metadata)?;
    let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
    let packages = metadata["packages"].as_array().into_iter().flatten().map(|package| Package {
        title: format!("{} v{}", text(&package["name"]), text(&package["version"])),
        licence: text(&package["license"]),
        authors: package["authors"].as_array().into_iter().flatten().map(text).collect(),
        folder: Path::new(&text(&package["manifest_path"])).with_file_name(""),
    });
    // The tree follows each of our own with its path, so they do not match.
    Ok(packages.filter(|package| linked.contains(&*package.title)).collect())
}
