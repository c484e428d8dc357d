//! Flying a mission's stored solution.

use periapse_physics::Tick;

use crate::{
    Action, CraftId, EventKind, Game, Order, Scenario, SetupError, advance, seconds_in, setup, ticks_in,
};

/// Seconds that a solution flies on after its last task, for shots to land and the craft to settle.
const AFTERMATH: f64 = 600.0;

/// Seconds for which it waits for the condition of an order, once the craft has no task: 30 days.
const LONGEST_WAIT: f64 = 30.0 * 86_400.0;

impl Game {
    /// Starts a scenario and flies its mission's solution. Gives the game at the mission's end, or the solution's.
    ///
    /// Its events have not been taken.
    pub fn fly_solution(scenario: &Scenario) -> Result<Self, SetupError> {
        fly(scenario)
    }
}

/// A mission's solution, once it has been flown to find when each of its orders is due.
#[derive(Clone)]
#[non_exhaustive]
pub struct Solution {
    /// The game at its start, with those orders queued.
    pub game: Game,
    /// When the mission ends, or else the solution.
    pub end: Tick,
    /// Why it does not complete the mission, if it does not.
    pub failure: Option<String>,
}

impl Solution {
    /// That of a scenario's mission. None if it has none.
    pub fn of(scenario: &Scenario) -> Result<Option<Self>, SetupError> {
        let Some(mission) = scenario.mission.as_ref().filter(|mission| !mission.solution.is_empty()) else {
            return Ok(None);
        };
        let (mut game, mut flown) = (setup::start(scenario)?, setup::start(scenario)?);
        give_all(&mut flown).into_iter().for_each(|(tick, order)| game.queue(tick, order));
        let refusal = flown.events.iter().find_map(|event| match &event.kind {
            EventKind::OrderFailed { reason, .. } => {
                Some(format!("; at {:.0} s an order fails: {reason}", seconds_in(event.tick)))
            }
            _ => None,
        });
        let failure = flown.state.mission.as_ref().and_then(|progress| match progress.end() {
            Some((_, failure)) => failure.map(str::to_owned),
            None => Some(format!(
                "it does not meet the goal \"{}\"",
                mission.goals.get(progress.open_goals().next()?)?.text
            )),
        });
        Ok(Some(Self {
            game,
            end: flown.tick(),
            failure: failure.map(|cause| cause + &refusal.unwrap_or_default()),
        }))
    }
}

pub(crate) fn fly(scenario: &Scenario) -> Result<Game, SetupError> {
    let mut game = setup::start(scenario)?;
    give_all(&mut game);
    Ok(game)
}

/// Flies the solution, and returns each order with the tick on which it was given.
fn give_all(game: &mut Game) -> Vec<(Tick, Order)> {
    let mut orders =
        game.state.mission.as_ref().map(|progress| progress.solution().to_vec()).unwrap_or_default();
    for (tick, order) in &mut orders {
        fly_while(game, *tick, |_| true);
        // One with a condition waits for that instead, and so can cut a task short.
        if !matches!(order.action, Action::When(_)) {
            finish_task(game, order.craft);
        }
        *tick = game.tick();
        advance::give(game, order.clone());
        let is_waiting = |game: &Game| game.state.waiting.iter().any(|(id, _)| *id == order.craft);
        if matches!(order.action, Action::When(_)) {
            fly_while(game, Tick::MAX / 4, |game| is_waiting(game) && is_busy(game, order.craft));
            fly_while(game, game.tick() + ticks_in(LONGEST_WAIT), is_waiting);
        }
    }
    orders.last().into_iter().for_each(|(_, order)| finish_task(game, order.craft));
    fly_while(game, game.tick() + ticks_in(AFTERMATH), |_| true);
    orders
}

/// Every task ends or gives up.
fn finish_task(game: &mut Game, id: CraftId) {
    let was_busy = is_busy(game, id);
    fly_while(game, Tick::MAX / 4, |game| is_busy(game, id));
    // The mission must see what the task has done before the next order undoes it.
    fly_while(game, game.tick() + 1, |game| was_busy && game.next_due() == Some(game.tick()));
}

/// A hold has no end, so it is not waited for.
fn is_busy(game: &Game, id: CraftId) -> bool {
    game.craft(id).is_some_and(|craft| craft.is_steered())
}

fn fly_while(game: &mut Game, limit: Tick, goes_on: impl Fn(&Game) -> bool) {
    let is_over = |game: &Game| {
        game.halted_by().is_some()
            || game.state.mission.as_ref().is_none_or(|progress| progress.end().is_some())
    };
    while game.tick() < limit && !is_over(game) && goes_on(game) {
        // Carrying out an order that has waited gives no event, so it is looked for whenever a rule is due.
        let due = game.next_due().filter(|_| !game.state.waiting.is_empty());
        advance::until_event(game, due.map_or(limit, |due| limit.min(due.max(game.tick()) + 1)));
    }
}
