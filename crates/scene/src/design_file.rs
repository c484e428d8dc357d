//! A design's file, which is written back with its author's comments, units and layout.

use std::path::Path;
use std::sync::Arc;

use periapse_design::{Design, Part, PartId, PartKind, Role, Start};
use toml_edit::visit_mut::{VisitMut, visit_table_mut};
use toml_edit::{Array, DocumentMut, InlineTable, Item, Table, TableLike, Value};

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
        self.write_parts(table, design);
        self.copy_kinds(table, design, catalogue);
        written.to_string()
    }

    fn write_parts(&self, class: &mut dyn TableLike, design: &Design) {
        let old = |PartId(id): PartId| self.design.parts.get(id as usize);
        match class.get("part").cloned() {
            Some(Item::Value(value)) => {
                let mut list = value.as_array().cloned().unwrap_or_else(|| Array::from_iter([value]));
                let written: Vec<_> = list.iter().filter_map(Value::as_inline_table).cloned().collect();
                let is_one_line = written.last().is_none_or(|last| !prefix(last.decor()).contains('\n'));
                list.clear();
                for part in &design.parts {
                    let mut table = written.get(part.id.0 as usize).cloned().unwrap_or_default();
                    write_part(&mut table, old(part.id), part);
                    if old(part.id).is_none() {
                        table.decor_mut().set_prefix("\n    ");
                        if is_one_line && list.trailing().as_str() == Some("") {
                            list.set_trailing("\n");
                        }
                    }
                    list.push_formatted(table.into());
                }
                set(class, "part", list.into());
            }
            item => {
                let written: Vec<Table> = match item {
                    Some(Item::ArrayOfTables(tables)) => tables.into_iter().collect(),
                    item => item.and_then(|item| item.into_table().ok()).into_iter().collect(),
                };
                let tables = design.parts.iter().map(|part| {
                    let mut table = written.get(part.id.0 as usize).cloned().unwrap_or_default();
                    write_part(&mut table, old(part.id), part);
                    table
                });
                let mut tables: Vec<_> = tables.collect();
                // What stands above the first part may be about the whole file, so it outlasts that part.
                let heading =
                    written.first().map(|first| prefix(first.decor())).filter(|text| text.contains('#'));
                let heading = heading.filter(|_| design.index_of(PartId(0)).is_none()).unwrap_or_default();
                match tables.first_mut() {
                    Some(first) => {
                        if !heading.is_empty() {
                            let both = format!("{heading}{}", prefix(first.decor()));
                            first.decor_mut().set_prefix(both);
                        }
                        set(class, "part", Item::ArrayOfTables(tables.into_iter().collect()));
                    }
                    None => {
                        class.insert("part", Array::new().into());
                        class.key_mut("part").expect("it was put there").leaf_decor_mut().set_prefix(heading);
                    }
                }
            }
        }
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

/// `old` is what the table says now, if it is not new.
fn write_part(table: &mut dyn TableLike, old: Option<&Part>, part: &Part) {
    let usual = Part::new(part.id, Arc::clone(&part.kind), part.position_mm);
    if old.is_none() {
        table
            .insert(if part.kind.role == Role::Payload { "class" } else { "kind" }, (&part.kind.name).into());
    }
    let point = |at: &Option<[i64; 2]>| at.map(|at| Value::from_iter(at.map(metres)));
    update(
        table,
        "position",
        &old.map(|old| old.position_mm.to_array()),
        &Some(part.position_mm.to_array()),
        point,
    );
    let old = old.unwrap_or(&usual);
    let degrees = |&turns: &u8| (turns > 0).then(|| (90 * i64::from(turns)).into());
    update(table, "heading_deg", &old.quarter_turns, &part.quarter_turns, degrees);
    update(table, "mirrored", &old.mirrored, &part.mirrored, |&is_mirrored| is_mirrored.then(|| true.into()));
    update(table, "length", &old.length_mm, &part.length_mm, |&length| Some(metres(length)));
    update(table, "drops", &old.drops, &part.drops, |drops| drops.map(|drops| i64::from(drops).into()));
}

/// Rewrites a key if its value has changed, with the comments round it. A value that is written as none is removed.
fn update<T: PartialEq>(
    table: &mut dyn TableLike,
    key: &str,
    old: &T,
    new: &T,
    write: impl Fn(&T) -> Option<Value>,
) {
    match write(new) {
        _ if old == new => {}
        Some(mut value) => {
            if let Some(old) = table.get(key).and_then(Item::as_value) {
                *value.decor_mut() = old.decor().clone();
            }
            set(table, key, value.into());
        }
        None => _ = table.remove(key),
    }
}

/// `insert` would lose the comment above a key that is there.
fn set(table: &mut dyn TableLike, key: &str, item: Item) {
    match table.get_mut(key) {
        Some(slot) => *slot = item,
        None => _ = table.insert(key, item),
    }
}

fn metres(millimetres: i64) -> Value {
    if millimetres % 1000 == 0 { (millimetres / 1000).into() } else { (millimetres as f64 / 1e3).into() }
}

fn prefix(decor: &toml_edit::Decor) -> &str {
    decor.prefix().and_then(|text| text.as_str()).unwrap_or_default()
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
