//! The hidden file that is written beside a destination, and the clearing of those that a kill has left.
//!
//! Its writer holds a lock on it, which the system gives up when the process ends, however it ends. So a draft that can
//! be locked has no writer, and a run may take a week without its draft being taken for an old one.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::process;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};

const PREFIX: &str = ".periapse-";
const SUFFIX: &str = ".draft";

/// It is removed when it is dropped, unless it has been put in place.
#[derive(Debug)]
pub(crate) struct Draft {
    path: PathBuf,
    destination: PathBuf,
}

impl Draft {
    /// An empty draft, and its file, which must stay open for as long as the draft is wanted.
    pub(crate) fn beside(destination: PathBuf) -> io::Result<(Self, File)> {
        static DRAFTS: AtomicU64 = AtomicU64::new(0);
        clear_stale_once(folder_of(&destination));
        loop {
            let number = DRAFTS.fetch_add(1, Ordering::Relaxed);
            let path = destination.with_file_name(format!("{PREFIX}{}-{number}{SUFFIX}", process::id()));
            let file = match File::create_new(&path) {
                // A process in another container, or on another machine, may have the same number as this one.
                Err(error) if error.kind() == ErrorKind::AlreadyExists => continue,
                file => file?,
            };
            // A file system that has no locks lets nobody else take one either, and so the draft is safe.
            file.lock().ok();
            // Another process may have cleared it in the moment before it was locked.
            if path.try_exists()? {
                return Ok((Self { path, destination }, file));
            }
        }
    }

    /// Gives it the destination's name, and closes its file.
    pub(crate) fn put_in_place(&self, file: File) -> io::Result<()> {
        fs::rename(&self.path, &self.destination)?;
        // At once, since on Windows the lock keeps readers out too.
        drop(file);
        // The new name is an entry of the folder, and a power cut could undo it until that is synced too. Windows and
        // some file systems cannot sync a folder, but the file is in place by now, so that is no failure to write it.
        File::open(folder_of(&self.destination)).and_then(|folder| folder.sync_all()).ok();
        Ok(())
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        // Once it is in place there is nothing to remove.
        fs::remove_file(&self.path).ok();
    }
}

fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Listing a folder before every write would slow a bot that fills one with saves.
fn clear_stale_once(folder: &Path) {
    static CLEARED: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    if !CLEARED.lock().is_ok_and(|mut cleared| cleared.insert(folder.to_owned())) {
        return;
    }
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_name().to_str().and_then(writer_of).is_some_and(|writer| !is_running_elsewhere(writer))
            && entry.file_type().is_ok_and(|kind| kind.is_file())
            && let Ok(draft) = File::options().write(true).open(entry.path())
            && draft.try_lock().is_ok()
        {
            fs::remove_file(entry.path()).ok();
        }
    }
}

/// The process that made the draft of this name, if it is the name of one.
fn writer_of(name: &str) -> Option<u32> {
    let (writer, number) = name.strip_prefix(PREFIX)?.strip_suffix(SUFFIX)?.split_once('-')?;
    number.parse::<u64>().and(writer.parse()).ok()
}

/// The first release does not lock its drafts. On Linux, its process shows that they are in use.
fn is_running_elsewhere(writer: u32) -> bool {
    writer != process::id() && cfg!(target_os = "linux") && Path::new(&format!("/proc/{writer}")).exists()
}
