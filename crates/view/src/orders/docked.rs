//! The orders for an assembly of docked craft. Each is about the craft that is selected, if that is docked with the
//! ship, and otherwise about the one that the ship is docked to.

use periapse_game::{Action, Craft, CraftId, Fuelling, Game};

use super::situational::Advice;
use crate::{assembly, vessel};

/// A press gives away this share of the ship's tanks. All at once, a depot would leave it dry.
const SUPPLIED_SHARE: f64 = 0.1;

/// The selected craft, unless an order that names none would mean it too.
fn named(game: &Game, ship: Craft<'_>) -> Option<CraftId> {
    let usual = assembly::moored(game, ship).map(|docked| docked.craft.id());
    assembly::selected(game, ship).map(|docked| docked.craft.id()).filter(|&id| Some(id) != usual)
}

pub(super) fn release(game: &Game, ship: Craft<'_>) -> Result<Action, Advice> {
    Ok(named(game, ship).map_or(Action::Undock, Action::UndockFrom))
}

pub(super) fn dock_or_release(game: &Game, ship: Craft<'_>) -> Result<Action, Advice> {
    if assembly::key_releases(game, ship) {
        return release(game, ship);
    }
    let berth = ship.likely_berth().ok_or("No free port fits this ship")?.berth;
    Ok(Action::Capture { target: berth.craft.into(), port: Some(berth.index) })
}

pub(super) fn refuel(game: &Game, ship: Craft<'_>) -> Result<Action, Advice> {
    Ok(named(game, ship).map_or(Action::Refuel(None), |id| Action::RefuelFrom(Fuelling::new(Some(id), None))))
}

pub(super) fn supply(game: &Game, ship: Craft<'_>) -> Result<Action, Advice> {
    let to = assembly::partner(game, ship).ok_or("Dock with a craft to give it propellant")?;
    Ok(Action::Supply(Fuelling::new(Some(to.craft.id()), Some(SUPPLIED_SHARE * vessel::capacity(ship)))))
}

/// Steers from the selected port, or else from each in turn, and then from the nose again.
pub(super) fn steer_from(game: &Game, ship: Craft<'_>) -> Result<Action, Advice> {
    let chosen = assembly::selected_port(ship).filter(|port| ship.stack().contains(&port.craft));
    let ports = chosen.map_or_else(|| assembly::steering_ports(game, ship), |port| vec![port]);
    let present = ship.steering_port();
    let next = ports.iter().position(|&port| Some(port) == present).map_or(0, |place| place + 1);
    match ports.get(next).copied() {
        None if present.is_none() => Err("There is no other port to steer from"),
        port => Ok(Action::SteerFrom(port)),
    }
}

pub(super) fn toggle_thrusters(game: &Game, ship: Craft<'_>) -> Result<Action, Advice> {
    if ship.uses_docked_thrusters() || assembly::partner(game, ship).is_some() {
        Ok(Action::DockedThrusters(!ship.uses_docked_thrusters()))
    } else {
        Err("Dock with a craft to fire its thrusters")
    }
}
