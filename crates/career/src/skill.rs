//! The autopilots that a company has to earn.

use periapse_game::{Action, Command, Craft, Game, ObjectId};
use serde::{Deserialize, Serialize};

/// An autopilot that a first unlocks. Holds, matching velocity and the pilot's own burns need none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Skill {
    /// To a low orbit of the world that the craft is at.
    Launch,
    /// To any circle round it.
    Transfer,
    /// Down to its ground.
    Land,
    /// To rest beside a craft.
    Rendezvous,
    /// Into a port.
    Dock,
    /// To another world.
    Voyage,
    /// The same, with gravity assists.
    Tour,
}

impl Skill {
    /// Such as "the docking autopilot".
    pub fn title(self) -> &'static str {
        match self {
            Self::Launch => "the launch autopilot",
            Self::Transfer => "the autopilot for changing orbit",
            Self::Land => "the landing autopilot",
            Self::Rendezvous => "the rendezvous autopilot",
            Self::Dock => "the docking autopilot",
            Self::Voyage => "the autopilot to other worlds",
            Self::Tour => "the autopilot for gravity assists",
        }
    }

    /// Those that an order to a craft calls on.
    pub(crate) fn needed(game: &Game, craft: Craft<'_>, action: &Action) -> Vec<Self> {
        let (skill, bound_for) = match *action {
            Action::Voyage(world) => (Self::Launch, Some(world)),
            Action::Transfer(_) | Action::DirectedTransfer(..) => (Self::Transfer, None),
            Action::Land(world) => (Self::Land, Some(world)),
            Action::LandAt(site) => (Self::Land, Some(site.celestial.into())),
            Action::HaltAt(target) | Action::Command(Command::Escort(target)) => {
                (Self::Rendezvous, Some(target))
            }
            Action::Capture { target, .. } | Action::Dock { target, .. } => (Self::Dock, Some(target)),
            Action::Command(Command::Return) => (Self::Dock, None),
            Action::Tour(_) => (Self::Tour, None),
            _ => return Vec::new(),
        };
        let world = bound_for.and_then(|id: ObjectId| id.celestial().or_else(|| game.object(id)?.primary()));
        let voyage = world.filter(|&world| Some(world) != craft.primary()).map(|_| Self::Voyage);
        [skill].into_iter().chain(voyage).collect()
    }
}
