//! Carrying out an order, or saying why not.

use periapse_physics::CelestialId;

use crate::autopilot::{choose_berth, disengage, engage, hold_attitude, hold_heading, hold_pitch, plan};
use crate::emit::emit_refusal;
use crate::query::{check_not_a_stage, display_name, expect_craft, resolve_target};
use crate::wake::{Change, notify};
use crate::{
    Action, Controls, CraftId, Fuelling, Game, ObjectId, Order, PlanError, PortId, Refusal, SiteId, Target,
    Task, air, behaviour, combat, docking, fleet, keeping, manual, staging,
};

pub(crate) fn execute(game: &mut Game, Order { craft, action }: Order) {
    let outcome = match action {
        // It is no news yet, so that the flight has the bits of a scene that held the order from its start.
        Action::At(..) => return drop(carry_out(game, craft, action)),
        // A craft can be brought into a game that has none.
        Action::Spawn(_) => carry_out(game, craft, action),
        Action::Remove if game.craft(craft).is_some() => carry_out(game, craft, action),
        _ if game.craft(craft).is_some() => {
            check_not_a_stage(expect_craft(game, craft)).and_then(|()| carry_out(game, craft, action))
        }
        // Letting go of a key is never worth a complaint, even in a wreck.
        Action::Trigger(false) => Ok(()),
        Action::Controls(controls) if controls.is_neutral() => Ok(()),
        _ if game.is_held_back(craft) => Err(Refusal::NotArrived { name: display_name(game, craft) }),
        _ if game.was_removed(craft) => Err(Refusal::Gone { name: display_name(game, craft) }),
        _ => Err(Refusal::Destroyed { craft: display_name(game, craft) }),
    };
    if let Err(refusal) = outcome {
        emit_refusal(game, craft, refusal);
    }
    notify(game, Change::News);
}

/// Each arm checks all that it can before it changes anything.
fn carry_out(game: &mut Game, id: CraftId, action: Action) -> Result<(), Refusal> {
    match action {
        Action::Controls(controls) => manual::set_controls(game, id, controls),
        Action::Engines(level) => manual::set_engines(game, id, level),
        Action::Throttle(levels) => manual::set_throttles(game, id, &levels),
        Action::StopSpin => engage(game, id, Task::StopSpin),
        Action::Hold(attitude) => hold_attitude(game, id, attitude),
        Action::HoldHeading(degrees) => hold_heading(game, id, degrees),
        Action::HoldPitch(degrees, clockwise) => hold_pitch(game, id, degrees, clockwise),
        Action::At(tick, action) => {
            game.state.queued.push(tick.max(game.tick()), Order::new(id, *action));
            Ok(())
        }
        Action::Cancel => {
            disengage(game, id);
            behaviour::relieve(game, id);
            Ok(())
        }
        Action::Select(target) => select(game, id, target),
        Action::TakeCommand => take_command(game, id),
        Action::MatchVelocity(target) => {
            engage(game, id, Task::MatchVelocity(resolve_target(game, id, target)?))
        }
        Action::HaltAt(target) => engage(game, id, Task::Halt(resolve_target(game, id, target)?)),
        Action::Capture { target, port } => {
            engage(game, id, Task::Capture(choose_berth(game, id, target, port)?))
        }
        Action::Dock { target, port } => engage(game, id, Task::Dock(choose_berth(game, id, target, port)?)),
        Action::Undock => docking::undock(game, id),
        Action::Refuel(amount) => docking::refuel(game, id, Fuelling::new(None, amount)),
        Action::Transfer(radius) => engage(game, id, Task::Transfer(check_radius(radius)?)),
        Action::DirectedTransfer(radius, clockwise) => {
            engage(game, id, Task::DirectedTransfer(check_radius(radius)?, clockwise))
        }
        Action::LandAt(site) if game.site(site).is_none() => Err(Refusal::NoSuchSite),
        Action::LandAt(site) => engage(game, id, Task::LandAt(site)),
        Action::Land(target) => engage(game, id, Task::Land(resolve_celestial(game, id, target)?)),
        Action::Voyage(target) => engage(game, id, Task::Voyage(resolve_celestial(game, id, target)?)),
        Action::Tour(tour) if !tour.is_valid_in(game.world.ephemeris()) => Err(PlanError::NoRoute.into()),
        Action::Tour(tour) => engage(game, id, Task::Tour(tour)),
        Action::Execute(burns) => engage(game, id, plan(burns, game.tick())?),
        Action::Fire { weapon, target } => combat::order_shot(game, id, weapon, target),
        Action::Arm(weapon) => combat::arm(game, id, weapon),
        Action::Trigger(held) => combat::set_trigger(game, id, held),
        Action::StationKeeping(on) => keeping::switch(game, id, on),
        Action::Spawn(craft) => fleet::spawn(game, &craft),
        Action::Remove => {
            fleet::withdraw(game, id);
            Ok(())
        }
        Action::When(conditional) => {
            game.state.waiting.push((id, *conditional));
            Ok(())
        }
        Action::Command(command) => behaviour::command(game, id, command),
        Action::PointDefence(on) => combat::switch_defence(game, id, on),
        Action::HoldFire(on) => {
            game.state.fleet[id].guns.hold_fire(on);
            Ok(())
        }
        Action::Annexed(_) => {
            Err(Refusal::Forbidden("this flight has no rules that take such an order".into()))
        }
        Action::Stage => staging::stage(game, id),
        Action::UndockFrom(other) => docking::undock_from(game, id, other),
        Action::RefuelFrom(fuelling) => docking::refuel(game, id, fuelling),
        Action::Supply(fuelling) => docking::supply(game, id, fuelling),
        Action::SteerFrom(port) => manual::steer_from(game, id, port),
        Action::Parachute(only) => air::arm_parachutes(game, id, only),
        Action::SelectSite(site) => select_site(game, id, site),
        Action::DockedThrusters(on) => {
            manual::use_docked_thrusters(game, id, on);
            Ok(())
        }
    }
}

fn check_radius(radius: f64) -> Result<f64, Refusal> {
    if radius > 0.0 && radius.is_finite() { Ok(radius) } else { Err(Refusal::RadiusNotPositive) }
}

fn select(game: &mut Game, id: CraftId, target: Option<Target>) -> Result<(), Refusal> {
    let resolve =
        |target: Target| resolve_target(game, id, target.object).map(|object| Target { object, ..target });
    let target = target.map(resolve).transpose()?;
    if let Some(Target { object, port }) = target {
        let exists = |index| object.craft().and_then(|craft| game.port(PortId { craft, index })).is_some();
        if !port.is_none_or(exists) {
            return Err(Refusal::NoSuchPort { target: display_name(game, object) });
        }
    }
    game.state.fleet[id].select(target);
    notify(game, Change::Target(id));
    Ok(())
}

fn select_site(game: &mut Game, id: CraftId, site: SiteId) -> Result<(), Refusal> {
    game.site(site).ok_or(Refusal::NoSuchSite)?;
    game.state.fleet[id].select_site(site);
    notify(game, Change::Target(id));
    Ok(())
}

fn take_command(game: &mut Game, id: CraftId) -> Result<(), Refusal> {
    let Some(last) = game.player().filter(|&last| last != id) else { return Ok(()) };
    if game.are_enemies(id, last) {
        return Err(Refusal::NotOnYourSide { craft: display_name(game, id) });
    }
    if game.craft(last).is_some() {
        manual::set_controls(game, last, Controls::default())?;
        combat::set_trigger(game, last, false)?;
    }
    game.state.fleet.set_player(id);
    notify(game, Change::Player { from: last, to: id });
    Ok(())
}

fn resolve_celestial(game: &Game, id: CraftId, target: ObjectId) -> Result<CelestialId, Refusal> {
    let not_one = || Refusal::NotACelestial { target: display_name(game, target) };
    resolve_target(game, id, target)?.celestial().ok_or_else(not_one)
}
