//! The parts of the screen that answer a click.

use periapse_game::{CraftId, ObjectId, Tick};

use crate::Action;
use crate::frame::Frame;
use crate::map::{Field, Manoeuvre, Move};

pub(crate) type Panel = periapse_widgets::Panel<Control>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Control {
    Follow(ObjectId),
    Select(ObjectId),
    /// Addresses orders to that wingman alone, or to all again.
    Wingman(CraftId),
    /// Does what the key does.
    Key(Action),
    /// Lets go of the chosen docked craft.
    Release,
    /// The bar of a recording that runs between these ticks.
    Timeline([Tick; 2]),
    Map(MapControl),
}

/// A part of the flight computer that answers a click.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum MapControl {
    ListFrames,
    Frame(Frame),
    LookAhead,
    Edit(Field),
    Manoeuvre(Manoeuvre),
    Entry,
    OtherSide,
    Intercept,
    Routes,
    NextStep,
    /// By so many steps.
    Nudge(Field, f64),
    Move(Move),
    SelectBurn(usize),
    DeleteBurn,
    Clear,
    Execute,
    WarpTo(Tick),
    /// A row of the sheet.
    Choose(usize),
    TogglePlot,
    Porkchop,
    FlyRoute,
    CloseSheet,
}
