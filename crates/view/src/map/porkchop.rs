//! A porkchop plot: the Δv of an intercept over departure and flight time, and the window chosen on it.

use glam::{DVec2, dvec2};
use periapse_game::{Craft, Tick};
use periapse_orbits::{Burn, TransferMap, Window};

use super::plan::{delayed_planner, explain, goal_of};

pub(crate) struct Porkchop {
    /// The burns that come before the intercept.
    pub earlier: Vec<Burn>,
    pub map: TransferMap,
    /// The tick from which the map's waits are counted.
    pub origin: Tick,
    pub chosen: Window,
}

impl Porkchop {
    /// Columns and rows.
    pub(crate) const CELLS: [usize; 2] = [56, 28];

    /// The plot for the ship's target, with the best window chosen.
    pub(crate) fn new(ship: Craft<'_>, earlier: Vec<Burn>) -> Result<Self, String> {
        let planner = delayed_planner(ship, &earlier);
        let map = planner.transfer_map(&goal_of(ship)?, Self::CELLS).map_err(explain)?;
        Ok(Self { earlier, origin: planner.coast().tick(), chosen: map.best, map })
    }

    /// Chooses the window at a place on the plot, from 0 to 1 each way from the top left, if there is one.
    pub(crate) fn choose(&mut self, within: DVec2) {
        self.chosen = self.window_at(within).unwrap_or(self.chosen);
    }

    /// The burn that leaves in the chosen window.
    pub(crate) fn burn(&self, ship: Craft<'_>) -> Result<Burn, String> {
        let planner = ship.planner().after(&self.earlier);
        if self.chosen.departure < planner.coast().tick() {
            return Err("That departure has gone by".into());
        }
        planner.intercept(&goal_of(ship)?, &self.chosen).map_err(explain)
    }

    /// The column and row of the last cell.
    pub(crate) fn last_cell() -> DVec2 {
        DVec2::from(Self::CELLS.map(|count| (count - 1) as f64))
    }

    pub(crate) fn window_at(&self, within: DVec2) -> Option<Window> {
        let cell = (dvec2(within.x, 1.0 - within.y) * Self::last_cell()).round();
        self.map.window(cell.x as usize, cell.y as usize)
    }
}
