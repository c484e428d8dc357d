//! One value as it was parsed: from a TOML file, or from a bot's line of JSON.

use serde_json::Value as Json;
use toml::Spanned;
use toml::de::{DeTable, DeValue};
use unicode_normalization::UnicodeNormalization;

use super::Document;
use crate::diagnostic::Diagnostic;

/// What messages call a text that is no file.
pub(crate) const REQUEST: &str = "request";

#[derive(Clone, Copy)]
pub(super) enum Node<'a> {
    /// The whole of a file.
    Root(&'a Document, &'a DeTable<'a>),
    Toml(&'a Document, &'a Spanned<DeValue<'a>>),
    Json(&'a Json),
}

impl<'a> Node<'a> {
    fn toml(self) -> Option<&'a DeValue<'a>> {
        if let Self::Toml(_, raw) = self { Some(raw.get_ref()) } else { None }
    }

    fn json(self) -> Option<&'a Json> {
        if let Self::Json(json) = self { Some(json) } else { None }
    }

    fn toml_table(self) -> Option<(&'a Document, &'a DeTable<'a>)> {
        match self {
            Self::Root(document, table) => Some((document, table)),
            Self::Toml(document, raw) => Some((document, raw.get_ref().as_table()?)),
            Self::Json(_) => None,
        }
    }

    pub(super) fn is_json(self) -> bool {
        self.json().is_some()
    }

    pub(super) fn type_name(self) -> &'static str {
        match self {
            Self::Toml(_, raw) => raw.get_ref().type_str(),
            Self::Root(..) | Self::Json(Json::Object(_)) => "table",
            Self::Json(Json::Array(_)) => "array",
            Self::Json(Json::String(_)) => "string",
            Self::Json(Json::Number(_)) => "number",
            Self::Json(Json::Bool(_)) => "boolean",
            Self::Json(Json::Null) => "null",
        }
    }

    pub(super) fn flag(self) -> Option<bool> {
        self.toml().and_then(DeValue::as_bool).or(self.json().and_then(Json::as_bool))
    }

    pub(super) fn text(self) -> Option<&'a str> {
        self.toml().and_then(DeValue::as_str).or(self.json().and_then(Json::as_str))
    }

    /// Text from within it, in the one spelling that names have. A file was brought to that as a whole.
    pub(super) fn normalised(self, name: &str) -> String {
        if self.is_json() && !name.is_ascii() { name.nfc().collect() } else { name.to_owned() }
    }

    /// A number that was written as a whole one. The largest stands for any that is larger.
    pub(super) fn whole(self) -> Option<i128> {
        match self.toml().and_then(DeValue::as_integer) {
            Some(whole) => Some(i128::from_str_radix(whole.as_str(), whole.radix()).unwrap_or(i128::MAX)),
            None => self.json()?.as_number()?.as_i128(),
        }
    }

    /// Any number. One that cannot be read is NaN.
    pub(super) fn number(self) -> Option<f64> {
        let number = match self.toml() {
            Some(DeValue::Integer(whole)) if whole.radix() == 10 => whole.as_str().parse().ok(),
            Some(DeValue::Integer(whole)) => {
                u64::from_str_radix(whole.as_str(), whole.radix()).ok().map(|n| n as f64)
            }
            Some(DeValue::Float(float)) => float.as_str().parse().ok(),
            _ => return self.json()?.as_f64(),
        };
        Some(number.unwrap_or(f64::NAN))
    }

    pub(super) fn is_list(self) -> bool {
        self.toml().is_some_and(DeValue::is_array) || self.json().is_some_and(Json::is_array)
    }

    pub(super) fn items(self) -> Option<Vec<Self>> {
        Some(match self {
            Self::Toml(document, raw) => {
                raw.get_ref().as_array()?.iter().map(|item| Self::Toml(document, item)).collect()
            }
            _ => self.json()?.as_array()?.iter().map(Self::Json).collect(),
        })
    }

    pub(super) fn is_table(self) -> bool {
        self.toml_table().is_some() || self.json().is_some_and(Json::is_object)
    }

    /// A table's value. In JSON, null is as good as no key: it is what most languages write for "none".
    pub(super) fn get(self, key: &str) -> Option<Self> {
        match self.toml_table() {
            Some((document, table)) => Some(Self::Toml(document, table.get(key)?)),
            None => self.json()?.get(key).filter(|json| !json.is_null()).map(Self::Json),
        }
    }

    /// A table's keys and values. Those of a file come in its order.
    pub(super) fn entries(self) -> Vec<(&'a str, Self)> {
        if let Some((document, table)) = self.toml_table() {
            let mut entries: Vec<_> = table.iter().collect();
            entries.sort_by_key(|(key, _)| key.span().start);
            return entries
                .into_iter()
                .map(|(key, raw)| (&**key.get_ref(), Self::Toml(document, raw)))
                .collect();
        }
        let entries = self.json().and_then(Json::as_object).into_iter().flatten();
        entries.filter(|(_, json)| !json.is_null()).map(|(key, json)| (&**key, Self::Json(json))).collect()
    }

    /// The first of a table's keys that is wanted.
    pub(super) fn first_key(self, is_wanted: impl Fn(&str) -> bool) -> Option<&'a str> {
        match self.json().and_then(Json::as_object) {
            Some(keys) => {
                keys.iter().find(|(key, json)| is_wanted(key) && !json.is_null()).map(|(key, _)| &**key)
            }
            None => self.entries().into_iter().map(|(key, _)| key).find(|key| is_wanted(key)),
        }
    }

    /// A single value with its key, as it was written.
    pub(super) fn written(self, key: &str) -> String {
        match self {
            Self::Toml(document, raw) if !self.is_table() && !self.is_list() => {
                format!("{key} = {}", document.slice(raw.span()))
            }
            Self::Json(json) if !self.is_table() && !self.is_list() => format!("{key}: {json}"),
            _ => key.to_owned(),
        }
    }

    pub(super) fn fault(self, cause: String) -> Diagnostic {
        match self {
            Self::Root(document, _) => document.fault(0..0, cause),
            Self::Toml(document, raw) => document.fault(raw.span(), cause),
            Self::Json(_) => Diagnostic::new(REQUEST, cause),
        }
    }

    /// A fault of one of a table's keys, and not of its value.
    pub(super) fn fault_of_key(self, key: &str, cause: String) -> Diagnostic {
        match self.toml_table().and_then(|(document, table)| Some((document, table.get_key_value(key)?.0))) {
            Some((document, key)) => document.fault(key.span(), cause),
            None => self.fault(cause),
        }
    }
}
