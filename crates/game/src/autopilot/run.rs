//! The autopilot's job: ask it what to do, and do that.

use periapse_physics::Tick;

use super::engage::disengage;
use super::rehearsal::{Advance, rehearse};
use super::step::{Step, step};
use crate::emit::{emit, emit_refusal};
use crate::query::expect_craft;
use crate::{CraftId, EventKind, Game, Refusal, Task, helm, staging};

pub(crate) fn run(game: &mut Game, id: CraftId, advance: Advance) -> Option<Tick> {
    // A hold leaves the throttle to the pilot, and so the stages too.
    if !matches!(game.craft(id)?.autopilot()?.task(), Task::Hold(_) | Task::StopSpin) {
        staging::drop_spent(game, id);
    }
    // It is taken out of the state so that it can change while it looks at the rest.
    let mut autopilot = game.state.fleet[id].autopilot.take()?;
    let step = step(&mut autopilot, expect_craft(game, id));
    game.state.fleet[id].autopilot = Some(autopilot);
    match step.and_then(|step| rehearsed(game, id, step, advance)) {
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

fn rehearsed(
    game: &mut Game,
    id: CraftId,
    step: Option<Step>,
    advance: Advance,
) -> Result<Option<Step>, Refusal> {
    if step.as_ref().is_some_and(|step| step.is_tank_tight) {
        rehearse(game, id, advance)?;
    }
    Ok(step)
}
