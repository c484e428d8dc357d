//! Why a scenario or a class was refused, and where in it.

use std::fmt;

/// A fault in a [`Scenario`](crate::Scenario) or a [`Class`](crate::Class).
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

impl fmt::Display for KeyPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().enumerate().try_for_each(|(place, step)| match step {
            PathStep::Key(key) if place == 0 => write!(f, "{key}"),
            PathStep::Key(key) => write!(f, ".{key}"),
            PathStep::Index(index) => write!(f, "[{index}]"),
        })
    }
}
