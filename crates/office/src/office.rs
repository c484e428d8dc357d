//! The office's state.

use glam::DVec2;
use periapse_career::{Blueprint, Career, Entry};
use periapse_widgets::{Hits, Scroll, Style};

use crate::broker::Broker;
use crate::sheet::{Control, Page};

/// A design from the player's folder.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct OwnDesign {
    /// What it is called.
    pub title: String,
    /// What the shipyard opens it by.
    pub source: String,
    /// Or why a career cannot build it.
    pub blueprint: Result<Blueprint, String>,
}

impl OwnDesign {
    /// One of these.
    pub fn new(title: String, source: String, blueprint: Result<Blueprint, String>) -> Self {
        Self { title, source, blueprint }
    }
}

/// The screens of one career. Time is to stand still while they are shown, since an offer is for one moment.
#[derive(Default)]
pub struct Office {
    /// How it looks.
    pub style: Style,
    /// Whether its hints name a gamepad's buttons.
    pub on_gamepad: bool,
    /// The player's own designs.
    pub designs: Vec<OwnDesign>,
    pub(crate) broker: Broker,
    pub(crate) cursor: Cursor,
    pub(crate) scroll: Scroll,
    /// As last drawn.
    pub(crate) hits: Hits<Control>,
    /// Whether the player has yet to choose a row, so that the cursor may pass over what is out of reach.
    pub(crate) is_undecided: bool,
    pub(crate) was_working: bool,
    pub(crate) pointer: Option<DVec2>,
    /// Turns of the wheel that have not yet made a whole notch.
    pub(crate) wheel: f64,
    /// It stays until the next key or click.
    pub(crate) notice: Option<String>,
    /// The last end of a contract that the player has been here since.
    pub(crate) read: Option<Entry>,
}

/// The player's place.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Cursor {
    pub(crate) page: Page,
    pub(crate) row: usize,
    pub(crate) button: usize,
    /// How often another ship or yard has been asked for, on this row.
    pub(crate) choice: usize,
    /// Whether the button has been pressed once, and needs a second press.
    pub(crate) is_confirming: bool,
}

impl Cursor {
    pub(crate) fn at(page: Page, row: usize) -> Self {
        Self { page, row, ..Self::default() }
    }
}

impl Office {
    /// Comes in: at the board, unless the player's ship has a contract in hand.
    pub fn enter(&mut self, career: Career<'_>) {
        let is_busy = career.game().player().is_some_and(|ship| career.contract_of(ship).is_some());
        self.cursor = Cursor::at(if is_busy { Page::Craft } else { Page::Contracts }, 0);
        (self.notice, self.is_undecided) = (None, !is_busy);
        self.refresh(career);
    }

    /// Takes note that the game may have changed.
    pub fn refresh(&mut self, career: Career<'_>) {
        self.read = career.ledger().iter().rfind(|entry| entry.closes.is_some()).cloned();
        self.broker.follow(career);
    }

    /// Stops its work in the background, until it is next drawn.
    pub fn leave(&self) {
        self.broker.rest();
    }

    /// Shows a message, until the player's next move.
    pub fn notice(&mut self, text: impl Into<String>) {
        self.notice = Some(text.into());
    }

    /// Whether offers were still being worked out when it was last drawn, so that frames would differ with no input.
    pub fn is_working(&self) -> bool {
        self.was_working
    }
}
