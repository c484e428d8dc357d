//! What can be wrong with a design, in plain words.

use std::fmt;

use periapse_game::Axis;

/// One thing that is wrong, and where.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Problem {
    /// What it is.
    pub trouble: Trouble,
    /// The part that has it, by its place in the design. Only an empty design's problem has none.
    pub part: Option<usize>,
}

impl Problem {
    pub(crate) fn on(part: usize, trouble: Trouble) -> Self {
        Self { trouble, part: Some(part) }
    }
}

/// A kind of problem. It is displayed as a few words, and its [advice](Self::advice) says what to do.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each is explained by its message")]
pub enum Trouble {
    Empty,
    /// The kind's name, and why it was not found.
    Unknown(String, String),
    Overlapping,
    Loose,
    /// The game's own reason to refuse the class.
    Unbuildable(String),
    NoCommand,
    NoEngine,
    NoTank,
    UnusedTank,
    /// The title of the part that is in the way.
    BlockedExhaust(String),
    /// What the stage holds.
    WrongPropellant(String),
    /// The title of the engine that burns something else.
    WrongFeed(String),
    IdleDecoupler,
    IdleWeapon,
    EngineAskew,
    OffCentre,
    Uncontrolled(Axis),
    TooHeavy,
    Topples,
    Unstable,
    NoParachute,
}

impl Trouble {
    /// Whether it keeps the design from flying at all. Any other is a warning.
    pub fn is_fault(&self) -> bool {
        matches!(
            self,
            Self::Empty | Self::Unknown(..) | Self::Overlapping | Self::Loose | Self::Unbuildable(_)
        )
    }

    /// What to do about it.
    pub fn advice(&self) -> String {
        match self {
            Self::Unknown(_, cause) | Self::Unbuildable(cause) => return cause.clone(),
            Self::BlockedExhaust(part) => {
                return format!("It fires into {part}. Put a decoupler between, or move it.");
            }
            Self::WrongPropellant(held) => {
                return format!("Its stage holds {held}. Give it a stage of its own.");
            }
            Self::WrongFeed(engine) => {
                return format!("{engine} is lit meanwhile, and burns something else.");
            }
            Self::Empty => "Begin with a capsule or a probe.",
            Self::Overlapping => "Move it until it only touches.",
            Self::Loose => "Set a flat side of it against the ship, or delete it.",
            Self::NoCommand => "Add a capsule or a probe.",
            Self::NoEngine => "Add a tank and an engine, behind or beside it.",
            Self::NoTank => "Add a tank on this side of the decoupler.",
            Self::UnusedTank => "Give its stage an engine that burns from tanks, or hang it on a fuel line.",
            Self::IdleDecoupler => "Hang a stage from it, with no other part across the gap.",
            Self::IdleWeapon => "Only the last stage fires, and one type of each weapon.",
            Self::EngineAskew => "Turn it so that it pushes towards the nose.",
            Self::OffCentre => "The thrust misses the centre of mass. Make the two sides alike.",
            Self::Uncontrolled(Axis::TurnLeft | Axis::TurnRight) => {
                "Add thruster blocks, or an engine that swivels."
            }
            Self::Uncontrolled(_) => "To dock, it needs thruster blocks fore and aft, on both sides.",
            Self::TooHeavy => {
                "Its thrust must be a twentieth more than its weight. Add engines, or shorten a tank."
            }
            Self::Topples => "Its centre of mass is not over its base. Add legs.",
            Self::Unstable => "The air pushes ahead of the centre of mass. Add fins low down.",
            Self::NoParachute => "The crew cannot come home without one.",
        }
        .into()
    }
}

impl fmt::Display for Trouble {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Unknown(name, _) => return write!(f, "unknown part “{name}”"),
            Self::Uncontrolled(axis) => return write!(f, "cannot {}", axis.verb()),
            Self::Empty => "no parts",
            Self::Overlapping => "overlaps another part",
            Self::Loose => "loose",
            Self::Unbuildable(_) => "cannot be built",
            Self::NoCommand => "nothing flies it",
            Self::NoEngine => "no engine",
            Self::NoTank => "engine has no tank",
            Self::UnusedTank => "tank feeds no engine",
            Self::BlockedExhaust(_) => "exhaust is blocked",
            Self::WrongPropellant(_) => "wrong propellant",
            Self::WrongFeed(_) => "fuel line is shut",
            Self::IdleDecoupler => "decoupler drops nothing",
            Self::IdleWeapon => "weapon cannot fire",
            Self::EngineAskew => "engine does not push forward",
            Self::OffCentre => "will veer under thrust",
            Self::TooHeavy => "cannot lift off",
            Self::Topples => "will topple",
            Self::Unstable => "will flip in air",
            Self::NoParachute => "no parachute",
        })
    }
}
