//! What was drawn where. A click is matched against the picture that the player saw, since by then the game has
//! moved on, perhaps by kilometres.

use glam::DVec2;

use crate::choice::Choice;

/// How far a click may miss, in layout units.
const REACH: f64 = 12.0;

#[derive(Clone, Copy)]
pub(crate) struct Pick {
    pub at: DVec2,
    pub radius: f64,
    pub choice: Choice,
}

#[derive(Default)]
pub(crate) struct Picks(Vec<Pick>);

impl Picks {
    pub(crate) fn clear(&mut self) {
        self.0.clear();
    }

    pub(crate) fn add(&mut self, at: DVec2, radius: f64, choice: impl Into<Choice>) {
        self.0.push(Pick { at, radius, choice: choice.into() });
    }

    /// The same as [`Self::at`], but never a whole planet: a path drawn over one should get the click.
    pub(crate) fn small_at(&self, pointer: DVec2, unit: f64) -> Option<Pick> {
        self.at(pointer, unit).filter(|pick| pick.at.distance(pointer) <= REACH * unit)
    }

    /// Of the things under the pointer, the one whose middle is nearest: so a port wins over its station, and a
    /// ship over the planet behind it. Craft count as nearer than they are, to be found among rocks.
    pub(crate) fn at(&self, pointer: DVec2, unit: f64) -> Option<Pick> {
        let distance = |pick: &Pick| {
            let is_rock = matches!(pick.choice.target().object, periapse_game::ObjectId::Body(_));
            pick.at.distance(pointer) + if is_rock { REACH / 2.0 * unit } else { 0.0 }
        };
        let under = self.0.iter().filter(|pick| pick.at.distance(pointer) <= pick.radius.max(REACH * unit));
        under.min_by(|a, b| distance(a).total_cmp(&distance(b))).copied()
    }
}
