//! Which rows of a list are in sight.

use std::ops::Range;

/// A window on a list.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Scroll {
    top: usize,
    room: usize,
    length: usize,
}

impl Scroll {
    /// Takes note of how many rows there is `room` for, and how many the list has.
    pub fn fit(&mut self, room: usize, length: usize) {
        *self = Self { top: self.top.min(length.saturating_sub(room)), room, length };
    }

    /// Moves as little as brings these rows into sight, or else the last of them.
    pub fn show(&mut self, rows: Range<usize>) {
        self.top = self.top.min(rows.start).max(rows.end.saturating_sub(self.room));
        self.fit(self.room, self.length);
    }

    /// Moves down by so many rows, or up.
    pub fn shift(&mut self, rows: isize) {
        self.top = self.top.saturating_add_signed(rows);
        self.fit(self.room, self.length);
    }

    /// Those in sight.
    pub fn rows(self) -> Range<usize> {
        self.top..self.length.min(self.top + self.room)
    }

    pub(crate) fn length(self) -> usize {
        self.length
    }
}
