//! The moves that keys, the gamepad and the mouse all come down to.

/// A move in a menu, by key or gamepad.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "directions explain themselves")]
#[non_exhaustive]
pub enum Step {
    Up,
    Down,
    Left,
    Right,
    PageUp,
    PageDown,
    /// Chooses the row.
    Accept,
    /// Leaves the page.
    Back,
    /// Deletes the file, the binding, or the last letter of a name.
    Clear,
}
