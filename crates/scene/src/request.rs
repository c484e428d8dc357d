//! What a bot may ask for. The manual's page on bots describes each request.

use std::path::PathBuf;

use periapse_game::{CraftId, ObjectId, Order, Tick, Watch};

/// A request that has been checked, with its names looked up in a game.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's line explains its fields")]
pub enum Request {
    /// Gives `orders` now, and moves on by so many `ticks`, or only `until` something comes about.
    #[non_exhaustive]
    Step { orders: Vec<Order>, ticks: Tick, until: Option<Until>, look: Look },
    /// Keeps the flight as it stands.
    Snapshot,
    /// Goes back to a `snapshot`.
    #[non_exhaustive]
    Restore { snapshot: u64, look: Look },
    /// Drops a `snapshot`.
    #[non_exhaustive]
    Forget { snapshot: u64 },
    /// Goes back to the start, or with a `seed` starts the scene anew.
    #[non_exhaustive]
    Reset { seed: Option<u64>, look: Look },
    /// Asks where each craft coasts to in so many `ticks`.
    #[non_exhaustive]
    Predict { ticks: Tick },
    /// Saves the game to a `file`.
    #[non_exhaustive]
    Save { file: PathBuf },
    /// Writes the flight so far to a `file`.
    #[non_exhaustive]
    Record { file: PathBuf },
}

/// What ends a step sooner: either of the two.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Until {
    /// A condition.
    pub watch: Option<Watch>,
    /// An event of one of these kinds, by name.
    pub events: Vec<&'static str>,
    /// The body that must take part in that event, if any must.
    pub subject: Option<ObjectId>,
}

/// What is to be seen of a request's outcome.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Look {
    /// The bodies that the report lists, if not all.
    pub bodies: Option<Vec<ObjectId>>,
    /// The keys that it gives them, if not all.
    pub keys: Option<Vec<&'static str>>,
    /// The instruments to read.
    pub instruments: Vec<Instrument>,
    /// Whose they are, if not the player's.
    pub craft: Option<CraftId>,
    /// Whether a window, if there is one, shows it.
    pub is_shown: bool,
}

/// One panel of a pilot's figures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Instrument {
    /// The throttle, the engines, the stages and the autopilot.
    Helm,
    /// Height and speed over the ground.
    Surface,
    /// When to light the engines for a landing.
    Braking,
    /// Pressure, heat and parachutes.
    Air,
    /// How the craft stands to a berth.
    Docking,
    /// The mission.
    Goal,
    /// The nearest bodies.
    Radar,
    /// Ammunition, the shield, and where to aim.
    Weapons,
}

impl Instrument {
    pub(crate) const ALL: [Self; 8] = [
        Self::Helm,
        Self::Surface,
        Self::Braking,
        Self::Air,
        Self::Docking,
        Self::Goal,
        Self::Radar,
        Self::Weapons,
    ];

    /// The word for it in a request and its reply.
    pub fn name(self) -> &'static str {
        match self {
            Self::Helm => "helm",
            Self::Surface => "surface",
            Self::Braking => "braking",
            Self::Air => "air",
            Self::Docking => "docking",
            Self::Goal => "goal",
            Self::Radar => "radar",
            Self::Weapons => "weapons",
        }
    }
}
