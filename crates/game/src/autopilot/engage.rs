//! Switching autopilots on and off.

use periapse_orbits::Burn;
use periapse_physics::Tick;

use crate::limits::MAX_BURNS;
use crate::query::expect_craft;
use crate::state::{Guidance, LONGEST_PLAN};
use crate::wake::{Change, notify};
use crate::{Autopilot, CraftId, FlightModel, Game, Refusal, Task, helm, ticks_in};

/// Gives the craft to an autopilot, in place of any other.
pub(crate) fn engage(game: &mut Game, id: CraftId, task: Task) -> Result<(), Refusal> {
    if expect_craft(game, id).class().flight != FlightModel::Newtonian {
        return match task {
            // Its turning dies away by itself.
            Task::StopSpin => {
                helm::cut_throttles(game, id);
                Ok(())
            }
            _ => Err(Refusal::NoAutopilot),
        };
    }
    disengage(game, id);
    if !matches!(task, Task::Hold(_)) {
        helm::cut_throttles(game, id);
    }
    if let Task::Capture(berthing) | Task::Dock(berthing) = task {
        game.state.docking.reserve(berthing);
    }
    game.state.fleet[id].autopilot = Some(Autopilot::new(task));
    notify(game, Change::Task(id));
    Ok(())
}

pub(crate) fn disengage(game: &mut Game, id: CraftId) {
    game.state.docking.release_reservation(id);
    if game.state.fleet[id].autopilot.take().is_some() {
        notify(game, Change::Task(id));
        helm::set_guidance(game, id, Guidance::None);
    }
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
