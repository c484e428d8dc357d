//! A scene or a class that has been read, and still knows where each of its values was written.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use periapse_design::PartKind;
use periapse_game::{Class, Game, PathStep, Scenario, SetupError};

use crate::diagnostic::Diagnostic;
use crate::read::ClassOrigin;
use crate::setup_fault::diagnose;
use crate::test_range::test_range;
use crate::toml_file::Document;

/// A scene file, read.
#[derive(Clone, Debug)]
pub struct Scene {
    /// What it says. Change the seed, or anything else, before [`start`](Self::start).
    pub scenario: Scenario,
    pub(crate) document: Arc<Document>,
    pub(crate) origins: BTreeMap<String, ClassOrigin>,
}

impl Scene {
    /// One that a program has made, and that has no text.
    pub fn new(scenario: Scenario) -> Self {
        let document = Arc::new(Document::blank(scenario.title.as_deref().unwrap_or("the scene")));
        Self { scenario, document, origins: BTreeMap::new() }
    }

    /// The [test range](ClassFile::test_range) of a class that a program has made.
    pub fn test_range(name: &str, class: &Class) -> Self {
        Self::new(test_range(name, class))
    }

    /// Starts a game. This is where unknown names, crossed hulls and overlapping bodies are found.
    pub fn start(&self) -> Result<Game, Diagnostic> {
        Game::new(&self.scenario).map_err(|error| self.trace(&error))
    }

    /// The class files that it draws on, for whoever watches for changes.
    pub fn class_files(&self) -> Vec<PathBuf> {
        self.origins.values().flat_map(|origin| origin.files.clone()).collect()
    }

    /// Shows one of the game's faults at its place in the text.
    fn trace(&self, error: &SetupError) -> Diagnostic {
        diagnose(error, |cause| match &error.path.0[..] {
            [PathStep::Key(class), PathStep::Key(name), within @ ..]
                if class == "class"
                    && let Some(origin) = self.origins.get(name) =>
            {
                origin.fault(within, cause)
            }
            path => self.document.fault_at_path(path, cause),
        })
    }
}

/// A class file, read.
#[derive(Clone, Debug)]
pub struct ClassFile {
    /// The `NAME` of its `[class.NAME]`, or else the file's name without its extension.
    pub name: String,
    /// What it says, with whatever it extends.
    pub class: Class,
    pub(crate) document: Arc<Document>,
    pub(crate) origin: ClassOrigin,
}

impl ClassFile {
    /// The class as a design would carry it under that `name`. None if it is unsound, or too large.
    pub fn payload(&self, name: &str) -> Option<PartKind> {
        self.class.check().ok()?;
        PartKind::payload(name, self.class.clone(), self.origin.cost).ok()
    }

    /// A scene in which to try the class out: one craft of it in empty space, with marker rocks to fly among or
    /// shoot at, and a berth to dock with if it has a port. Starting it checks the class.
    pub fn test_range(&self) -> Scene {
        Scene {
            scenario: test_range(&self.name, &self.class),
            document: Arc::clone(&self.document),
            origins: BTreeMap::from([(self.name.clone(), self.origin.clone())]),
        }
    }
}
