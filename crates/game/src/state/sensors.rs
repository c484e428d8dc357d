//! What each of the world's sensors belongs to.

use std::collections::BTreeMap;

use periapse_physics::SensorId;
use serde::{Deserialize, Serialize};

use super::validation::{Handles, Validated, ensure};
use crate::{CraftId, PortId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Sensor {
    /// The beacon of a free port.
    Port(PortId),
    /// The zone of a shield.
    Shield(CraftId),
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Sensors(BTreeMap<SensorId, Sensor>);

impl Sensors {
    pub(crate) fn get(&self, id: SensorId) -> Option<Sensor> {
        self.0.get(&id).copied()
    }

    /// It visits every sensor.
    pub(crate) fn find(&self, sensor: Sensor) -> Option<SensorId> {
        self.0.iter().find(|&(_, &other)| other == sensor).map(|(&id, _)| id)
    }

    pub(crate) fn insert(&mut self, id: SensorId, sensor: Sensor) {
        self.0.insert(id, sensor);
    }

    pub(crate) fn remove(&mut self, id: SensorId) {
        self.0.remove(&id);
    }

    pub(super) fn validate(&self, handles: &Handles) -> Validated {
        let fits = |sensor: &Sensor| match *sensor {
            Sensor::Port(port) => handles.has_live_port(port),
            Sensor::Shield(craft) => handles.has_craft(craft),
        };
        ensure(self.0.values().all(fits), "sensors")
    }
}
