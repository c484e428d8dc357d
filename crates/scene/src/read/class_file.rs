//! The two ways to write a file that holds one class.

use toml::de::DeTable;

use super::class::{BODY_KEYS, CLASS_KEYS};
use super::design::DESIGN_KEYS;
use super::format::{FORMAT_KEY, HEADING, SCENE};
use super::part_kind::KINDS_KEY;
use crate::toml_file::Form;

/// A class file with a class's keys at its top.
pub(crate) const BARE_CLASS: Form =
    Form { name: "class file", keys: &[FORMAT_KEY, BODY_KEYS, CLASS_KEYS, DESIGN_KEYS, KINDS_KEY] };
/// A class file with one `[class.NAME]`, as cut from a scene.
pub(super) const NAMED_CLASS: Form = Form { name: "class file", keys: &[FORMAT_KEY, HEADING] };

pub(super) fn is_bare_class(root: &DeTable) -> bool {
    let count = |form: &Form| root.keys().filter(|key| form.key(key.get_ref()).is_some()).count();
    count(&BARE_CLASS) > count(&SCENE)
}
