//! The list of burns that the player is working on.

use periapse_game::{Craft, Tick, ticks_in};
use periapse_orbits::Burn;

/// The most burns in a plan.
const MOST_BURNS: usize = 12;
/// No burn of a draft from a save may be larger, m/s, or further off, s: the most that can be typed.
const LARGEST_BURN: f64 = 2e6;
const LONGEST_WAIT: f64 = 1e9;

#[derive(Default)]
pub(crate) struct Plan {
    /// Burns that the autopilot has not been given. Without a draft, the plan is whatever the ship is flying.
    draft: Option<Vec<Burn>>,
    selected: usize,
}

impl Plan {
    pub(crate) fn draft(&self) -> Option<&[Burn]> {
        self.draft.as_deref()
    }

    /// In time order.
    pub(crate) fn burns(&self, ship: Craft<'_>) -> Vec<Burn> {
        self.draft.clone().unwrap_or_else(|| ship.planned_burns())
    }

    pub(crate) fn selected(&self, ship: Craft<'_>) -> Option<(usize, Burn)> {
        let burns = self.burns(ship);
        let index = self.selected.min(burns.len().checked_sub(1)?);
        Some((index, burns[index]))
    }

    pub(crate) fn select(&mut self, index: usize) {
        self.selected = index;
    }

    /// Makes `earlier` and `added` the draft, and selects the first of `added`.
    pub(crate) fn set(&mut self, mut earlier: Vec<Burn>, added: &[Burn]) -> Result<(), String> {
        if earlier.len() + added.len() > MOST_BURNS {
            return Err(format!("A plan holds {MOST_BURNS} burns at most"));
        }
        earlier.extend(added);
        earlier.sort_by_key(|burn| burn.tick);
        self.selected = earlier.iter().position(|burn| Some(burn) == added.first()).unwrap_or(0);
        self.draft = Some(earlier);
        Ok(())
    }

    /// Makes burns from a save the draft, if they are such as could have been planned at `now`.
    pub(crate) fn restore(&mut self, burns: &[Burn], now: Tick) {
        let is_sound = |burn: &Burn| {
            burn.delta_v() <= LARGEST_BURN && burn.tick.saturating_sub(now) <= ticks_in(LONGEST_WAIT)
        };
        if !burns.is_empty() && burns.iter().all(is_sound) {
            self.set(Vec::new(), burns).ok();
        }
    }

    /// Replaces the selected burn, or with `None` removes it.
    pub(crate) fn change(&mut self, ship: Craft<'_>, change: impl FnOnce(Burn) -> Option<Burn>) {
        let Some((index, burn)) = self.selected(ship) else { return };
        let mut others = self.burns(ship);
        others.remove(index);
        // A plan that the ship flies may be longer than one that can be drafted. It then stays as it is.
        self.set(others, change(burn).as_slice()).ok();
    }

    /// Hands the draft over, to be flown or thrown away.
    pub(crate) fn take(&mut self) -> Vec<Burn> {
        self.draft.take().unwrap_or_default()
    }

    /// Forgets the draft if its first burn has gone by, since the later ones count on it. Returns whether it did.
    pub(crate) fn drop_missed(&mut self, now: Tick) -> bool {
        self.draft.take_if(|draft| draft.first().is_some_and(|burn| burn.tick < now)).is_some()
    }
}
