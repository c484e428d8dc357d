//! Input in terms that no window system owns.

use glam::DVec2;

/// What the mouse did. Positions are physical pixels from the top left.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Pointer {
    /// It moved to here.
    Moved(DVec2),
    /// It left the window, or the window lost focus. Any drag ends.
    Left,
    /// A button went down.
    Pressed(Button),
    /// A button came up.
    Released(Button),
    /// The wheel turned by this many notches. Positive zooms in.
    Wheel(f64),
}

/// A mouse button.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Button {
    /// Selects and edits.
    Left,
    /// Drags the camera.
    Right,
}

/// A key typed into a field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Typed {
    /// A character.
    Character(char),
    /// Deletes the last character.
    Backspace,
    /// Accepts the field.
    Enter,
    /// Accepts the field and moves to the next.
    Tab,
    /// Leaves the field as it was.
    Escape,
}
