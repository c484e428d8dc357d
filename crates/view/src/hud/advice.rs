//! What to do next, for a flight that has no mission to say so.

use periapse_game::{CanopyState, Craft};
use periapse_orbits::MarkerKind;

use super::Layout;
use super::header::write_line;
use crate::context::DrawContext;
use crate::docking::docking;
use crate::forecast::{Forecast, Outcome};
use crate::leg::Leg;
use crate::lookup::is_visiting;
use crate::messages::Messages;
use crate::viewport::ramp;
use crate::{assembly, vessel};

/// How long a scene's own hint stays while there is a ship to fly, in real seconds.
const HINT_TIME: f64 = 40.0;
/// Below this share of its primary's radius, a rocket may still be on its way up from there.
const ASCENT_HEIGHT: f64 = 0.1;
/// Above this dynamic pressure a rocket must fly the way that it points, Pa.
const THICK_AIR: f64 = 2000.0;

/// The scene's own hint at first, and then whatever suits the moment.
pub(super) fn draw(
    layout: &mut Layout<'_>,
    context: &DrawContext<'_>,
    messages: &Messages,
    forecast: Option<&Forecast>,
) {
    let palette = context.theme.palette;
    // In a storm the hint lies over the field.
    let time = if context.game.storm().is_some() { HINT_TIME / 5.0 } else { HINT_TIME };
    let strength = if context.ship.is_some() { ramp(context.age, time, time - 1.0) } else { 1.0 };
    match &context.game.scenario().view.hint {
        _ if context.status.is_watching() => {}
        Some(hint)
            if strength > 0.0 && !messages.has_moved_on && !context.ship.is_some_and(Craft::is_steered) =>
        {
            write_line(layout, context, &context.keys.fill(hint), palette.text.fade(strength))
        }
        _ => {
            if let Some(next) = context.ship.and_then(|ship| next_step(context, ship, forecast)) {
                write_line(layout, context, &context.keys.fill(next), palette.dim);
            }
        }
    }
}

fn next_step(
    context: &DrawContext<'_>,
    ship: Craft<'_>,
    forecast: Option<&Forecast>,
) -> Option<&'static str> {
    let target = context.target_object();
    let is_enemy = |craft: Craft<'_>| context.is_hostile(craft.object());
    Some(match target {
        _ if ship.is_staging_due() => return None,
        _ if is_visiting(ship) && docking(context).is_none() => "Docked. {refuel} refuels, {dock} undocks.",
        _ if assembly::selected(context.game, ship).is_some() => {
            "{dock} releases it, {supply} gives it propellant."
        }
        _ if let Some(advice) = forecast.and_then(|forecast| entry(context, ship, forecast)) => advice,
        _ if vessel::capacity(ship) > 0.0 && ship.vessel_propellant() == 0.0 => {
            match context.status.company {
                Some(_) => "The tank is dry. Hold {rewind} to rewind.",
                None => "The tank is dry. Hold {rewind} to rewind, or {restart} to restart.",
            }
        }
        _ if let Some(advice) = forecast.and_then(|forecast| ascent(context, ship, forecast)) => advice,
        _ if ship.autopilot().is_some() || ship.survival().is_some() || context.game.storm().is_some() => {
            return None;
        }
        _ if ship.resting_on().is_some() && vessel::main_throttle(ship).is_none() => return None,
        _ if ship.resting_on().is_some() => "{forward} lifts off.",
        _ if docking(context).is_some_and(|(_, approach)| approach.latches()) => {
            "Undocked. {backward} backs away."
        }
        _ if docking(context).is_some() && is_visiting(ship) => "Bring every line within its limit.",
        _ if docking(context).is_some() => "Bring every line within its limit, or {dock} for soft capture.",
        _ if context.is_launching() => return None,
        _ if context.overflight.is_some_and(|flight| flight.leg == Leg::Descent && flight.climb() < 0.0) => {
            "{hold_retrograde} and {forward} to brake; {autopilot} lands by itself."
        }
        Some(target) if context.is_hostile(target) => "Choose a weapon, and {fire} fires.",
        _ if context.game.fleet().any(is_enemy) => "{next_target} locks on to an enemy.",
        Some(target) if target.body().is_some() => {
            "{match_velocity} matches its velocity, {autopilot} flies there."
        }
        Some(target) if target.id().celestial() == ship.primary() => {
            "{map} shows your orbit, {autopilot} lands."
        }
        Some(_) => "{map} plans the way there, {autopilot} lands.",
        None => "{map} opens the map. {help} lists the keys.",
    })
}

/// How to go on, for a rocket that is climbing to orbit by hand, or has just got there.
fn ascent(context: &DrawContext<'_>, ship: Craft<'_>, forecast: &Forecast) -> Option<&'static str> {
    let is_by_hand =
        ship.autopilot().is_none_or(|autopilot| autopilot.attitude().is_some() || ship.engines() > 0.0);
    let orbit =
        ship.orbit().filter(|_| is_by_hand && (context.is_launching() || !ship.class().stages.is_empty()))?;
    let (state, ephemeris) = (orbit.conic.state(), context.game.world().ephemeris());
    let is_braking = context.forward(ship.object()).dot(state.velocity) < 0.0 && !context.is_launching();
    let has_errand = context.target_object().is_some_and(|target| target.id() != orbit.around.into());
    let is_high = state.position.length() > (1.0 + ASCENT_HEIGHT) * ephemeris.celestial(orbit.around).radius;
    // A career selects where a contract leads, while the ship is still on the pad.
    let is_setting_out = context.status.company.is_some() && context.is_launching();
    if is_braking || has_errand && !is_setting_out || is_high {
        return None;
    }
    let clear = ephemeris.clear_radius(orbit.around);
    let is_in_orbit = forecast.falls_to().is_none() && orbit.conic.periapsis() > clear;
    let tops_clear =
        forecast.next(MarkerKind::Apoapsis(orbit.around)).is_some_and(|top| top.distance() > clear);
    let air = ship.airflow().filter(|air| air.dynamic_pressure() > THICK_AIR);
    Some(match (is_in_orbit, ship.engines() > 0.0) {
        (true, true) => "You are in orbit. {throttle_toggle} cuts the engines.",
        (true, false) if can_parachute(context, ship) => {
            "In orbit. To come home, {hold_retrograde} and burn until the preview shows a landing."
        }
        (true, false) if context.game.next_ship().is_some() => {
            "In orbit. {map} opens the map, {next_craft} flies the next craft."
        }
        (false, false) if context.is_launching() && tops_clear => {
            "Coast to just before the apoapsis, then burn towards the horizon."
        }
        (_, false) => return None,
        _ if air.is_some_and(|air| {
            air.velocity.normalize().dot(state.position.normalize()) < least_climb(air.density)
        }) =>
        {
            "Too flat for air this thick. Raise the nose, or hold {rewind} and lean less."
        }
        _ if air.is_some() => {
            "The air is thick: keep the nose near the prograde marker, and lean a little at a time."
        }
        _ if state.range_rate() < 0.0 => "You are sinking. Raise the nose a little.",
        _ if ephemeris.atmosphere(orbit.around).is_some() => {
            "Orbit is speed sideways: lean towards the horizon until the periapsis is above the air."
        }
        _ => "Orbit is speed sideways: lean towards the horizon until the periapsis is above ground.",
    })
}

/// The sine of the flattest climb that gets out of air so dense, in kg/m³: 45° low down, and 15° near the top.
fn least_climb(density: f64) -> f64 {
    (0.25 + 1.5 * density).min(0.7)
}

fn can_parachute(context: &DrawContext<'_>, ship: Craft<'_>) -> bool {
    let has_air = ship.primary().is_some_and(|id| context.game.world().ephemeris().atmosphere(id).is_some());
    has_air
        && vessel::parachutes(ship)
            .any(|(.., state)| matches!(state, CanopyState::Packed | CanopyState::Armed))
}

/// How to go on, for a craft that the air will bring down.
fn entry(context: &DrawContext<'_>, ship: Craft<'_>, forecast: &Forecast) -> Option<&'static str> {
    let outcome = forecast.coming_descent().filter(|_| !context.is_launching())?.outcome;
    // A shield is the stage that has no engine.
    let has_rocket = ship.stage_orders_left() > 0 && vessel::main_throttle(ship).is_some();
    Some(match outcome {
        Outcome::Strikes => return None,
        _ if has_rocket && can_parachute(context, ship) => {
            "When the burn is done, {stage} drops the rocket before the air."
        }
        Outcome::BurnsUp => "Come in more gently, or with a shield in front.",
        Outcome::Unarmed => "{parachute} arms the parachutes. They open by themselves.",
        Outcome::Floats => "The parachutes will do the rest. {faster} shortens the wait.",
    })
}
