//! Refusing an output that is also an input, or another output.

use std::path::{self, Path, PathBuf};

use periapse_scene::is_stream;

use crate::failure::Failure;

/// Fails if two paths, each with the argument that gave it, lead to one file. A device can serve any number.
pub(crate) fn refuse_same_file(one: (&str, &Path), other: (&str, &Path)) -> Result<(), Failure> {
    if is_stream(one.1) || identity(one.1) != identity(other.1) {
        return Ok(());
    }
    Err(Failure::input(format_args!("{} and {} are the same file, {}", one.0, other.0, one.1.display())))
}

/// A file that does not exist yet is known by its folder, which may be reached by a link or by `..`.
fn identity(path: &Path) -> PathBuf {
    let path = path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let in_its_folder = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
    path.canonicalize().ok().or_else(in_its_folder).unwrap_or(path)
}
