//! The kinds of part that there are to build with.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use periapse_design::PartKind;
use periapse_game::PathStep;
use toml_edit::Item;

use crate::diagnostic::{Diagnostic, quoted};
use crate::read::{built_in_kinds, read_part_file};
use crate::toml_file::Document;

/// The built-in kinds of part, and any from a player's own files.
#[derive(Clone, Debug, Default)]
pub struct PartCatalogue {
    pub(crate) own: Vec<Arc<PartKind>>,
    /// How each of those is written. A design that uses one takes a copy, and so opens anywhere.
    pub(crate) tables: BTreeMap<String, Item>,
}

impl PartCatalogue {
    /// Adds a file's `[part_kind.NAME]` tables: all of them, or none.
    pub fn add_file(&mut self, path: &Path) -> Result<(), Diagnostic> {
        let document = Document::read(path)?;
        let kinds = read_part_file(&document)?;
        if let Some(taken) = kinds.iter().find(|kind| self.kind(&kind.name).is_some()) {
            let path = ["part_kind", &taken.name].map(|key| PathStep::Key(key.into()));
            return Err(document
                .fault_at_path(&path, format!("there is a kind of part {} already", quoted(&taken.name))));
        }
        let written = document.editable()?;
        self.tables
            .extend(kinds.iter().map(|kind| (kind.name.clone(), written["part_kind"][&kind.name].clone())));
        self.own.extend(kinds);
        Ok(())
    }

    /// Whether a file has kinds of part and nothing else.
    pub fn is_part_file(path: &Path) -> bool {
        let is_one = |document: Document| {
            document.editable().is_ok_and(|root| root.len() == 1 && root.contains_key("part_kind"))
        };
        path.is_file() && Document::read(path).is_ok_and(is_one)
    }

    /// Every kind, the built-in ones first.
    pub fn kinds(&self) -> impl Iterator<Item = &Arc<PartKind>> {
        built_in_kinds().iter().chain(&self.own)
    }

    /// The kind of that name.
    pub fn kind(&self, name: &str) -> Option<&Arc<PartKind>> {
        self.kinds().find(|kind| kind.name == name)
    }
}
