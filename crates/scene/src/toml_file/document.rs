//! A scene, class or part file, and the place of each of its values.

use std::fs::File;
use std::io::Read;
use std::ops::Range;
use std::path::{Path, PathBuf};

use periapse_game::PathStep;
use toml::Spanned;
use toml::de::{DeTable, DeValue};
use toml_edit::{DocumentMut, TomlError};

use super::text::TomlText;
use crate::diagnostic::{Diagnostic, printable};

#[derive(Clone, Debug)]
pub(crate) struct Document {
    /// Where the paths in it start from. Without one it may not refer to other files.
    pub(crate) folder: Option<PathBuf>,
    text: TomlText,
}

impl Document {
    pub(crate) fn blank(name: &str) -> Self {
        Self { folder: None, text: TomlText::blank(name) }
    }

    pub(crate) fn read(path: &Path) -> Result<Self, Diagnostic> {
        let name = path.display().to_string();
        let file = File::open(path).map_err(|error| Diagnostic::unreadable(&name, &error))?;
        Self::read_from(path, file)
    }

    pub(crate) fn read_from(path: &Path, reader: impl Read) -> Result<Self, Diagnostic> {
        Self::decode(&path.display().to_string(), path.parent().map(Path::to_owned), reader)
    }

    pub(crate) fn decode(name: &str, folder: Option<PathBuf>, bytes: impl Read) -> Result<Self, Diagnostic> {
        Ok(Self { folder, text: TomlText::read(name, bytes)?.composed() })
    }

    /// What messages call it.
    pub(crate) fn name(&self) -> &str {
        &self.text.name
    }

    pub(crate) fn parse(&self) -> Result<Spanned<DeTable<'_>>, Diagnostic> {
        self.text.parse()
    }

    pub(crate) fn fault(&self, span: Range<usize>, cause: impl Into<String>) -> Diagnostic {
        self.text.fault(span, cause)
    }

    /// A fault at the value that `path` leads to, or as far along it as the document goes.
    pub(crate) fn fault_at_path(&self, path: &[PathStep], cause: impl Into<String>) -> Diagnostic {
        let Ok(root) = self.parse() else { return Diagnostic::new(self.name(), cause) };
        let root = DeValue::Table(root.into_inner());
        let (mut value, mut span) = (&root, None);
        for step in path {
            let next = match step {
                PathStep::Key(key) => value.get(key.as_str()),
                // A lone table may stand for a list of one.
                PathStep::Index(_) if value.is_table() => continue,
                PathStep::Index(index) => value.get(*index),
            };
            let Some(next) = next else { break };
            (value, span) = (next.get_ref(), Some(next.span()));
        }
        match span {
            Some(span) => self.fault(span, cause),
            None => Diagnostic::new(self.name(), cause),
        }
    }

    /// The text with its comments and layout, to be changed and written again.
    pub(crate) fn editable(&self) -> Result<DocumentMut, Diagnostic> {
        self.text
            .as_str()
            .parse()
            .map_err(|error: TomlError| Diagnostic::new(self.name(), printable(error.message())))
    }

    pub(crate) fn slice(&self, span: Range<usize>) -> &str {
        self.text.slice(span)
    }
}
