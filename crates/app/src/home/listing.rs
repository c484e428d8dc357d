//! The files in one of the player's folders, and names for new ones.

use std::cmp::Reverse;
use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use periapse_menu::file_name;

/// The first of "`title` 1", "`title` 2" and so on that is free in `folder`.
pub(crate) fn numbered(folder: &Path, title: &str, extension: &str) -> PathBuf {
    first_numbered(folder, title, extension, |path| (!path.exists()).then_some(path))
}

/// As [`numbered`], for a file that is written later. An empty one keeps the name from any other game meanwhile.
pub(crate) fn reserved(folder: &Path, title: &str, extension: &str) -> PathBuf {
    first_numbered(folder, title, extension, |path| match File::create_new(&path) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => None,
        // Any other failure is reported by whatever comes to write there.
        _ => Some(path),
    })
}

/// What `take` makes of the first numbered path that it accepts.
pub(super) fn first_numbered<T>(
    folder: &Path,
    title: &str,
    extension: &str,
    take: impl FnMut(PathBuf) -> Option<T>,
) -> T {
    let title = file_name(title);
    let mut candidates = (1u64..).map(|number| folder.join(format!("{title} {number}.{extension}")));
    candidates.find_map(take).expect("a folder holds fewer files than there are numbers")
}

/// The files in `folder` with that extension, and when each was written, from the newest.
pub(crate) fn newest_first(folder: &Path, extension: &str) -> Vec<(SystemTime, PathBuf)> {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut files: Vec<_> = paths
        .filter(|path| {
            path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension)) && path.is_file()
        })
        .filter_map(|path| Some((path.metadata().ok()?.modified().ok()?, path)))
        .collect();
    files.sort_by_key(|&(written, _)| Reverse(written));
    files
}
