//! Which autosave and quick save are this game's, when several are open at once.

use std::path::{Path, PathBuf};

use super::claim::Claim;
use super::folders::Home;

const AUTOSAVE: &str = "Autosave";

/// One of the games that share a home. The first has `Autosave`, the second `Autosave (window 2)`, and so on.
pub(crate) struct Seat {
    number: u32,
    /// `None` once the game has finished.
    claim: Option<Claim>,
}

impl Seat {
    /// The first that no other game has.
    pub(crate) fn take(home: &Home) -> Self {
        (1..)
            .find_map(|number| Self::try_take(home, number))
            .expect("fewer games are open than there are numbers")
    }

    fn try_take(home: &Home, number: u32) -> Option<Self> {
        Some(Self { number, claim: Some(Claim::try_on(home, save_of(home, number, AUTOSAVE))?) })
    }

    /// Moves to the seat whose autosave `source` is, if it is free. A flight that is continued then goes on in its own
    /// file, and does not replace another's.
    pub(crate) fn follow(&mut self, home: &Home, source: &Path) {
        if let Some(seat) = number_of(home, source).and_then(|number| Self::try_take(home, number)) {
            *self = seat;
        }
    }

    pub(crate) fn leave(&mut self) {
        self.claim = None;
    }

    pub(crate) fn autosave(&self, home: &Home) -> PathBuf {
        self.save(home, AUTOSAVE)
    }

    /// This seat's own save of that name.
    pub(crate) fn save(&self, home: &Home, name: &str) -> PathBuf {
        save_of(home, self.number, name)
    }

    /// Whether `file` is the autosave of any seat.
    pub(crate) fn is_autosave(home: &Home, file: &Path) -> bool {
        number_of(home, file).is_some()
    }
}

fn save_of(home: &Home, seat: u32, name: &str) -> PathBuf {
    if seat == 1 { home.save(name) } else { home.save(&format!("{name} (window {seat})")) }
}

fn number_of(home: &Home, autosave: &Path) -> Option<u32> {
    let number = match autosave.file_stem()?.to_str()?.strip_prefix(AUTOSAVE)? {
        "" => 1,
        rest => rest.strip_prefix(" (window ")?.strip_suffix(')')?.parse().ok()?,
    };
    (autosave.canonicalize().ok()? == save_of(home, number, AUTOSAVE).canonicalize().ok()?).then_some(number)
}
