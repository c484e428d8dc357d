//! Declarations of the keys that a table may have.

use crate::quantity::Dimension;

/// One kind of table.
#[derive(Debug)]
pub(crate) struct Form {
    /// What messages, the schema and the manual call it.
    pub(crate) name: &'static str,
    /// In groups, so that forms can share keys.
    pub(crate) keys: &'static [&'static [Key]],
}

impl Form {
    pub(crate) fn keys(&self) -> impl Iterator<Item = &'static Key> + use<> {
        self.keys.iter().copied().flatten()
    }

    pub(crate) fn key(&self, name: &str) -> Option<&'static Key> {
        self.keys().find(|key| key.name == name)
    }
}

#[derive(Debug)]
pub(crate) struct Key {
    pub(crate) name: &'static str,
    pub(crate) kind: Kind,
    pub(crate) is_required: bool,
    /// Its meaning and default, for the manual and for editors.
    pub(crate) about: &'static str,
}

impl Key {
    pub(crate) const fn required(name: &'static str, kind: Kind, about: &'static str) -> Self {
        Self { name, kind, is_required: true, about }
    }

    pub(crate) const fn optional(name: &'static str, kind: Kind, about: &'static str) -> Self {
        Self { name, kind, is_required: false, about }
    }
}

/// The type of a value.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Kind {
    Flag,
    /// A whole number between two bounds.
    Whole(u64, u64),
    Number(Measure),
    /// `[x, y]`.
    Vector(Measure),
    /// `[least, most]`, or one number for both.
    Interval(Measure),
    /// One line that is not blank.
    Name,
    Text,
    /// `"#rrggbb"`.
    Colour,
    Choice(&'static [&'static str]),
    /// At most so many values of one kind.
    List(&'static Kind, usize),
    /// At most so many values of one kind, under keys that the author chooses.
    Map(&'static Kind, usize),
    Table(&'static Form),
}

/// A dimension with the range that makes sense for a key, in the dimension's base unit.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Measure {
    pub(crate) dimension: Dimension,
    pub(crate) min: f64,
    pub(crate) max: f64,
}

impl Measure {
    pub(crate) const fn new(dimension: Dimension, min: f64, max: f64) -> Self {
        Self { dimension, min, max }
    }

    /// Such as `0.001 to 1e15 m`.
    pub(crate) fn range_text(self) -> String {
        let short = |value: f64| match value.abs() {
            0.0 | 0.001..1e5 => format!("{value}"),
            _ => format!("{value:e}"),
        };
        format!("{} to {} {}", short(self.min), short(self.max), self.dimension.base_unit())
            .trim_end()
            .to_owned()
    }
}
