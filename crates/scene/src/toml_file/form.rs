//! Declarations of the keys that a table may have.

use std::fmt::Debug;

use periapse_game::limits::Range;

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
    /// Two numbers of different kinds, and how a message shows them: a row of a table.
    Row([Measure; 2], &'static str),
    /// One line that is not blank.
    Name,
    Text,
    /// `"#rrggbb"`.
    Colour,
    /// One of some words, each of which stands for a value.
    Choice(&'static dyn Choices),
    /// At most so many values of one kind.
    List(&'static Kind, usize),
    /// At most so many values of one kind, under keys that the author chooses.
    Map(&'static Kind, usize),
    Table(&'static Form),
}

/// A value that a file names by one word.
pub(crate) trait Worded {
    fn word(&self) -> &'static str;
}

/// For a value that has no word of its own.
impl<T> Worded for (&'static str, T) {
    fn word(&self) -> &'static str {
        self.0
    }
}

/// The values that a key may choose among, seen only by their words.
pub(crate) trait Choices: Debug {
    fn words(&self) -> Vec<&'static str>;
}

impl<T: Worded + Debug, const N: usize> Choices for [T; N] {
    fn words(&self) -> Vec<&'static str> {
        self.as_slice().words()
    }
}

impl<T: Worded + Debug> Choices for &[T] {
    fn words(&self) -> Vec<&'static str> {
        self.iter().map(T::word).collect()
    }
}

/// A dimension with the range that makes sense for a key, in the dimension's base unit.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Measure {
    pub(crate) dimension: Dimension,
    pub(crate) min: f64,
    pub(crate) max: f64,
}

impl Measure {
    pub(crate) const fn new(dimension: Dimension, range: Range) -> Self {
        Self { dimension, min: range.min, max: range.max }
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
