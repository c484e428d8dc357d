//! Flying a mission's stored solution.

use periapse_physics::Tick;

use crate::{CraftId, Game, MissionView, Scenario, SetupError, ticks_in};

/// Seconds that a solution flies on after its last task, for shots to land and the craft to settle.
const AFTERMATH: f64 = 600.0;

impl Game {
    /// Starts a scenario and flies its mission's solution. Gives the game at the mission's end, or the solution's.
    ///
    /// Its events have not been taken.
    pub fn fly_solution(scenario: &Scenario) -> Result<Self, SetupError> {
        let mut game = Self::new(scenario)?;
        let orders =
            game.state.mission.as_ref().map(|progress| progress.solution.clone()).unwrap_or_default();
        let mut last = None;
        for (tick, order) in orders {
            game.fly_while(tick, |_| true);
            game.finish_task(order.craft);
            last = Some(order.craft);
            game.give(order);
        }
        last.into_iter().for_each(|craft| game.finish_task(craft));
        game.fly_while(game.tick() + ticks_in(AFTERMATH), |_| true);
        Ok(game)
    }

    /// A hold has no end, so it is not waited for. Every other task ends or gives up.
    fn finish_task(&mut self, id: CraftId) {
        let is_busy = |game: &Self| {
            game.craft(id).and_then(|craft| craft.autopilot()).is_some_and(|pilot| pilot.attitude().is_none())
        };
        self.fly_while(Tick::MAX / 4, is_busy);
    }

    fn fly_while(&mut self, limit: Tick, goes_on: impl Fn(&Self) -> bool) {
        let is_over =
            |game: &Self| game.halted_by().is_some() || game.mission().is_none_or(MissionView::is_over);
        while self.tick() < limit && !is_over(self) && goes_on(self) {
            self.advance_until_event(limit);
        }
    }
}
