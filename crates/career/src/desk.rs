//! A career while its rules are at work on it.

use periapse_design::Dollars;
use periapse_game::{Action, Craft, CraftId, Game, Order, Overseer, ticks_in};

use crate::books::Books;
use crate::charter::Charter;
use crate::{Career, Contract, Entry};

/// The game, and the books as they will be written back to its annex.
pub(crate) struct Desk<'a> {
    pub(crate) game: &'a mut Game,
    pub(crate) charter: &'a Charter,
    pub(crate) books: Books,
}

impl Desk<'_> {
    pub(crate) fn career(&self) -> Career<'_> {
        Career { game: self.game, charter: self.charter, books: &self.books }
    }

    pub(crate) fn overseer(&mut self) -> Overseer<'_> {
        Overseer::of(self.game)
    }

    /// Gives an order that no rule of the career stands in the way of.
    pub(crate) fn order(&mut self, craft: CraftId, action: Action) {
        self.game.give(Order::new(craft, action));
    }

    pub(crate) fn name(&self, craft: CraftId) -> String {
        self.game.name(craft).unwrap_or("A craft").to_owned()
    }

    /// That of a ship or of one of its stages.
    pub(crate) fn contract_mut(&mut self, ship: CraftId) -> Option<&mut Contract> {
        let carrier = self.career().contract_of(ship)?.craft;
        self.books.contracts.iter_mut().find(|contract| contract.craft == carrier)
    }

    /// A craft and its stages.
    pub(crate) fn members(&self, craft: CraftId) -> Vec<CraftId> {
        self.game.craft(craft).into_iter().flat_map(Craft::vessel).map(Craft::id).collect()
    }

    pub(crate) fn enter(&mut self, text: String, amount: Dollars) {
        self.books.enter(Entry { tick: self.game.tick(), text, amount, closes: None });
    }

    pub(crate) fn tell(&mut self, text: String) {
        self.overseer().announce(text, None);
    }

    /// Ends the warp, for a craft that needs the player.
    pub(crate) fn call(&mut self, craft: CraftId, text: String) {
        self.overseer().announce(text, Some(craft));
    }

    /// Has the company's craft looked over within so many seconds.
    pub(crate) fn look_within(&mut self, seconds: f64) {
        let tick = self.game.tick().saturating_add(ticks_in(seconds).max(1));
        self.books.next_round = Some(self.books.next_round.map_or(tick, |due| due.min(tick)));
    }
}
