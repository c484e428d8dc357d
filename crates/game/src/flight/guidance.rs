//! Switching autopilots on and off, and asking them what to do.

use periapse_physics::Tick;

use crate::agenda::Job;
use crate::autopilot::{Autopilot, Step, Task};
use crate::orders::Outcome;
use crate::state::Guidance;
use crate::{CraftId, EventKind, FlightModel, Game};

impl Game {
    /// Gives the craft to an autopilot, in place of any other.
    pub(crate) fn engage(&mut self, id: CraftId, task: Task) -> Outcome {
        if self.living(id).class().flight != FlightModel::Newtonian {
            return match task {
                // Its turning dies away by itself.
                Task::StopSpin => {
                    self.cut_throttles(id);
                    Ok(())
                }
                _ => Err("this flight model has no autopilot".into()),
            };
        }
        self.disengage(id);
        if !matches!(task, Task::Hold(_)) {
            self.cut_throttles(id);
        }
        if let Task::Capture(berthing) | Task::Dock(berthing) = task {
            self.reserve(berthing);
        }
        self.craft_mut(id).helm.autopilot = Some(Autopilot::new(task));
        self.wake(Job::Autopilot(id));
        Ok(())
    }

    pub(crate) fn disengage(&mut self, id: CraftId) {
        self.release_reservation(id);
        if self.craft_mut(id).helm.autopilot.take().is_some() {
            self.state.agenda.cancel(Job::Autopilot(id));
            self.guide(id, Guidance::None);
        }
    }

    /// A hold only turns the craft, so the pilot may push without ending it.
    pub(super) fn disengage_unless_holding(&mut self, id: CraftId) {
        let task = self.craft_mut(id).helm.autopilot.as_ref().map(Autopilot::task);
        if !matches!(task, Some(Task::Hold(_) | Task::StopSpin)) {
            self.disengage(id);
        }
    }

    /// Wakes the craft's autopilot, since something that it could not foresee has happened.
    pub(crate) fn stir(&mut self, id: CraftId) {
        if self.craft_mut(id).helm.autopilot.is_some() {
            self.wake(Job::Autopilot(id));
        }
    }

    pub(crate) fn guide(&mut self, id: CraftId, guidance: Guidance) {
        let helm = &mut self.craft_mut(id).helm;
        if helm.guidance != guidance {
            helm.guidance = guidance;
            self.wake(Job::Helm(id));
        }
    }

    pub(crate) fn consult_autopilot(&mut self, id: CraftId) -> Option<Tick> {
        self.craft(id)?;
        let mut autopilot = self.craft_mut(id).helm.autopilot.take()?;
        let step = autopilot.step(self.living(id));
        self.craft_mut(id).helm.autopilot = Some(autopilot);
        let step = match step {
            Step::Fire { .. } => self.rehearse(id).map_or_else(Step::Failed, |()| step),
            _ => step,
        };
        let (guidance, wake) = match step {
            Step::Fire { firings, wake } => (Guidance::Firings(firings), wake),
            Step::Steer { torque, wake } => (Guidance::Torque(torque), wake),
            Step::Done => return self.finish(id, EventKind::AutopilotDone { craft: id }),
            Step::Failed(reason) => return self.finish(id, EventKind::OrderFailed { craft: id, reason }),
        };
        self.guide(id, guidance);
        (wake != Tick::MAX).then_some(wake)
    }

    fn finish(&mut self, id: CraftId, news: EventKind) -> Option<Tick> {
        self.disengage(id);
        self.tell(news);
        None
    }
}
