//! The moves that keys, the gamepad and the mouse all come down to.

use glam::DVec2;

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

impl Step {
    /// Which way an arrow leads on the screen, where y is down.
    pub fn direction(self) -> Option<DVec2> {
        match self {
            Self::Up => Some(DVec2::NEG_Y),
            Self::Down => Some(DVec2::Y),
            Self::Left => Some(DVec2::NEG_X),
            Self::Right => Some(DVec2::X),
            _ => None,
        }
    }
}
