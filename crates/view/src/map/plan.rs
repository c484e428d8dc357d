//! The list of burns that the player is working on.

use periapse_game::{Craft, Tick, ticks_in};
use periapse_orbits::{Apsis, Burn, Goal, PlanError, Planner, Predictor};

use crate::forecast::horizon;
use crate::format;

/// The most burns in a plan.
const MOST_BURNS: usize = 12;
/// How long a burn that could be made at any time is put off, s.
const READING_TIME: f64 = 90.0;
/// How many revolutions ahead a correction looks for the approach that it should mend.
const APPROACH_REVOLUTIONS: f64 = 2.0;

/// What the flight computer can work out in one action.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Manoeuvre {
    Circularise(Option<Apsis>),
    MoveApsis(Apsis),
    Hohmann,
    CorrectCourse,
    MatchVelocity,
}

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

/// A planner that starts after `earlier`, and late enough for the player to read its answer before it is due.
pub(super) fn delayed_planner(ship: Craft<'_>, earlier: &[Burn]) -> Planner {
    let planner = ship.planner();
    let ready = planner.coast().tick() + ticks_in(READING_TIME);
    let planner = planner.after(earlier);
    planner.until(ready.max(planner.coast().tick()))
}

/// Why there is no plan, as the player is told it.
pub(super) fn explain(error: PlanError) -> String {
    format::sentence(&error.to_string())
}

pub(super) fn goal_of(ship: Craft<'_>) -> Result<Goal, String> {
    ship.goal().ok_or_else(|| "Select a target first".into())
}

impl Manoeuvre {
    /// The burns for it, to follow `earlier`.
    pub(crate) fn burns(self, ship: Craft<'_>, earlier: &[Burn], altitude: f64) -> Result<Vec<Burn>, String> {
        let is_urgent = matches!(self, Self::Circularise(_) | Self::MatchVelocity);
        let planner = if is_urgent { ship.planner().after(earlier) } else { delayed_planner(ship, earlier) };
        let ephemeris = planner.coast().ephemeris();
        let primary = ephemeris.primary_of(planner.coast().position());
        let radius = primary.map_or(0.0, |id| ephemeris.celestial(id).radius) + altitude;
        let burn = match self {
            Self::Hohmann => return planner.hohmann(radius).map_err(explain),
            Self::Circularise(apsis) => planner.circularise(apsis),
            Self::MoveApsis(apsis) => planner.change_apsis(apsis, radius),
            Self::MatchVelocity => planner.match_velocity(&goal_of(ship)?.target),
            Self::CorrectCourse => {
                let goal = goal_of(ship)?;
                let ahead =
                    Predictor::new(planner.coast().clone(), horizon(ship.object(), APPROACH_REVOLUTIONS));
                let path = ahead.with_target(goal.target.clone()).finish();
                planner
                    .aim(&goal, path.closest_approach().ok_or("The path does not approach the target")?.tick)
            }
        };
        Ok(vec![burn.map_err(explain)?])
    }
}
