//! One moment of a flight, with everything needed to fly on.

use std::path::Path;
use std::sync::Arc;

use flate2::Compression;
use periapse_game::{Burn, Game, REVISION};

use super::container::{Container, FileKind, check_replaceable, finished_file, push_frame, tag};
use super::packed::{Packed, unpack};
use super::summary::Summary;
use super::upgrade::unpack_game;
use crate::atomic::{WriteError, holds_data, write_atomically};

/// From this many bodies on, the quickest compression is worth its larger file.
const LARGE_SCENE_BODIES: usize = 5000;

/// A saved game. It holds the whole state, the classes included, so it needs no other file.
#[derive(Clone)]
#[non_exhaustive]
pub struct Save {
    /// It continues bit for bit as the saved one would have.
    pub game: Arc<Game>,
    /// Whether time was run back during the flight.
    pub rewound: bool,
    /// Whether a bot gave any of its orders.
    pub flown_by_bot: bool,
    /// Burns that the player had planned and not yet given to the autopilot. They are no part of the game.
    pub draft: Vec<Burn>,
}

impl Save {
    /// A save of a flight that was never rewound.
    pub fn new(game: impl Into<Arc<Game>>) -> Self {
        Self { game: game.into(), rewound: false, flown_by_bot: false, draft: Vec::new() }
    }

    /// The file's bytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        finished_file(FileKind::Save, REVISION, |file| {
            self.summary().push_frame(file);
            push_frame(file, tag::GAME, &pack_game(&self.game));
            if !self.draft.is_empty() {
                push_frame(file, tag::DRAFT, &Packed::new(&self.draft, Compression::default()));
            }
        })
    }

    /// Writes the file, whole or not at all. It replaces nothing but a sound save, and a [lasting](Summary::lasting)
    /// one only with a later or earlier moment of the same.
    pub fn write(&self, path: &Path) -> Result<(), WriteError> {
        self.check_replaces(path)?;
        write_atomically(path, &self.to_bytes())
    }

    /// Whether [`write`](Self::write) would agree to replace what is at `path`.
    pub fn check_replaces(&self, path: &Path) -> Result<(), WriteError> {
        Self::check_destination(path)?;
        match holds_data(path).then(|| Summary::read(path).ok()?.lasting).flatten() {
            Some(seed) if Some(seed) != self.summary().lasting => {
                Err(WriteError::Occupied { path: path.to_owned(), reason: "it holds another career".into() })
            }
            _ => Ok(()),
        }
    }

    fn summary(&self) -> Summary {
        let (scenario, rewound, flown_by_bot) = (self.game.scenario(), self.rewound, self.flown_by_bot);
        let lasting = self.game.annex().map(|_| scenario.seed);
        Summary { title: scenario.title.clone(), tick: self.game.tick(), rewound, flown_by_bot, lasting }
    }

    /// Whether what is at `path` is a sound save, or nothing.
    pub fn check_destination(path: &Path) -> Result<(), WriteError> {
        check_replaceable(path, FileKind::Save)
    }

    pub(crate) fn from_container(container: &Container) -> Result<Self, String> {
        let summary = Summary::from_frame(container.frames.first().copied())?;
        let (game, draft) = match container.frames[..] {
            [_, (tag::GAME, game)] => (game, Vec::new()),
            [_, (tag::GAME, game), (tag::DRAFT, draft)] => (game, unpack(draft)?),
            _ => return Err("it is damaged: it does not hold exactly one game".to_owned()),
        };
        let game = Arc::new(unpack_game(game, container.header.revision)?);
        Ok(Self { game, rewound: summary.rewound, flown_by_bot: summary.flown_by_bot, draft })
    }
}

pub(super) fn pack_game(game: &Game) -> Packed {
    let is_large = game.world().body_count() >= LARGE_SCENE_BODIES;
    Packed::new(game, if is_large { Compression::fast() } else { Compression::default() })
}
