//! A career that can be set up at any rung.

use periapse_game::{Action, Craft, CraftId, Event, EventKind, Game, Order, ticks_in};

use crate::desk::Desk;
use crate::run::sit;
use crate::{Career, Deal, Dollars, Draft, Offer, Ship, Yard, advance_until, found, give, stations};

pub(super) const RICH: Dollars = Dollars(20_000_000_000);

#[derive(Clone)]
pub(super) struct Rig {
    pub(super) game: Game,
    pub(super) events: Vec<Event>,
}

impl Rig {
    pub(super) fn new(seed: u64) -> Self {
        Self { game: found("Test", seed), events: Vec::new() }
    }

    /// With that money, and every first up to and with this one.
    pub(super) fn after(first: &str, money: Dollars) -> Self {
        let mut rig = Self::new(1);
        rig.set(|desk| {
            let last = desk.charter.firsts.iter().position(|it| it.name == first).unwrap();
            desk.books.reached.extend(desk.charter.firsts[..=last].iter().map(|it| (it.name.clone(), 0)));
            desk.books.money = money;
            stations::establish(desk);
        });
        rig
    }

    pub(super) fn set(&mut self, change: impl FnOnce(&mut Desk<'_>)) {
        sit(&mut self.game, &mut Vec::new(), change);
    }

    pub(super) fn career(&self) -> Career<'_> {
        Career::of(&self.game).unwrap()
    }

    pub(super) fn id(&self, name: &str) -> CraftId {
        self.game.find(name).and_then(|it| it.id().craft()).unwrap()
    }

    pub(super) fn ship(&self) -> Craft<'_> {
        self.game.craft(self.game.player().unwrap()).unwrap()
    }

    /// An error is the reason that it was refused for.
    pub(super) fn give(&mut self, order: Order) -> Result<(), String> {
        let known = self.events.len();
        give(&mut self.game, order, &mut self.events);
        self.events[known..]
            .iter()
            .find_map(|event| event.refusal.as_ref())
            .map_or(Ok(()), |it| Err(it.to_string()))
    }

    pub(super) fn deal(&mut self, deal: Deal) -> Result<(), String> {
        self.give(deal.order())
    }

    /// To the player's ship.
    pub(super) fn order(&mut self, action: Action) -> Result<(), String> {
        self.give(Order::new(self.game.player().unwrap(), action))
    }

    pub(super) fn wait(&mut self, seconds: f64) {
        let tick = self.game.tick() + ticks_in(seconds);
        advance_until(&mut self.game, tick, &mut self.events);
    }

    pub(super) fn at(&self, station: &str) -> Yard {
        Yard::Station(self.id(station))
    }

    pub(super) fn build(&mut self, design: &str, yard: Yard) -> CraftId {
        self.deal(Deal::Buy(Ship::Stock(design.into(), yard))).unwrap();
        self.ship().id()
    }

    pub(super) fn draft(&self, listing: &str, is_first: bool) -> Draft {
        self.career().board().into_iter().find(|it| it.listing == listing && it.is_first == is_first).unwrap()
    }

    /// With a day to do it in.
    pub(super) fn take(&mut self, draft: &Draft, ship: Ship) -> Result<(), String> {
        let offer = Offer { ship: ship.clone(), delta_v: 0.0, seconds: 0.0, allowed: 86_400.0 };
        self.deal(Deal::take(draft, &offer, ship))
    }

    /// What the player has been called for, and when.
    pub(super) fn calls(&self) -> Vec<(f64, &str)> {
        let calls = self
            .events
            .iter()
            .filter(|event| matches!(event.kind, EventKind::Bulletin { about: Some(_), .. }));
        calls
            .filter_map(|event| Some((periapse_game::seconds_in(event.tick), event.kind.reason()?)))
            .collect()
    }
}

pub(super) fn on_pad(design: &str) -> Ship {
    Ship::Stock(design.into(), Yard::Pad)
}
