//! One decision of an autopilot: fly on with the present leg, or choose the next.

use periapse_orbits::StagedRocket;
use periapse_physics::Tick;
use periapse_pilot::Vehicle;

use super::ability::check_tank;
use super::hold::{self, Holding};
use super::navigator::{Navigator, Next};
use super::{descent, leg, rendezvous, transfer, voyage};
use crate::limits::MAX_BURNS;
use crate::query::Drive;
use crate::state::Guidance;
use crate::{Autopilot, Craft, Refusal, Task, helm, query, ticks_in};

/// A task that has not ended after this many legs never will.
const MAX_LEGS: usize = 2 * MAX_BURNS;

/// What to do until the next decision.
pub(super) struct Step {
    pub(super) guidance: Guidance,
    /// When to decide again. With none, it sleeps until the craft is disturbed.
    pub(super) wake: Option<Tick>,
    /// Whether the tank holds what the leg just chosen is thought to take, but not by much.
    pub(super) is_tank_tight: bool,
}

/// None once the task is done.
pub(super) fn step(autopilot: &mut Autopilot, craft: Craft<'_>) -> Result<Option<Step>, Refusal> {
    let is_hold = matches!(autopilot.task(), Task::Hold(_));
    let drive = if is_hold { Drive::of(craft) } else { Drive::of(craft).in_present_air() };
    let allocator = drive.allocator();
    let mut handling = if is_hold {
        // A hold needs only the torques. Rounding spares it a new measure each time that the centre of mass creeps.
        let rough = drive.clone().rounded();
        autopilot.handling(&rough.layout, || rough.handling(&rough.allocator()))
    } else {
        autopilot.handling(&drive.layout, || drive.handling(&allocator))
    };
    if let Some(torque) = helm::vectored_torque(&drive) {
        handling.torque = [torque; 2];
    }
    let (vehicle, rocket) = query::vehicle(&drive, &allocator, &handling);
    let holding = match *autopilot.task() {
        Task::StopSpin => hold::stop_spin(craft, &vehicle)?,
        Task::Hold(attitude) => Some(hold::hold(&drive, &vehicle, attitude)?),
        _ => return fly_legs(autopilot, craft, &vehicle, rocket),
    };
    Ok(holding.map(|Holding { guidance, seconds }| Step {
        guidance,
        wake: tick_after(craft, seconds),
        is_tank_tight: false,
    }))
}

fn fly_legs(
    autopilot: &mut Autopilot,
    craft: Craft<'_>,
    vehicle: &Vehicle<'_>,
    rocket: StagedRocket,
) -> Result<Option<Step>, Refusal> {
    let (task, leg, log) = autopilot.parts_mut();
    let mut navigator = Navigator { craft, vehicle, rocket, log, is_tank_tight: false };
    while navigator.log.legs() < MAX_LEGS {
        if let Some(command) =
            leg.as_mut().map(|leg| leg::fly(leg, craft, vehicle, &rocket)).transpose()?.flatten()
        {
            check_tank(craft)?;
            return Ok(Some(Step {
                guidance: Guidance::Firings(command.firings),
                wake: tick_after(craft, command.seconds),
                is_tank_tight: navigator.is_tank_tight,
            }));
        }
        *leg = next_leg(&mut navigator, task)?;
        navigator.log.count_leg();
        if leg.is_none() {
            return Ok(None);
        }
    }
    Err(Refusal::NoHeadway)
}

fn next_leg(navigator: &mut Navigator, task: &Task) -> Next {
    if navigator.log.legs() == 0 {
        check_tank(navigator.craft)?;
        if navigator.vehicle.handling.thrust <= 0.0 {
            return Err(Refusal::NoStraightThrust { craft: navigator.craft.name().into() });
        }
    }
    match *task {
        Task::StopSpin | Task::Hold(_) => Ok(None),
        Task::MatchVelocity(target) => rendezvous::match_velocity(navigator, target),
        Task::Halt(target) => rendezvous::halt(navigator, target),
        Task::Capture(berthing) => rendezvous::dock(navigator, berthing, true),
        Task::Dock(berthing) => rendezvous::dock(navigator, berthing, false),
        Task::Transfer(radius) => transfer::to_circle(navigator, radius),
        Task::Land(ground) => descent::land(navigator, ground),
        Task::Execute(ref burns) => transfer::execute_plan(navigator, burns),
        Task::Voyage(to) => voyage::enter_orbit(navigator, to),
    }
}

/// None if that is never.
fn tick_after(craft: Craft<'_>, seconds: f64) -> Option<Tick> {
    Some(craft.game.tick().saturating_add(ticks_in(seconds))).filter(|&tick| tick != Tick::MAX)
}
