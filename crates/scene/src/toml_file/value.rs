//! One value of a file, read as the kind that its key declares.

use std::fmt::Display;

use glam::DVec2;
use periapse_game::Colour;

use super::node::Node;
use super::{Kind, Measure};
use crate::diagnostic::{Diagnostic, quoted, suggest};
use crate::quantity::Dimension;

/// Longest name, in characters.
const MAX_NAME: usize = 200;
/// Longest title, prompt or path, in characters.
const MAX_TEXT: usize = 4000;

#[derive(Clone, Copy)]
pub(crate) struct Value<'a> {
    pub(super) key: &'a str,
    pub(super) kind: Kind,
    pub(super) node: Node<'a>,
}

impl<'a> Value<'a> {
    /// A message with the key, the value as written, and the cause.
    pub(super) fn fault(self, cause: impl Display) -> Diagnostic {
        self.node.fault(format!("{}: {cause}", quoted(&self.node.written(self.key))))
    }

    pub(super) fn mismatch(self, wanted: &str) -> Diagnostic {
        self.fault(format_args!("expected {wanted}, found {}", self.node.type_name()))
    }

    /// Reading a key as a type that its declaration does not have is a bug in the reader.
    pub(super) fn misdeclared(self) -> ! {
        panic!("`{}` is not read as it is declared", self.key)
    }

    /// The items of a list. A lone table stands for a list of one: `[craft]` for `[[craft]]`. In JSON a lone
    /// word does too.
    pub(super) fn items(self) -> Result<Vec<Self>, Diagnostic> {
        let Kind::List(&kind, most) = self.kind else { self.misdeclared() };
        let is_lone = match kind {
            Kind::Table(_) => self.node.is_table(),
            _ => self.node.is_json() && self.node.text().is_some(),
        };
        match self.node.items() {
            Some(items) if items.len() > most => Err(self.too_many(items.len(), most)),
            Some(items) => Ok(items.into_iter().map(|node| Self { kind, node, ..self }).collect()),
            None if is_lone => Ok(vec![Self { kind, ..self }]),
            _ => Err(self.mismatch("a list in square brackets")),
        }
    }

    /// The values of a map, each under its own key, in the order of the file.
    pub(super) fn entries(self) -> Result<Vec<Self>, Diagnostic> {
        let Kind::Map(&kind, most) = self.kind else { self.misdeclared() };
        if !self.node.is_table() {
            return Err(self.mismatch("a table of names"));
        }
        let entries: Vec<_> =
            self.node.entries().into_iter().map(|(key, node)| Self { key, kind, node }).collect();
        if entries.len() > most {
            return Err(self.too_many(entries.len(), most));
        }
        for entry in &entries {
            name_fault(entry.key).map_or(Ok(()), |cause| Err(entry.fault(cause)))?;
        }
        Ok(entries)
    }

    fn too_many(self, count: usize, most: usize) -> Diagnostic {
        self.fault(format_args!("there are {count} entries, and the limit is {most}"))
    }

    fn unbounded_number(self, dimension: Dimension) -> Result<f64, Diagnostic> {
        let number = match self.node.text() {
            Some(text) => dimension.parse(text).map_err(|cause| self.fault(cause))?,
            None => self.node.number().ok_or_else(|| self.mismatch("a number"))?,
        };
        Some(number)
            .filter(|number: &f64| number.is_finite())
            .ok_or_else(|| self.fault("it is not a finite number"))
    }

    fn number(self, measure: Measure) -> Result<f64, Diagnostic> {
        // Adding zero turns -0 into 0, so that the two spellings give one state.
        let number = self.unbounded_number(measure.dimension)? + 0.0;
        if !(measure.min..=measure.max).contains(&number) {
            let cause =
                if number <= 0.0 && measure.min > 0.0 { "it must be positive" } else { "it is out of range" };
            return Err(self.fault(format_args!("{cause} ({})", measure.range_text())));
        }
        Ok(number)
    }

    fn pair(self, [first, second]: [Measure; 2], shape: &str) -> Result<[f64; 2], Diagnostic> {
        match self.node.items().as_deref() {
            Some(&[a, b]) => {
                Ok([Self { node: a, ..self }.number(first)?, Self { node: b, ..self }.number(second)?])
            }
            Some(items) => {
                Err(self.fault(format_args!("expected two numbers, {shape}, found {}", items.len())))
            }
            None => Err(self.mismatch(&format!("two numbers, {shape}"))),
        }
    }
}

fn name_fault(name: &str) -> Option<String> {
    if name.trim().is_empty() {
        Some("a name may not be blank".to_owned())
    } else if name.contains(char::is_control) {
        Some("a name may not hold a line break, a tab or another control character".to_owned())
    } else {
        (name.chars().count() > MAX_NAME).then(|| format!("a name may have at most {MAX_NAME} characters"))
    }
}

fn is_colour(text: &str) -> bool {
    text.strip_prefix('#')
        .is_some_and(|hex| hex.len() == 6 && hex.bytes().all(|digit| digit.is_ascii_hexdigit()))
}

/// A type that a declared [`Kind`] can be read as.
pub(crate) trait FromValue: Sized {
    fn from_value(value: Value<'_>) -> Result<Self, Diagnostic>;
}

impl FromValue for bool {
    fn from_value(value: Value<'_>) -> Result<Self, Diagnostic> {
        value.node.flag().ok_or_else(|| value.mismatch("true or false, without quotes"))
    }
}

impl FromValue for u64 {
    fn from_value(value: Value<'_>) -> Result<Self, Diagnostic> {
        /// Up to here every whole number is an `f64`.
        const EXACT: f64 = (1u64 << 53) as f64;
        let Kind::Whole(least, most) = value.kind else { value.misdeclared() };
        let whole = match value.node.whole() {
            Some(whole) => Some(whole),
            _ => match value.unbounded_number(Dimension::Ratio)? {
                number if number.fract() != 0.0 => return Err(value.fault("it must be a whole number")),
                number => (number.abs() <= EXACT).then_some(number as i128),
            },
        };
        whole
            .and_then(|whole| Self::try_from(whole).ok())
            .filter(|whole| (least..=most).contains(whole))
            .ok_or_else(|| value.fault(format_args!("it is out of range ({least} to {most})")))
    }
}

impl FromValue for u32 {
    fn from_value(value: Value<'_>) -> Result<Self, Diagnostic> {
        Ok(u64::from_value(value)?.try_into().unwrap_or_else(|_| value.misdeclared()))
    }
}

impl FromValue for f64 {
    fn from_value(value: Value<'_>) -> Result<Self, Diagnostic> {
        let Kind::Number(measure) = value.kind else { value.misdeclared() };
        value.number(measure)
    }
}

impl FromValue for DVec2 {
    fn from_value(value: Value<'_>) -> Result<Self, Diagnostic> {
        let Kind::Vector(measure) = value.kind else { value.misdeclared() };
        value.pair([measure; 2], "[x, y]").map(Self::from_array)
    }
}

impl FromValue for [f64; 2] {
    fn from_value(value: Value<'_>) -> Result<Self, Diagnostic> {
        let measure = match value.kind {
            Kind::Interval(measure) => measure,
            Kind::Row(measures, shape) => return value.pair(measures, shape),
            _ => value.misdeclared(),
        };
        if !value.node.is_list() {
            return Ok([value.number(measure)?; 2]);
        }
        match value.pair([measure; 2], "[least, most]")? {
            [least, most] if least > most => Err(value.fault("the two are swapped: the least comes first")),
            interval => Ok(interval),
        }
    }
}

impl FromValue for String {
    fn from_value(value: Value<'_>) -> Result<Self, Diagnostic> {
        let text = value.node.text().ok_or_else(|| value.mismatch("text in quotes"))?;
        match value.kind {
            Kind::Choice(choices) if !choices.words().contains(&text) => {
                Err(value.fault("there is no such choice").with_help(suggest(text, choices.words())))
            }
            Kind::Colour if !is_colour(text) => Err(value.fault("a colour is written \"#rrggbb\"")),
            Kind::Name if let Some(cause) = name_fault(text) => Err(value.fault(cause)),
            Kind::Text if text.chars().count() > MAX_TEXT => {
                Err(value.fault(format_args!("it may have at most {MAX_TEXT} characters")))
            }
            Kind::Name => Ok(value.node.normalised(text)),
            _ => Ok(text.to_owned()),
        }
    }
}

impl FromValue for Colour {
    fn from_value(value: Value<'_>) -> Result<Self, Diagnostic> {
        let text = String::from_value(value)?;
        let [_, rgb @ ..] =
            u32::from_str_radix(&text[1..], 16).unwrap_or_else(|_| value.misdeclared()).to_be_bytes();
        Ok(Self(rgb))
    }
}

impl<T: FromValue> FromValue for Vec<T> {
    fn from_value(value: Value<'_>) -> Result<Self, Diagnostic> {
        let values = if matches!(value.kind, Kind::Map(..)) { value.entries() } else { value.items() };
        values?.into_iter().map(T::from_value).collect()
    }
}

/// An entry of a map, with its key.
impl<T: FromValue> FromValue for (String, T) {
    fn from_value(value: Value<'_>) -> Result<Self, Diagnostic> {
        Ok((value.node.normalised(value.key), T::from_value(value)?))
    }
}

impl<T: FromValue> FromValue for Option<T> {
    fn from_value(value: Value<'_>) -> Result<Self, Diagnostic> {
        T::from_value(value).map(Some)
    }
}
