//! The parts of the screen that answer a click.

use periapse_game::{ObjectId, Tick};

use crate::frame::Frame;
use crate::map::{Field, Manoeuvre};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Control {
    Follow(ObjectId),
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
    Intercept,
    SelectBurn(usize),
    DeleteBurn,
    Clear,
    Execute,
    WarpTo(Tick),
    Porkchop,
    ClosePorkchop,
}
