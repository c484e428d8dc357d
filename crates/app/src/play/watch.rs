//! Notices when the files of the open scene are saved.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use periapse_scene::Source;

/// When a file was last written, and its length. `None` while it is missing.
pub(super) type Stamp = Option<(SystemTime, u64)>;

/// A scene or class file, and the class files that it draws on. Looking at their times a few times a second
/// costs nothing, and works with every editor and file system.
#[derive(Clone)]
pub(super) struct Watch {
    source: PathBuf,
    files: Vec<(PathBuf, Stamp)>,
}

impl Watch {
    /// `None` for what is not edited by hand: a built-in, a save or a recording.
    pub(super) fn of(path: &Path, source: &Source) -> Option<Self> {
        let classes = match source {
            _ if !path.is_file() => return None,
            Source::Scene(scene) => scene.class_files(),
            Source::Class(file) => file.test_range().class_files(),
            _ => return None,
        };
        let mut watch = Self { source: path.to_owned(), files: Vec::new() };
        classes.into_iter().chain([path.to_owned()]).for_each(|file| watch.add(file));
        Some(watch)
    }

    pub(super) fn add(&mut self, file: PathBuf) {
        if self.files.iter().all(|(known, _)| *known != file) {
            let stamp = stamp(&file);
            self.files.push((file, stamp));
        }
    }

    /// The file to open again, if anything has changed since the last call.
    pub(super) fn changed(&mut self) -> Option<PathBuf> {
        let mut has_changed = false;
        for (file, known) in &mut self.files {
            let now = stamp(file);
            has_changed |= std::mem::replace(known, now) != now;
        }
        has_changed.then(|| self.source.clone())
    }
}

pub(super) fn stamp(file: &Path) -> Stamp {
    let about = fs::metadata(file).ok()?;
    Some((about.modified().ok()?, about.len()))
}
