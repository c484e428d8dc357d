//! All that changes in a career, beside the flight itself.

use std::collections::BTreeMap;

use periapse_design::Dollars;
use periapse_game::{CelestialId, CraftId, Tick};
use serde::{Deserialize, Serialize};

/// The ledger keeps so many entries, so that the books do not grow with the years.
const LEDGER_LENGTH: usize = 40;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Books {
    pub(crate) money: Dollars,
    /// The firsts that have been flown, and when.
    pub(crate) reached: BTreeMap<String, Tick>,
    /// The company's craft. Each stage has its own.
    pub(crate) assets: BTreeMap<CraftId, Asset>,
    pub(crate) contracts: Vec<Contract>,
    /// How often each kind of contract has been taken, which moves its place on the board on.
    pub(crate) taken: BTreeMap<String, u32>,
    /// How many craft of each title have been built.
    pub(crate) built: BTreeMap<String, u32>,
    /// From the oldest.
    pub(crate) ledger: Vec<Entry>,
    /// When the company's craft are next looked over.
    pub(crate) next_round: Option<Tick>,
    /// When each coasting ship that may need the player is next looked at.
    pub(crate) looks: BTreeMap<CraftId, Tick>,
}

/// One craft of the company's.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Asset {
    /// What was paid for its parts. It is refunded once at most.
    pub(crate) value: Dollars,
    /// The freight that it has room for, kg.
    pub(crate) hold: f64,
    /// Its kinds of part.
    pub(crate) parts: Vec<String>,
    /// Whether it can fly by itself. One that cannot is spent once it is dropped.
    pub(crate) commands: bool,
    /// Whether it goes back to a client when its contract ends.
    pub(crate) is_lent: bool,
    /// When it was dropped.
    pub(crate) dropped: Option<Tick>,
    /// What it went round on the last look, and whether the player has heard that it is falling.
    pub(crate) primary: Option<CelestialId>,
    pub(crate) is_known_to_fall: bool,
}

/// A contract in hand. Its goals are the [assignment](periapse_game::Craft::assignment) of its craft.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Contract {
    /// What it is called.
    pub title: String,
    /// The ship, or the stage of it that carries what the client wants.
    pub craft: CraftId,
    /// Without the bonus for flying by hand.
    pub pay: Dollars,
    /// When it fails.
    pub deadline: Tick,
    pub(crate) listing: String,
    pub(crate) is_first: bool,
    /// The client's craft that came with it.
    pub(crate) props: Vec<CraftId>,
    /// What is handed over at the end, kg.
    pub(crate) freight: f64,
    pub(crate) propellant: f64,
    /// When the player is to be reminded of the deadline.
    pub(crate) reminder: Option<Tick>,
    pub(crate) plan: Plan,
    /// When that is given up, unless a goal is met or an autopilot sets off before.
    pub(crate) stalls_at: Option<Tick>,
    pub(crate) was_planned: bool,
}

/// How far the autopilot is with a contract's flight plan, which has one order for each goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Plan {
    Off,
    /// It is to give the order of whichever goal is open.
    Asked,
    /// It has given that of this goal.
    Flying(usize),
}

impl Contract {
    /// Whether the autopilot is flying it from goal to goal.
    pub fn is_on_plan(&self) -> bool {
        self.plan != Plan::Off
    }
}

/// A line of the ledger.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Entry {
    /// When.
    pub tick: Tick,
    /// What for.
    pub text: String,
    /// Negative if it was spent.
    pub amount: Dollars,
    /// If it is the end of a contract: the ship, and whether that did it.
    pub closes: Option<(CraftId, bool)>,
}

impl Books {
    pub(crate) fn enter(&mut self, entry: Entry) {
        self.money += entry.amount;
        self.ledger.push(entry);
        self.ledger.drain(..self.ledger.len().saturating_sub(LEDGER_LENGTH));
    }
}

/// The books as they are read, with the one figure that every slice of a warp asks for.
#[derive(Deserialize)]
#[serde(from = "Books")]
pub(crate) struct OpenBooks {
    pub(crate) books: Books,
    /// The next tick on which a rule has something to do, if nothing happens before.
    pub(crate) next_due: Option<Tick>,
}

impl From<Books> for OpenBooks {
    fn from(books: Books) -> Self {
        let timers =
            books.contracts.iter().flat_map(|it| [it.reminder, it.stalls_at]).chain([books.next_round]);
        Self { next_due: timers.flatten().chain(books.looks.values().copied()).min(), books }
    }
}
