//! Switching autopilots on and off.

use periapse_orbits::Burn;
use periapse_physics::Tick;

use crate::limits::MAX_BURNS;
use crate::query::expect_craft;
use crate::state::{Guidance, Job, LONGEST_PLAN, Leg, MISSION_CRAFT, Progress, Superseded};
use crate::wake::{Change, notify};
use crate::{Autopilot, Berthing, CraftId, FlightModel, Game, Refusal, Task, helm, ticks_in};

/// Of more tasks than this that are ordered on one tick, the earlier ones are forgotten.
const MOST_UNJUDGED: usize = 8;

/// Gives the craft to an autopilot, in place of any other. Nothing else changes until that has judged its task.
pub(crate) fn engage(game: &mut Game, id: CraftId, task: Task) -> Result<(), Refusal> {
    hand_over(game, id, Autopilot::new(task))
}

pub(super) fn hand_over(game: &mut Game, id: CraftId, autopilot: Autopilot) -> Result<(), Refusal> {
    if expect_craft(game, id).class().flight != FlightModel::Newtonian {
        return match autopilot.task() {
            // Its turning dies away by itself.
            Task::StopSpin => {
                helm::cut_throttles(game, id);
                Ok(())
            }
            _ => Err(Refusal::NoAutopilot),
        };
    }
    if *autopilot.task() == Task::StopSpin {
        helm::cut_throttles(game, id);
    }
    let due = game.state.agenda.due(Job::Autopilot(id));
    let autopilot = replace(game, id, Some(autopilot));
    let superseded = &mut game.state.fleet[id].superseded;
    if superseded.len() >= MOST_UNJUDGED {
        superseded.remove(1);
    }
    superseded.push(Superseded { autopilot, due });
    notify(game, Change::Task(id));
    Ok(())
}

/// The new task has been judged possible, so what went before it ends.
pub(super) fn accept(game: &mut Game, id: CraftId) {
    let craft = &mut game.state.fleet[id];
    let superseded = std::mem::take(&mut craft.superseded);
    let is_hold = craft.autopilot.as_ref().is_some_and(|autopilot| autopilot.attitude().is_some());
    // A hold leaves the pilot's throttle alone, but not one that a task before it had set.
    let cuts = |each: &Superseded| {
        !is_hold || each.autopilot.as_ref().is_some_and(|earlier| earlier.attitude().is_none())
    };
    let is_help = !is_hold && craft.autopilot.as_ref().is_some_and(|pilot| *pilot.task() != Task::StopSpin);
    if superseded.iter().any(cuts) {
        helm::cut_throttles(game, id);
    }
    if is_help && (id == MISSION_CRAFT || Some(id) == game.player()) {
        game.state.mission.iter_mut().for_each(Progress::note_autopilot);
    }
    if is_help && !game.state.assignments.is_empty() {
        let aboard = game.state.members(id);
        let helped =
            game.state.assignments.iter_mut().filter(|assignment| aboard.contains(&assignment.craft));
        helped.for_each(|assignment| assignment.progress.note_autopilot());
    }
}

/// The new task has been refused, so what went before it goes on. Says whether there was such a new task.
pub(super) fn resume(game: &mut Game, id: CraftId) -> bool {
    let Some(Superseded { autopilot, due }) = game.state.fleet[id].superseded.pop() else { return false };
    // Its berth was free for a moment, and another craft may have taken it.
    let is_taken = |berthing: Berthing| {
        game.port(berthing.berth).is_some_and(|berth| !berth.is_free_for(berthing.own.craft))
    };
    let autopilot = autopilot.filter(|earlier| !earlier.task().berthing().is_some_and(is_taken));
    if autopilot.is_none() && !expect_craft(game, id).is_autonomous() {
        helm::set_guidance(game, id, Guidance::None);
    }
    replace(game, id, autopilot);
    notify(game, Change::TaskResumed(id, due));
    true
}

pub(crate) fn disengage(game: &mut Game, id: CraftId) {
    let superseded = std::mem::take(&mut game.state.fleet[id].superseded);
    let Some(autopilot) = replace(game, id, None) else { return };
    let mut ended = superseded.into_iter().filter_map(|each| each.autopilot).chain([autopilot]);
    if ended.any(|autopilot| matches!(autopilot.leg(), Some(Leg::Spiral { .. }))) {
        helm::cut_throttles(game, id);
    }
    notify(game, Change::Task(id));
    helm::set_guidance(game, id, Guidance::None);
}

/// Swaps the autopilot, and with it the berth that is reserved.
pub(super) fn replace(game: &mut Game, id: CraftId, autopilot: Option<Autopilot>) -> Option<Autopilot> {
    let berthing = |autopilot: &Option<Autopilot>| autopilot.as_ref()?.task().berthing();
    let (state, wanted) = (&mut game.state, berthing(&autopilot));
    let before = std::mem::replace(&mut state.fleet[id].autopilot, autopilot);
    berthing(&before).into_iter().for_each(|berthing| state.docking.release_reservation(berthing.own.craft));
    wanted.into_iter().for_each(|berthing| state.docking.reserve(berthing));
    before
}

/// The task of flying `burns`, if they make sense at tick `now`.
pub(crate) fn plan(mut burns: Vec<Burn>, now: Tick) -> Result<Task, Refusal> {
    burns.sort_by_key(|burn| burn.tick);
    if burns.len() > MAX_BURNS {
        Err(Refusal::TooManyBurns)
    } else if !burns.iter().all(|burn| burn.delta_v().is_finite()) {
        Err(Refusal::BurnNotFinite)
    } else if burns.first().is_some_and(|burn| burn.tick < now) {
        Err(Refusal::BurnInThePast)
    } else if burns.last().is_some_and(|burn| burn.tick - now > ticks_in(LONGEST_PLAN)) {
        Err(Refusal::PlanTooLong)
    } else {
        Ok(Task::Execute(burns))
    }
}
