//! A storm as the screen sees it.

use crate::state::StormState;
use crate::{Game, Pickup, Well, seconds_in};

/// A look at the storm under way.
#[derive(Clone, Copy)]
pub struct StormView<'a> {
    game: &'a Game,
    state: &'a StormState,
}

impl Game {
    /// The scene's storm, if it has one.
    pub fn storm(&self) -> Option<StormView<'_>> {
        Some(StormView { game: self, state: self.state.storm.as_ref()? })
    }
}

impl<'a> StormView<'a> {
    /// The points so far.
    pub fn score(self) -> u32 {
        self.state.score
    }

    /// Those left, the present one included. With none the storm is over.
    pub fn lives(self) -> u32 {
        self.state.lives
    }

    /// The number of the present wave, from 1. It is 0 before the first.
    pub fn wave(self) -> u32 {
        self.state.waves
    }

    /// Those of the present wave.
    pub fn wells(self) -> &'a [Well] {
        &self.state.wells
    }

    /// Those on the field.
    pub fn pickups(self) -> &'a [Pickup] {
        &self.state.pickups
    }

    /// Seconds for which the ship is still shielded.
    pub fn shield_left(self) -> f64 {
        seconds_in(self.state.shield_until.saturating_sub(self.game.tick()))
    }

    /// Seconds for which its gun still fires three slugs at once.
    pub fn spread_left(self) -> f64 {
        seconds_in(self.state.spread_until.saturating_sub(self.game.tick()))
    }
}
