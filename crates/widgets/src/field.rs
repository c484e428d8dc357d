//! A line of text that is being typed.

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
