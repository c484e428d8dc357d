//! Follows the paths that a module mentions to the modules that define their items.

use std::path::Path;

use super::parse::{Modules, with};

/// A module's use of an item that its crate defines.
#[derive(PartialEq)]
pub(super) struct Import<'a> {
    pub from: &'a [String],
    pub file: &'a Path,
    pub to: &'a [String],
    pub item: String,
}

pub(super) fn imports(modules: &Modules) -> Vec<Import<'_>> {
    let mut imports = Vec::new();
    for (from, module) in modules {
        for (path, file) in &module.mentions {
            if let Some(Definition::Item(to, item)) =
                (Resolver { modules, open: Vec::new() }).path(from, path)
            {
                imports.push(Import { from, file, to, item });
            }
        }
    }
    imports
}

enum Definition<'a> {
    Module(&'a [String]),
    /// An item's module and name.
    Item(&'a [String], String),
}

struct Resolver<'a> {
    modules: &'a Modules,
    /// The look-ups under way, by module and name. Globs may lead back to one.
    open: Vec<(&'a [String], String)>,
}

impl<'a> Resolver<'a> {
    /// What `path` means in `module`. Nothing for a local variable, or for anything in another crate.
    fn path(&mut self, mut module: &'a [String], path: &[String]) -> Option<Definition<'a>> {
        for (index, name) in path.iter().enumerate() {
            let is_last = index + 1 == path.len();
            module = match name.as_str() {
                "crate" => &module[..1],
                "self" => module,
                "super" => module.split_last().filter(|(_, parent)| !parent.is_empty())?.1,
                _ => match self.name(module, name, is_last) {
                    Some(Definition::Module(inner)) => inner,
                    Some(item) => return Some(item),
                    None if index == 0 || self.modules[module].aliases.contains_key(name) => return None,
                    // The path compiles, so a macro must define the item here.
                    None => return Some(Definition::Item(module, name.clone())),
                },
            };
        }
        Some(Definition::Module(module))
    }

    /// Where a function and a module share a name, only the last segment of a path can mean the function.
    fn name(&mut self, module: &'a [String], name: &str, is_last: bool) -> Option<Definition<'a>> {
        let child = self.modules.get_key_value(&with(module, name)).map(|(path, _)| Definition::Module(path));
        let lookup = (module, name.to_owned());
        if (child.is_some() && !is_last) || self.open.contains(&lookup) {
            return child;
        }
        self.open.push(lookup);
        let scope = &self.modules[module];
        let found = if scope.types.contains(name) || (is_last && scope.values.contains(name)) {
            Some(Definition::Item(module, name.to_owned()))
        } else if let Some(path) = scope.aliases.get(name) {
            self.path(module, &if is_last { path.clone() } else { with(path, "self") })
        } else {
            scope.globs.iter().find_map(|glob| match self.path(module, glob)? {
                Definition::Module(source) => self.name(source, name, is_last),
                Definition::Item(..) => None,
            })
        };
        self.open.pop();
        found.or(child)
    }
}
