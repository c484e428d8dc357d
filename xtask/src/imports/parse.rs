//! Reads a crate's modules, and notes the names that each defines, brings into scope and mentions.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use syn::parse::{ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::visit::{self, Visit};
use syn::{Attribute, Item, ItemMod, Meta, Token, UseTree, Visibility};

use crate::shell::Result;

/// The segments of a Rust path. That of a module starts with `crate`.
pub(super) type Segments = Vec<String>;
pub(super) type Modules = BTreeMap<Segments, Module>;

#[derive(Default)]
pub(super) struct Module {
    /// Itself, or for an inline module the one whose file it is in.
    pub file_module: Segments,
    pub types: BTreeSet<String>,
    /// Its functions, constants and statics, which may share a name with a module.
    pub values: BTreeSet<String>,
    /// What each name that a `use` brings in stands for.
    pub aliases: BTreeMap<String, Segments>,
    /// Where its globs draw from. Each path ends in `self`, so that it cannot be taken for a function.
    pub globs: Vec<Segments>,
    /// The paths in its code and its private `use`s, each with its file: a module may have one for each platform.
    pub mentions: BTreeSet<(Segments, PathBuf)>,
}

impl Module {
    fn define(&mut self, item: &Item) {
        let (names, name) = match item {
            Item::Const(item) => (&mut self.values, &item.ident),
            Item::Fn(item) => (&mut self.values, &item.sig.ident),
            Item::Static(item) => (&mut self.values, &item.ident),
            Item::Enum(item) => (&mut self.types, &item.ident),
            Item::Struct(item) => (&mut self.types, &item.ident),
            Item::Trait(item) => (&mut self.types, &item.ident),
            Item::Type(item) => (&mut self.types, &item.ident),
            Item::Union(item) => (&mut self.types, &item.ident),
            _ => return,
        };
        names.insert(name.to_string());
    }
}

pub(super) fn read_crate(root: &Path) -> Result<Modules> {
    let mut modules = Modules::new();
    read_file(&mut modules, &["crate".into()], root, &root.with_file_name(""))?;
    Ok(modules)
}

/// `folder` is where the files of the module's children lie.
fn read_file(modules: &mut Modules, path: &[String], file: &Path, folder: &Path) -> Result {
    let text =
        fs::read_to_string(file).map_err(|error| format!("cannot read {}: {error}", file.display()))?;
    let syntax =
        syn::parse_file(&text).map_err(|error| format!("cannot parse {}: {error}", file.display()))?;
    modules.entry(path.to_vec()).or_default().file_module = path.to_vec();
    read_items(modules, path, &syntax.items, file, folder)
}

fn read_items(modules: &mut Modules, path: &[String], items: &[Item], file: &Path, folder: &Path) -> Result {
    for item in items.iter().filter(|item| !is_test_only(item)) {
        let module = modules.entry(path.to_vec()).or_default();
        let Item::Mod(child) = item else {
            module.define(item);
            Collector { module, file }.visit_item(item);
            continue;
        };
        let name = child.ident.to_string();
        let (child_path, child_folder) = (with(path, &name), folder.join(&name));
        if let Some((_, items)) = &child.content {
            let file_module = module.file_module.clone();
            modules.entry(child_path.clone()).or_default().file_module = file_module;
            read_items(modules, &child_path, items, file, &child_folder)?;
            continue;
        }
        let named = named_files(child, file);
        for file in &named {
            read_file(modules, &child_path, file, &file.with_file_name(""))?;
        }
        let flat = child_folder.with_extension("rs");
        let usual = if flat.exists() { flat } else { child_folder.join("mod.rs") };
        if usual.exists() || named.is_empty() {
            read_file(modules, &child_path, &usual, &child_folder)?;
        }
    }
    Ok(())
}

/// The files that `#[path = ".."]` and `#[cfg_attr(.., path = "..")]` give a module that is declared in `parent`.
fn named_files(module: &ItemMod, parent: &Path) -> Vec<PathBuf> {
    let metas = module.attrs.iter().flat_map(|attribute| match attribute.path().is_ident("cfg_attr") {
        true => arguments(&attribute.meta),
        false => vec![attribute.meta.clone()],
    });
    let names = metas.filter(|meta| meta.path().is_ident("path")).filter_map(|meta| string_value(&meta));
    names.map(|name| parent.with_file_name(name)).collect()
}

/// Whether a node is under `#[cfg(test)]` or `#[cfg(all(test, ..))]`.
fn is_test_only(node: &impl ToTokens) -> bool {
    fn needs_test(condition: &Meta) -> bool {
        let is = |name| condition.path().is_ident(name);
        is("test") || ((is("cfg") || is("all")) && arguments(condition).iter().any(needs_test))
    }
    // Syn has no one way to ask any node for its attributes, but they are always its first tokens.
    let leading =
        |input: ParseStream<'_>| Ok((Attribute::parse_outer(input)?, input.parse::<TokenStream>()?));
    let (attributes, _) = leading.parse2(node.to_token_stream()).unwrap_or_default();
    attributes.iter().any(|attribute| needs_test(&attribute.meta))
}

/// The `a` and `b` of `name(a, b)`.
fn arguments(meta: &Meta) -> Vec<Meta> {
    let list = meta.require_list();
    let parsed = list.and_then(|list| list.parse_args_with(Punctuated::<Meta, Token![,]>::parse_terminated));
    parsed.into_iter().flatten().collect()
}

/// The `value` of `name = "value"`.
fn string_value(meta: &Meta) -> Option<String> {
    let literal: syn::LitStr = syn::parse2(meta.require_name_value().ok()?.value.to_token_stream()).ok()?;
    Some(literal.value())
}

pub(super) fn with(path: &[String], last: impl ToString) -> Segments {
    [path, &[last.to_string()]].concat()
}

/// Gathers the paths in an item. A `use` inside a function is taken to hold for the whole module.
struct Collector<'a> {
    module: &'a mut Module,
    file: &'a Path,
}

impl Collector<'_> {
    fn mention(&mut self, path: Segments) {
        self.module.mentions.insert((path, self.file.to_owned()));
    }

    fn add_use(&mut self, prefix: &[String], tree: &UseTree, is_private: bool) {
        let (name, alias) = match tree {
            UseTree::Path(tree) => return self.add_use(&with(prefix, &tree.ident), &tree.tree, is_private),
            UseTree::Group(group) => {
                return group.items.iter().for_each(|tree| self.add_use(prefix, tree, is_private));
            }
            UseTree::Glob(_) => {
                self.module.globs.push(with(prefix, "self"));
                // The variants of an enum are not traced one by one, so the enum stands for them.
                if is_private {
                    self.mention(with(prefix, "self"));
                }
                return;
            }
            UseTree::Name(tree) if tree.ident == "self" => (&tree.ident, prefix.last().cloned()),
            UseTree::Name(tree) => (&tree.ident, Some(tree.ident.to_string())),
            UseTree::Rename(tree) => (&tree.ident, Some(tree.rename.to_string())),
        };
        self.module.aliases.extend(alias.map(|alias| (alias, with(prefix, name))));
        if is_private {
            self.mention(with(prefix, name));
        }
    }
}

impl Visit<'_> for Collector<'_> {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.add_use(&[], &item.tree, matches!(item.vis, Visibility::Inherited));
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.mention(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        visit::visit_path(self, path);
    }

    /// A macro's input need not be Rust, so every run of names joined by `::` in it is taken for a path.
    fn visit_token_stream(&mut self, tokens: &TokenStream) {
        let mut paths: Vec<Segments> = Vec::new();
        let mut punctuation = String::new();
        for token in tokens.clone() {
            match (&token, paths.last_mut()) {
                (TokenTree::Punct(mark), _) => {
                    punctuation.push(mark.as_char());
                    continue;
                }
                (TokenTree::Ident(name), Some(path)) if punctuation == "::" => path.push(name.to_string()),
                (TokenTree::Ident(name), _) if !matches!(&*punctuation, "." | "?.") => {
                    paths.push(vec![name.to_string()])
                }
                (TokenTree::Group(group), _) => self.visit_token_stream(&group.stream()),
                _ => {}
            }
            punctuation.clear();
        }
        paths.into_iter().for_each(|path| self.mention(path));
    }

    /// Serde's attributes name types and functions in strings.
    fn visit_attribute(&mut self, attribute: &Attribute) {
        if attribute.path().is_ident("serde") {
            let values = arguments(&attribute.meta).into_iter().filter_map(|meta| string_value(&meta));
            for tokens in values.filter(|value| value.contains("::")).filter_map(|value| value.parse().ok()) {
                self.visit_token_stream(&tokens);
            }
        }
    }

    fn visit_impl_item(&mut self, item: &syn::ImplItem) {
        if !is_test_only(item) {
            visit::visit_impl_item(self, item);
        }
    }

    fn visit_field(&mut self, field: &syn::Field) {
        if !is_test_only(field) {
            visit::visit_field(self, field);
        }
    }

    fn visit_stmt(&mut self, statement: &syn::Stmt) {
        if !is_test_only(statement) {
            visit::visit_stmt(self, statement);
        }
    }
}
