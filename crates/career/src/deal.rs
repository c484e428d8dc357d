//! The orders that only a company can give.

use periapse_game::{Action, CraftId, Order};
use serde::{Deserialize, Serialize};

use crate::Blueprint;
use crate::stored::pack;

/// Where a ship is built.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Yard {
    /// On the ground at home.
    Pad,
    /// At a public station, or at a depot of the company's.
    Station(CraftId),
}

/// What to fly.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Ship {
    /// One that the company has, as it is.
    Flying(CraftId),
    /// The same, once the station that it is docked at has filled its tanks.
    Refilled(CraftId),
    /// A new one of a stock design.
    Stock(String, Yard),
    /// A new one of the player's own.
    Own(Box<Blueprint>, Yard),
}

/// What came of flying a contract in a copy of the game.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Offer {
    /// The cheapest that did it.
    pub ship: Ship,
    /// What that spent, m/s.
    pub delta_v: f64,
    /// How long it took, s.
    pub seconds: f64,
    /// How long the client allows, s.
    pub allowed: f64,
}

/// Something for the company to do. One that cannot be done gives an `order_failed` event, and changes nothing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Deal {
    /// Takes a contract from the board, and gives the player its ship. [`Deal::take`] makes one.
    #[non_exhaustive]
    #[expect(missing_docs, reason = "it is made by a function")]
    Take { listing: String, is_first: bool, allowed: f64, ship: Ship },
    /// Builds or refills a ship, with no contract.
    Buy(Ship),
    /// Has the autopilot fly the rest of a ship's contract.
    FlyPlan(CraftId),
    /// Gives a ship's contract up.
    Abandon(CraftId),
    /// Takes back a craft that is on the ground at home, or sells one that is docked at a station.
    Recover(CraftId),
    /// Takes a craft out of the game, for nothing.
    Scrap(CraftId),
}

impl Deal {
    /// The order that a timeline takes.
    pub fn order(&self) -> Order {
        Order::new(CraftId(0), Action::Annexed(pack(self)))
    }
}
