//! Why an order cannot be carried out.

use periapse_orbits::PlanError;
use periapse_pilot::Axis;

use crate::limits::MAX_BURNS;
use crate::{SetupError, WeaponKind};

/// Why an order was refused, or an autopilot gave up. It prints as words for the player.
///
/// Bodies and parts are given by name, and speeds are in m/s. Variants may be added, and so may named fields.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's message explains it")]
pub enum Refusal {
    // Craft and targets.
    #[error("{craft} has been destroyed")]
    #[non_exhaustive]
    Destroyed { craft: String },
    #[error("{name} is gone")]
    #[non_exhaustive]
    Gone { name: String },
    #[error("{name} has not arrived yet")]
    #[non_exhaustive]
    NotArrived { name: String },
    #[error("no target is selected")]
    NoTarget,
    #[error("a craft cannot be its own target")]
    OwnTarget,
    #[error("{target} is not a planet or a moon")]
    #[non_exhaustive]
    NotACelestial { target: String },
    #[error("{craft} is not on your side")]
    #[non_exhaustive]
    NotOnYourSide { craft: String },
    #[error("the new craft cannot be added: {0}")]
    CannotSpawn(Box<SetupError>),
    #[error("{0}")]
    Forbidden(String),

    // Flying by hand.
    #[error("a control axis must be from -1 to 1")]
    AxisOutOfRange,
    #[error("the throttle must be from 0 to 1")]
    ThrottleOutOfRange,
    #[error("{thruster} cannot be set to {level}")]
    #[non_exhaustive]
    ThrusterOutOfRange { thruster: String, level: f64 },
    #[error("there is no such thruster")]
    NoSuchThruster,
    #[error("this craft has no station-keeping")]
    NoStationKeeping,

    // Stages.
    #[error("{craft} has no stage left")]
    #[non_exhaustive]
    NoStageLeft { craft: String },
    #[error("{stage} is still a stage of {of}")]
    #[non_exhaustive]
    StillAStage { stage: String, of: String },

    // Propellant.
    #[error("{craft} has no propellant")]
    #[non_exhaustive]
    NoPropellant { craft: String },
    #[error("not enough propellant: it takes {needed:.0} m/s, and {left:.0} m/s are left")]
    #[non_exhaustive]
    NotEnoughDeltaV { needed: f64, left: f64 },
    #[error("not enough propellant: the tank would run dry after {seconds:.0} s")]
    #[non_exhaustive]
    WouldRunDry { seconds: f64 },
    #[error("the amount cannot be negative")]
    NegativeAmount,
    #[error("the tank is full")]
    TankFull,
    #[error("the tanks of {craft} are full")]
    #[non_exhaustive]
    NoRoom { craft: String },

    // Parachutes and sites.
    #[error("{craft} has no parachute to arm")]
    #[non_exhaustive]
    NoParachute { craft: String },
    #[error("a parachute opens only once")]
    ParachuteSpent,
    #[error("there is no such site")]
    NoSuchSite,

    // Autopilots.
    #[error("this flight model has no autopilot")]
    NoAutopilot,
    #[error("{craft} cannot {}", axis.verb())]
    #[non_exhaustive]
    Uncontrolled { craft: String, axis: Axis },
    #[error("{craft} has no engine that can push it straight")]
    #[non_exhaustive]
    NoStraightThrust { craft: String },
    #[error("the engines are too weak for the gravity of {celestial}")]
    #[non_exhaustive]
    TooWeakForGravity { celestial: String },
    #[error("there is no planet or moon to point from")]
    NothingToPointFrom,
    #[error("an orbit's radius must be above zero")]
    RadiusNotPositive,
    #[error("{target} is on the ground")]
    #[non_exhaustive]
    TargetOnGround { target: String },
    #[error(transparent)]
    NoManoeuvre(#[from] PlanError),
    #[error("the autopilot is making no headway")]
    NoHeadway,
    #[error("it would be destroyed after {seconds:.0} s")]
    #[non_exhaustive]
    WouldCrash { seconds: f64 },
    #[error("it would be damaged after {seconds:.0} s")]
    #[non_exhaustive]
    WouldBeDamaged { seconds: f64 },
    #[error("it would run into {other} after {seconds:.0} s")]
    #[non_exhaustive]
    WouldCollide { other: String, seconds: f64 },
    #[error("that would leave it falling to {celestial}")]
    #[non_exhaustive]
    WouldFall { celestial: String },
    #[error("it would come down {:.1} km from the site", metres / 1e3)]
    #[non_exhaustive]
    WouldMissSite { metres: f64 },
    #[error("there is no room for an orbit round {celestial}")]
    #[non_exhaustive]
    NoRoomForOrbit { celestial: String },
    #[error("no ascent was found that gets through the air of {celestial}")]
    #[non_exhaustive]
    NoAscent { celestial: String },
    #[error("a plan holds at most {MAX_BURNS} burns")]
    TooManyBurns,
    #[error("a burn's size must be a number")]
    BurnNotFinite,
    #[error("the time of the plan's first burn has passed")]
    BurnInThePast,
    #[error("a plan must end within ten years")]
    PlanTooLong,

    // Docking.
    #[error("{target} has no ports")]
    #[non_exhaustive]
    NoPorts { target: String },
    #[error("{target} has no such port")]
    #[non_exhaustive]
    NoSuchPort { target: String },
    #[error("{craft} has no free port")]
    #[non_exhaustive]
    NoFreePort { craft: String },
    #[error("{host} has no free port that fits")]
    #[non_exhaustive]
    NoFittingPort { host: String },
    #[error("port {port} is occupied by {by}")]
    #[non_exhaustive]
    PortOccupied { port: String, by: String },
    #[error("port {port} is reserved for {by}")]
    #[non_exhaustive]
    PortReserved { port: String, by: String },
    #[error("port {port} is too small")]
    #[non_exhaustive]
    PortTooSmall { port: String },
    #[error("the corridor of port {port} is occupied by {by}")]
    #[non_exhaustive]
    CorridorOccupied { port: String, by: String },
    #[error("{host} is too far for soft capture")]
    #[non_exhaustive]
    TooFarForCapture { host: String },
    #[error("{host} spins too fast to dock with")]
    #[non_exhaustive]
    SpinsTooFast { host: String },
    #[error("undock from {host} first")]
    #[non_exhaustive]
    StillDocked { host: String },
    #[error("{target} is docked with this craft already")]
    #[non_exhaustive]
    AlreadyDocked { target: String },
    #[error("this craft is not docked")]
    NotDocked,
    #[error("{target} is not docked with this craft")]
    #[non_exhaustive]
    NotDockedWith { target: String },

    // Weapons.
    #[error("this craft has no weapons")]
    NoWeapons,
    #[error("{craft} carries no {} weapon", weapon.name())]
    #[non_exhaustive]
    NoSuchWeapon { craft: String, weapon: WeaponKind },
    #[error("the {} magazine is empty", weapon.name())]
    #[non_exhaustive]
    MagazineEmpty { weapon: WeaponKind },
    #[error("a homing missile needs a target that is no friend")]
    HomingNeedsTarget,
    #[error("{target} is beyond lock range")]
    #[non_exhaustive]
    BeyondLockRange { target: String },
    #[error("{target} is behind a rock")]
    #[non_exhaustive]
    BehindCover { target: String },
    #[error("no turret has a clear shot")]
    NoClearTurret,
    #[error("no launch tube has a clear shot")]
    NoClearTube,

    // Wingmen.
    #[error("{craft} is the craft that you are flying")]
    #[non_exhaustive]
    NotAWingman { craft: String },
    #[error("{target} is a friend")]
    #[non_exhaustive]
    IsAFriend { target: String },
    #[error("{target} is no friendly craft")]
    #[non_exhaustive]
    NotAFriend { target: String },
    #[error("{target} is a planet or a moon")]
    #[non_exhaustive]
    IsACelestial { target: String },
    #[error("{craft} has no friendly station to return to")]
    #[non_exhaustive]
    NoStation { craft: String },

    // Holds.
    #[error("the angle to hold is not a finite number")]
    AngleNotFinite,
}
