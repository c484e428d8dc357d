//! Whatever a flight can start from, told apart by its contents.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use periapse_game::Game;

use crate::built_in::built_in;
use crate::diagnostic::Diagnostic;
use crate::read::{Contents, read_file};
use crate::scene::{ClassFile, Scene};
use crate::stored::{Container, FileKind, MAGIC, Recording, Save};
use crate::toml_file::Document;

/// A scene, a class, a save or a recording, read. File extensions play no part.
#[derive(Clone)]
#[non_exhaustive]
pub enum Source {
    /// A scene or a mission.
    Scene(Box<Scene>),
    /// One class.
    Class(Box<ClassFile>),
    /// A saved game.
    Save(Save),
    /// A recorded flight.
    Recording(Recording),
}

impl Source {
    /// Opens the built-in scene or class of that name, or else the file at that path.
    pub fn open(name_or_path: impl AsRef<Path>) -> Result<Self, Diagnostic> {
        let path = name_or_path.as_ref();
        let name = path.display().to_string();
        let unknown = match built_in(&name) {
            Ok(built_in) => return Self::from_bytes(&name, built_in.text.as_bytes()),
            Err(unknown) => unknown,
        };
        let unreadable = |error: io::Error| match error.kind() {
            io::ErrorKind::NotFound if path.components().count() == 1 && path.extension().is_none() => {
                Diagnostic::new(&name, "there is no such file, and no such built-in scene or class")
                    .with_help(unknown.help().map(str::to_owned))
            }
            _ => Diagnostic::unreadable(&name, &error),
        };
        let (mut file, mut start) = (File::open(path).map_err(unreadable)?, Vec::new());
        file.by_ref().take(MAGIC.len() as u64).read_to_end(&mut start).map_err(unreadable)?;
        if is_stored(&start) {
            Self::from_bytes(&name, &Container::read_rest(start, file).map_err(unreadable)?)
        } else {
            Self::from_document(Document::read_from(path, start.chain(file))?)
        }
    }

    /// Reads the contents of a file, which messages will call `name`. It touches no file, so a scene given this
    /// way may use its own classes and the built-in ones only.
    pub fn from_bytes(name: &str, bytes: &[u8]) -> Result<Self, Diagnostic> {
        if !is_stored(bytes) {
            return Self::from_document(Document::decode(name, None, bytes)?);
        }
        Container::split(bytes)
            .and_then(|container| match container.header.kind {
                FileKind::Save => Save::from_container(&container).map(Self::Save),
                FileKind::Recording => Recording::from_container(name, &container).map(Self::Recording),
            })
            .map_err(|cause| Diagnostic::new(name, cause))
    }

    fn from_document(document: Document) -> Result<Self, Diagnostic> {
        let document = Arc::new(document);
        Ok(match read_file(&document)? {
            Contents::Scene(scenario, origins) => {
                Self::Scene(Box::new(Scene { scenario: *scenario, document, origins }))
            }
            Contents::Class(name, class, origin) => {
                Self::Class(Box::new(ClassFile { name, class: *class, document, origin }))
            }
        })
    }

    /// The game at its first moment: a scene's start, a class on its test range, the saved game, or the start
    /// of the recorded flight.
    pub fn into_game(self) -> Result<Game, Diagnostic> {
        match self {
            Self::Scene(scene) => scene.start(),
            Self::Class(file) => file.test_range().start(),
            Self::Save(save) => Ok(Arc::unwrap_or_clone(save.game)),
            Self::Recording(recording) => recording.state(0),
        }
    }
}

fn is_stored(bytes: &[u8]) -> bool {
    !bytes.is_empty() && MAGIC.starts_with(&bytes[..bytes.len().min(MAGIC.len())])
}
