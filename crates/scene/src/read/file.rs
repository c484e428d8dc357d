//! Reading a whole file, which may be a scene or a class.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use periapse_game::{Class, Scenario};

use super::bodies::{read_craft, read_field, read_rock};
use super::catalogue::read_celestials;
use super::class_file::{NAMED_CLASS, is_bare_class};
use super::class_lookup::{ClassLookup, ClassOrigin, Trail, read_class_file};
use super::format::{SCENE, parse, read_rules, read_storm};
use super::mission::read_mission;
use super::order::read_order;
use super::presentation::read_view;
use crate::diagnostic::Diagnostic;
use crate::toml_file::{Document, Result, Table};

/// What a TOML file turned out to hold.
pub(crate) enum Contents {
    Scene(Box<Scenario>, BTreeMap<String, ClassOrigin>),
    Class(String, Box<Class>, ClassOrigin),
}

pub(crate) fn read_file(document: &Arc<Document>) -> Result<Contents> {
    let root = parse(document)?;
    if root.is_empty() {
        return Err(Diagnostic::new(document.name(), "the file is empty: it has no bodies and no class"));
    }
    let classes = root.get("class").and_then(|classes| classes.get_ref().as_table());
    let only_name = classes.filter(|classes| classes.len() == 1).and_then(|classes| classes.keys().next());
    let name = match only_name {
        _ if is_bare_class(&root) => {
            Path::new(document.name()).file_stem().unwrap_or_default().to_string_lossy()
        }
        Some(name) if root.keys().all(|key| NAMED_CLASS.key(key.get_ref()).is_some()) => {
            name.get_ref().clone()
        }
        _ => return Table::read_root(document, &root, &SCENE, |table| read_scene(document, table)),
    };
    let (class, origin) = read_class_file(document, Trail::default())?;
    Ok(Contents::Class(name.into_owned(), Box::new(class), origin))
}

fn read_scene<'a>(document: &'a Arc<Document>, table: &'a Table<'a>) -> Result<Contents> {
    let lookup = ClassLookup { document, root: Some(table), trail: Trail::default() };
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
    scenario.celestials = read_celestials(table)?;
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
    scenario.storm = table.table("storm", read_storm)?;
    let origins;
    (scenario.classes, origins) =
        classes.into_iter().map(|(name, (class, origin))| ((name.clone(), class), (name, origin))).unzip();
    Ok(Contents::Scene(Box::new(scenario), origins))
}
