//! Waiting for a condition from outside the game, which leaves no trace in it.

use crate::condition::{Check, Measure, Test, resolve_trigger};
use crate::mission::{Prospect, SHORTEST_LOOK, exact_prospect};
use crate::query::names;
use crate::{Condition, Game, KeyPath, SetupError, Tick};

/// A [`Condition`] with its names looked up, to be judged as a game advances. It is about the player's craft, unless it
/// names another.
#[derive(Clone, Debug)]
pub struct Watch {
    check: Check,
    /// The time to brake takes a thousand times as long to find as any other measure, so it rests until this tick.
    resting_until: Tick,
}

/// How a [`Watch`] stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outlook {
    /// Its condition holds.
    Holds,
    /// Look again on that tick, or sooner if a rule has run or an event has come.
    NotBefore(Tick),
    /// Its craft is gone.
    Never,
}

impl Watch {
    /// An error's path starts at the condition's own keys.
    pub fn new(condition: &Condition, game: &Game) -> Result<Self, SetupError> {
        Ok(Self { check: resolve_trigger(&KeyPath::default(), condition, &names(game))?, resting_until: 0 })
    }

    /// Judges it now.
    pub fn look(&mut self, game: &Game) -> Outlook {
        let Some(craft) = self.check.craft.or(game.player()).and_then(|id| game.craft(id)) else {
            return self.look_without_craft(game);
        };
        if game.tick() < self.resting_until {
            return Outlook::NotBefore(self.resting_until);
        }
        if self.check.tests.iter().any(|test| matches!(test, Test::Within(Measure::ToBraking, _))) {
            self.resting_until = game.tick() + SHORTEST_LOOK;
        }
        match exact_prospect(&self.check, craft) {
            Prospect::Holds => Outlook::Holds,
            Prospect::NotBefore(tick) => Outlook::NotBefore(tick.unwrap_or(Tick::MAX)),
        }
    }

    /// The time, and what has been destroyed, can be judged without one.
    fn look_without_craft(&self, game: &Game) -> Outlook {
        let due = |test: &Test| match *test {
            Test::After(tick) => Some(tick),
            Test::Gone(id) => Some(if game.is_gone(id) { 0 } else { Tick::MAX }),
            _ => None,
        };
        match self.check.tests.iter().try_fold(0, |latest, test| Some(due(test)?.max(latest))) {
            Some(tick) if tick <= game.tick() => Outlook::Holds,
            Some(tick) => Outlook::NotBefore(tick),
            None => Outlook::Never,
        }
    }
}
