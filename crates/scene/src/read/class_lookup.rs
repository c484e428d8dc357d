//! Finds the class that a name means: one of the same file, else a built-in one, else a file of its own.

use std::path::PathBuf;
use std::sync::Arc;

use periapse_game::{Class, PathStep};

use super::class::{Places, read_class};
use super::class_file::{BARE_CLASS, NAMED_CLASS, is_bare_class};
use super::format::parse;
use crate::diagnostic::{Diagnostic, quoted, suggest};
use crate::toml_file::{Document, Result, Table};

/// Longest chain of `extends`. It is also what ends a circle that runs through several files.
const MAX_ANCESTORS: usize = 16;

/// Where a class was written, so that a fault found later can be shown there.
#[derive(Clone, Debug)]
pub(crate) struct ClassOrigin {
    document: Arc<Document>,
    /// Its name under `class`, unless its keys stand at the top of the file.
    table: Option<String>,
    places: Places,
    /// Every class file that it was made from.
    pub(crate) files: Vec<PathBuf>,
}

impl ClassOrigin {
    /// A fault at `path` within the class. An inherited value is blamed on the class's own table.
    pub(crate) fn fault(&self, path: &[PathStep], cause: String) -> Diagnostic {
        let mut path = path.to_vec();
        if let [PathStep::Key(list), PathStep::Index(index), ..] = &mut path[..]
            && let Some(places) = self.places.get(list.as_str())
        {
            match places.iter().position(|place| place == index) {
                Some(own) => *index = own,
                None => path.clear(),
            }
        }
        let table =
            self.table.iter().flat_map(|name| ["class", name]).map(|key| PathStep::Key(key.to_owned()));
        self.document.fault_at_path(&table.chain(path).collect::<Vec<_>>(), cause)
    }
}

pub(super) type Found = (Class, ClassOrigin);

/// The classes that one file can name.
#[derive(Clone, Copy)]
pub(super) struct ClassLookup<'a> {
    pub(super) document: &'a Arc<Document>,
    /// The top of the file, if it may have `[class.NAME]` tables.
    pub(super) root: Option<&'a Table<'a>>,
    /// The classes being read that wait for this one, by the names that led here.
    pub(super) descendants: &'a [&'a str],
}

impl ClassLookup<'_> {
    /// The file's own class of that name.
    pub(super) fn own(self, name: &str) -> Result<Option<Found>> {
        let Some(root) = self.root else { return Ok(None) };
        root.named_table("class", name, |table| self.read(table, Some(name)))
    }

    /// Reads a class's table, after whatever it extends.
    pub(super) fn read(self, table: &Table, name: Option<&str>) -> Result<Found> {
        let base = table.get::<String>("extends")?.map(|base| self.base(table, name, &base)).transpose()?;
        let (base, files) = base.map_or((None, Vec::new()), |(base, origin)| (Some(base), origin.files));
        let (class, places) = read_class(table, base)?;
        let (document, table) = (Arc::clone(self.document), name.map(str::to_owned));
        Ok((class, ClassOrigin { document, table, places, files }))
    }

    fn base(self, table: &Table, name: Option<&str>, base: &str) -> Result<Found> {
        let descendants = [self.descendants, &[base]].concat();
        if descendants.len() > MAX_ANCESTORS {
            let mut chain: Vec<String> = descendants.iter().map(|name| quoted(name)).collect();
            chain.sort();
            chain.dedup();
            let cause = format!(
                "{} extend each other in a circle, or more than {MAX_ANCESTORS} deep",
                chain.join(", ")
            );
            return Err(table.fault_at("extends", cause));
        }
        let lookup = ClassLookup { descendants: &descendants, ..self };
        // `[class.depot]` with `extends = "depot"` means the built-in one.
        let own = if name == Some(base) { None } else { lookup.own(base)? };
        own.map_or_else(|| lookup.outside(table, "extends", base), Ok)
    }

    /// The built-in class or the class file that `key` of `table` names.
    pub(super) fn outside(self, table: &Table, key: &str, name: &str) -> Result<Found> {
        if let Some(text) = periapse_assets::class(name) {
            return read_class_file(
                &Arc::new(Document::decode(name, None, text.as_bytes())?),
                self.descendants,
            );
        }
        // Either slash will do, so that a scene opens on every system.
        let path = self.document.folder.as_ref().map(|folder| folder.join(name.replace('\\', "/")));
        let Some(path) = path.clone().filter(|path| path.is_file()) else {
            return Err(match path.filter(|_| name.contains(['/', '\\']) || name.ends_with(".toml")) {
                Some(path) => table.fault_at(key, format_args!("there is no class file {}", path.display())),
                None => table.fault_at(key, "there is no such class").with_help(self.suggest(name)),
            });
        };
        let (class, mut origin) = read_class_file(&Arc::new(Document::read(&path)?), self.descendants)?;
        origin.files.push(path);
        Ok((class, origin))
    }

    fn suggest(self, name: &str) -> Option<String> {
        let own = self.root.and_then(|root| root.names_in("class").ok()).unwrap_or_default();
        suggest(name, own.into_iter().chain(periapse_assets::CLASSES.iter().map(|class| class.name)))
    }
}

/// Reads a class file, and in turn the files that it extends.
pub(super) fn read_class_file(document: &Arc<Document>, descendants: &[&str]) -> Result<Found> {
    let root = parse(document)?;
    let is_bare = is_bare_class(&root);
    Table::read_root(document, &root, if is_bare { &BARE_CLASS } else { &NAMED_CLASS }, |table| {
        table.get::<u64>("format")?;
        let lookup = ClassLookup { document, root: Some(table).filter(|_| !is_bare), descendants };
        if is_bare {
            return lookup.read(table, None);
        }
        let found = match table.names_in("class")?[..] {
            [name] => lookup.own(name)?,
            _ => None,
        };
        let (mut class, origin) =
            found.ok_or_else(|| table.fault_at("class", "a class file holds exactly one"))?;
        class.title = class.title.or(table.get("title")?);
        class.description = class.description.or(table.get("description")?);
        Ok((class, origin))
    })
}
