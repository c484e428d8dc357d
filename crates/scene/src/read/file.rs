//! The top of a file: its format, and whether it is a scene or a class.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use periapse_game::{Class, MAX_CELESTIALS, MAX_CRAFT, Rules, Scenario};
use toml::de::DeTable;

use super::bodies::*;
use super::class::{CLASS, CLASS_KEYS};
use super::class_lookup::{ClassLookup, ClassOrigin, Found};
use super::kinds::{EXTENT, FRACTION, number};
use super::mission::{MISSION, read_mission};
use super::order::{ORDER, read_order};
use super::presentation::{VIEW, read_view};
use crate::diagnostic::Diagnostic;
use crate::quantity::Dimension;
use crate::toml_file::{Document, Form, Key, Kind, Result, Table};

/// The newest format of scene and class files.
const FORMAT: u64 = 1;

const FORMAT_KEY: &[Key] =
    &[Key::optional("format", Kind::Whole(1, u64::MAX), "The file's format. 1 by default.")];

const HEADING: &[Key] = &[
    Key::optional("title", Kind::Text, "For lists and menus."),
    Key::optional("description", Kind::Text, "A sentence for lists and menus."),
    Key::optional(
        "class",
        Kind::Map(&Kind::Table(&CLASS), 1000),
        "The classes that the file defines, by name.",
    ),
];

pub(crate) const SCENE: Form = Form {
    name: "scene",
    keys: &[
        FORMAT_KEY,
        HEADING,
        &[
            Key::optional("seed", Kind::Whole(0, u64::MAX), "All randomness comes from it. 0 by default."),
            Key::optional("rules", Kind::Table(&RULES), "The laws that a scene may change."),
            Key::optional("view", Kind::Table(&VIEW), "How the scene is first shown."),
            Key::optional(
                "celestial",
                Kind::List(&Kind::Table(&CELESTIAL), MAX_CELESTIALS),
                "Stars, planets and moons.",
            ),
            Key::optional(
                "craft",
                Kind::List(&Kind::Table(&CRAFT), MAX_CRAFT),
                "The player flies the first.",
            ),
            Key::optional("rock", Kind::List(&Kind::Table(&ROCK), 200_000), "Single rocks."),
            Key::optional("field", Kind::List(&Kind::Table(&FIELD), 1000), "Rectangles of irregular rocks."),
            Key::optional("order", Kind::List(&Kind::Table(&ORDER), 200_000), "Orders given in advance."),
            Key::optional("mission", Kind::Table(&MISSION), "Goals and limits for the first craft."),
        ],
    ],
};

/// A class file with a class's keys at its top.
pub(crate) const BARE_CLASS: Form = Form { name: "class file", keys: &[FORMAT_KEY, CLASS_KEYS] };
/// A class file with one `[class.NAME]`, as cut from a scene.
const NAMED_CLASS: Form = Form { name: "class file", keys: &[FORMAT_KEY, HEADING] };

const RULES: Form = Form {
    name: "rules",
    keys: &[&[
        Key::optional(
            "restitution",
            FRACTION,
            "The share of the closing speed that a bounce keeps. 0.3 by default.",
        ),
        Key::optional(
            "friction",
            number(Dimension::Ratio, 0.0, 100.0),
            "Coulomb coefficient. 0.4 by default.",
        ),
        Key::optional(
            "damage",
            Kind::Flag,
            "Impacts cost hit points, and weapons split rocks. true by default.",
        ),
        Key::optional("strides", Kind::Flag, "false keeps every body on single ticks. true by default."),
        Key::optional("wrap", EXTENT, "The width and height of a screen about the origin, whose edges wrap."),
        Key::optional("survival", Kind::Flag, "An impact returns a craft to its start. false by default."),
    ]],
};

/// What a TOML file turned out to hold.
pub(crate) enum Contents {
    Scene(Box<Scenario>, BTreeMap<String, ClassOrigin>),
    Class(String, Box<Class>, ClassOrigin),
}

pub(crate) fn read_file(document: &Arc<Document>) -> Result<Contents> {
    let root = parse(document)?;
    if root.is_empty() {
        return Err(Diagnostic::new(&document.name, "the file is empty: it has no bodies and no class"));
    }
    let classes = root.get("class").and_then(|classes| classes.get_ref().as_table());
    let only_name = classes.filter(|classes| classes.len() == 1).and_then(|classes| classes.keys().next());
    let name = match only_name {
        _ if is_bare_class(&root) => {
            Path::new(&document.name).file_stem().unwrap_or_default().to_string_lossy()
        }
        Some(name) if root.keys().all(|key| NAMED_CLASS.key(key.get_ref()).is_some()) => {
            name.get_ref().clone()
        }
        _ => return Table::read_root(document, &root, &SCENE, |table| read_scene(document, table)),
    };
    let (class, origin) = read_class_file(document, &[])?;
    Ok(Contents::Class(name.into_owned(), Box::new(class), origin))
}

/// Parses a file, and refuses a later format before its unknown keys can confuse the message.
fn parse(document: &Document) -> Result<DeTable<'_>> {
    let root = document.parse()?.into_inner();
    Table::peek(document, &root, &SCENE, |table| match table.get::<u64>("format")? {
        Some(format) if format > FORMAT => Err(table.fault_at(
            "format",
            format_args!("this release reads format {FORMAT}: the file needs a newer one"),
        )),
        _ => Ok(()),
    })?;
    Ok(root)
}

fn is_bare_class(root: &DeTable) -> bool {
    let count = |form: &Form| root.keys().filter(|key| form.key(key.get_ref()).is_some()).count();
    count(&BARE_CLASS) > count(&SCENE)
}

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

fn read_scene<'a>(document: &'a Arc<Document>, table: &'a Table<'a>) -> Result<Contents> {
    let lookup = ClassLookup { document, root: Some(table), descendants: &[] };
    let mut classes = BTreeMap::new();
    for name in table.names_in("class")? {
        classes.extend(lookup.own(name)?.map(|found| (name.to_owned(), found)));
    }
    let mut scenario = Scenario::default();
    table.get::<u64>("format")?;
    table.set("seed", &mut scenario.seed)?;
    scenario.title = table.get("title")?;
    scenario.description = table.get("description")?;
    scenario.rules = table.table("rules", read_rules)?.unwrap_or_default();
    scenario.view = table.table("view", read_view)?.unwrap_or_default();
    scenario.celestials = table.tables("celestial", read_celestial)?;
    scenario.craft = table.tables("craft", |table| {
        let craft = read_craft(table)?;
        if !classes.contains_key(&craft.class) {
            classes.insert(craft.class.clone(), lookup.outside(table, "class", &craft.class)?);
        }
        Ok(craft)
    })?;
    scenario.rocks = table.tables("rock", read_rock)?;
    scenario.fields = table.tables("field", read_field)?;
    scenario.orders = table.tables("order", read_order)?;
    scenario.mission = table.table("mission", read_mission)?;
    let origins;
    (scenario.classes, origins) =
        classes.into_iter().map(|(name, (class, origin))| ((name.clone(), class), (name, origin))).unzip();
    Ok(Contents::Scene(Box::new(scenario), origins))
}

fn read_rules(table: &Table) -> Result<Rules> {
    let mut rules = Rules::default();
    table.set("restitution", &mut rules.restitution)?;
    table.set("friction", &mut rules.friction)?;
    table.set("damage", &mut rules.damage)?;
    table.set("strides", &mut rules.strides)?;
    table.set("wrap", &mut rules.wrap)?;
    table.set("survival", &mut rules.survival)?;
    Ok(rules)
}
