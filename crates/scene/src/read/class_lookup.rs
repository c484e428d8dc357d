//! Finds the class that a name means: one of the same file, else a built-in one, else a file of its own.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use periapse_design::{PartKind, Survey};
use periapse_game::limits::{MAX_STAGE_DEPTH, MAX_STAGES};
use periapse_game::{Class, PathStep};

use super::class::{Places, read_class, read_manner};
use super::class_file::{BARE_CLASS, NAMED_CLASS, is_bare_class};
use super::design::{ReadDesign, read_design};
use super::format::parse;
use crate::diagnostic::{Diagnostic, quoted, suggest};
use crate::setup_fault::diagnose;
use crate::toml_file::{Document, Result, Table};

/// Longest chain of `extends`. It is also what ends a circle that runs through several files.
const MAX_ANCESTORS: usize = 16;
/// The most classes that are read to make one. Stages of stages multiply, and the game can count them only afterwards.
const MAX_CLASSES_READ: usize = 1024;

/// Where a class was written, so that a fault found later can be shown there.
#[derive(Clone, Debug)]
pub(crate) struct ClassOrigin {
    document: Arc<Document>,
    /// Its name under `class`, unless its keys stand at the top of the file.
    table: Option<String>,
    places: Places,
    /// What to blame for an inherited stage that does not fit.
    inheriting_key: &'static str,
    /// Those of its stages' classes, in its stages' order.
    stages: Vec<Self>,
    /// Every class file that it was made from.
    pub(crate) files: Vec<PathBuf>,
    /// That of its parts, if it lists any, in dollars.
    pub(crate) cost: Option<f64>,
}

impl ClassOrigin {
    /// A fault at `path` within the class. An inherited value is blamed on the class's own table.
    pub(crate) fn fault(&self, path: &[PathStep], cause: String) -> Diagnostic {
        if let [PathStep::Key(list), PathStep::Index(index), PathStep::Key(key), within @ ..] = path
            && (list.as_str(), key.as_str()) == ("stage", "class")
            && let Some(stage) = self.stages.get(*index)
        {
            return stage.fault(within, cause);
        }
        let mut path = path.to_vec();
        if let [PathStep::Key(list), PathStep::Index(index), ..] = &mut path[..]
            && let Some(places) = self.places.get(list.as_str())
        {
            match places.iter().position(|place| place == index) {
                Some(own) => *index = own,
                None if list == "stage" => path = vec![PathStep::Key(self.inheriting_key.to_owned())],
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
    pub(super) trail: Trail<'a>,
}

/// How the reader came to a class.
#[derive(Clone, Copy, Default)]
pub(super) struct Trail<'a> {
    /// The names of the classes that were followed as stages, from the class that was asked for.
    stages: &'a [&'a str],
    /// Those that were followed by `extends` since the last of them.
    extended: &'a [&'a str],
    /// How many classes have been read for that one.
    read: Option<&'a Cell<usize>>,
}

impl ClassLookup<'_> {
    /// The file's own class of that name.
    pub(super) fn own(self, name: &str) -> Result<Option<Found>> {
        let Some(root) = self.root else { return Ok(None) };
        root.named_table("class", name, |table| self.read(table, Some(name)))
    }

    /// Reads a class's table, with whatever it extends and the classes of its stages.
    pub(super) fn read(self, table: &Table, name: Option<&str>) -> Result<Found> {
        let count = Cell::new(0);
        let lookup =
            ClassLookup { trail: Trail { read: self.trail.read.or(Some(&count)), ..self.trail }, ..self };
        if table.has("part") {
            return lookup.build(table, name);
        }
        // `[class.depot]` with `extends = "depot"` means the built-in one.
        let extended = |base: String| lookup.follow(table, "extends", &base, name != Some(&base));
        let (base, mut files, mut stages) = match table.get("extends")?.map(extended).transpose()? {
            Some((base, origin)) => {
                let stages = base.stages.iter().map(|stage| stage.name.clone()).zip(origin.stages).collect();
                (Some(base), origin.files, stages)
            }
            None => (None, Vec::new(), BTreeMap::new()),
        };
        let (class, places) = read_class(table, base, &mut |table, stage, class| {
            let (class, origin) = lookup.follow(table, "class", class, true)?;
            files.extend(origin.files.iter().cloned());
            stages.insert(stage.to_owned(), origin);
            Ok(class)
        })?;
        let stages = class.stages.iter().map(|stage| stages[&stage.name].clone()).collect();
        let inheriting_key = if table.has("without") { "without" } else { "extends" };
        let (document, table) = (Arc::clone(self.document), name.map(str::to_owned));
        Ok((class, ClassOrigin { document, table, places, inheriting_key, stages, files, cost: None }))
    }

    /// The class that a design's parts make. It is checked whole here, so no later fault lies within it.
    fn build(self, table: &Table, name: Option<&str>) -> Result<Found> {
        let mut files = Vec::new();
        let ReadDesign { design, missing, .. } = read_design(table, &[], |table, payload| {
            let (kind, origin) = self.payload(table, payload)?;
            files.extend(origin.files);
            Ok(kind)
        })?;
        missing.map_or(Ok(()), Err)?;
        let survey = Survey::of(&design, None);
        let (document, name) = (Arc::clone(self.document), name.map(str::to_owned));
        let mut origin = ClassOrigin {
            document,
            table: name,
            places: Places::new(),
            inheriting_key: "part",
            stages: Vec::new(),
            files,
            cost: Some(survey.cost),
        };
        if let Some(fault) = survey.fault() {
            let path: Vec<_> =
                [PathStep::Key("part".into())].into_iter().chain(fault.part.map(PathStep::Index)).collect();
            let subject =
                fault.part.map_or("the design".into(), |part| quoted(&design.parts[part].kind.name));
            return Err(origin
                .fault(&path, format!("{subject}: {}", fault.trouble))
                .with_help(fault.trouble.advice()));
        }
        let mut class = survey.class.expect("a design with no fault has a class");
        read_manner(table, &mut class)?;
        origin.stages = vec![origin.clone(); class.stages.len()];
        Ok((class, origin))
    }

    /// The class that a part's `table` names, checked and in its cradle.
    fn payload(self, table: &Table, name: &str) -> Result<(PartKind, ClassOrigin)> {
        let (class, origin) = self.follow(table, "class", name, true)?;
        class.check().map_err(|error| diagnose(&error, |cause| origin.fault(&error.path.0, cause)))?;
        let kind =
            PartKind::payload(name, class, origin.cost).map_err(|cause| table.fault_at("class", cause))?;
        Ok((kind, origin))
    }

    /// The class that `key` of `table` names, for the class that is being read.
    fn follow(self, table: &Table, key: &str, name: &str, may_be_own: bool) -> Result<Found> {
        let is_stage = key == "class";
        let (chain, most) = if is_stage {
            (self.trail.stages, MAX_STAGE_DEPTH)
        } else {
            (self.trail.extended, MAX_ANCESTORS)
        };
        let names = [chain, &[name]].concat();
        if names.len() > most {
            let mut chain: Vec<String> = names.iter().map(|name| quoted(name)).collect();
            chain.sort();
            chain.dedup();
            let fault =
                if is_stage { "are stages in a loop of classes" } else { "extend each other in a circle" };
            return Err(
                table.fault_at(key, format!("{} {fault}, or more than {most} deep", chain.join(", ")))
            );
        }
        if self.trail.read.is_some_and(|read| read.replace(read.get() + 1) >= MAX_CLASSES_READ) {
            let cause = format!("too many stages: the limit is {MAX_STAGES}, those of stages included");
            return Err(table.fault_at(key, cause));
        }
        let trail = if is_stage {
            Trail { stages: &names, extended: &[], ..self.trail }
        } else {
            Trail { extended: &names, ..self.trail }
        };
        let lookup = ClassLookup { trail, ..self };
        let own = if may_be_own { lookup.own(name)? } else { None };
        own.map_or_else(|| lookup.outside(table, key, name), Ok)
    }

    /// The built-in class or the class file that `key` of `table` names.
    pub(super) fn outside(self, table: &Table, key: &str, name: &str) -> Result<Found> {
        if let Some(text) = periapse_assets::class(name) {
            return read_class_file(&Arc::new(Document::decode(name, None, text.as_bytes())?), self.trail);
        }
        // Either slash will do, so that a scene opens on every system.
        let path = self.document.folder.as_ref().map(|folder| folder.join(name.replace('\\', "/")));
        let Some(path) = path.clone().filter(|path| path.is_file()) else {
            return Err(match path.filter(|_| name.contains(['/', '\\']) || name.ends_with(".toml")) {
                Some(path) => table.fault_at(key, format_args!("there is no class file {}", path.display())),
                None => table.fault_at(key, "there is no such class").with_help(self.suggest(name)),
            });
        };
        let (class, mut origin) = read_class_file(&Arc::new(Document::read(&path)?), self.trail)?;
        origin.files.push(path);
        Ok((class, origin))
    }

    fn suggest(self, name: &str) -> Option<String> {
        let own = self.root.and_then(|root| root.names_in("class").ok()).unwrap_or_default();
        suggest(
            name,
            own.into_iter().chain(
                periapse_assets::CLASSES.iter().chain(periapse_assets::DESIGNS).map(|class| class.name),
            ),
        )
    }
}

/// Reads a class file, and in turn the files that it names.
pub(super) fn read_class_file(document: &Arc<Document>, trail: Trail) -> Result<Found> {
    let root = parse(document)?;
    let is_bare = is_bare_class(&root);
    Table::read_root(document, &root, if is_bare { &BARE_CLASS } else { &NAMED_CLASS }, |table| {
        table.get::<u64>("format")?;
        let lookup = ClassLookup { document, root: Some(table).filter(|_| !is_bare), trail };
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

/// Reads a design to be edited, whatever is wrong with its parts, and gives the `NAME` of its `[class.NAME]` if it has
/// one. None if the file is not one class that lists its parts.
pub(crate) fn read_design_file(
    document: &Arc<Document>,
    spare: &[Arc<PartKind>],
) -> Result<Option<(ReadDesign, Option<String>)>> {
    let (root, count) = (parse(document)?, Cell::new(0));
    let lookup =
        ClassLookup { document, root: None, trail: Trail { read: Some(&count), ..Trail::default() } };
    let read = |table: &Table| read_design(table, spare, |table, name| Ok(lookup.payload(table, name)?.0));
    if root.contains_key("part") {
        return Table::read_root(document, &root, &BARE_CLASS, |table| {
            table.get::<u64>("format")?;
            Ok(Some((read(table)?, None)))
        });
    }
    let classes =
        root.get("class").and_then(|classes| classes.get_ref().as_table()).filter(|it| it.len() == 1);
    let design =
        classes.and_then(|classes| classes.iter().find(|(_, class)| class.get_ref().get("part").is_some()));
    match design.filter(|_| root.keys().all(|key| NAMED_CLASS.key(key.get_ref()).is_some())) {
        Some((name, _)) => Table::peek(document, &root, &NAMED_CLASS, |table| {
            Ok(table
                .named_table("class", name.get_ref(), read)?
                .map(|found| (found, Some(name.get_ref().to_string()))))
        }),
        None => Ok(None),
    }
}
