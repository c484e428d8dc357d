//! Flying one leg, by the guidance law that belongs to it.

use periapse_orbits::StagedRocket;
use periapse_pilot::{CONTROL_PERIOD, Command, LandingPhase, Obstacle, Vehicle, ascend};

use super::ground;
use crate::query::{acceleration, find_object, legs};
use crate::state::Leg;
use crate::{Craft, Kind, Object, Refusal, seconds_in, ticks_in};

/// Seconds. A leg that steers all the time and has not ended by then is stuck.
const TIMEOUT: f64 = 4.0 * 3600.0;
/// m/s within which velocities match: for a craft that can slide every way, and for one that must turn to each burn.
const MATCHED: [f64; 2] = [0.002, 0.05];

/// A rock lighter than this share of a craft is not worth steering round at docking speed.
const HARMLESS_SHARE: f64 = 0.05;

/// What to do now; none once the leg is over.
pub(super) fn fly(
    leg: &mut Leg,
    craft: Craft<'_>,
    vehicle: &Vehicle<'_>,
    rocket: &StagedRocket,
) -> Result<Option<Command>, Refusal> {
    let (game, now) = (craft.game, craft.game.tick());
    let find = |id| find_object(game, id);
    let (command, since) = match leg {
        Leg::Burn(_, flight) => (flight.step(vehicle, now), flight.burn().end),
        Leg::Coast { until } => ((now < *until).then(|| vehicle.coast(seconds_in(*until - now))), now),
        Leg::Match { target, since } => (match_velocity(craft, vehicle, find(*target)?), *since),
        Leg::Climb { from, radius, since } => {
            (ascend(vehicle, ground::to_climb_from(craft, vehicle, *from), *radius), *since)
        }
        Leg::Approach { host, docking, since, .. }
            if craft.reservation().is_some_and(|pair| game.state.docking.is_parting(pair)) =>
        {
            (Some(docking.back_out(vehicle, find((*host).into())?.motion())), *since)
        }
        Leg::Approach { host, members, docking, since } => {
            let host = find((*host).into())?;
            let obstacles = obstacles(craft, host, docking.look_ahead(vehicle));
            let unchanged = host.craft().is_some_and(|host| host.stack().len() == *members);
            (unchanged.then(|| docking.step(vehicle, host.motion(), &obstacles)), *since)
        }
        Leg::Land { .. } if craft.resting_on().is_some() => (None, now),
        Leg::Land { on, landing, since } => {
            landing.set_legs(legs(craft, vehicle.handling.axis));
            let command = landing.step_staged(
                vehicle,
                rocket,
                ground::to_land_on(craft, vehicle, *on, landing.phase()),
            );
            if landing.phase() == LandingPhase::Falling {
                *since = now;
            }
            (command, *since)
        }
    };
    if now.saturating_sub(since) > ticks_in(TIMEOUT) {
        return Err(Refusal::NoHeadway);
    }
    Ok(command)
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
    let drift = acceleration(target) - acceleration(craft.object()) + craft.thrust_acceleration();
    let matched = MATCHED[usize::from(vehicle.handling.slide <= 0.0)] + 2.0 * CONTROL_PERIOD * drift.length();
    (change.length() > matched).then(|| vehicle.change_velocity(change))
}
