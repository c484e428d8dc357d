//! The ways to intercept the target: three plain choices, and any other that is picked on the porkchop plot.

use glam::{DVec2, dvec2};
use periapse_game::Tick;
use periapse_orbits::{Burn, TransferMap, Window};

use super::brief::{Brief, explain};

/// A window, and the burn that leaves in it.
pub(crate) struct Offer {
    pub name: &'static str,
    /// Only an estimate, on conics.
    pub window: Window,
    /// Once it has been worked out: the very burn that goes into the plan, or why there is none.
    pub burn: Option<Result<Burn, String>>,
}

pub(crate) struct Intercept {
    /// The burns that come before it.
    pub earlier: Vec<Burn>,
    pub offers: Vec<Offer>,
    pub chosen: usize,
    pub map: TransferMap,
    /// The tick from which the map's waits are counted.
    pub origin: Tick,
}

impl Intercept {
    /// Columns and rows.
    pub(crate) const CELLS: [usize; 2] = [56, 28];
    const PLAIN_CHOICES: usize = 3;

    /// The windows to the brief's target, with the cheapest chosen and no burn worked out yet.
    pub(super) fn new(brief: &Brief) -> Result<Self, String> {
        let (goal, planner) = (brief.goal()?, brief.delayed_planner());
        let choices = planner.choices(goal, brief.delta_v, Self::CELLS).map_err(explain)?;
        let windows =
            [("Cheapest", choices.cheapest), ("Soonest", choices.soonest), ("Quickest", choices.quickest)];
        let offers = windows.map(|(name, window)| Offer { name, window, burn: None }).into();
        Ok(Self {
            earlier: brief.earlier.clone(),
            offers,
            chosen: 0,
            map: choices.map,
            origin: planner.coast().tick(),
        })
    }

    /// The windows whose burns are not known yet, the chosen one first.
    pub(super) fn unrefined(&self) -> Vec<Window> {
        let mut windows = Vec::new();
        for offer in [&self.offers[self.chosen]].into_iter().chain(&self.offers) {
            if offer.burn.is_none() && !windows.contains(&offer.window) {
                windows.push(offer.window);
            }
        }
        windows
    }

    /// Takes note of the burn for a window. Returns whether that settles the chosen one.
    pub(super) fn note(&mut self, window: Window, burn: &Result<Burn, String>) -> bool {
        let same = self.offers.iter_mut().filter(|offer| offer.window == window);
        same.for_each(|offer| offer.burn = Some(burn.clone()));
        self.offers[self.chosen].window == window
    }

    /// Offers and chooses the window at a place on the plot, from 0 to 1 each way from the top left, if there is one.
    pub(crate) fn pick(&mut self, within: DVec2) {
        let Some(window) = self.window_at(within) else { return };
        self.offers.truncate(Self::PLAIN_CHOICES);
        self.offers.push(Offer { name: "Picked", window, burn: None });
        self.chosen = Self::PLAIN_CHOICES;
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

/// Works out the burn for each window, for as long as `take` wants them.
pub(super) fn refine(
    brief: &Brief,
    windows: &[Window],
    mut take: impl FnMut(Window, Result<Burn, String>) -> bool,
) {
    let planner = brief.prompt_planner();
    for &window in windows {
        let burn = match brief.goal() {
            _ if window.departure < planner.coast().tick() => Err("That departure has gone by".into()),
            goal => goal.and_then(|goal| planner.intercept(goal, &window).map_err(explain)),
        };
        if !take(window, burn) {
            return;
        }
    }
}
