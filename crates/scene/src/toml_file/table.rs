//! One table of a file, read against its form.

use std::cell::RefCell;
use std::fmt::Display;

use toml::de::DeTable;

use super::node::Node;
use super::value::Value;
use super::{Document, Form, FromValue, Kind, Result, Worded};
use crate::diagnostic::{Diagnostic, quoted, suggest};

/// A table is only ever lent to a closure. Unknown keys are refused before it runs, and keys that it did not
/// read are refused after, so none can be ignored.
pub(crate) struct Table<'a> {
    node: Node<'a>,
    form: &'static Form,
    read_keys: RefCell<Vec<&'static str>>,
}

impl<'a> Table<'a> {
    fn new(node: Node<'a>, form: &'static Form) -> Self {
        Self { node, form, read_keys: RefCell::default() }
    }

    pub(crate) fn read_json<T>(
        object: &'a serde_json::Value,
        form: &'static Form,
        read: impl FnOnce(&Self) -> Result<T>,
    ) -> Result<T> {
        Self::read_value(Value { key: form.name, kind: Kind::Table(form), node: Node::Json(object) }, read)
    }

    pub(crate) fn read_root<T>(
        document: &'a Document,
        entries: &'a DeTable<'a>,
        form: &'static Form,
        read: impl FnOnce(&Self) -> Result<T>,
    ) -> Result<T> {
        Self::new(Node::Root(document, entries), form).lend(read)
    }

    /// Looks at some keys of a root before the rest are judged.
    pub(crate) fn peek<T>(
        document: &'a Document,
        entries: &'a DeTable<'a>,
        form: &'static Form,
        read: impl FnOnce(&Self) -> Result<T>,
    ) -> Result<T> {
        read(&Self::new(Node::Root(document, entries), form))
    }

    fn read_value<T>(value: Value<'a>, read: impl FnOnce(&Self) -> Result<T>) -> Result<T> {
        let Kind::Table(form) = value.kind else { value.misdeclared() };
        if !value.node.is_table() {
            return Err(value.mismatch("a table"));
        }
        Self::new(value.node, form).lend(read)
    }

    fn lend<T>(self, read: impl FnOnce(&Self) -> Result<T>) -> Result<T> {
        let form = self.form;
        if let Some(key) = self.first_key(|key| form.key(key).is_none()) {
            let cause = format!("unknown key {} in this {} table", quoted(key), form.name);
            return Err(self
                .node
                .fault_of_key(key, cause)
                .with_help(suggest(key, form.keys().map(|key| key.name))));
        }
        if let Some(key) = form.keys().find(|key| key.is_required && !self.has(key.name)) {
            return Err(self.missing(key.name));
        }
        let result = read(&self)?;
        self.refuse_keys(|key| !self.read_keys.borrow().contains(&key), |key| self.describe(key))?;
        Ok(result)
    }

    /// Refuses the first key for which `is_out_of_place` holds, with `help` on where it belongs.
    pub(crate) fn refuse_keys(
        &self,
        is_out_of_place: impl Fn(&str) -> bool,
        help: impl Fn(&str) -> String,
    ) -> Result<()> {
        let Some(key) = self.first_key(is_out_of_place) else { return Ok(()) };
        let cause =
            format!("{} has no meaning beside the other keys of this {} table", quoted(key), self.form.name);
        Err(self.node.fault_of_key(key, cause).with_help(help(key)))
    }

    fn first_key(&self, is_wanted: impl Fn(&str) -> bool) -> Option<&'a str> {
        self.node.first_key(is_wanted)
    }

    fn describe(&self, key: &str) -> String {
        format!("`{key}`: {}", self.form.key(key).map_or("", |key| key.about))
    }

    fn missing(&self, key: &str) -> Diagnostic {
        self.fault(format_args!("this {} table needs the key `{key}`", self.form.name))
            .with_help(self.describe(key))
    }

    fn value(&self, name: &str) -> Option<Value<'a>> {
        let key = self.form.key(name).unwrap_or_else(|| panic!("a {} declares no `{name}`", self.form.name));
        let node = self.node.get(name)?;
        self.read_keys.borrow_mut().push(key.name);
        Some(Value { key: key.name, kind: key.kind, node })
    }

    pub(crate) fn has(&self, key: &str) -> bool {
        self.node.get(key).is_some()
    }

    pub(crate) fn get<T: FromValue>(&self, key: &str) -> Result<Option<T>> {
        self.value(key).map(T::from_value).transpose()
    }

    pub(crate) fn need<T: FromValue>(&self, key: &str) -> Result<T> {
        self.get(key)?.ok_or_else(|| self.missing(key))
    }

    /// Those of `choices` whose words the key lists.
    pub(crate) fn choices<T: Worded + Copy>(&self, key: &str, choices: &[T]) -> Result<Vec<T>> {
        let words: Vec<String> = self.get(key)?.unwrap_or_default();
        Ok(choices.iter().copied().filter(|choice| words.iter().any(|word| word == choice.word())).collect())
    }

    /// Replaces `slot` if the key is there.
    pub(crate) fn set<T: FromValue>(&self, key: &str, slot: &mut T) -> Result<()> {
        if let Some(value) = self.get(key)? {
            *slot = value;
        }
        Ok(())
    }

    /// The one of `choices` whose word the key has.
    pub(crate) fn choice<T: Worded + Copy>(&self, key: &str, choices: &[T]) -> Result<Option<T>> {
        let Some(value) = self.value(key) else { return Ok(None) };
        let word = String::from_value(value)?;
        Ok(Some(*choices.iter().find(|choice| choice.word() == word).unwrap_or_else(|| value.misdeclared())))
    }

    pub(crate) fn need_choice<T: Worded + Copy>(&self, key: &str, choices: &[T]) -> Result<T> {
        self.choice(key, choices)?.ok_or_else(|| self.missing(key))
    }

    /// Which one of `keys` is there. Two together are a fault.
    pub(crate) fn one_of(&self, keys: &[&'static str]) -> Result<Option<&'static str>> {
        let mut present = keys.iter().copied().filter(|key| self.has(key));
        match (present.next(), present.next()) {
            (Some(first), Some(second)) => {
                Err(self.fault_at(second, format_args!("give either `{first}` or `{second}`, not both")))
            }
            (first, _) => Ok(first),
        }
    }

    pub(crate) fn need_one_of(&self, keys: &[&'static str]) -> Result<&'static str> {
        self.one_of(keys)?.ok_or_else(|| {
            self.fault(format_args!("this {} table needs `{}`", self.form.name, keys.join("` or `")))
        })
    }

    pub(crate) fn table<T>(&self, key: &str, read: impl FnOnce(&Self) -> Result<T>) -> Result<Option<T>> {
        self.value(key).map(|value| Self::read_value(value, read)).transpose()
    }

    /// Replaces `slot` if the table is there.
    pub(crate) fn set_table<T>(
        &self,
        key: &str,
        slot: &mut Option<T>,
        read: impl FnOnce(&Self) -> Result<T>,
    ) -> Result<()> {
        *slot = self.table(key, read)?.or(slot.take());
        Ok(())
    }

    /// Reads each table of a list.
    pub(crate) fn tables<T>(&self, key: &str, mut read: impl FnMut(&Self) -> Result<T>) -> Result<Vec<T>> {
        let items = self.value(key).map(Value::items).transpose()?.unwrap_or_default();
        // JSON has no lines to point at, so there a fault is told by its place in the list.
        let place = |index, fault: Diagnostic| match self.node.is_json() {
            true => fault.within(format_args!("{key}[{index}]")),
            false => fault,
        };
        let read_item =
            |(index, item)| Self::read_value(item, &mut read).map_err(|fault| place(index, fault));
        items.into_iter().enumerate().map(read_item).collect()
    }

    /// The names in a map of tables, in the order of the file.
    pub(crate) fn names_in(&self, key: &str) -> Result<Vec<&'a str>> {
        Ok(self.entries_of(key)?.iter().map(|entry| entry.key).collect())
    }

    /// Reads the table of that name in a map of tables.
    pub(crate) fn named_table<T>(
        &self,
        key: &str,
        name: &str,
        read: impl FnOnce(&Self) -> Result<T>,
    ) -> Result<Option<T>> {
        let entry = self.entries_of(key)?.into_iter().find(|entry| entry.key == name);
        entry.map(|entry| Self::read_value(entry, read)).transpose()
    }

    fn entries_of(&self, key: &str) -> Result<Vec<Value<'a>>> {
        Ok(self.value(key).map(Value::entries).transpose()?.unwrap_or_default())
    }

    /// A fault of the table as a whole.
    pub(crate) fn fault(&self, cause: impl Display) -> Diagnostic {
        self.node.fault(cause.to_string())
    }

    /// A fault of one key's value, or of the table where the key is absent.
    pub(crate) fn fault_at(&self, key: &str, cause: impl Display) -> Diagnostic {
        match self.value(key) {
            Some(value) => value.fault(cause),
            None => self.fault(format_args!("`{key}`: {cause}")),
        }
    }
}
