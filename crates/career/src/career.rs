//! A look at a career.

use periapse_design::Dollars;
use periapse_game::{Action, CelestialId, Craft, CraftId, Game, SiteId, Tick};
use periapse_scene::Diagnostic;

use crate::books::{Books, OpenBooks};
use crate::charter::{Charter, Listing, Station};
use crate::coasting::stays_up;
use crate::stored::open;
use crate::{Blueprint, Contract, Entry, Skill, Yard};

/// A depot is a yard within this many times the radius of a station's orbit. Lifting parts farther would cost more.
const DEPOT_REACH: f64 = 1.5;

/// The company of a game.
#[derive(Clone, Copy)]
pub struct Career<'a> {
    pub(crate) game: &'a Game,
    pub(crate) charter: &'a Charter,
    pub(crate) books: &'a Books,
}

/// Whose a craft is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Owner {
    /// The company's, and it can fly.
    Company,
    /// The company's, and only a stage that was dropped.
    Spent,
    /// It is a public station.
    Public,
    /// Somebody else's.
    Client,
}

/// How far a first is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Standing {
    /// Others come before it.
    Locked,
    /// It is on the board.
    Open,
    /// It has been taken.
    InHand,
    /// It was flown then.
    Reached(Tick),
}

/// A rung of the ladder.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct First<'a> {
    /// What it is called.
    pub title: &'a str,
    /// How far it is.
    pub standing: Standing,
    /// What it pays.
    pub pay: Dollars,
    /// Those that come straight before it, by their places on the ladder.
    pub after: Vec<usize>,
    /// The autopilots, parts, yards and ships that it brings, in words.
    pub unlocks: Vec<String>,
}

impl<'a> Career<'a> {
    /// None if the game is no career, or if its annex cannot be read.
    pub fn of(game: &'a Game) -> Option<Self> {
        let annex = game.annex()?;
        let OpenBooks { books, .. } = open(&annex.changing)?;
        Some(Self { game, charter: open(&annex.fixed)?, books })
    }

    /// Refuses a game that has an annex which cannot be read. Such a career must not fly on without its books.
    pub fn check(game: &Game) -> Result<(), Diagnostic> {
        let name = game.scenario().title.as_deref().unwrap_or("the career");
        match game.annex().is_some() && Career::of(game).is_none() {
            true => Err(Diagnostic::new(name, "it is damaged: the company's books cannot be read")),
            false => Ok(()),
        }
    }

    /// The next tick on which its rules have something to do, unless an order or an event comes first.
    pub fn next_due(self) -> Option<Tick> {
        open::<OpenBooks>(&self.game.annex()?.changing)?.next_due
    }

    /// Its flight.
    pub fn game(self) -> &'a Game {
        self.game
    }

    /// What is in hand. It is never negative.
    pub fn money(self) -> Dollars {
        self.books.money
    }

    /// The latest entries, from the oldest.
    pub fn ledger(self) -> &'a [Entry] {
        &self.books.ledger
    }

    /// Those in hand.
    pub fn contracts(self) -> &'a [Contract] {
        &self.books.contracts
    }

    /// That of a ship or of one of its stages.
    pub fn contract_of(self, ship: CraftId) -> Option<&'a Contract> {
        self.contracts().iter().find(|contract| self.lead_of(contract.craft) == ship)
    }

    /// Whether the autopilot is flying a ship's contract from goal to goal.
    pub fn is_on_plan(self, ship: CraftId) -> bool {
        self.contract_of(ship).is_some_and(Contract::is_on_plan)
    }

    /// Why the autopilot cannot take a ship's contract on from the goal that is open, if it cannot.
    pub fn check_plan(self, ship: CraftId) -> Result<(), String> {
        let (craft, _, action) = self.planned(ship).ok_or("it has no plan")?;
        self.check_skills(&Skill::needed(self.game, craft, action))
    }

    /// A ship, its open goal, and the order that its contract's plan has for that.
    pub(crate) fn planned(self, ship: CraftId) -> Option<(Craft<'a>, usize, &'a Action)> {
        let craft = self.game.craft(ship)?;
        let goal = craft.assignment()?.goals().position(|goal| goal.current)?;
        Some((craft, goal, &craft.assignment()?.solution().nth(goal)?.action))
    }

    /// The share that a contract pays more if no autopilot flew it.
    pub fn hand_bonus(self) -> f64 {
        self.charter.hand_bonus
    }

    /// Whose a craft is.
    pub fn owner(self, craft: Craft<'_>) -> Owner {
        let lead = craft.lead();
        match self.books.assets.get(&lead.id()) {
            Some(asset) if asset.commands => Owner::Company,
            Some(_) => Owner::Spent,
            None if self.charter.station(lead.name()).is_some() => Owner::Public,
            None => Owner::Client,
        }
    }

    /// Every vessel of that owner's, from the oldest.
    pub fn vessels(self, owner: Owner) -> impl Iterator<Item = Craft<'a>> {
        self.game.fleet().filter(move |&craft| craft.stage_of().is_none() && self.owner(craft) == owner)
    }

    /// The ladder, from its foot.
    pub fn ladder(self) -> Vec<First<'a>> {
        let firsts = &self.charter.firsts;
        let rung = |first: &'a Listing| First {
            title: &first.label,
            standing: self.standing(first),
            pay: first.pay,
            after: (0..firsts.len()).filter(|&index| first.after.contains(&firsts[index].name)).collect(),
            unlocks: self.unlocks(first),
        };
        firsts.iter().map(rung).collect()
    }

    /// Whether a kind of part is unlocked.
    pub fn has_part(self, kind: &str) -> bool {
        self.charter
            .parts
            .iter()
            .chain(self.reached().flat_map(|first| &first.parts))
            .any(|name| name == kind)
    }

    /// The stock designs, by name, whether or not their parts are unlocked.
    pub fn stock(self) -> &'a [(String, Blueprint)] {
        &self.charter.stock
    }

    /// Where ships can be built now.
    pub fn yards(self) -> Vec<Yard> {
        let stations = self.vessels(Owner::Public).chain(self.vessels(Owner::Company));
        let open = stations.filter(|&craft| self.market_of_yard(craft).is_some());
        [Yard::Pad].into_iter().chain(open.map(|craft| Yard::Station(craft.id()))).collect()
    }

    pub(crate) fn lead_of(self, id: CraftId) -> CraftId {
        self.game.craft(id).map_or(id, |craft| craft.lead().id())
    }

    pub(crate) fn is_own(self, id: CraftId) -> bool {
        self.books.assets.contains_key(&id)
    }

    pub(crate) fn has_reached(self, first: &str) -> bool {
        self.books.reached.contains_key(first)
    }

    fn reached(self) -> impl Iterator<Item = &'a Listing> {
        self.charter.firsts.iter().filter(move |first| self.has_reached(&first.name))
    }

    /// Why the company may not use these autopilots, if it may not.
    pub(crate) fn check_skills(self, skills: &[Skill]) -> Result<(), String> {
        let brings =
            |first: &&Listing, skill| first.autopilots.contains(skill) && !self.has_reached(&first.name);
        let lacking = skills
            .iter()
            .find_map(|it| Some((it, self.charter.firsts.iter().find(|first| brings(first, it))?)));
        lacking.map_or(Ok(()), |(skill, first)| {
            Err(format!("{} is unlocked by “{}”", skill.title(), first.label))
        })
    }

    pub(crate) fn is_open(self, listing: &Listing) -> bool {
        listing.after.iter().all(|first| self.has_reached(first))
    }

    pub(crate) fn standing(self, first: &Listing) -> Standing {
        match self.books.reached.get(&first.name) {
            Some(&tick) => Standing::Reached(tick),
            None if self.contracts().iter().any(|it| it.is_first && it.listing == first.name) => {
                Standing::InHand
            }
            None if self.is_open(first) => Standing::Open,
            None => Standing::Locked,
        }
    }

    pub(crate) fn unlocks(self, first: &Listing) -> Vec<String> {
        let yards = self.charter.stations.iter().filter(|station| station.opens_with == first.name);
        (first.autopilots.iter().map(|skill| skill.title().to_owned()))
            .chain(yards.map(|station| format!("building at {}", station.name)))
            .chain(first.grants.iter().map(|grant| format!("the {} {}", grant.class, grant.name)))
            .chain(first.parts.iter().map(|kind| self.charter.part_title(kind).to_owned()))
            .collect()
    }

    pub(crate) fn home(self) -> Option<CelestialId> {
        self.game.find(&self.charter.home.world)?.id().celestial()
    }

    /// Whether a craft stands where ships are built.
    pub fn is_on_pad(self, craft: Craft<'_>) -> bool {
        let is_pad =
            |site: &SiteId| self.game.site(*site).is_some_and(|it| it.name == self.charter.home.site);
        let sites = self.home().into_iter().flat_map(|home| (0..).map(move |index| SiteId::new(home, index)));
        sites
            .take_while(|&site| self.game.site(site).is_some())
            .find(is_pad)
            .is_some_and(|pad| craft.is_at_site(pad))
    }

    /// The station or depot that a ship is docked at.
    pub(crate) fn host_of(self, ship: Craft<'a>) -> Option<Craft<'a>> {
        let mates = ship.vessel().into_iter().flat_map(Craft::ports).filter_map(|port| port.mate());
        let mut hosts = mates.filter_map(|port| Some(self.game.craft(port.craft)?.lead()));
        hosts.find(|&host| self.owner(host) == Owner::Public || host.class().station && !ship.class().station)
    }

    /// The terms of a public station.
    pub(crate) fn market_of(self, craft: Craft<'_>) -> Option<&'a Station> {
        self.charter.station(craft.name()).filter(|_| !self.is_own(craft.id()))
    }

    /// The open station whose parts a yard builds with: its own, or for a depot the one that circles the same world.
    pub(crate) fn market_of_yard(self, craft: Craft<'_>) -> Option<&'a Station> {
        let is_depot = craft.class().station && self.is_own(craft.id()) && stays_up(self.game, craft);
        let world = craft.primary().filter(|_| is_depot).and_then(|world| self.game.name(world));
        let top = craft.orbit().and_then(|orbit| orbit.conic.apoapsis()).unwrap_or(f64::INFINITY);
        let is_near = |it: &&Station| Some(&*it.around) == world && top < DEPOT_REACH * 1e3 * it.radius_km;
        let nearby = || self.charter.stations.iter().find(is_near);
        self.market_of(craft).or_else(nearby).filter(|station| self.has_reached(&station.opens_with))
    }
}
