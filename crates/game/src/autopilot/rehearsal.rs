//! Whether a tight tank will last. No estimate knows what turning, trimming and hovering will cost a given layout,
//! so the task is flown to its end in a copy of the game, while the craft is still safe where it is.

use periapse_physics::{Thrust, Tick};

use super::Task;
use super::navigator::Tank;
use crate::agenda::{Agenda, Job};
use crate::orders::Outcome;
use crate::{CraftId, EventKind, Game, ObjectId, seconds_in};

impl Game {
    /// Refuses a task that would run the tank dry. It rehearses once at most, and only if the tank is tight.
    pub(crate) fn rehearse(&mut self, id: CraftId) -> Outcome {
        // With strides off, a long coast would take as long to rehearse as to fly.
        let can_be_quick = self.scenario.rules.strides;
        let autopilot = self.craft_mut(id).helm.autopilot.as_mut();
        let Some(autopilot) = autopilot.filter(|autopilot| autopilot.log.tank == Tank::Tight) else {
            return Ok(());
        };
        autopilot.log.tank = Tank::Rehearsed;
        let target = match autopilot.task {
            // A plan's cost is known exactly.
            Task::Execute(_) => return Ok(()),
            _ if !can_be_quick => return Ok(()),
            Task::Halt(target) => Some(target),
            _ => None,
        };
        let mut trial = self.stage_for(id, target);
        while trial.halted_by().is_none() && trial.craft(id).is_some_and(|craft| craft.autopilot().is_some())
        {
            trial.advance_until_event(Tick::MAX / 4);
            for event in trial.take_events() {
                match event.kind {
                    EventKind::OutOfPropellant { craft } if craft == id => {
                        let seconds = seconds_in(event.tick - self.tick());
                        return Err(format!(
                            "not enough propellant: the tank would run dry after {seconds:.0} s"
                        ));
                    }
                    EventKind::OrderFailed { craft, reason } if craft == id => return Err(reason),
                    _ => {}
                }
            }
        }
        Ok(())
    }

    /// A copy in which only this craft acts, among the other craft, the celestials and its target.
    fn stage_for(&self, id: CraftId, target: Option<ObjectId>) -> Self {
        let mut trial = Self { events: Vec::new(), ..self.clone() };
        (trial.state.agenda, trial.state.mission) = (Agenda::default(), None);
        trial.state.queued.clear();
        for body in self.world.bodies() {
            match self.id_of(body) {
                ObjectId::Craft(craft) if craft == id => {}
                ObjectId::Craft(craft) => {
                    trial.disengage(craft);
                    trial.cut_throttles(craft);
                    trial.world.set_thrust(body, Thrust::NONE);
                }
                other if Some(other) == target => {}
                _ => trial.discard(body),
            }
        }
        trial.wake(Job::Autopilot(id));
        trial
    }
}
