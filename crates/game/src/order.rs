//! Everything that a player, a scene file, a recording or a bot can do.

use serde::{Deserialize, Serialize};

use crate::{Attitude, Controls, CraftId, ObjectId, WeaponKind};

/// One thing for one craft to do. One that cannot be carried out gives
/// [`EventKind::OrderFailed`](crate::EventKind::OrderFailed) and changes nothing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Order {
    /// Who.
    pub craft: CraftId,
    /// What.
    pub action: Action,
}

impl Order {
    /// An order for a craft.
    pub fn new(craft: CraftId, action: Action) -> Self {
        Self { craft, action }
    }
}

/// What a craft can be told to do.
// The hash takes variants by position: add new ones at the end.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Action {
    /// The flight keys now held, in force until the next such order. Any that is held switches the autopilot
    /// off; a hold gives way only to turning.
    Controls(Controls),
    /// The throttle that stays set, 0 to 1.
    Engines(f64),
    /// Sets thrusters by their place in the class, and leaves the others as they are.
    Throttle(Vec<(usize, f64)>),
    /// Cuts the throttle and stops the spin.
    StopSpin,
    /// Keeps the nose pointed.
    Hold(Attitude),
    /// Switches off the autopilot or the hold.
    Cancel,
    /// Chooses the craft's target, or none.
    Select(Option<Target>),
    /// Makes this the craft that the player flies, and releases the keys and trigger of the last.
    TakeCommand,
    /// Brings the velocity to that of another body.
    MatchVelocity(ObjectId),
    /// Flies to a body, flips, and burns to a halt beside it.
    HaltAt(ObjectId),
    /// Soft capture from close by. With no port, the nearest free one that fits is taken.
    Capture {
        /// Whom to dock with.
        target: ObjectId,
        /// A place in the target's ports.
        port: Option<usize>,
    },
    /// Rendezvous from afar, approach and latch.
    Dock {
        /// Whom to dock with.
        target: ObjectId,
        /// A place in the target's ports.
        port: Option<usize>,
    },
    /// Leaves the craft that it is docked to.
    Undock,
    /// Takes that much propellant from the craft that it is docked to, kg; by default as much as fits.
    Refuel(Option<f64>),
    /// Reaches a circular orbit of that radius round the present primary, m.
    Transfer(f64),
    /// Descends and comes to rest on a celestial.
    Land(ObjectId),
    /// One shot, as soon as the weapon is loaded and bears.
    Fire {
        /// With what.
        weapon: WeaponKind,
        /// By default the selected target; a rocket with none named goes straight ahead.
        target: Option<ObjectId>,
    },
    /// Chooses the weapon that the trigger fires.
    Arm(WeaponKind),
    /// Holds or releases the trigger. A press fires at least one shot.
    Trigger(bool),
    /// Switches station-keeping and spin damping on or off.
    StationKeeping(bool),
    /// Flies a plan of up to [`MAX_BURNS`](crate::MAX_BURNS) burns.
    Execute(Vec<crate::Burn>),
    /// Flies to a low orbit round a celestial, by way of others if need be.
    Voyage(ObjectId),
}

/// What a craft has selected: a body, and perhaps one of its ports.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Target {
    /// The body.
    pub object: ObjectId,
    /// A place in its ports, if it is a craft.
    pub port: Option<usize>,
}

impl From<ObjectId> for Target {
    fn from(object: ObjectId) -> Self {
        Self { object, port: None }
    }
}
