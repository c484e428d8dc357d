//! Files that are replaced whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};

/// Why a file was not written. Whatever was at the path before is still there.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WriteError {
    /// The disk is full, the folder is read-only or missing, or the like.
    #[error("cannot write {}: {source}", path.display())]
    Io {
        /// The file that was to be written.
        path: PathBuf,
        /// What the system said.
        source: io::Error,
    },
    /// The path holds something that is not ours to replace.
    #[error("{} is kept as it is, because {reason}. Choose another name, or move it away", path.display())]
    Occupied {
        /// The file that is in the way.
        path: PathBuf,
        /// What it is, or what is wrong with it.
        reason: String,
    },
}

impl WriteError {
    /// For `map_err`: an I/O error, as one that befell `path`.
    pub fn at(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |source| Self::Io { path: path.to_owned(), source }
    }
}

/// A file being written beside its destination, which it replaces on [`commit`](Self::commit). Dropped before
/// that, it leaves nothing behind. A device or a pipe is written directly, and a link is followed.
#[derive(Debug)]
pub struct AtomicFile {
    writer: BufWriter<File>,
    path: PathBuf,
    draft: Option<Draft>,
}

#[derive(Debug)]
struct Draft {
    path: PathBuf,
    destination: PathBuf,
}

impl Drop for Draft {
    fn drop(&mut self) {
        // After a commit there is nothing to remove.
        fs::remove_file(&self.path).ok();
    }
}

impl AtomicFile {
    /// Starts a file that is to replace `path`.
    pub fn create(path: &Path) -> Result<Self, WriteError> {
        let (file, draft) = open_draft(path).map_err(WriteError::at(path))?;
        Ok(Self { writer: BufWriter::new(file), path: path.to_owned(), draft })
    }

    /// The destination, as it was given.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Puts what was written in place, once it is on the disk.
    pub fn commit(self) -> Result<(), WriteError> {
        let Self { writer, path, draft } = self;
        let finish = || {
            let file = writer.into_inner()?;
            let Some(draft) = &draft else { return Ok(()) };
            file.sync_all()?;
            drop(file);
            fs::rename(&draft.path, &draft.destination)
        };
        finish().map_err(WriteError::at(&path))
    }
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

/// Whether a path is a device or a pipe, which can be written to but not replaced.
pub fn is_stream(path: &Path) -> bool {
    path.metadata().is_ok_and(|about| !about.is_file() && !about.is_dir())
}

fn open_draft(path: &Path) -> io::Result<(File, Option<Draft>)> {
    static DRAFTS: AtomicU64 = AtomicU64::new(0);
    let old = fs::metadata(path).ok();
    match &old {
        Some(old) if !old.is_file() => return Ok((File::options().write(true).open(path)?, None)),
        Some(old) if old.permissions().readonly() => {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
        }
        _ => {}
    }
    let destination = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let name = format!(".periapse-{}-{}.draft", std::process::id(), DRAFTS.fetch_add(1, Ordering::Relaxed));
    let draft = Draft { path: destination.with_file_name(name), destination };
    let file = File::create(&draft.path)?;
    if let Some(old) = old {
        // Some file systems keep no permissions, which is no reason to lose the data.
        file.set_permissions(old.permissions()).ok();
    }
    Ok((file, Some(draft)))
}

/// Replaces the file at `path` with `bytes`, whole or not at all.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), WriteError> {
    let mut file = AtomicFile::create(path)?;
    file.write_all(bytes).map_err(WriteError::at(path))?;
    file.commit()
}
