//! Keeps a design on the disk as it is changed, and never over what somebody else has written.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use periapse_design::{Design, Role};
use periapse_scene::{DesignFile, PartCatalogue};

use crate::home::{TOML, numbered, write_text};

pub(super) struct Keeper {
    file: DesignFile,
    catalogue: PartCatalogue,
    /// None until a built-in or a new design is first changed.
    path: Option<PathBuf>,
    /// Where a design goes that has no file yet, or cannot have its own.
    folder: PathBuf,
    /// Where the paths of its payloads start, if it has had to leave that folder.
    left_folder: Option<PathBuf>,
    /// The design as it was last offered for keeping, and whether that failed.
    kept: Design,
    is_unwritten: bool,
    /// What the file held when it was last read or written here; and when it was last looked at.
    ours: Option<Vec<u8>>,
    seen: Option<Vec<u8>>,
}

impl Keeper {
    /// Nothing is written until the design differs from `opened`.
    pub(super) fn new(
        file: DesignFile,
        opened: Design,
        catalogue: PartCatalogue,
        path: Option<PathBuf>,
        folder: PathBuf,
    ) -> Self {
        let ours = path.as_ref().and_then(|path| fs::read(path).ok());
        Self {
            file,
            catalogue,
            path,
            folder,
            left_folder: None,
            kept: opened,
            is_unwritten: false,
            seen: ours.clone(),
            ours,
        }
    }

    pub(super) fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    pub(super) fn is_unwritten(&self) -> bool {
        self.is_unwritten
    }

    /// Writes the design if it has changed. Returns what the player should know of that.
    pub(super) fn keep(&mut self, design: &Design) -> Option<String> {
        (*design != self.kept).then(|| self.write(design).unwrap_or_else(Some))?
    }

    pub(super) fn write(&mut self, design: &Design) -> Result<Option<String>, String> {
        (self.kept, self.is_unwritten) = (design.clone(), true);
        let mut text = self.text(design);
        let in_place = self.path.as_ref().map(|path| match fs::read(path).ok() {
            found if found.is_some() && found != self.ours => {
                Err(format!("{} was changed elsewhere", path.display()))
            }
            _ => write_text(path, &text),
        });
        let news = match in_place {
            Some(Ok(())) => None,
            other => {
                let old_folder =
                    self.path.as_deref().and_then(Path::parent).filter(|&old| old != self.folder);
                self.left_folder = self.left_folder.take().or(old_folder.map(Path::to_owned));
                text = self.text(design);
                let path = numbered(&self.folder, design.title.as_deref().unwrap_or("Design"), TOML);
                write_text(&path, &text)
                    .map_err(|cause| format!("The design is not being saved: {cause}"))?;
                let news = other
                    .and_then(Result::err)
                    .map(|cause| format!("{cause}. The design is now in {}.", path.display()));
                self.path = Some(path);
                news
            }
        };
        (self.ours, self.seen, self.is_unwritten) = (Some(text.clone().into()), Some(text.into()), false);
        Ok(news)
    }

    fn text(&self, design: &Design) -> String {
        let mut design = design.clone();
        for part in design.parts.iter_mut().filter(|part| part.kind.role == Role::Payload) {
            if let Some(folder) = &self.left_folder
                && let Ok(file) = folder.join(&part.kind.name).canonicalize()
            {
                Arc::make_mut(&mut part.kind).name = file.display().to_string();
            }
        }
        self.file.text(&design, &self.catalogue)
    }

    /// Leaves the file as it is, and goes on in a new one.
    pub(super) fn branch_off(&mut self, design: &Design) -> Result<(), String> {
        // Beside the first, where the paths of its payloads still lead to them.
        self.folder =
            self.path.take().as_deref().and_then(Path::parent).map_or(self.folder.clone(), Path::to_owned);
        self.write(design).map(drop)
    }

    /// The file, if something else has written it since the last call.
    pub(super) fn changed_elsewhere(&mut self) -> Option<PathBuf> {
        let found = fs::read(self.path.as_ref()?).ok()?;
        (self.seen.replace(found) != self.seen && !self.is_unwritten).then(|| self.path.clone())?
    }
}
