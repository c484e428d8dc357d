use glam::DVec2;

use super::World;
use crate::handle::Index;
use crate::sensor::Sensor;
use crate::{BodyId, SensorId};

impl World {
    /// Fixes a beacon to a body, at `offset` in its frame. [`Event::Near`](crate::Event::Near) comes at the end of
    /// every tick in which two beacons are within the larger of their ranges, unless their bodies are joined.
    /// For two bodies that rest on one celestial it stops after their first tick at rest, until either is freed.
    pub fn add_beacon(&mut self, body: BodyId, offset: DVec2, range: f64) -> SensorId {
        self.add_sensor(body, Sensor::Beacon { offset, range })
    }

    /// Puts a circle round a body's centre. [`Event::Entered`](crate::Event::Entered) comes at the end of a tick in
    /// which the centre of a body of one of the kinds in `hits` has come into it. One that starts inside has not.
    pub fn add_zone(&mut self, body: BodyId, radius: f64, hits: u16) -> SensorId {
        let zone = self.add_sensor(body, Sensor::Zone { radius, hits, inside: Vec::new() });
        for index in 0..self.state.bodies.len() as Index {
            if self.state.body(index).is_solid() {
                self.state.update_zone(zone, index);
            }
        }
        zone
    }

    fn add_sensor(&mut self, body: BodyId, sensor: Sensor) -> SensorId {
        assert!(sensor.reach().is_finite(), "a sensor's place and range must be finite");
        // A sensor reaches further than a powered stride has allowed for.
        let index = self.index_to_change(body);
        self.broad.invalidate_body(index);
        self.state.add_sensor(index, sensor)
    }

    /// Removes a beacon or a zone, if it is still there.
    pub fn remove_sensor(&mut self, id: SensorId) {
        self.state.remove_sensor(id);
    }
}
