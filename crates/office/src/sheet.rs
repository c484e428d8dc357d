//! What a page shows: a list, and a card for the row that is chosen.

use periapse_canvas::Color;
use periapse_career::Deal;
use periapse_game::{CelestialId, Class, CraftId};
use periapse_widgets::Panel;

/// What the office asks of its owner.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Request {
    /// Give these orders, and stay in the office.
    Deals(Vec<Deal>),
    /// Give this one, and if it is carried out go to the ship that the player then flies.
    Launch(Deal),
    /// Go to this ship.
    Fly(CraftId),
    /// Go to this ship, and warp until any craft needs the player.
    Warp(CraftId),
    /// Open the shipyard, on the design of this name or path.
    Shipyard(String),
    /// Go back to the flight.
    Close,
    /// Show the pause menu.
    Menu,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Page {
    #[default]
    Contracts,
    Craft,
    Map,
    Ladder,
    Build,
    Ledger,
}

impl Page {
    pub(crate) const ALL: [Self; 6] =
        [Self::Contracts, Self::Craft, Self::Map, Self::Ladder, Self::Build, Self::Ledger];

    pub(crate) fn title(self) -> &'static str {
        match self {
            Self::Contracts => "Contracts",
            Self::Craft => "Craft",
            Self::Map => "Map",
            Self::Ladder => "Ladder",
            Self::Build => "Build",
            Self::Ledger => "Ledger",
        }
    }
}

/// What a place on the screen means to the mouse.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Control {
    Page(Page),
    Row(usize),
    Button(usize),
    /// On the map.
    Craft(CraftId),
    World(CelestialId),
    Leave,
}

/// What a button does.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Press {
    Ask(Request),
    /// The same on a second press, since it cannot be undone but by a rewind.
    Confirm(Request),
    /// Goes on to the next ship, or the next yard.
    NextChoice,
    Turn(Page),
}

pub(crate) struct Row {
    pub(crate) sign: char,
    pub(crate) label: String,
    /// To the right of the label.
    pub(crate) figure: String,
    /// Under it.
    pub(crate) detail: String,
    pub(crate) color: Color,
}

pub(crate) enum Picture {
    Ship(Box<Class>),
    /// All that goes round a celestial, perhaps with one craft marked.
    Chart(CelestialId, Option<CraftId>),
    /// The firsts, with one of them marked.
    Ladder(usize),
}

pub(crate) struct Sheet {
    /// What to do on this page.
    pub(crate) advice: String,
    pub(crate) rows: Vec<Row>,
    pub(crate) card: Panel<Control>,
    pub(crate) picture: Option<Picture>,
    /// One with nothing to do is dimmed.
    pub(crate) buttons: Vec<(String, Option<Press>)>,
}

impl Sheet {
    pub(crate) fn new(advice: impl Into<String>, rows: Vec<Row>, card: Panel<Control>) -> Self {
        Self { advice: advice.into(), rows, card, picture: None, buttons: Vec::new() }
    }

    pub(crate) fn button(&mut self, label: impl Into<String>, press: impl Into<Option<Press>>) {
        self.buttons.push((label.into(), press.into()));
    }
}
