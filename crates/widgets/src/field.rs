//! A line of text that is being typed.

use crate::{Step, cycle};

/// The text of a field. It may begin as an offer, which the first character typed replaces.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TextField {
    text: String,
    is_offer: bool,
    longest: usize,
}

impl TextField {
    /// A field that offers `text`, and takes up to `longest` characters.
    pub fn new(text: impl Into<String>, longest: usize) -> Self {
        Self { text: text.into(), is_offer: true, longest }
    }

    /// What it holds.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Whether that is still what was offered.
    pub fn is_offer(&self) -> bool {
        self.is_offer
    }

    /// Adds a character, if there is room.
    pub fn push(&mut self, character: char) {
        if std::mem::take(&mut self.is_offer) {
            self.text.clear();
        }
        if self.text.chars().count() < self.longest && !character.is_control() {
            self.text.push(character);
        }
    }

    /// Types by arrows, for a gamepad: right adds a letter, up and down change the last, and left takes it away.
    pub fn step(&mut self, step: Step) {
        const LETTERS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZ 0123456789-";
        match step {
            Step::Left => self.pop(),
            Step::Up | Step::Down if !self.is_offer && !self.text.is_empty() => {
                let last = self.text.pop().and_then(|last| u8::try_from(last).ok());
                let mut letter = last.unwrap_or_default().to_ascii_uppercase();
                cycle(&mut letter, LETTERS, step == Step::Down);
                self.push(letter.into());
            }
            _ => self.push(LETTERS[0].into()),
        }
    }

    /// Takes the last character away.
    pub fn pop(&mut self) {
        self.is_offer = false;
        self.text.pop();
    }
}

/// The text, with a cursor after it.
impl std::fmt::Display for TextField {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}_", self.text)
    }
}
