//! Which ticks ahead may be slow.

use periapse_physics::Tick;

use crate::Game;
use crate::state::Job;

impl Game {
    /// The next tick on which an autopilot may plan or rehearse, which can take seconds: one is due on it, or an
    /// order is that may start one. An event can make one due sooner.
    pub fn next_planning(&self) -> Option<Tick> {
        let has_task = |craft: &crate::Craft<'_>| craft.is_steered();
        let due = self
            .fleet()
            .filter(has_task)
            .filter_map(|craft| self.state.agenda.due(Job::Autopilot(craft.id())));
        due.chain(self.state.queued.next_tick()).min()
    }
}
