//! A shield's charge, as a function of time so that recharging needs no ticks.

use periapse_physics::Tick;
use serde::{Deserialize, Serialize};

use super::validation::{Validated, are_sane, ensure};
use crate::{Shield, seconds_in};

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct ShieldState {
    /// How far below full it was at `since`, J.
    drained: f64,
    since: Tick,
}

impl ShieldState {
    /// J.
    pub(crate) fn charge_at(&self, tick: Tick, shield: &Shield) -> f64 {
        shield.capacity
            - (self.drained - shield.recharge * seconds_in(tick.saturating_sub(self.since))).max(0.0)
    }

    /// Takes that many joules, or all that it has.
    pub(crate) fn drain(&mut self, energy: f64, now: Tick, shield: &Shield) {
        *self =
            Self { drained: shield.capacity - (self.charge_at(now, shield) - energy).max(0.0), since: now };
    }

    pub(super) fn validate(&self) -> Validated {
        ensure(are_sane([self.drained]), "shields")
    }
}
