//! Files that are replaced whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{self, Component, Path, PathBuf, Prefix};

use crate::draft::Draft;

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
/// that, it leaves nothing behind, and what a killed process left in the folder is cleared. A device or a pipe is
/// written directly, and a link is followed.
#[derive(Debug)]
pub struct AtomicFile {
    writer: BufWriter<File>,
    path: PathBuf,
    draft: Option<Draft>,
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
            draft.put_in_place(file)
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
    is_windows_device(path) || path.metadata().is_ok_and(|about| !about.is_file() && !about.is_dir())
}

/// Windows has no metadata for `NUL` or `CON`, and which names are devices differs between its versions. But it makes
/// each of them absolute as `\\.\NAME`, as it writes its pipes. A drive may be written so too: `\\.\C:\file`.
fn is_windows_device(path: &Path) -> bool {
    path::absolute(path).is_ok_and(|path| match path.components().next() {
        Some(Component::Prefix(start)) => {
            matches!(start.kind(), Prefix::DeviceNS(name) if !name.as_encoded_bytes().ends_with(b":"))
        }
        _ => false,
    })
}

fn open_draft(path: &Path) -> io::Result<(File, Option<Draft>)> {
    // Opening a folder gives the system's own words for that slip.
    if is_stream(path) || path.is_dir() {
        return Ok((File::options().write(true).open(path)?, None));
    }
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
    }
    let (draft, file) = Draft::beside(fs::canonicalize(path).unwrap_or_else(|_| path.to_owned()))?;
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

/// Whether replacing `path` could lose anything.
pub(crate) fn holds_data(path: &Path) -> bool {
    !is_stream(path) && fs::metadata(path).is_ok_and(|old| old.is_file() && old.len() > 0)
}
