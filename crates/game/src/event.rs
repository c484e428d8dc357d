//! What the game tells of itself.

use glam::DVec2;
use periapse_physics::{CelestialId, Tick};

use crate::{CraftId, Fitting, ObjectId, PickupKind, Refusal, WeaponKind};

/// Something that happened. Events are output only: they are no part of the state or its hash.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Event {
    /// When.
    pub tick: Tick,
    /// What.
    pub kind: EventKind,
    /// For [`EventKind::OrderFailed`], its `reason` as a value.
    pub refusal: Option<Refusal>,
}

/// What can happen.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's line explains its fields")]
pub enum EventKind {
    /// Two bodies, at least one of them named or a round, met at `point` with that `energy`, J.
    Impact { a: ObjectId, b: ObjectId, point: DVec2, closing_speed: f64, energy: f64 },
    /// A craft lost its last hit point in an impact with `by`, at that closing speed.
    Destroyed { craft: CraftId, by: ObjectId, closing_speed: f64 },
    /// A body came to rest on a surface.
    Landed { body: ObjectId, on: CelestialId },
    /// A craft latched at a berth of another.
    Docked { craft: CraftId, to: CraftId },
    /// A craft let go of another.
    Undocked { craft: CraftId, from: CraftId },
    /// A craft took on `amount` kg of propellant.
    Refuelled { craft: CraftId, from: CraftId, amount: f64 },
    /// A craft's tank ran dry.
    OutOfPropellant { craft: CraftId },
    /// A round left a craft.
    Fired { craft: CraftId, weapon: WeaponKind, round: ObjectId },
    /// A round fired by `shooter` struck `target` with that `energy`, its warhead included, J.
    Hit { shooter: CraftId, target: ObjectId, weapon: WeaponKind, point: DVec2, energy: f64 },
    /// A rock broke into pieces.
    Split { rock: ObjectId, point: DVec2 },
    /// A craft's shield turned something away at `point`.
    Deflected { craft: CraftId, body: ObjectId, point: DVec2 },
    /// An impact sent a craft back to its start, after it had `survived` so many seconds.
    Returned { craft: CraftId, survived: f64 },
    /// An order could not be carried out, or an autopilot gave up.
    OrderFailed { craft: CraftId, reason: String },
    /// An autopilot finished its task.
    AutopilotDone { craft: CraftId },
    /// The last craft of a side was destroyed.
    SideDefeated { side: String },
    /// Two celestials touched. The game advances no further.
    CelestialsTouched { a: CelestialId, b: CelestialId },
    /// A mission's goal was met, by its place in the mission.
    GoalMet { craft: CraftId, goal: usize },
    /// Every goal of the mission has been met.
    MissionComplete { craft: CraftId },
    /// The mission can no longer be completed.
    MissionFailed { craft: CraftId, reason: String },
    /// An order or a wave brought a craft into the game. Those that are there from the start give no event.
    #[non_exhaustive]
    Spawned { craft: CraftId },
    /// An order took a craft out of the game.
    #[non_exhaustive]
    Removed { craft: CraftId },
    /// A craft went on to its next stage. It `dropped` these, which may be none if it only lit its engines.
    #[non_exhaustive]
    Staged { craft: CraftId, dropped: Vec<CraftId> },
    /// A parachute began to open, by its place in the class.
    #[non_exhaustive]
    ParachuteOpened { craft: CraftId, parachute: usize },
    /// One tore.
    #[non_exhaustive]
    ParachuteTorn { craft: CraftId, parachute: usize },
    /// The air's heat took a craft's last hit point. [`Destroyed`](Self::Destroyed) follows, by the celestial whose air
    /// it was and with no closing speed.
    #[non_exhaustive]
    BurntUp { craft: CraftId },
    /// A wave arrives, by its place in the mission or the storm. Each craft of it is then [`Spawned`](Self::Spawned).
    #[non_exhaustive]
    Wave { wave: usize },
    /// A slug that `craft` fired burst beside a missile at `point`, and both are gone.
    #[non_exhaustive]
    Intercepted { craft: CraftId, point: DVec2 },
    /// A hit put a thruster or a turret out of action.
    #[non_exhaustive]
    KnockedOut { craft: CraftId, fitting: Fitting },
    /// In a storm, a rock of that `radius` was broken at `point`, for so many `points`.
    #[non_exhaustive]
    Scored { craft: CraftId, points: u32, point: DVec2, radius: f64 },
    /// In a storm, the ship flew into a pickup.
    #[non_exhaustive]
    PickedUp { craft: CraftId, pickup: PickupKind },
    /// In a storm, the ship lost a life at `point`. If it was the last, [`Destroyed`](Self::Destroyed) follows.
    #[non_exhaustive]
    LifeLost { craft: CraftId, point: DVec2 },
    /// News from the rules above the game. It is `about` a craft if that needs the player now.
    #[non_exhaustive]
    Bulletin { text: String, about: Option<CraftId> },
}

impl EventKind {
    /// Its [`name`](Self::name), or `None` for an event that only a pilot needs, and the report of a run leaves out.
    pub fn report_name(&self) -> Option<&'static str> {
        let is_left_out = matches!(
            self,
            Self::Refuelled { .. }
                | Self::OutOfPropellant { .. }
                | Self::Hit { .. }
                | Self::Split { .. }
                | Self::Deflected { .. }
                | Self::Returned { .. }
                | Self::AutopilotDone { .. }
                | Self::SideDefeated { .. }
                | Self::CelestialsTouched { .. }
                | Self::Wave { .. }
                | Self::Scored { .. }
                | Self::PickedUp { .. }
        );
        (!is_left_out).then(|| self.name())
    }

    /// Every [`name`](Self::name).
    pub const NAMES: &[&str] = &[
        "impact",
        "destroyed",
        "landed",
        "docked",
        "undocked",
        "fired",
        "order_failed",
        "goal_met",
        "mission_complete",
        "mission_failed",
        "spawned",
        "removed",
        "staged",
        "parachute_opened",
        "parachute_torn",
        "burnt_up",
        "refuelled",
        "out_of_propellant",
        "hit",
        "split",
        "deflected",
        "returned",
        "autopilot_done",
        "side_defeated",
        "celestials_touched",
        "wave",
        "intercepted",
        "knocked_out",
        "scored",
        "picked_up",
        "life_lost",
        "bulletin",
    ];

    /// The word for it.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Impact { .. } => "impact",
            Self::Destroyed { .. } => "destroyed",
            Self::Landed { .. } => "landed",
            Self::Docked { .. } => "docked",
            Self::Undocked { .. } => "undocked",
            Self::Fired { .. } => "fired",
            Self::OrderFailed { .. } => "order_failed",
            Self::GoalMet { .. } => "goal_met",
            Self::MissionComplete { .. } => "mission_complete",
            Self::MissionFailed { .. } => "mission_failed",
            Self::Spawned { .. } => "spawned",
            Self::Removed { .. } => "removed",
            Self::Staged { .. } => "staged",
            Self::ParachuteOpened { .. } => "parachute_opened",
            Self::ParachuteTorn { .. } => "parachute_torn",
            Self::BurntUp { .. } => "burnt_up",
            Self::Refuelled { .. } => "refuelled",
            Self::OutOfPropellant { .. } => "out_of_propellant",
            Self::Hit { .. } => "hit",
            Self::Split { .. } => "split",
            Self::Deflected { .. } => "deflected",
            Self::Returned { .. } => "returned",
            Self::AutopilotDone { .. } => "autopilot_done",
            Self::SideDefeated { .. } => "side_defeated",
            Self::CelestialsTouched { .. } => "celestials_touched",
            Self::Wave { .. } => "wave",
            Self::Intercepted { .. } => "intercepted",
            Self::KnockedOut { .. } => "knocked_out",
            Self::Scored { .. } => "scored",
            Self::PickedUp { .. } => "picked_up",
            Self::LifeLost { .. } => "life_lost",
            Self::Bulletin { .. } => "bulletin",
        }
    }

    /// The bodies that take part. [`Game::name`](crate::Game::name) knows them even once they are gone.
    pub fn objects(&self) -> Vec<ObjectId> {
        match *self {
            Self::Impact { a, b, .. } => vec![a, b],
            Self::Landed { body, on } => vec![body, on.into()],
            Self::Docked { craft, to: other }
            | Self::Undocked { craft, from: other }
            | Self::Refuelled { craft, from: other, .. } => vec![craft.into(), other.into()],
            Self::Hit { shooter: craft, target: body, .. } | Self::Deflected { craft, body, .. } => {
                vec![craft.into(), body]
            }
            Self::Staged { craft, ref dropped } => {
                [craft].iter().chain(dropped).map(|&id| id.into()).collect()
            }
            Self::Bulletin { about, .. } => about.into_iter().map(ObjectId::from).collect(),
            Self::Split { rock, .. } => vec![rock],
            Self::CelestialsTouched { a, b } => vec![a.into(), b.into()],
            Self::SideDefeated { .. } | Self::Wave { .. } => Vec::new(),
            Self::Destroyed { craft, .. }
            | Self::OutOfPropellant { craft }
            | Self::Fired { craft, .. }
            | Self::Returned { craft, .. }
            | Self::OrderFailed { craft, .. }
            | Self::AutopilotDone { craft }
            | Self::GoalMet { craft, .. }
            | Self::ParachuteOpened { craft, .. }
            | Self::ParachuteTorn { craft, .. }
            | Self::BurntUp { craft }
            | Self::Intercepted { craft, .. }
            | Self::KnockedOut { craft, .. }
            | Self::Scored { craft, .. }
            | Self::PickedUp { craft, .. }
            | Self::LifeLost { craft, .. }
            | Self::Spawned { craft }
            | Self::Removed { craft }
            | Self::MissionComplete { craft }
            | Self::MissionFailed { craft, .. } => vec![craft.into()],
        }
    }

    /// Why an order or a mission failed, or what a bulletin says.
    pub fn reason(&self) -> Option<&str> {
        match self {
            Self::OrderFailed { reason, .. } | Self::MissionFailed { reason, .. } => Some(reason),
            Self::Bulletin { text, .. } => Some(text),
            _ => None,
        }
    }
}
