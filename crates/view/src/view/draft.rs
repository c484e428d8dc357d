//! The drafted burns: changing them by hand, and keeping them across a save.

use glam::DVec2;
use periapse_game::Game;
use periapse_orbits::Burn;

use super::View;
use super::pointer_state::Drag;
use crate::map::Field;
use crate::map::handles::{Handle, HandleDrag};

impl View {
    /// The burns that the player has planned and not yet handed to the autopilot, for a save to keep.
    pub fn draft(&self) -> &[Burn] {
        self.map.computer.plan.draft().unwrap_or_default()
    }

    /// Takes up the [draft](Self::draft) that a save of `game` kept. One that could not have been planned is ignored.
    pub fn restore_draft(&mut self, burns: &[Burn], game: &Game) {
        self.map.computer.plan.restore(burns, game.tick());
    }

    /// Moves one figure of the selected burn by so many steps.
    pub(super) fn nudge(&mut self, field: Field, steps: f64, game: &Game) {
        let Some(ship) = self.planning_ship(game).filter(|_| steps.is_finite()) else { return };
        self.map.computer.plan.change(ship, |burn| {
            let nudged = self.map.step.nudged(burn, field, steps);
            let earliest = ship.planner().earliest(burn.delta_v()).min(burn.tick);
            Some(Burn { tick: nudged.tick.max(earliest), ..nudged })
        });
    }

    /// Takes hold of the handle under the pointer, or of a new burn if the path is under it.
    pub(super) fn grab(&mut self, pointer: DVec2, unit: f64, game: &Game) -> Option<HandleDrag> {
        let ship = self.planning_ship(game)?;
        let (plan, path) = (&mut self.map.computer.plan, &self.forecaster.forecast()?.path);
        let handle = match self.map.handles.at(pointer) {
            Some(handle) => handle,
            None if self.last.picks.small_at(pointer, unit).is_some() => return None,
            None => {
                let tick = self.map.handles.tick_under(path, pointer)?;
                let burn = Burn { tick: tick.max(ship.planner().earliest(0.0)), ..Burn::default() };
                if let Err(why) = plan.set(plan.burns(ship), &[burn]) {
                    self.refuse(&why);
                    return None;
                }
                Handle::Burn(plan.selected(ship)?.0)
            }
        };
        if let Handle::Burn(index) = handle {
            plan.select(index);
        }
        Some(HandleDrag::new(ship, (&plan.burns(ship), plan.selected(ship)?.0), handle, path, pointer))
    }

    /// Brings the burn that is held to the pointer.
    pub(super) fn drag_burn(&mut self, game: &Game) {
        if let (Some(Drag::Burn(drag)), Some(at), Some(ship)) =
            (&self.pointer.drag, self.pointer.at, self.planning_ship(game))
        {
            self.map.computer.plan.change(ship, |burn| Some(self.map.handles.dragged(drag, burn, at)));
        }
    }

    /// The same once the path to slide it along has come.
    pub(super) fn catch_up_with_drag(&mut self, game: &Game, wait: bool) {
        if let (Some(Drag::Burn(drag)), Some(at)) = (&mut self.pointer.drag, self.pointer.at)
            && drag.collect(at, wait)
        {
            self.drag_burn(game);
        }
    }
}
