//! Flying a mission's stored solution.

use periapse_physics::Tick;

use crate::{CraftId, Game, Scenario, SetupError, advance, setup, ticks_in};

/// Seconds that a solution flies on after its last task, for shots to land and the craft to settle.
const AFTERMATH: f64 = 600.0;

impl Game {
    /// Starts a scenario and flies its mission's solution. Gives the game at the mission's end, or the solution's.
    ///
    /// Its events have not been taken.
    pub fn fly_solution(scenario: &Scenario) -> Result<Self, SetupError> {
        fly(scenario)
    }
}

pub(crate) fn fly(scenario: &Scenario) -> Result<Game, SetupError> {
    let mut game = setup::start(scenario)?;
    let orders = game.state.mission.as_ref().map(|progress| progress.solution().to_vec()).unwrap_or_default();
    let mut last = None;
    for (tick, order) in orders {
        fly_while(&mut game, tick, |_| true);
        finish_task(&mut game, order.craft);
        last = Some(order.craft);
        advance::give(&mut game, order);
    }
    last.into_iter().for_each(|craft| finish_task(&mut game, craft));
    let end = game.tick() + ticks_in(AFTERMATH);
    fly_while(&mut game, end, |_| true);
    Ok(game)
}

/// A hold has no end, so it is not waited for. Every other task ends or gives up.
fn finish_task(game: &mut Game, id: CraftId) {
    let is_busy = |game: &Game| {
        game.craft(id).and_then(|craft| craft.autopilot()).is_some_and(|pilot| pilot.attitude().is_none())
    };
    fly_while(game, Tick::MAX / 4, is_busy);
}

fn fly_while(game: &mut Game, limit: Tick, goes_on: impl Fn(&Game) -> bool) {
    let is_over = |game: &Game| {
        game.halted_by().is_some()
            || game.state.mission.as_ref().is_none_or(|progress| progress.end().is_some())
    };
    while game.tick() < limit && !is_over(game) && goes_on(game) {
        advance::until_event(game, limit);
    }
}
