//! The autopilot's job: ask it what to do, and do that.

use periapse_physics::Tick;

use super::engage::disengage;
use super::rehearsal::{Advance, rehearse};
use super::step::{Step, step};
use crate::emit::{emit, emit_refusal};
use crate::query::expect_craft;
use crate::state::Leg;
use crate::{Autopilot, CraftId, EventKind, Game, Refusal, Task, helm, staging};

/// The next step; none once the task is done.
type Decision = Result<Option<Step>, Refusal>;

pub(crate) fn run(game: &mut Game, id: CraftId, advance: Advance) -> Option<Tick> {
    let craft = game.craft(id)?;
    let autopilot = craft.autopilot()?;
    let decision = match (may_stage(autopilot) && craft.is_staging_due(), autopilot.log().legs()) {
        (false, _) => decide(game, id, advance),
        (true, 0) => decide_before_staging(game, id, advance),
        (true, _) => stage_and_decide(game, id, advance),
    };
    match decision {
        Ok(Some(Step { guidance, wake, .. })) => {
            helm::set_guidance(game, id, guidance);
            return wake;
        }
        Ok(None) => emit(game, EventKind::AutopilotDone { craft: id }),
        Err(refusal) => emit_refusal(game, id, refusal),
    }
    disengage(game, id);
    None
}

/// A hold leaves the throttle to the pilot, and so the stages too. The way into a port needs no engine.
fn may_stage(autopilot: &Autopilot) -> bool {
    !matches!(autopilot.task(), Task::Hold(_) | Task::StopSpin | Task::Capture(_))
        && !matches!(autopilot.leg(), Some(Leg::Approach { .. }))
}

/// Staging cannot be undone, so a new task that begins with it is first judged in a copy of the game.
fn decide_before_staging(game: &mut Game, id: CraftId, advance: Advance) -> Decision {
    let mut trial = game.clone();
    if stage_and_decide(&mut trial, id, advance)?.is_none() {
        return Ok(None);
    }
    if trial.state.fleet[id].autopilot.as_ref().is_some_and(may_stage) {
        staging::drop_spent(game, id);
    }
    decide(game, id, advance)
}

fn stage_and_decide(game: &mut Game, id: CraftId, advance: Advance) -> Decision {
    staging::drop_spent(game, id);
    decide(game, id, advance)
}

fn decide(game: &mut Game, id: CraftId, advance: Advance) -> Decision {
    // It is taken out of the state so that it can change while it looks at the rest.
    let Some(mut autopilot) = game.state.fleet[id].autopilot.take() else { return Ok(None) };
    let decision = step(&mut autopilot, expect_craft(game, id));
    game.state.fleet[id].autopilot = Some(autopilot);
    if decision.as_ref().is_ok_and(|step| step.as_ref().is_some_and(|step| step.is_tank_tight)) {
        rehearse(game, id, advance)?;
    }
    decision
}
