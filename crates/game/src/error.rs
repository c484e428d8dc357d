//! Why a scenario, a class or a written order was refused, and where in it.

use std::collections::BTreeSet;
use std::fmt;

use glam::DVec2;

use crate::limits::Range;

/// A fault in a [`Scenario`](crate::Scenario), a [`Class`](crate::Class) or a [`TimedOrder`](crate::TimedOrder).
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{path}: {fault}")]
pub struct SetupError {
    /// The value at fault, by its TOML keys. If a file leaves the last keys out, blame the nearest table.
    pub path: KeyPath,
    /// What is wrong with it.
    pub fault: Fault,
}

/// What can be wrong with a value.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// It names nothing of the right kind.
    #[error("there is no {kind} named {name:?}")]
    UnknownName {
        /// What was wanted, such as `"celestial"`.
        kind: &'static str,
        /// What was written.
        name: String,
        /// What could have been written.
        known: Vec<String>,
    },
    /// Two things have the same name.
    #[error("the name {0:?} is used twice")]
    NameUsedTwice(String),
    /// A number is too large, too small or not finite.
    #[error("{value:?} is out of range: it must be {wanted}")]
    OutOfRange {
        /// What was written.
        value: f64,
        /// The range, in words.
        wanted: String,
    },
    /// Two bodies start inside each other.
    #[error("{0} and {1} overlap")]
    Overlap(String, String),
    /// Each of these bodies is placed by the next, and the last by the first.
    #[error("the placement depends on itself: {} -> {}", .0.join(" -> "), .0.first().map_or("", String::as_str))]
    PlacedInACircle(Vec<String>),
    /// Anything else, in words.
    #[error("{0}")]
    Invalid(String),
}

/// The way from the top of a file to one value, such as `craft[0].orbit.around`.
///
/// A fault in a scenario's class starts with `class` and the class's name.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct KeyPath(pub Vec<PathStep>);

/// One step of a [`KeyPath`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PathStep {
    /// Into a table.
    Key(String),
    /// Into an array, from 0.
    Index(usize),
}

impl KeyPath {
    pub(crate) fn root(key: &str) -> Self {
        Self::default().key(key)
    }

    pub(crate) fn key(&self, key: &str) -> Self {
        self.then(PathStep::Key(key.to_owned()))
    }

    pub(crate) fn index(&self, index: usize) -> Self {
        self.then(PathStep::Index(index))
    }

    fn then(&self, step: PathStep) -> Self {
        Self(self.0.iter().cloned().chain([step]).collect())
    }

    pub(crate) fn fault(self, fault: Fault) -> SetupError {
        SetupError { path: self, fault }
    }

    pub(crate) fn invalid(self, why: impl Into<String>) -> SetupError {
        self.fault(Fault::Invalid(why.into()))
    }

    pub(crate) fn unknown<'a>(
        self,
        kind: &'static str,
        name: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) -> SetupError {
        let known = known.into_iter().map(str::to_owned).collect();
        self.fault(Fault::UnknownName { kind, name: name.to_owned(), known })
    }
}

/// Checks of the value under one key of the table at this path.
impl KeyPath {
    pub(crate) fn number(&self, key: &str, value: f64, range: Range) -> Result<(), SetupError> {
        if (range.min..=range.max).contains(&value) { Ok(()) } else { self.key(key).value(value, range) }
    }

    /// The same for a value that stands at this path itself.
    pub(crate) fn value(&self, value: f64, Range { min, max, unit }: Range) -> Result<(), SetupError> {
        if (min..=max).contains(&value) {
            return Ok(());
        }
        let wanted = format!("from {} to {} {unit}", briefly(min), briefly(max)).trim_end().to_owned();
        Err(self.clone().fault(Fault::OutOfRange { value, wanted }))
    }

    pub(crate) fn optional(&self, key: &str, value: Option<f64>, range: Range) -> Result<(), SetupError> {
        value.map_or(Ok(()), |value| self.number(key, value, range))
    }

    pub(crate) fn point(&self, key: &str, value: DVec2, range: Range) -> Result<(), SetupError> {
        value.to_array().into_iter().try_for_each(|coordinate| self.number(key, coordinate, range))
    }

    /// A `[least, greatest]` pair.
    pub(crate) fn span(
        &self,
        key: &str,
        [least, greatest]: [f64; 2],
        range: Range,
    ) -> Result<(), SetupError> {
        self.point(key, DVec2::new(least, greatest), range)?;
        if least <= greatest {
            Ok(())
        } else {
            Err(self.key(key).invalid("the lesser value must come first"))
        }
    }

    /// An array of tables: its length, then each of them.
    pub(crate) fn tables<T>(
        &self,
        key: &str,
        items: &[T],
        most: usize,
        mut check: impl FnMut(&KeyPath, &T) -> Result<(), SetupError>,
    ) -> Result<(), SetupError> {
        let path = self.key(key);
        if items.len() > most {
            return Err(path
                .index(most)
                .invalid(format!("there are {}, and the limit is {most}", items.len())));
        }
        items.iter().enumerate().try_for_each(|(index, item)| check(&path.index(index), item))
    }

    /// The place of the name at this path among those of a class's ports or thrusters.
    pub(crate) fn find<'a>(
        self,
        kind: &'static str,
        name: &str,
        names: impl Iterator<Item = &'a str> + Clone,
    ) -> Result<usize, SetupError> {
        names.clone().position(|known| known == name).ok_or_else(|| self.unknown(kind, name, names))
    }

    /// The table's `name`, which must not be among those seen.
    pub(crate) fn new_name(&self, name: &str, seen: &mut BTreeSet<String>) -> Result<(), SetupError> {
        if name.trim().is_empty() {
            Err(self.key("name").invalid("a name cannot be empty"))
        } else if seen.insert(name.to_owned()) {
            Ok(())
        } else {
            Err(self.key("name").fault(Fault::NameUsedTwice(name.to_owned())))
        }
    }
}

fn briefly(value: f64) -> String {
    if value == 0.0 || (1e-3..1e6).contains(&value.abs()) { format!("{value}") } else { format!("{value:e}") }
}

impl fmt::Display for KeyPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().enumerate().try_for_each(|(place, step)| match step {
            PathStep::Key(key) if place == 0 => write!(f, "{key}"),
            PathStep::Key(key) => write!(f, ".{key}"),
            PathStep::Index(index) => write!(f, "[{index}]"),
        })
    }
}
