//! Carrying out orders, or saying why not.

use crate::agenda::Job;
use crate::autopilot::Task;
use crate::{Action, Attitude, Controls, Craft, CraftId, EventKind, Game, ObjectId, Order, PortId, Target};

/// An order carried out, or the reason why not, in words for the player.
pub(crate) type Outcome<T = ()> = Result<T, String>;

impl Game {
    pub(crate) fn obey(&mut self, Order { craft, action }: Order) {
        // Letting go of a key is never worth a complaint, even in a wreck.
        let is_release = matches!(action, Action::Trigger(false))
            || matches!(action, Action::Controls(controls) if controls.is_neutral());
        let outcome = match self.craft(craft) {
            Some(_) => self.carry_out(craft, action),
            None if is_release => Ok(()),
            None => Err(format!("{} has been destroyed", self.describe(craft.into()))),
        };
        if let Err(reason) = outcome {
            self.tell(EventKind::OrderFailed { craft, reason });
        }
        self.review_mission();
    }

    fn carry_out(&mut self, id: CraftId, action: Action) -> Outcome {
        match action {
            Action::Controls(controls) => self.set_controls(id, controls),
            Action::Engines(level) => self.set_engines(id, level),
            Action::Throttle(levels) => self.set_throttles(id, &levels),
            Action::StopSpin => self.engage(id, Task::StopSpin),
            Action::Hold(Attitude::Target) if self.living(id).target().is_none() => {
                Err("no target is selected".into())
            }
            Action::Hold(attitude) => self.engage(id, Task::Hold(attitude)),
            Action::Cancel => {
                self.disengage(id);
                Ok(())
            }
            Action::Select(target) => self.select(id, target),
            Action::TakeCommand => self.take_command(id),
            Action::MatchVelocity(target) => self.engage(id, Task::MatchVelocity(self.other(id, target)?)),
            Action::HaltAt(target) => self.engage(id, Task::Halt(self.other(id, target)?)),
            Action::Capture { target, port } => {
                self.engage(id, Task::Capture(self.choose_berth(id, target, port)?))
            }
            Action::Dock { target, port } => {
                self.engage(id, Task::Dock(self.choose_berth(id, target, port)?))
            }
            Action::Undock => self.undock(id),
            Action::Refuel(amount) => self.refuel(id, amount),
            Action::Transfer(radius) if radius > 0.0 && radius.is_finite() => {
                self.engage(id, Task::Transfer(radius))
            }
            Action::Transfer(_) => Err("an orbit's radius must be above zero".into()),
            Action::Land(target) => self.engage(id, Task::Land(self.planet(id, target)?)),
            Action::Voyage(target) => self.engage(id, Task::Voyage(self.planet(id, target)?)),
            Action::Execute(burns) => self.engage(id, Task::plan(burns, self.tick())?),
            Action::Fire { weapon, target } => self.order_shot(id, weapon, target),
            Action::Arm(weapon) => self.arm(id, weapon),
            Action::Trigger(held) => self.set_trigger(id, held),
            Action::StationKeeping(on) => self.switch_keeping(id, on),
        }
    }

    fn select(&mut self, id: CraftId, target: Option<Target>) -> Outcome {
        let resolve =
            |target: Target| self.other(id, target.object).map(|object| Target { object, ..target });
        let target = target.map(resolve).transpose()?;
        if let Some(Target { object, port }) = target {
            let exists =
                |index| object.craft().and_then(|craft| self.port(PortId { craft, index })).is_some();
            if !port.is_none_or(exists) {
                return Err(format!("{} has no such port", self.describe(object)));
            }
        }
        self.craft_mut(id).target = target;
        self.stir(id);
        Ok(())
    }

    fn take_command(&mut self, id: CraftId) -> Outcome {
        let Some(last) = self.state.player.filter(|&last| last != id) else { return Ok(()) };
        if self.living(id).is_enemy_of(last) {
            return Err(format!("{} is not on your side", self.describe(id.into())));
        }
        if self.craft(last).is_some() {
            self.set_controls(last, Controls::default())?;
            self.set_trigger(last, false)?;
        }
        self.state.player = Some(id);
        self.wake(Job::Behave(last));
        self.wake(Job::Behave(id));
        Ok(())
    }

    fn planet(&self, id: CraftId, target: ObjectId) -> Outcome<crate::CelestialId> {
        self.other(id, target)?
            .celestial()
            .ok_or_else(|| format!("{} is not a planet or a moon", self.describe(target)))
    }

    /// A craft that is known to exist.
    pub(crate) fn living(&self, id: CraftId) -> Craft<'_> {
        self.craft(id).expect("the caller has checked that the craft exists")
    }

    /// An order's target, or the heir of one that has split, if it exists and is not the craft itself.
    pub(crate) fn other(&self, id: CraftId, target: ObjectId) -> Outcome<ObjectId> {
        let lineage = std::iter::successors(Some(target), |rock| self.state.heirs.get(rock).copied());
        let target = lineage.take(self.state.heirs.len() + 1).last().unwrap_or(target);
        match self.object(target) {
            None => Err(format!("{} is gone", self.describe(target))),
            Some(_) if target == id.into() => Err("a craft cannot be its own target".into()),
            Some(_) => Ok(target),
        }
    }

    /// What a reason calls a body.
    pub(crate) fn describe(&self, id: ObjectId) -> &str {
        self.name(id).unwrap_or("the target")
    }
}
