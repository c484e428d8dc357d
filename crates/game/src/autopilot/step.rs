//! One decision of an autopilot: fly on with the present leg, or choose the next.

use periapse_orbits::{PlanError, StagedRocket};
use periapse_pilot::Vehicle;

use super::ability::check_tank;
use super::apply::Step;
use super::guard::{self, Alarm};
use super::navigator::{Navigator, Next};
use super::{descent, hold, leg, rendezvous, tour, transfer, voyage};
use crate::limits::MAX_BURNS;
use crate::query::Drive;
use crate::state::{Leg, Log};
use crate::{Autopilot, Craft, Refusal, Task, helm, query};

/// A task that has not ended after this many legs never will.
const MAX_LEGS: usize = 4 * MAX_BURNS;

/// Why a step that begins a new leg is not to be taken on trust.
pub(super) struct Doubt {
    pub(super) need: Need,
    /// The log as it was before the leg was chosen.
    pub(super) before: Log,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Need {
    Rehearsal,
    /// It begins an entry to a site, which is aimed by flying it.
    Aim,
}

/// There is no step once the task is done.
pub(super) fn step(
    autopilot: &mut Autopilot,
    craft: Craft<'_>,
) -> Result<(Option<Step>, Option<Doubt>), Refusal> {
    let is_hold = matches!(autopilot.task(), Task::Hold(_));
    let drive = if is_hold { Drive::of(craft) } else { Drive::of(craft).in_present_air() };
    let allocator = drive.allocator();
    let is_previewed = matches!(autopilot.task(), Task::Execute(_));
    let mut handling = if is_hold || !is_previewed && craft.assembly_centre() != crate::DVec2::ZERO {
        // Rounding spares a new measure each time that the centre of mass creeps.
        let rough = drive.clone().rounded();
        autopilot.handling(&rough.layout, || rough.handling(&rough.allocator()))
    } else {
        autopilot.handling(&drive.layout, || drive.handling(&allocator))
    };
    let uses_throttle = is_hold || matches!(autopilot.leg(), Some(Leg::Spiral { .. }));
    if let Some(torque) = helm::vectored_torque(&drive).filter(|_| uses_throttle) {
        handling.torque = [torque; 2];
    }
    let (vehicle, rocket) = query::vehicle(&drive, &allocator, &handling);
    let holding = match *autopilot.task() {
        Task::StopSpin => hold::stop_spin(craft, &vehicle)?,
        Task::Hold(attitude) => Some(hold::hold(&drive, &vehicle, attitude, autopilot.offset())?),
        _ => return fly_legs(autopilot, &drive, &vehicle, rocket),
    };
    Ok((holding.map(Step::from), None))
}

fn fly_legs(
    autopilot: &mut Autopilot,
    drive: &Drive<'_>,
    vehicle: &Vehicle<'_>,
    rocket: StagedRocket,
) -> Result<(Option<Step>, Option<Doubt>), Refusal> {
    let (craft, (task, leg, log)) = (drive.craft(), autopilot.parts_mut());
    let (mut navigator, mut doubt) =
        (Navigator { craft, vehicle, rocket, log, wants_aim: false, reserve: 0.0 }, None);
    // A plan is the player's own, and is flown as it was previewed.
    let is_guarded = !matches!(task, Task::Execute(_));
    while navigator.log.legs() < MAX_LEGS {
        let alarm =
            leg.as_ref().filter(|_| is_guarded).and_then(|leg| guard::look(&mut navigator, task, leg));
        if let Some(leg) = leg.as_mut().filter(|_| alarm.is_none())
            && let Some(step) = leg::fly(leg, drive, vehicle, &rocket, navigator.tactic())?
        {
            if !leg::needs_no_propellant(leg) {
                check_tank(craft)?;
            }
            let seconds = if is_guarded {
                step.seconds.min(guard::time_to_look(&navigator, leg))
            } else {
                step.seconds
            };
            return Ok((Some(Step { seconds, ..step }), doubt));
        }
        // What was too far off to rehearse is nearer now.
        if leg.is_some()
            && navigator.log.itinerary.is_none_or(|itinerary| itinerary.is_estimate)
            && !navigator.log.choices.is_aimed
        {
            navigator.log.ask_for_rehearsal();
        }
        if let Some(alarm) = &alarm {
            guard::forget_plan(&mut navigator, alarm);
        }
        let before = navigator.log.clone();
        *leg = match alarm {
            Some(Alarm::Traffic(dodge)) => Some(dodge),
            Some(Alarm::Surface(hazard)) => transfer::evade(&mut navigator, hazard)?,
            Some(Alarm::Changed) | None => next_leg(&mut navigator, task)?,
        };
        navigator.log.count_leg();
        let Some(leg) = leg else { return Ok((None, None)) };
        guard::begin_leg(&mut navigator, task);
        let is_new_way = is_guarded && !matches!(leg, Leg::Dodge { .. }) && navigator.log.claim_rehearsal();
        navigator.log.choices.is_aimed |= navigator.wants_aim;
        if navigator.wants_aim || is_new_way {
            let need = if navigator.wants_aim { Need::Aim } else { Need::Rehearsal };
            doubt = Some(Doubt { need, before: doubt.map_or(before, |earlier: Doubt| earlier.before) });
        }
    }
    Err(Refusal::NoHeadway)
}

fn next_leg(navigator: &mut Navigator, task: &Task) -> Next {
    let may_fall = matches!(task, Task::Land(_) | Task::LandAt(_) | Task::Recover);
    if navigator.log.legs() == 0 && !may_fall {
        navigator.check_engines()?;
    }
    let next = match *task {
        Task::StopSpin | Task::Hold(_) => Ok(None),
        Task::MatchVelocity(target) => rendezvous::match_velocity(navigator, target),
        Task::Halt(target) => rendezvous::halt(navigator, target),
        Task::Capture(berthing) => rendezvous::dock(navigator, berthing, true),
        Task::Dock(berthing) => rendezvous::dock(navigator, berthing, false),
        Task::Transfer(radius) => transfer::transfer(navigator, radius, None),
        Task::DirectedTransfer(radius, clockwise) => transfer::transfer(navigator, radius, Some(clockwise)),
        Task::Land(ground) => descent::land(navigator, ground, None),
        Task::LandAt(site) => descent::land(navigator, site.celestial, Some(site)),
        Task::Execute(ref burns) => return transfer::execute_plan(navigator, burns),
        Task::Voyage(to) => voyage::enter_orbit(navigator, to),
        Task::Tour(ref asked) => tour::fly(navigator, asked),
        Task::Recover => descent::recover(navigator),
    };
    match next {
        Err(Refusal::NoManoeuvre(PlanError::NoTransfer)) => transfer::after_setback(navigator),
        next => next,
    }
}
