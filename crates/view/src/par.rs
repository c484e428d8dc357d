//! A mission's par. Finding it means flying the mission's whole solution, so that is done in the background.

use periapse_game::{Game, Outcome, Par};

use crate::background::Background;

#[derive(Default)]
pub(crate) enum ParSearch {
    #[default]
    Unasked,
    Flying(Background<Option<Par>>),
    /// None if the mission has no solution that works.
    Found(Option<Par>),
}

impl ParSearch {
    /// Starts once the mission is complete, and takes the answer when it has come, or with `wait` at once.
    pub(crate) fn advance(&mut self, game: &Game, wait: bool) {
        let is_complete = || outcome(game).is_some_and(|outcome| outcome.failure.is_none());
        if matches!(self, Self::Unasked) && is_complete() {
            let game = game.clone();
            *self = Self::Flying(Background::start(move |outbox| {
                outbox.send(game.mission().and_then(|mission| mission.outcome()?.par))
            }));
        }
        if let Self::Flying(flight) = self
            && let Some(par) = flight.next(wait).or(flight.is_over().then_some(None))
        {
            *self = Self::Found(par);
        }
    }

    pub(crate) fn is_working(&self) -> bool {
        matches!(self, Self::Flying(_))
    }

    /// How the mission ended, with the par if that is known by now.
    pub(crate) fn outcome(&self, game: &Game) -> Option<Outcome> {
        let mut outcome = outcome(game)?;
        if let Self::Found(par) = *self {
            outcome.par = par.filter(|_| outcome.failure.is_none());
        }
        Some(outcome)
    }
}

fn outcome(game: &Game) -> Option<Outcome> {
    game.mission()?.outcome_without_par()
}
