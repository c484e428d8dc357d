//! The orders that depend on how things stand: what is targeted, held or docked.

use periapse_game::{Action, Attitude, CanopyState, Craft, Game, ObjectId, Order, Target};

use crate::forecast::coasts_into;
use crate::ground;
use crate::vessel::{self, leads};

/// Why a key can give no order now. The player is shown it, with their key in place of each `{action_name}`.
pub(crate) type Advice = &'static str;

const NO_TARGET: Advice = "Select a target first: click it, or press {next_target}";

pub(super) fn toggle_throttle(ship: Craft<'_>) -> Action {
    Action::Engines(if ship.engines() > 0.0 { 0.0 } else { 1.0 })
}

pub(super) fn stage(_: &Game, ship: Craft<'_>) -> Result<Action, Advice> {
    // One press too many would doom a capsule, and only half an hour later.
    let is_shielded = ship.vessel().into_iter().any(|part| part.heat_limit() > ship.heat_limit());
    let is_unopened = |(_, state)| matches!(state, CanopyState::Packed | CanopyState::Armed);
    let has_entry_ahead = ship.parachutes().next().is_some() && ship.parachutes().all(is_unopened);
    match ship.stage_orders_left() {
        0 => Err("There is no stage to drop"),
        1 if is_shielded && has_entry_ahead && ship.resting_on().is_none() => {
            Err("The heat shield stays on until a parachute is open")
        }
        _ => Ok(Action::Stage),
    }
}

pub(super) fn arm_parachutes(_: &Game, ship: Craft<'_>) -> Result<Action, Advice> {
    let has = |wanted: fn(CanopyState) -> bool| vessel::parachutes(ship).any(|(.., state)| wanted(state));
    if has(|state| matches!(state, CanopyState::Armed | CanopyState::Open(_)))
        && !has(|state| state == CanopyState::Packed)
    {
        return Err("The parachutes are armed already, and open by themselves");
    }
    Ok(Action::Parachute(None))
}

pub(super) fn match_velocity(_: &Game, ship: Craft<'_>) -> Result<Action, Advice> {
    Ok(Action::MatchVelocity(ship.target().ok_or(NO_TARGET)?.object))
}

/// Holds an attitude, or lets go of it if it is held already.
pub(super) fn hold(ship: Craft<'_>, attitude: Attitude) -> Action {
    if held_attitude(ship) == Some(attitude) { Action::Cancel } else { Action::Hold(attitude) }
}

pub(super) fn hold_target(_: &Game, ship: Craft<'_>) -> Result<Action, Advice> {
    ship.target().map(|_| hold(ship, Attitude::Target)).ok_or(NO_TARGET)
}

/// Out, then in, then off.
pub(super) fn hold_radial(_: &Game, ship: Craft<'_>) -> Result<Action, Advice> {
    let is_radial = matches!(held_attitude(ship), Some(Attitude::RadialOut | Attitude::RadialIn));
    Ok(hold(ship, if is_radial { Attitude::RadialIn } else { Attitude::RadialOut }))
}

fn held_attitude(ship: Craft<'_>) -> Option<Attitude> {
    ship.autopilot()?.attitude()
}

/// Docks with a friend that has ports, lands on a celestial or its selected site, and halts beside anything else.
/// With no target it lands on ground that is near, or that the ship is falling back to, as a dropped stage is.
pub(super) fn autopilot_to_target(game: &Game, ship: Craft<'_>) -> Result<Action, Advice> {
    let below = || coasts_into(game, ship);
    let down =
        || ground::near(game, ship.motion().position).or_else(below).map(|id| ObjectId::from(id).into());
    let Target { object, port } = ship.target().or_else(down).ok_or(NO_TARGET)?;
    let is_host = |craft: &Craft<'_>| !craft.class().ports.is_empty() && !craft.is_enemy_of(ship.id());
    Ok(match (object, object.craft().and_then(|id| game.craft(id)).filter(is_host)) {
        (ObjectId::Celestial(_), _) => ship.site().map_or(Action::Land(object), Action::LandAt),
        (_, Some(_)) => Action::Dock { target: object, port },
        _ => Action::HaltAt(object),
    })
}

/// Flies to a low orbit round the celestial that is selected, or else round the primary: from its ground, a launch.
pub(super) fn autopilot_to_orbit(_: &Game, ship: Craft<'_>) -> Result<Action, Advice> {
    let selected = ship.target().and_then(|target| target.object.celestial());
    let around =
        selected.or(ship.resting_on()).or(ship.primary()).ok_or("There is no planet or moon to orbit")?;
    Ok(Action::Voyage(around.into()))
}

/// A ship that undocks with no target first selects its host, so that its speeds are shown against that.
pub(super) fn select_host_before(order: &Order, game: &Game) -> Option<Order> {
    let ship =
        game.craft(order.craft).filter(|ship| order.action == Action::Undock && ship.target().is_none())?;
    let host = ObjectId::from(ship.docked_to()?);
    Some(Order::new(ship.id(), Action::Select(Some(host.into()))))
}

pub(super) fn command_next_ship(game: &Game) -> Result<Order, Advice> {
    let next = game.next_ship().ok_or("There is no other ship to fly")?;
    Ok(Order::new(next, Action::TakeCommand))
}

pub(super) fn toggle_station_keeping(game: &Game) -> Result<Order, Advice> {
    let is_ours = |craft: &Craft<'_>| game.player().is_none_or(|player| !craft.is_enemy_of(player));
    let kept = leads(game).filter(is_ours).find_map(|craft| Some((craft.id(), craft.station_keeping()?)));
    let (station, keeping) = kept.ok_or("Nothing here keeps station")?;
    Ok(Order::new(station, Action::StationKeeping(!keeping.on)))
}
