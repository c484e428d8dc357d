//! The moments that a player must not warp past.

use periapse_game::{Autopilot, Craft, Game, Task, Tick, ticks_in};
use periapse_orbits::MarkerKind;

use crate::forecast::{Forecast, Outcome};
use crate::vessel;

/// How long before an impact, an arrival or a drafted burn the warp should have dropped, s.
const LEAD_TIME: f64 = 30.0;
/// The same before an entry, the moment to brake, or a landing by parachute, which need less getting ready.
const SHORT_LEAD_TIME: f64 = 12.0;

/// The first tick ahead at which warp should drop.
pub(crate) fn limit(game: &Game, ship: Craft<'_>, forecast: &Forecast) -> Option<Tick> {
    let is_steered = ship.is_steered();
    // The path is that of a coast, and a rocket that is climbing on its engines is not going to fly it.
    let is_climbing = ship.engines() > 0.0
        && vessel::main_throttle(ship).is_some_and(|throttle| throttle > 0.0)
        && !forecast.is_long_burn()
        && forecast.falls_to().is_some_and(|id| forecast.next(MarkerKind::Apoapsis(id)).is_some());
    let descent = forecast.coming_descent().filter(|_| !is_steered && !is_climbing);
    let floats = descent.is_some_and(|descent| descent.outcome == Outcome::Floats);
    // An autopilot answers for the ground itself, unless it only flies the burns that it was given.
    let task = ship.autopilot().map(Autopilot::task);
    let is_looked_after =
        is_steered && !matches!(task, Some(Task::Execute(_) | Task::MatchVelocity(_) | Task::StopSpin));
    let impact = forecast.coming_impact().filter(|_| !is_climbing && !is_looked_after);
    let drafted = forecast.path.burns().first().filter(|_| forecast.query().draft.is_some());
    let moments = [
        (impact.map(|impact| impact.tick), if floats { SHORT_LEAD_TIME } else { LEAD_TIME }),
        (forecast.arrival().filter(|_| !is_steered).map(|arrival| arrival.tick), LEAD_TIME),
        (drafted.map(|burn| burn.start), LEAD_TIME),
        (descent.and_then(|descent| descent.meets_air), SHORT_LEAD_TIME),
        (descent.and_then(|descent| Some(descent.braking?.tick)), SHORT_LEAD_TIME),
    ];
    let limits = moments.into_iter().filter_map(|(tick, lead)| Some(tick?.saturating_sub(ticks_in(lead))));
    limits.filter(|&limit| limit > game.tick()).min()
}

/// The same while the flight computer works from the state at `tick`: its answer must not have gone by when it comes.
pub(crate) fn limit_while_planning(game: &Game, tick: Tick) -> Option<Tick> {
    Some(tick + ticks_in(LEAD_TIME)).filter(|&limit| limit > game.tick())
}
