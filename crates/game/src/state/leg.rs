//! The pieces that an autopilot's task is flown in.

use glam::DVec2;
use periapse_physics::{CelestialId, Tick};
use periapse_pilot::{Ascent, BurnFlight, Docking, Landing, Pointing, Traverse};
use serde::{Deserialize, Serialize};

use crate::{CraftId, ObjectId, TICK_SECONDS};

/// One piece of a task, flown by one guidance law. Where there is a `since`, it is when that began to steer.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Leg {
    Burn(Purpose, Box<BurnFlight>),
    /// On the way, until the course is next checked.
    Coast {
        until: Tick,
    },
    Match {
        target: ObjectId,
        since: Tick,
    },
    /// No task begins one now, but a save of the first revision may be in the middle of it.
    Climb {
        from: CelestialId,
        radius: f64,
        since: Tick,
    },
    /// `members` counts the craft in the host's assembly, for which the way round was planned.
    Approach {
        host: CraftId,
        members: usize,
        docking: Box<Docking>,
        since: Tick,
    },
    /// One that `hands_over` ends when it has braked, for a traverse to take the craft to its site.
    Land {
        on: CelestialId,
        landing: Landing,
        since: Tick,
        #[serde(default)]
        hands_over: bool,
    },
    /// Not yet on the way.
    Wait {
        reason: Delay,
        until: Tick,
    },
    Ascend {
        from: CelestialId,
        ascent: Box<Ascent>,
        since: Tick,
    },
    /// Straight up from a small celestial, until the craft would coast to `radius`.
    Rise {
        from: CelestialId,
        radius: f64,
        since: Tick,
    },
    /// To the spot at `angle`, in radians on the turning ground.
    Traverse {
        on: CelestialId,
        angle: f64,
        /// Whether any spot will do where the ground is smooth. Keeping to one costs propellant.
        #[serde(default)]
        may_drift: bool,
        traverse: Traverse,
        since: Tick,
    },
    /// Down through air: to the ground, or if it `brakes` until the engines must.
    Enter {
        on: CelestialId,
        brakes: bool,
        pointing: Pointing,
        /// When the time to brake is next worked out.
        next_check: Tick,
    },
    /// Thrust along the path or against it, until the orbit has grown or shrunk to `radius` at about `until`.
    Spiral {
        around: CelestialId,
        radius: f64,
        outward: bool,
        until: Tick,
    },
    /// Out of a body's way, at `velocity` relative to it.
    Dodge {
        from: ObjectId,
        velocity: DVec2,
        until: Tick,
    },
}

/// What a burn is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Purpose {
    Plan,
    Transfer,
    Departure,
    Correction,
    Arrival,
    Deorbit,
    Evasion,
}

/// What a task waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Delay {
    /// The time to leave, or to lift off.
    Window,
    /// The target is manoeuvring.
    Target,
    /// No way that was tried is clear.
    ClearWay,
}

impl Leg {
    /// The tick until which it only coasts, if that is after `now`.
    pub(crate) fn coasts_until(&self, now: Tick) -> Option<Tick> {
        let tick = match self {
            Self::Burn(_, flight) => flight.burn().start,
            Self::Coast { until } | Self::Wait { until, .. } => *until,
            _ => return None,
        };
        (tick > now).then_some(tick)
    }

    /// Whether it names only celestials that exist, and ticks that are near enough to fly to.
    pub(super) fn fits(&self, exists: impl Fn(CelestialId) -> bool, is_near: impl Fn(Tick) -> bool) -> bool {
        match *self {
            Self::Burn(_, ref flight) => {
                let burn = flight.burn();
                let figures = burn.gain(burn.end).position + flight.remaining();
                burn.start <= burn.end
                    && is_near(burn.end)
                    && burn.seconds_per_tick == TICK_SECONDS
                    && figures.is_finite()
            }
            Self::Climb { from: id, .. }
            | Self::Land { on: id, .. }
            | Self::Ascend { from: id, .. }
            | Self::Rise { from: id, .. }
            | Self::Enter { on: id, .. } => exists(id),
            Self::Traverse { on, angle, .. } => exists(on) && angle.is_finite(),
            Self::Spiral { around, until, .. } => exists(around) && is_near(until),
            Self::Wait { until, .. } => is_near(until),
            Self::Dodge { velocity, until, .. } => velocity.is_finite() && is_near(until),
            Self::Coast { .. } | Self::Match { .. } | Self::Approach { .. } => true,
        }
    }
}
