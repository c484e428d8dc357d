//! Changing single keys, with the comments round them left in place.

use toml_edit::{Decor, Item, TableLike, Value};

/// Rewrites a key if its value has changed, with the comments round it. A value that is written as none is removed.
pub(super) fn update<T: PartialEq>(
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
pub(super) fn set(table: &mut dyn TableLike, key: &str, item: Item) {
    match table.get_mut(key) {
        Some(slot) => *slot = item,
        None => _ = table.insert(key, item),
    }
}

pub(super) fn prefix(decor: &Decor) -> &str {
    decor.prefix().and_then(|text| text.as_str()).unwrap_or_default()
}
