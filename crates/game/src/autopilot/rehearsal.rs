//! Whether a tight tank will last. No estimate knows what turning, trimming and hovering will cost a given layout,
//! so the task is flown to its end in a copy of the game, while the craft is still safe where it is.

use periapse_physics::{Thrust, Tick};

use super::engage::disengage;
use crate::query::expect_craft;
use crate::state::{Agenda, OrderQueue};
use crate::wake::{Change, notify};
use crate::{Autopilot, CraftId, Event, EventKind, Game, ObjectId, Refusal, Task, body, helm, seconds_in};

/// Advances a game towards a tick, and stops after an event. The loop that runs the autopilot passes itself in,
/// since a rehearsal is the one place where the game runs inside one of its own rules.
pub(crate) type Advance = fn(&mut Game, Tick);

/// Refuses a task that would run the tanks dry or lose the craft, unless it has been rehearsed before.
pub(super) fn rehearse(game: &mut Game, id: CraftId, advance: Advance) -> Result<(), Refusal> {
    let Some((task, _, log)) = game.state.fleet[id].autopilot.as_mut().map(Autopilot::parts_mut) else {
        return Ok(());
    };
    // A plan's cost is known exactly. With strides off, a long coast would take as long to rehearse as to fly.
    if !log.claim_rehearsal() || matches!(task, Task::Execute(_)) || !game.scenario.rules.strides {
        return Ok(());
    }
    let target = if let Task::Halt(target) = *task { Some(target) } else { None };
    let mut trial = isolated_copy(game, id, target);
    let is_own = |craft| game.craft(craft).is_some_and(|craft| craft.lead().id() == id);
    while trial.halted_by().is_none() && trial.craft(id).is_some_and(|craft| craft.autopilot().is_some()) {
        advance(&mut trial, Tick::MAX / 4);
        for Event { tick, kind, refusal } in std::mem::take(&mut trial.events) {
            match (kind, refusal) {
                (EventKind::Destroyed { craft, .. }, _) if craft == id => {
                    return Err(Refusal::WouldCrash { seconds: seconds_in(tick - game.tick()) });
                }
                (EventKind::OutOfPropellant { craft }, _) if is_own(craft) && is_spent(&trial, id) => {
                    return Err(Refusal::WouldRunDry { seconds: seconds_in(tick - game.tick()) });
                }
                (EventKind::OrderFailed { craft, .. }, Some(refusal)) if craft == id => return Err(refusal),
                _ => {}
            }
        }
    }
    Ok(())
}

fn is_spent(game: &Game, id: CraftId) -> bool {
    game.craft(id).is_some_and(|craft| craft.delta_v() <= 0.0)
}

/// A copy in which only this craft acts, among the other craft, the celestials and its target.
fn isolated_copy(game: &Game, id: CraftId, target: Option<ObjectId>) -> Game {
    let mut trial = Game { events: Vec::new(), ..game.clone() };
    (trial.state.agenda, trial.state.queued, trial.state.mission) =
        (Agenda::default(), OrderQueue::default(), None);
    for body in game.world.bodies() {
        match game.id_of(body) {
            ObjectId::Craft(craft) if expect_craft(game, craft).lead().id() == id => {}
            ObjectId::Craft(craft) => {
                disengage(&mut trial, craft);
                helm::cut_throttles(&mut trial, craft);
                trial.world.set_thrust(body, Thrust::NONE);
            }
            other if Some(other) == target => {}
            _ => body::remove(&mut trial, body),
        }
    }
    notify(&mut trial, Change::Task(id));
    trial
}
