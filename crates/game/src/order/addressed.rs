//! Orders with the craft that they are for.

use periapse_physics::Tick;
use serde::{Deserialize, Serialize};

use super::{Action, Instruction};
use crate::limits::Range;
use crate::names::Names;
use crate::{CraftId, KeyPath, SetupError, ticks_in};

/// One thing for one craft to do.
///
/// One that cannot be carried out gives [`EventKind::OrderFailed`](crate::EventKind::OrderFailed). If it is refused
/// it changes nothing, but that a refused [`Action::Trigger`] lets the trigger go. An autopilot judges its task when
/// time next moves, and if it refuses, the task before it and the throttle go on as they were.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Order {
    /// Who.
    pub craft: CraftId,
    /// What.
    pub action: Action,
}

impl Order {
    /// An order for a craft.
    pub fn new(craft: CraftId, action: Action) -> Self {
        Self { craft, action }
    }
}

/// An order as it is written: one `[[order]]`. [`resolve`](Self::resolve) makes an [`Order`] of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TimedOrder {
    /// It is in force from the step that starts at this time, s. 0 by default.
    pub at: f64,
    /// The craft's name.
    pub craft: String,
    /// `do`, and the keys that go with it.
    pub instruction: Instruction,
}

impl TimedOrder {
    /// Its tick, and the order with handles in place of names. `at` is its table.
    pub(crate) fn resolve_with(&self, at: &KeyPath, names: &Names) -> Result<(Tick, Order), SetupError> {
        at.number("at", self.at, Range::TIME)?;
        let craft = names.craft(at.key("craft"), &self.craft)?;
        Ok((ticks_in(self.at), Order::new(craft, self.instruction.resolve(at, craft, names)?)))
    }
}
