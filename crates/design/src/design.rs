//! A design as a whole.

use periapse_game::CelestialSpec;

use crate::{Part, PartId};

/// The most parts of one design.
pub const MAX_DESIGN_PARTS: usize = 2000;

/// A ship as its builder left it. It need not hold together.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Design {
    /// A name for people to read.
    pub title: Option<String>,
    /// Whether it is somewhere to go, and so needs no engine.
    pub station: bool,
    /// Where it is tried out.
    pub launch: Launch,
    /// Where two parts could take one place in the ship, such as that of its root, the earlier does.
    pub parts: Vec<Part>,
}

impl Design {
    /// A handle that none of its parts has.
    pub fn next_id(&self) -> PartId {
        PartId(self.parts.iter().map(|part| part.id.0 + 1).max().unwrap_or(0))
    }

    /// Where a part stands in its list.
    pub fn index_of(&self, id: PartId) -> Option<usize> {
        self.parts.iter().position(|part| part.id == id)
    }
}

/// Where a design is tried out: `[launch]`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Launch {
    /// A world of the catalogue. With none, it is the shipyard's own.
    pub world: Option<String>,
    /// `from`.
    pub start: Start,
}

impl Launch {
    /// Whether a ship can start on a world. With under 0.1 m/s², one has no pad worth the name and hardly an orbit.
    pub fn suits(world: &CelestialSpec) -> bool {
        world.terrain.is_some() && world.gm >= 0.1 * world.radius * world.radius
    }
}

/// How a test flight begins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Start {
    /// Standing on the ground.
    #[default]
    Pad,
    /// In a low orbit.
    Orbit,
    /// In empty space, among markers.
    Range,
}

impl Start {
    /// Every one.
    pub const ALL: [Self; 3] = [Self::Pad, Self::Orbit, Self::Range];

    /// The word used in files.
    pub fn name(self) -> &'static str {
        match self {
            Self::Pad => "pad",
            Self::Orbit => "orbit",
            Self::Range => "range",
        }
    }
}
