//! What passes between the shipyard and its owner.

use periapse_scene::Scene;
use periapse_widgets::Step;

/// What a key or a button does. Those that change a part act on what is in hand, or else on the chosen one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Command {
    /// Arrows move what is in hand, or else the cursor. Accept takes and puts down, Back lets go, Clear deletes, and
    /// the pages are the lists of parts.
    Step(Step),
    /// Moves the cursor to the next region of the screen.
    NextRegion,
    /// By a quarter, counter-clockwise.
    Turn,
    /// Swaps left and right.
    Flip,
    /// Takes a copy of the section in hand.
    Copy,
    /// Stretches by a step.
    Longer,
    /// The reverse.
    Shorter,
    /// Drops the part's stage one order earlier.
    Sooner,
    /// The reverse.
    Later,
    /// Switches mirror symmetry on or off.
    Mirror,
    /// Takes back a change.
    Undo,
    /// Makes it again.
    Redo,
    /// Enlarges the drawing.
    ZoomIn,
    /// The reverse.
    ZoomOut,
    /// Fits the drawing to the screen, and keeps it so.
    Fit,
    /// Begins to type a title.
    Rename,
    /// Starts a test flight.
    Fly,
}

/// What the shipyard asks of its owner.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Request {
    /// Fly this.
    Fly(Box<Scene>),
    /// Show the designs, and the way out.
    Menu,
    /// Begin a design that carries the class which is being looked at.
    Carry,
}

/// What the player's keys or buttons are called. A command that has none is shown without.
pub type KeyLabels = Vec<(Command, String)>;
