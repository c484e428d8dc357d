//! The autopilot's job: ask it what to do, and do that.

use periapse_physics::Tick;

use super::apply::apply;
use super::engage::{accept, disengage, replace, resume};
use super::guard::{fall_after_leaving, fall_ahead};
use super::judge::{Decision, judge};
use super::rehearsal::Advance;
use crate::emit::{emit, emit_refusal};
use crate::query::expect_craft;
use crate::state::Leg;
use crate::wake::{Change, notify};
use crate::{Autopilot, CraftId, EventKind, Game, Refusal, Task, staging};

pub(crate) fn run(game: &mut Game, id: CraftId, advance: Advance) -> Option<Tick> {
    let craft = game.craft(id)?;
    let autopilot = craft.autopilot()?;
    let decision = match (may_stage(autopilot) && craft.is_staging_due(), autopilot.log().legs()) {
        (false, _) => judge(game, id, advance),
        (true, 0) => judge_before_staging(game, id, advance),
        (true, _) => stage_and_judge(game, id, advance),
    };
    match decision {
        Ok(Some(step)) => return apply(game, id, step),
        Ok(None) => {
            accept(game, id);
            emit(game, EventKind::AutopilotDone { craft: id });
            disengage(game, id);
        }
        Err(refusal) => give_up(game, id, refusal),
    }
    None
}

/// A new task gives way to what went before it. One that was under way must not leave the craft falling.
fn give_up(game: &mut Game, id: CraftId, refusal: Refusal) {
    let craft = expect_craft(game, id);
    let task = craft.autopilot().map(Autopilot::task);
    let has_steered =
        !matches!(task, Some(Task::Hold(_) | Task::StopSpin | Task::Execute(_) | Task::Recover));
    let is_falling = has_steered
        && craft.state.superseded.is_empty()
        && fall_ahead(craft).or_else(|| fall_after_leaving(craft)).is_some();
    emit_refusal(game, id, refusal);
    if resume(game, id) {
        return;
    }
    disengage(game, id);
    if is_falling && expect_craft(game, id).delta_v() > 0.0 {
        replace(game, id, Some(Autopilot::new(Task::Recover)));
        notify(game, Change::Task(id));
    }
}

/// A hold leaves the throttle to the pilot, and so the stages too. The way into a port needs no engine, and an entry
/// chooses for itself what to keep.
fn may_stage(autopilot: &Autopilot) -> bool {
    !matches!(autopilot.task(), Task::Hold(_) | Task::StopSpin | Task::Capture(_))
        && !matches!(autopilot.leg(), Some(Leg::Approach { .. } | Leg::Enter { brakes: false, .. }))
}

/// Staging cannot be undone, so a new task that begins with it is first judged in a copy of the game.
fn judge_before_staging(game: &mut Game, id: CraftId, advance: Advance) -> Decision {
    let mut trial = game.clone();
    let Some(step) = stage_and_judge(&mut trial, id, advance)? else { return Ok(None) };
    if !trial.state.fleet[id].autopilot.as_ref().is_some_and(may_stage) {
        return judge(game, id, advance);
    }
    staging::drop_spent(game, id);
    game.state.fleet[id].autopilot = trial.state.fleet[id].autopilot.take();
    Ok(Some(step))
}

fn stage_and_judge(game: &mut Game, id: CraftId, advance: Advance) -> Decision {
    staging::drop_spent(game, id);
    judge(game, id, advance)
}
