//! Orders that wait for their tick. Each is checked when it is carried out, like any other.

use std::collections::BTreeMap;

use periapse_physics::Tick;
use serde::{Deserialize, Serialize};

use crate::Order;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct OrderQueue(BTreeMap<Tick, Vec<Order>>);

impl OrderQueue {
    pub(crate) fn push(&mut self, tick: Tick, order: Order) {
        self.0.entry(tick).or_default().push(order);
    }

    pub(crate) fn next_tick(&self) -> Option<Tick> {
        self.0.keys().next().copied()
    }

    /// Takes the orders of the earliest tick, if that has come.
    pub(crate) fn take_due(&mut self, now: Tick) -> Option<Vec<Order>> {
        self.0.first_entry().filter(|entry| *entry.key() <= now).map(|entry| entry.remove())
    }
}
