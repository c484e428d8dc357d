//! How games that share a home keep out of each other's files.
//!
//! A file is replaced by renaming, so it cannot be locked itself. An empty file in `locks/` stands for it. The system
//! gives a lock up when its process ends, so a game that is killed leaves no claim behind.

use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};

use super::folders::Home;
use super::listing::first_numbered;

/// The right to write one file of the home, until it is dropped. Where there are no locks, every claim is granted.
#[derive(Debug)]
pub(crate) struct Claim {
    path: PathBuf,
    lock: Option<File>,
}

impl Claim {
    /// `None` if another game has it.
    pub(crate) fn try_on(home: &Home, path: PathBuf) -> Option<Self> {
        let lock = lock_for(home, &path);
        let is_taken = matches!(lock.as_ref().map(File::try_lock), Some(Err(TryLockError::WouldBlock)));
        (!is_taken).then(|| Self { path, lock })
    }

    /// For a file that is claimed only for as long as it takes to change it.
    pub(crate) fn wait_for(home: &Home, path: PathBuf) -> Self {
        Self { lock: lock_for(home, &path).filter(|lock| lock.lock().is_ok()), path }
    }

    /// The first of "`title` 1", "`title` 2" and so on that is neither in `folder` nor claimed.
    pub(crate) fn on_numbered(home: &Home, folder: &Path, title: &str, extension: &str) -> Self {
        first_numbered(folder, title, extension, |path| {
            // Names that are in use are not locked on the way. Another game may write a free one just before it is claimed.
            Self::try_on(home, Some(path).filter(|path| !path.exists())?).filter(|claim| !claim.path.exists())
        })
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        // Closing it is not enough while a program that is being started still has a copy of the descriptor.
        self.lock.iter().for_each(|lock| _ = lock.unlock());
    }
}

fn lock_for(home: &Home, path: &Path) -> Option<File> {
    let (folder, name) = (path.parent()?.file_name().unwrap_or_default(), path.file_name()?);
    let lock = home.locks().join(format!("{}-{}", folder.display(), name.display()));
    File::options().write(true).create(true).truncate(false).open(lock).ok()
}
