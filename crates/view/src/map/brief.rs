//! What the flight computer needs to know of the ship, copied so that it can plan while the game goes on.

use periapse_game::{CelestialId, Craft, Game, ticks_in};
use periapse_orbits::{Burn, Goal, Horizon, PlanError, Planner, Target};

use crate::forecast::horizon;
use crate::format;

/// How long a burn that could be made at any time is put off, s.
const READING_TIME: f64 = 90.0;
/// How many revolutions ahead a correction looks for the approach that it should mend.
const APPROACH_REVOLUTIONS: f64 = 2.0;

/// How the player wants to pass a celestial that is the target.
#[derive(Clone, Copy, Default)]
pub(crate) struct Flyby {
    /// Above the radius of that celestial, m. Any other is passed at the height of a low orbit.
    pub height: Option<(CelestialId, f64)>,
    pub clockwise: bool,
}

impl Flyby {
    /// The ship's target, to be passed like this.
    pub(crate) fn goal(self, game: &Game, ship: Craft<'_>) -> Option<Goal> {
        let mut goal = ship.goal()?;
        if let Target::Celestial(id) = goal.target {
            let typed = self.height.filter(|&(of, _)| of == id);
            goal.distance =
                typed.map_or(goal.distance, |(_, height)| game.world().celestial(id).radius + height);
            goal.clockwise = self.clockwise;
        }
        Some(goal)
    }
}

pub(crate) struct Brief {
    /// From the ship as it is now.
    pub(super) planner: Planner,
    /// The burns that come first.
    pub(super) earlier: Vec<Burn>,
    /// What the tank holds after them, m/s.
    pub(super) delta_v: f64,
    pub(super) horizon: Horizon,
    goal: Option<Goal>,
}

impl Brief {
    pub(crate) fn new(ship: Craft<'_>, earlier: Vec<Burn>, goal: Option<Goal>) -> Self {
        Self {
            planner: ship.planner(),
            delta_v: ship.delta_v() - earlier.iter().map(Burn::delta_v).sum::<f64>(),
            earlier,
            horizon: horizon(ship.object(), APPROACH_REVOLUTIONS),
            goal,
        }
    }

    pub(super) fn goal(&self) -> Result<&Goal, String> {
        self.goal.as_ref().ok_or_else(|| "Select a target first".into())
    }

    /// A planner that starts after the earlier burns. Getting there may take seconds.
    pub(super) fn prompt_planner(&self) -> Planner {
        self.planner.after(&self.earlier)
    }

    /// The same, but late enough for the player to read its answer before that is due.
    pub(super) fn delayed_planner(&self) -> Planner {
        self.prompt_planner().until(self.planner.coast().tick() + ticks_in(READING_TIME))
    }
}

/// Why there is no plan, as the player is told it.
pub(super) fn explain(error: PlanError) -> String {
    format::sentence(&error.to_string())
}
