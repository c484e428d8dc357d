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

/// Steps `value` to the next of `values`, or to the one before, and round at their ends. One that is not among them
/// counts as the first.
pub fn cycle<T: Copy + PartialEq>(value: &mut T, values: &[T], is_forward: bool) {
    let place = values.iter().position(|other| other == value).unwrap_or(0);
    *value = values[(place + if is_forward { 1 } else { values.len() - 1 }) % values.len()];
}
