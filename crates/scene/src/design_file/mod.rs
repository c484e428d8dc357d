//! A design's file, which is written back with its author's comments, units and layout.

mod part_list;
mod rewrite;

use std::path::Path;
use std::sync::Arc;

use periapse_design::{Design, PartKind, Role, Start};
use toml_edit::visit_mut::{VisitMut, visit_table_mut};
use toml_edit::{DocumentMut, InlineTable, Item, Table, TableLike, Value};

use self::part_list::write_parts;
use self::rewrite::{prefix, update};
use crate::built_in::built_in;
use crate::diagnostic::Diagnostic;
use crate::part_catalogue::PartCatalogue;
use crate::read::read_design_file;
use crate::toml_file::Document;

/// A design as it was opened. By default, an empty one.
///
/// Each new text is made from the first, and only what differs is rewritten. So a part that is deleted and brought
/// back has its comment again.
#[derive(Clone, Debug, Default)]
pub struct DesignFile {
    design: Design,
    kinds: Vec<Arc<PartKind>>,
    written: DocumentMut,
    /// The `NAME` of its `[class.NAME]`, unless its keys stand at the top.
    table: Option<String>,
}

impl DesignFile {
    /// Opens the built-in design of that name, or else the file at that path. None if it is not one class that lists
    /// its parts. A part that cannot be found is no error: it has the [role](Role::Unknown) that says why.
    pub fn open(name_or_path: &Path, catalogue: &PartCatalogue) -> Result<Option<Self>, Diagnostic> {
        let document = Arc::new(match built_in(&name_or_path.to_string_lossy()) {
            Ok(found) => Document::decode(found.name, None, found.text.as_bytes())?,
            Err(_) => Document::read(name_or_path)?,
        });
        let Some((read, table)) = read_design_file(&document, &catalogue.own)? else { return Ok(None) };
        Ok(Some(Self { design: read.design, kinds: read.kinds, written: document.editable()?, table }))
    }

    /// What it said. The handles of its parts count from 0.
    pub fn design(&self) -> &Design {
        &self.design
    }

    /// The kinds of part that it defines.
    pub fn kinds(&self) -> &[Arc<PartKind>] {
        &self.kinds
    }

    /// Its text, changed to say `design`. That has come of [`design`](Self::design) by edits, which give new parts
    /// new handles. Kinds that it takes from the player's own in the `catalogue` are copied into it.
    pub fn text(&self, design: &Design, catalogue: &PartCatalogue) -> String {
        let mut written = self.written.clone();
        let class = match &self.table {
            Some(name) => &mut written["class"][name],
            None => written.as_item_mut(),
        };
        let table = class.as_table_like_mut().expect("a class was read from it");
        let old = &self.design;
        update(table, "title", &old.title, &design.title, |title| title.as_deref().map(Value::from));
        update(table, "station", &old.station, &design.station, |&is_station| {
            is_station.then(|| true.into())
        });
        if old.launch != design.launch {
            let launch = table.entry("launch").or_insert(InlineTable::new().into());
            let launch = launch.as_table_like_mut().expect("it was read as a table");
            update(launch, "world", &old.launch.world, &design.launch.world, |it| {
                it.as_deref().map(Value::from)
            });
            update(launch, "from", &old.launch.start, &design.launch.start, |it: &Start| {
                Some(it.name().into())
            });
        }
        let orphans = write_parts(table, &old.parts, &design.parts);
        self.copy_kinds(table, design, catalogue);
        written.to_string() + &orphans
    }

    fn copy_kinds(&self, class: &mut dyn TableLike, design: &Design, catalogue: &PartCatalogue) {
        let own = design.parts.iter().filter(|part| part.kind.role != Role::Payload);
        for (name, table) in own.filter_map(|part| catalogue.tables.get_key_value(&part.kind.name)) {
            let mut parent = Table::new();
            parent.set_implicit(true);
            if !class.contains_key("part_kind") {
                class.insert("part_kind", parent.into());
            }
            let kinds =
                class.get_mut("part_kind").and_then(Item::as_table_like_mut).expect("it was read as a table");
            if !kinds.contains_key(name) {
                let mut table = table.clone();
                Unplace.visit_item_mut(&mut table);
                kinds.insert(name, table);
            }
        }
    }
}

/// Makes tables forget where they stood in another file, so that they follow whatever comes before them in this one.
struct Unplace;

impl VisitMut for Unplace {
    fn visit_table_mut(&mut self, table: &mut Table) {
        table.set_position(None);
        if !prefix(table.decor()).starts_with('\n') {
            let spaced = format!("\n{}", prefix(table.decor()));
            table.decor_mut().set_prefix(spaced);
        }
        visit_table_mut(self, table);
    }
}
