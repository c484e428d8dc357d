//! The pieces that a task is flown in.

use periapse_physics::{CelestialId, Tick};
use periapse_pilot::{
    BurnFlight, CONTROL_PERIOD, Command, Docking, Landing, LandingPhase, Obstacle, Vehicle, ascend,
};
use serde::{Deserialize, Serialize};

use crate::orders::Outcome;
use crate::{Craft, CraftId, Kind, Object, ObjectId, seconds_in, ticks_in};

/// Seconds. A leg that steers all the time and has not ended by then is stuck.
const PATIENCE: f64 = 4.0 * 3600.0;
/// m/s within which velocities match: for a craft that can slide every way, and for one that must turn to each burn.
const MATCHED: [f64; 2] = [0.002, 0.05];

/// A rock lighter than this share of a craft is not worth steering round at docking speed.
const HARMLESS_SHARE: f64 = 0.05;

/// What a burn is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Purpose {
    Plan,
    Transfer,
    Departure,
    Correction,
    Arrival,
    Deorbit,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) enum Leg {
    Burn(Purpose, Box<BurnFlight>),
    Coast {
        until: Tick,
    },
    Match {
        target: ObjectId,
        since: Tick,
    },
    Climb {
        from: CelestialId,
        radius: f64,
        since: Tick,
    },
    /// `members` counts the craft in the host's stack, for which the way round was planned.
    Approach {
        host: CraftId,
        members: usize,
        docking: Box<Docking>,
        since: Tick,
    },
    Land {
        on: CelestialId,
        landing: Landing,
        since: Tick,
    },
}

impl Leg {
    /// What to do now; none once the leg is over.
    pub(super) fn step(&mut self, craft: Craft<'_>, vehicle: &Vehicle<'_>) -> Outcome<Option<Command>> {
        let (game, now) = (craft.game, craft.game.tick());
        let ground =
            |id: CelestialId| game.object(id).map(|_| game.world().celestial(id)).ok_or("the ground is gone");
        let (command, since) = match self {
            Self::Burn(_, flight) => (flight.step(vehicle, now), flight.burn().end),
            Self::Coast { until } => ((now < *until).then(|| vehicle.coast(seconds_in(*until - now))), now),
            Self::Match { target, since } => (match_velocity(craft, vehicle, craft.find(*target)?), *since),
            Self::Climb { from, radius, since } => (ascend(vehicle, ground(*from)?, *radius), *since),
            Self::Approach { host, docking, since, .. }
                if craft.reservation().is_some_and(|pair| game.is_parting(pair)) =>
            {
                (Some(docking.back_out(vehicle, craft.find((*host).into())?.motion())), *since)
            }
            Self::Approach { host, members, docking, since } => {
                let host = craft.find((*host).into())?;
                let obstacles = obstacles(craft, host, docking.look_ahead(vehicle));
                let unchanged = host.craft().is_some_and(|host| host.stack().len() == *members);
                (unchanged.then(|| docking.step(vehicle, host.motion(), &obstacles)), *since)
            }
            Self::Land { .. } if craft.resting_on().is_some() => (None, now),
            Self::Land { on, landing, since } => {
                let command = landing.step(vehicle, ground(*on)?);
                if landing.phase() == LandingPhase::Falling {
                    *since = now;
                }
                (command, *since)
            }
        };
        if now.saturating_sub(since) > ticks_in(PATIENCE) {
            return Err("the autopilot is making no headway".into());
        }
        Ok(command)
    }
}

/// The loose bodies within `reach` metres of a craft, and perhaps more, that are heavy enough to matter to it.
fn obstacles(craft: Craft<'_>, host: Object<'_>, reach: f64) -> Vec<Obstacle> {
    let (world, mut found) = (craft.game.world(), Vec::new());
    let parties = [Some(craft.body()), host.body()];
    craft.game.for_each_near(craft.assembly().motion.position, reach, |other| {
        let is_party = parties
            .iter()
            .any(|&party| party.zip(other.body()).is_some_and(|(a, b)| a == b || world.joined(a, b)));
        let matters = other.kind() == Kind::Craft
            || other.kind() == Kind::Rock && other.mass() > HARMLESS_SHARE * craft.mass();
        if matters && !is_party {
            found.push(Obstacle { state: other.motion().into(), radius: other.radius() });
        }
    });
    found
}

/// The next period of matching a body's velocity; none once it is matched.
pub(super) fn match_velocity(craft: Craft<'_>, vehicle: &Vehicle<'_>, target: Object<'_>) -> Option<Command> {
    let change = target.motion().velocity - vehicle.motion.velocity;
    let drift = target.acceleration() - craft.acceleration() + craft.thrust_acceleration();
    let matched = MATCHED[usize::from(vehicle.handling.slide <= 0.0)] + 2.0 * CONTROL_PERIOD * drift.length();
    (change.length() > matched).then(|| vehicle.change_velocity(change))
}

impl<'a> Craft<'a> {
    /// A body that its autopilot is bound for.
    pub(super) fn find(self, id: ObjectId) -> Outcome<Object<'a>> {
        self.game.object(id).ok_or_else(|| format!("{} is gone", self.game.describe(id)))
    }
}
