//! Craft, ships and dates in words.

use periapse_career::{Career, Ship, Yard, time_to_fall};
use periapse_game::{Craft, Game, StageBudget, Tick, seconds_in};
use periapse_view::format;

const DAY: f64 = 86_400.0;
const DAYS_A_YEAR: u64 = 365;

pub(crate) fn date(tick: Tick) -> String {
    let days = (seconds_in(tick) / DAY) as u64;
    format!("Year {}, day {}", days / DAYS_A_YEAR + 1, days % DAYS_A_YEAR + 1)
}

pub(crate) fn time_until(game: &Game, tick: Tick) -> String {
    format::duration(seconds_in(tick.saturating_sub(game.tick())))
}

/// No such figure is good to less than 10 m/s.
pub(crate) fn delta_v(metres_per_second: f64) -> String {
    format!("{} m/s", format::number((metres_per_second / 10.0).round() * 10.0, 0))
}

/// What a vessel has left once it has undocked. The game's own figure is for pushing all that it is docked with.
pub(crate) fn own_delta_v(craft: Craft<'_>) -> String {
    let others = craft.assembly().mass - craft.vessel().iter().map(|part| part.mass()).sum::<f64>();
    let alone = |stage: &StageBudget| {
        let log_ratio = |mass: f64| -(-stage.propellant / mass).ln_1p();
        stage.delta_v * log_ratio(stage.mass - others) / log_ratio(stage.mass)
    };
    delta_v(
        craft
            .stage_budgets()
            .iter()
            .filter(|stage| stage.delta_v > 0.0)
            .map(alone)
            .fold(0.0, |sum, it| sum + it),
    )
}

pub(crate) fn unlocks(things: &[String]) -> Option<String> {
    (!things.is_empty()).then(|| format!("Unlocks {}.", things.join(", ")))
}

pub(crate) fn yard(game: &Game, yard: Yard) -> String {
    match yard {
        Yard::Station(id) => format!("at {}", game.name(id).unwrap_or("a station")),
        _ => "on the pad".into(),
    }
}

pub(crate) fn ship(career: Career<'_>, ship: &Ship) -> String {
    let name = |id| career.game().name(id).unwrap_or_default();
    match (ship, career.blueprint(ship)) {
        (_, Some((blueprint, at))) => format!("{}, new, {}", blueprint.title(), yard(career.game(), at)),
        (&Ship::Refilled(id), _) => format!("{}, with its tanks filled", name(id)),
        (&Ship::Flying(id), _) => format!("{}, as it is", name(id)),
        _ => String::new(),
    }
}

pub(crate) fn whereabouts(game: &Game, craft: Craft<'_>) -> String {
    let world = craft.primary().and_then(|world| game.name(world)).unwrap_or("deep space");
    let host = craft.mooring().filter(|link| link.own.craft == craft.id()).and(craft.docked_to());
    match (host.and_then(|host| game.name(host)), craft.orbit()) {
        (Some(host), _) => format!("Docked at {host}"),
        _ if craft.resting_on().is_some() => format!("Landed on {world}"),
        (_, Some(orbit)) => {
            let radius = game.world().celestial(orbit.around).radius;
            let height = |apsis: f64| format::distance(apsis - radius);
            match orbit.conic.apoapsis() {
                _ if orbit.conic.periapsis() < radius => format!("Over {world}"),
                Some(top) => format!("Round {world}, {} by {}", height(orbit.conic.periapsis()), height(top)),
                None => format!("Passing {world}"),
            }
        }
        _ => "Adrift".into(),
    }
}

/// What a craft does next, and the seconds until it needs the player, if that is known.
pub(crate) fn outlook(career: Career<'_>, craft: Craft<'_>) -> (String, Option<f64>) {
    let (game, contract) = (career.game(), career.contract_of(craft.id()));
    let arrival = craft.autopilot().and_then(|autopilot| autopilot.itinerary()).map(|it| it.arrival);
    match (craft.autopilot_status().filter(|_| craft.is_steered()), time_to_fall(game, craft)) {
        (Some(status), _) => (status, arrival.map(|tick| seconds_in(tick.saturating_sub(game.tick())))),
        _ if career.is_on_plan(craft.id()) => ("Flying its plan".into(), None),
        (_, Some(seconds)) => (format!("{}, and falling", whereabouts(game, craft)), Some(seconds)),
        _ if contract.is_some() => ("Waits for you to fly its contract".into(), Some(0.0)),
        _ => (whereabouts(game, craft), None),
    }
}

/// Whether it is going somewhere by itself, so that waiting will bring news of it.
pub(crate) fn is_under_way(career: Career<'_>, craft: Craft<'_>) -> bool {
    craft.is_steered() || career.is_on_plan(craft.id())
}
