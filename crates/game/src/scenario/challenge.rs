//! What makes a mission a challenge: the one figure that ranks it, and its medals.

use serde::{Deserialize, Serialize};

use crate::limits::Range;
use crate::{KeyPath, Outcome, SetupError};

/// `[mission.challenge]`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Challenge {
    /// What sort of flying it asks for. Optional.
    pub kind: Option<ChallengeKind>,
    /// Which of the keys `time` and `propellant` it has.
    pub ranking: Ranking,
    /// That key's value: the most that earns gold, silver and bronze, s or kg.
    pub medals: [f64; 3],
}

/// The sorts of challenge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each is its word in a file")]
pub enum ChallengeKind {
    Gates,
    Docking,
    Landing,
    Caves,
    Golf,
    Air,
    Fights,
}

/// The figure that ranks the runs of a challenge. Less is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Ranking {
    /// The seconds taken.
    Time,
    /// The kilograms burnt.
    Propellant,
}

/// A better medal is the greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
#[expect(missing_docs, reason = "they explain themselves")]
pub enum Medal {
    Bronze,
    Silver,
    Gold,
}

impl Challenge {
    /// A challenge of no particular kind.
    pub fn new(ranking: Ranking, medals: [f64; 3]) -> Self {
        Self { kind: None, ranking, medals }
    }

    /// Each medal from the best, with the most that earns it.
    pub fn limits(&self) -> impl DoubleEndedIterator<Item = (Medal, f64)> + use<> {
        [Medal::Gold, Medal::Silver, Medal::Bronze].into_iter().zip(self.medals)
    }

    /// What a completed run with that figure earns.
    pub fn medal_for(&self, figure: f64) -> Option<Medal> {
        self.limits().find(|&(_, most)| figure <= most).map(|(medal, _)| medal)
    }

    /// The figure of a run, if it was completed.
    pub fn figure_of(&self, outcome: &Outcome) -> Option<f64> {
        outcome.failure.is_none().then(|| self.ranking.choose(outcome.seconds, outcome.propellant))
    }

    pub(crate) fn check(&self, at: &KeyPath) -> Result<(), SetupError> {
        let (key, range) = match self.ranking {
            Ranking::Time => ("time", Range::TIME),
            Ranking::Propellant => ("propellant", Range::MASS.or_zero()),
        };
        self.medals.into_iter().try_for_each(|most| at.number(key, most, range))?;
        if !self.medals.is_sorted() {
            return Err(at.key(key).invalid("the order is gold, silver, bronze: the least comes first"));
        }
        Ok(())
    }
}

impl Ranking {
    /// Whichever of the two it ranks by.
    pub fn choose(self, seconds: f64, propellant: f64) -> f64 {
        match self {
            Self::Time => seconds,
            Self::Propellant => propellant,
        }
    }
}

impl ChallengeKind {
    /// Every kind.
    pub const ALL: &[Self] =
        &[Self::Gates, Self::Docking, Self::Landing, Self::Caves, Self::Golf, Self::Air, Self::Fights];

    /// The word used in files.
    pub fn name(self) -> &'static str {
        match self {
            Self::Gates => "gates",
            Self::Docking => "docking",
            Self::Landing => "landing",
            Self::Caves => "caves",
            Self::Golf => "golf",
            Self::Air => "air",
            Self::Fights => "fights",
        }
    }
}

impl Medal {
    /// The word used in reports.
    pub fn name(self) -> &'static str {
        match self {
            Self::Bronze => "bronze",
            Self::Silver => "silver",
            Self::Gold => "gold",
        }
    }
}
