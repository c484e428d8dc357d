//! What a map and a flight computer need of a craft.

use periapse_orbits::{Burn, FiniteBurn, Goal, Horizon, Planner, Predictor, Rocket};
use periapse_physics::{Coast, Tick};
use periapse_pilot::Vehicle;

use super::Task;
use super::leg::Leg;
use crate::{Craft, ticks_in};

impl Craft<'_> {
    /// The craft as a flight plan sees it: its main engines and its tank, pushing all that is docked with it.
    pub fn rocket(self) -> Rocket {
        self.with_vehicle(|vehicle| vehicle.rocket())
    }

    /// A planner of manoeuvres from its present path. Give the burns to [`Action::Execute`](crate::Action::Execute).
    pub fn planner(self) -> Planner {
        self.with_vehicle(|vehicle| self.planner_for(vehicle))
    }

    /// Its selected target, as something to plan an intercept for.
    pub fn goal(self) -> Option<Goal> {
        let target = self.game.object(self.target()?.object)?;
        let mut goal = Goal::new(target.as_target(), self.game.world().ephemeris());
        if target.body().is_some() {
            goal.distance += 2.0 * (target.radius() + self.radius());
        }
        Some(goal)
    }

    /// A predictor of its path, with the burns that its autopilot has in hand.
    pub fn predictor(self, horizon: Horizon) -> Predictor {
        let predictor = Predictor::new(self.coast(), horizon);
        match self.present_burn() {
            Some(burn) if burn.start < self.game.tick() => {
                predictor.with_plan(burn.rocket_after(), &self.planned_burns()).finishing(burn)
            }
            Some(burn) => predictor.with_plan(burn.rocket, &self.planned_burns()),
            None => predictor,
        }
    }

    /// The burns that its autopilot has chosen or been given, and has not yet begun.
    pub fn planned_burns(self) -> Vec<Burn> {
        let waiting = self.present_burn().filter(|burn| burn.start >= self.game.tick()).map(|burn| burn.burn);
        let later = self.autopilot().and_then(|autopilot| match &autopilot.task {
            Task::Execute(burns) => burns.get(autopilot.log.legs..),
            _ => None,
        });
        waiting.into_iter().chain(later.unwrap_or_default().iter().copied()).collect()
    }

    /// The tick on which its autopilot next lights the engines or reviews the course, if it is waiting for one.
    pub fn next_burn(self) -> Option<Tick> {
        let tick = match self.autopilot()?.leg.as_ref()? {
            Leg::Burn(_, flight) => flight.burn().start,
            Leg::Coast { until } => *until,
            Leg::Land { landing, since, .. } => since.saturating_add(ticks_in(landing.time_to_braking()?)),
            Leg::Match { .. } | Leg::Climb { .. } | Leg::Approach { .. } => return None,
        };
        (tick > self.game.tick()).then_some(tick)
    }

    pub(super) fn coast(self) -> Coast {
        self.game.world().coast(self.body())
    }

    pub(super) fn planner_for(self, vehicle: &Vehicle<'_>) -> Planner {
        Planner::new(self.coast(), vehicle.rocket(), vehicle.notice())
    }

    fn present_burn(self) -> Option<FiniteBurn> {
        if let Leg::Burn(_, flight) = self.autopilot()?.leg.as_ref()? { Some(*flight.burn()) } else { None }
    }

    fn with_vehicle<T>(self, read: impl FnOnce(&Vehicle<'_>) -> T) -> T {
        let allocator = self.allocator();
        read(&self.vehicle(&allocator, &self.handling(&allocator)))
    }
}
