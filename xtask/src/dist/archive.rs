//! A folder as one file beside it.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::shell::{Result, files_under, run};

pub(super) fn tar(folder: &Path) -> Result<PathBuf> {
    let archive = folder.with_added_extension("tar.gz");
    let names = [&archive, folder].map(|path| path.file_name().unwrap_or_default());
    run(Command::new("tar").current_dir(folder.with_file_name("")).arg("-czf").args(names))?;
    Ok(archive)
}

pub(super) fn zip(folder: &Path) -> Result<PathBuf> {
    let path = folder.with_added_extension("zip");
    let mut archive = ZipWriter::new(File::create(&path)?);
    for file in files_under(folder)? {
        archive.start_file_from_path(
            file.strip_prefix(folder.with_file_name(""))?,
            SimpleFileOptions::default(),
        )?;
        io::copy(&mut File::open(file)?, &mut archive)?;
    }
    archive.finish()?;
    Ok(path)
}
