//! Orders that wait for a condition. Each is looked at as often as a mission's goal is.

use periapse_physics::Tick;

use crate::execute::execute;
use crate::mission::{Prospect, prospect};
use crate::{Game, Order};

/// Carries out the first whose condition holds. That makes this job due again, for the rest.
pub(crate) fn run(game: &mut Game) -> Option<Tick> {
    let mut next: Option<Tick> = None;
    for (index, (id, conditional)) in game.state.waiting.iter().enumerate() {
        // The order of a craft that is gone is carried out too, so as to be refused.
        match game.craft(*id).map_or(Prospect::Holds, |craft| prospect(&conditional.check, craft)) {
            Prospect::NotBefore(look) => next = next.into_iter().chain(look).min(),
            Prospect::Holds => {
                let (id, conditional) = game.state.waiting.remove(index);
                execute(game, Order::new(id, conditional.action));
                return None;
            }
        }
    }
    next
}
