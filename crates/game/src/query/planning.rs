//! A craft as plans and guidance laws see it.

use periapse_orbits::{Burn, FiniteBurn, Goal, Horizon, Planner, Predictor, Rocket, Target};
use periapse_physics::{Coast, Motion, Tick};
use periapse_pilot::{Allocator, Handling, Vehicle};

use super::{Craft, Object};
use crate::state::Leg;
use crate::{Task, ThrusterKind, ticks_in};

impl Craft<'_> {
    /// The craft as a flight plan sees it: its main engines and its tank, pushing all that is docked with it.
    pub fn rocket(self) -> Rocket {
        with_vehicle(self, |vehicle| vehicle.rocket())
    }

    /// A planner of manoeuvres from its present path. Give the burns to [`Action::Execute`](crate::Action::Execute).
    pub fn planner(self) -> Planner {
        with_vehicle(self, |vehicle| planner(self, vehicle))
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
        let predictor = Predictor::new(coast(self), horizon);
        match present_burn(self) {
            Some(burn) if burn.start < self.game.tick() => {
                predictor.with_plan(burn.rocket_after(), &self.planned_burns()).finishing(burn)
            }
            Some(burn) => predictor.with_plan(burn.rocket, &self.planned_burns()),
            None => predictor,
        }
    }

    /// The burns that its autopilot has chosen or been given, and has not yet begun.
    pub fn planned_burns(self) -> Vec<Burn> {
        let waiting = present_burn(self).filter(|burn| burn.start >= self.game.tick()).map(|burn| burn.burn);
        let later = self.autopilot().and_then(|autopilot| match autopilot.task() {
            Task::Execute(burns) => burns.get(autopilot.log().legs()..),
            _ => None,
        });
        waiting.into_iter().chain(later.unwrap_or_default().iter().copied()).collect()
    }

    /// The tick on which its autopilot next lights the engines or reviews the course, if it is waiting for one.
    pub fn next_burn(self) -> Option<Tick> {
        let tick = match self.autopilot()?.leg()? {
            Leg::Burn(_, flight) => flight.burn().start,
            Leg::Coast { until } => *until,
            Leg::Land { landing, since, .. } => since.saturating_add(ticks_in(landing.time_to_braking()?)),
            Leg::Match { .. } | Leg::Climb { .. } | Leg::Approach { .. } => return None,
        };
        (tick > self.game.tick()).then_some(tick)
    }
}

impl Object<'_> {
    /// The body as a plan or a prediction follows it.
    pub fn as_target(self) -> Target {
        match (self.id().celestial(), self.body()) {
            (Some(id), _) => Target::Celestial(id),
            (None, body) => {
                Target::Body(self.game.world().coast(body.expect("what is no celestial has a body")))
            }
        }
    }
}

pub(crate) fn coast(craft: Craft<'_>) -> Coast {
    craft.game.world().coast(craft.body())
}

pub(crate) fn planner(craft: Craft<'_>, vehicle: &Vehicle<'_>) -> Planner {
    Planner::new(coast(craft), vehicle.rocket(), vehicle.notice())
}

pub(crate) fn handling(craft: Craft<'_>, allocator: &Allocator) -> Handling {
    Handling::of(allocator, |index| craft.class().thrusters[index].kind == ThrusterKind::Main)
}

/// The craft's whole assembly, facing the way that the craft does.
pub(crate) fn vehicle<'a>(craft: Craft<'_>, allocator: &'a Allocator, handling: &'a Handling) -> Vehicle<'a> {
    let assembly = craft.assembly();
    Vehicle {
        allocator,
        handling,
        motion: Motion { heading: craft.motion().heading, ..assembly.motion },
        mass: assembly.mass,
        propellant: craft.propellant(),
        inertia: assembly.inertia,
    }
}

fn with_vehicle<T>(craft: Craft<'_>, read: impl FnOnce(&Vehicle<'_>) -> T) -> T {
    let allocator = craft.allocator();
    read(&vehicle(craft, &allocator, &handling(craft, &allocator)))
}

fn present_burn(craft: Craft<'_>) -> Option<FiniteBurn> {
    if let Leg::Burn(_, flight) = craft.autopilot()?.leg()? { Some(*flight.burn()) } else { None }
}
