//! A stored game as CBOR that can be edited by name.

use std::borrow::Cow;

use ciborium::Value;
use serde::de::{DeserializeOwned, IgnoredAny};

/// In CBOR, a map of up to 23 entries starts with this plus their number.
const SHORT_MAP: u8 = 0xa0;

/// The fields of a game, such as `world` and `state`, each still encoded. A step decodes only those that it needs,
/// since a world of a million rocks would take gigabytes as a tree of [`Value`]s.
pub(super) struct Document<'a>(Vec<(String, Cow<'a, [u8]>)>);

impl<'a> Document<'a> {
    pub(super) fn split(cbor: &'a [u8]) -> Option<Self> {
        let (head, mut rest) = cbor.split_first()?;
        let count = head.checked_sub(SHORT_MAP).filter(|&count| count <= 23)?;
        let next_part = |_| {
            let (name, start): (String, &[u8]) = (ciborium::from_reader(&mut rest).ok()?, rest);
            ciborium::from_reader::<IgnoredAny, _>(&mut rest).ok()?;
            Some((name, Cow::Borrowed(&start[..start.len() - rest.len()])))
        };
        (0..count).map(next_part).collect::<Option<_>>().map(Self)
    }

    pub(super) fn join(self) -> Vec<u8> {
        let mut cbor = vec![SHORT_MAP + self.0.len() as u8];
        for (name, part) in self.0 {
            cbor.extend(encode(&name.into()));
            cbor.extend_from_slice(&part);
        }
        cbor
    }

    /// A part as a [`Value`], or as a struct with just the fields that are wanted of it.
    pub(super) fn read<T: DeserializeOwned>(&self, name: &str) -> Option<T> {
        ciborium::from_reader(&*self.0.iter().find(|(known, _)| known == name)?.1).ok()
    }

    /// Adds a part, or replaces it.
    pub(super) fn write(&mut self, name: &str, part: &Value) {
        self.0.retain(|(known, _)| known != name);
        self.0.push((name.to_owned(), encode(part).into()));
    }
}

fn encode(value: &Value) -> Vec<u8> {
    let mut cbor = Vec::new();
    ciborium::into_writer(value, &mut cbor).expect("plain data is encoded into memory");
    cbor
}

/// A struct's fields. Each method gives `None` if the value is no struct, or lacks the field.
pub(super) trait Fields {
    fn field(&mut self, name: &str) -> Option<&mut Value>;
    fn take(&mut self, name: &str) -> Option<Value>;
    fn put(&mut self, name: &str, value: impl Into<Value>) -> Option<()>;

    /// Moves fields to another struct.
    fn move_to(&mut self, other: &mut Value, names: &[&str]) -> Option<()> {
        names.iter().try_for_each(|name| other.put(name, self.take(name)?))
    }
}

impl Fields for Value {
    fn field(&mut self, name: &str) -> Option<&mut Value> {
        self.as_map_mut()?.iter_mut().find(|(key, _)| key.as_text() == Some(name)).map(|(_, value)| value)
    }

    fn take(&mut self, name: &str) -> Option<Value> {
        let fields = self.as_map_mut()?;
        Some(fields.remove(fields.iter().position(|(key, _)| key.as_text() == Some(name))?).1)
    }

    fn put(&mut self, name: &str, value: impl Into<Value>) -> Option<()> {
        self.as_map_mut().map(|fields| fields.push((name.into(), value.into())))
    }
}

pub(super) fn empty_struct() -> Value {
    Value::Map(Vec::new())
}
