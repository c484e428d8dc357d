//! What the test company does next.

use periapse_career::{Career, Deal, Dollars, Draft, Offer, Owner, Ship, Standing, found, quote};
use periapse_game::{Action, Controls, CraftId, EventKind, Game, Order, ticks_in};
use periapse_timeline::Timeline;

use super::docking;

/// Seconds between two touches of the keys, and the longest that a docking by hand may take.
const HAND: [f64; 2] = [0.25, 3600.0];
/// A ship that is kept at a station has cost at least this, and the rest are sold to free their berths.
const WORTH_KEEPING: Dollars = Dollars(20_000_000);
const KEPT_AT_A_STATION: usize = 2;

/// A career under way.
pub struct Company {
    /// Its flight.
    pub timeline: Timeline,
    /// The least money that it has had.
    pub least_money: Dollars,
}

/// A contract that was paid.
#[derive(Clone, Debug)]
pub struct Flown {
    /// What was asked.
    pub draft: Draft,
    /// What the board said of it.
    pub offer: Offer,
    /// What it took, s.
    pub seconds: f64,
}

impl Company {
    /// On its first day.
    pub fn new(seed: u64) -> Self {
        Self::of(found("Test company", seed))
    }

    /// Going on from that moment.
    pub fn of(game: Game) -> Self {
        let timeline = Timeline::new(game);
        Self { least_money: Career::of(timeline.game()).expect("it is a career").money(), timeline }
    }

    /// Its books.
    pub fn career(&self) -> Career<'_> {
        Career::of(self.timeline.game()).expect("it is a career")
    }

    /// Whether it has flown the first with that title.
    pub fn has_reached(&self, title: &str) -> bool {
        self.career()
            .ladder()
            .iter()
            .any(|it| it.title == title && matches!(it.standing, Standing::Reached(_)))
    }

    /// Flies the first first that is on offer, or else the contract that gains most.
    pub fn step(&mut self) -> Result<Flown, String> {
        self.tidy();
        let (career, mut reasons) = (self.career(), Vec::new());
        let mut offered = |draft: &Draft| {
            let offer = quote(career.game(), draft, |_| true);
            Some((
                draft.clone(),
                offer.map_err(|cause| reasons.push(format!("{}: {cause}", draft.label))).ok()?,
            ))
        };
        let gain = |(draft, offer): &(Draft, Offer)| {
            draft.pay - career.bill(Some(draft), &offer.ship).map_or(Dollars(0), |bill| bill.price)
        };
        let (firsts, others): (Vec<_>, Vec<_>) = career.board().into_iter().partition(|draft| draft.is_first);
        let choice = firsts
            .iter()
            .find_map(&mut offered)
            .or_else(|| others.iter().filter_map(offered).max_by_key(gain));
        let (draft, offer) = choice.ok_or_else(|| format!("nothing is on offer: {}", reasons.join("; ")))?;
        self.fly(draft, offer, 0.0)
    }

    /// Takes an offer, waits so many seconds, and flies it by its plan.
    pub fn fly(&mut self, draft: Draft, offer: Offer, delay: f64) -> Result<Flown, String> {
        let start = self.timeline.game().time();
        self.timeline.order(Deal::take(&draft, &offer, offer.ship.clone()).order());
        let ship = self.timeline.game().player().ok_or("there is no ship")?;
        let mut news = self.wait(0.0);
        self.career().contract_of(ship).ok_or_else(|| format!("{} was refused: {news}", draft.title))?;
        self.least_money = self.least_money.min(self.career().money());
        self.wait(delay);
        self.timeline.order(Deal::FlyPlan(ship).order());
        while let Some(contract) = self.career().contract_of(ship) {
            let so_far = self.timeline.game().time() - start;
            if !contract.is_on_plan() && self.dock_by_hand(ship).is_none() {
                return Err(format!("{} stopped after {so_far:.0} s: {news}{}", draft.title, self.wait(0.0)));
            }
            news += &self.wait((so_far / 50.0).max(10.0));
        }
        let closed =
            self.career().ledger().iter().rev().find(|entry| entry.closes.is_some_and(|it| it.0 == ship));
        let entry = closed.ok_or("the contract has no entry")?;
        let seconds = periapse_game::seconds_in(entry.tick) - start;
        if entry.amount > Dollars(0) { Ok(Flown { draft, offer, seconds }) } else { Err(entry.text.clone()) }
    }

    /// Lets time pass, and returns the refusals on the way.
    pub fn wait(&mut self, seconds: f64) -> String {
        let events = self.timeline.advance_until(self.timeline.game().tick() + ticks_in(seconds));
        let refusals = events.iter().filter(|event| matches!(event.kind, EventKind::OrderFailed { .. }));
        refusals.filter_map(|event| event.kind.reason()).map(|reason| format!("{reason}. ")).collect()
    }

    fn dock_by_hand(&mut self, ship: CraftId) -> Option<()> {
        let game = self.timeline.game();
        let (berthing, end) = (docking::choose(game, game.craft(ship)?)?, game.time() + HAND[1]);
        game.approach(berthing).filter(|approach| approach.offset.length() < 1000.0)?;
        while self.timeline.game().craft(ship)?.docked_to().is_none() {
            let approach =
                self.timeline.game().approach(berthing).filter(|_| self.timeline.game().time() < end)?;
            self.timeline.order(Order::new(ship, Action::Controls(docking::keys(approach))));
            self.wait(HAND[0]);
        }
        self.timeline.order(Order::new(ship, Action::Controls(Controls::default())));
        Some(())
    }

    /// Recovers what has come home, and sells what takes up a berth.
    pub fn tidy(&mut self) {
        let career = self.career();
        let ships = career.vessels(Owner::Company).filter(|ship| ship.class().weapons.is_empty());
        let mut ships: Vec<_> = ships.filter_map(|ship| Some((career.refund(ship).ok()?, ship))).collect();
        ships.reverse();
        let mut kept = Vec::new();
        ships.retain(|&(refund, ship)| {
            let is_wanted = ship.docked_to().is_some()
                && refund >= WORTH_KEEPING
                && kept.iter().filter(|&&host| host == ship.docked_to()).count() < KEPT_AT_A_STATION
                && career.bill(None, &Ship::Refilled(ship.id())).is_ok();
            kept.extend(is_wanted.then_some(ship.docked_to()));
            !is_wanted
        });
        for id in ships.iter().map(|(_, ship)| ship.id()).collect::<Vec<_>>() {
            self.timeline.order(Deal::Recover(id).order());
        }
    }
}
