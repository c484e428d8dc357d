//! What there is to build with, and what there is to open.

use std::path::{Path, PathBuf, absolute};
use std::sync::{Arc, LazyLock};

use periapse_design::PartKind;
use periapse_menu::Entry;
use periapse_scene::{DesignFile, Diagnostic, PartCatalogue, Source, built_in};

use crate::home::{Home, TOML, newest_first};
use crate::play::library;

/// The built-in parts and the player's own, with the first fault among their files.
pub(super) fn catalogue(home: &Home) -> (PartCatalogue, Option<Diagnostic>) {
    let mut files = toml_files(&home.parts());
    files.sort();
    let mut catalogue = PartCatalogue::default();
    let faults: Vec<_> = files.iter().filter_map(|file| catalogue.add_file(file).err()).collect();
    (catalogue, faults.into_iter().next())
}

/// Every class that a design in `folder` can carry. `own` is its file.
pub(super) fn payloads(home: &Home, folder: &Path, own: Option<&Path>) -> Vec<Arc<PartKind>> {
    static BUILT_IN: LazyLock<Vec<Arc<PartKind>>> = LazyLock::new(|| {
        library::ships().filter_map(|ship| payload(&ship.source, Path::new(""), None)).collect()
    });
    let own = own.and_then(|own| own.canonicalize().ok());
    let files = [home.designs(), home.scenes()].into_iter().flat_map(|folder| toml_files(&folder));
    files.filter_map(|file| payload(&file, folder, own.as_deref())).chain(BUILT_IN.iter().cloned()).collect()
}

/// A class as a design in `folder` would name and carry it, if it is sound and does not come of the design's `own` file.
pub(super) fn payload(source: &Path, folder: &Path, own: Option<&Path>) -> Option<Arc<PartKind>> {
    let Source::Class(file) = Source::open(source).ok()? else { return None };
    let is_own = |file: &Path| file.canonicalize().is_ok_and(|file| Some(&*file) == own);
    if is_own(source) || file.test_range().class_files().iter().any(|file| is_own(file)) {
        return None;
    }
    let name = match built_in(&source.to_string_lossy()) {
        Ok(found) => found.name.to_owned(),
        Err(_) => {
            pathdiff::diff_paths(absolute(source).ok()?, absolute(folder).ok()?)?.to_str()?.replace('\\', "/")
        }
    };
    file.payload(&name).map(Arc::new)
}

/// The player's designs, from the one that was last changed.
pub(in crate::play) fn own_designs(home: &Home) -> Vec<Entry> {
    let titled = |entry: Entry| {
        let file = DesignFile::open(&entry.source, &PartCatalogue::default()).ok().flatten();
        Entry { title: file.and_then(|file| file.design().title.clone()).unwrap_or(entry.title), ..entry }
    };
    library::files(&home.designs(), TOML).map(titled).collect()
}

/// From the newest.
pub(super) fn toml_files(folder: &Path) -> Vec<PathBuf> {
    newest_first(folder, TOML).into_iter().map(|(_, path)| path).collect()
}
