//! Adding and removing sensors, and what they notice.

use glam::DVec2;

use super::State;
use crate::handle::Index;
use crate::motion::{Mount, Sample};
use crate::sensor::Sensor;
use crate::{Event, SensorId};

impl State {
    pub(crate) fn sensors_on(&self, host: Index) -> impl Iterator<Item = (SensorId, &Sensor)> + Clone {
        let range = SensorId { host, serial: 0 }..=SensorId { host, serial: u64::MAX };
        self.sensors.range(range).map(|(&id, sensor)| (id, sensor))
    }

    /// A body's beacons, each with its offset and range.
    pub(crate) fn beacons_on(&self, host: Index) -> impl Iterator<Item = (SensorId, DVec2, f64)> + Clone {
        self.sensors_on(host).filter_map(|(id, sensor)| match *sensor {
            Sensor::Beacon { offset, range } => Some((id, offset, range)),
            Sensor::Zone { .. } => None,
        })
    }

    /// The radius of the circle about a body's centre that holds its outline and its sensors.
    #[inline]
    pub(crate) fn reach(&self, index: Index) -> f64 {
        let outline = self.shape(index).bounding_radius();
        if !self.body(index).has_sensors {
            return outline;
        }
        self.sensors_on(index).map(|(_, sensor)| sensor.reach()).fold(outline, f64::max)
    }

    pub(crate) fn add_sensor(&mut self, host: Index, sensor: Sensor) -> SensorId {
        let id = SensorId { host, serial: self.sensors_made };
        self.sensors_made += 1;
        self.body_mut(host).has_sensors = true;
        self.sensors.insert(id, sensor);
        id
    }

    pub(crate) fn remove_sensor(&mut self, id: SensorId) {
        if self.sensors.remove(&id).is_some() {
            let has_sensors = self.sensors_on(id.host).next().is_some();
            self.body_mut(id.host).has_sensors = has_sensors;
        }
    }

    pub(super) fn forget_in_sensors(&mut self, index: Index) {
        self.sensors.retain(|id, sensor| {
            if let Sensor::Zone { inside, .. } = sensor {
                inside.retain(|&body| body != index);
            }
            id.host != index
        });
    }

    /// Between ticks: notes which zones hold a body that has just been put somewhere. That is no entry.
    pub(crate) fn place_in_zones(&mut self, index: Index) {
        let zones = self.sensors.iter().filter(|(_, sensor)| matches!(sensor, Sensor::Zone { .. }));
        for zone in zones.map(|(&id, _)| id).collect::<Vec<_>>() {
            self.update_zone(zone, index);
        }
    }

    /// Between ticks, after a jump: forgets the bodies that are no longer in their zones. The broad phase would
    /// notice only if they came near again, and when it does that must not reach the state.
    pub(crate) fn leave_zones(&mut self) {
        let held = self
            .sensors
            .iter()
            .flat_map(|(&zone, sensor)| sensor.inside().iter().map(move |&index| (zone, index)));
        for (zone, index) in held.collect::<Vec<_>>() {
            self.update_zone(zone, index);
        }
    }

    /// Between ticks: notes whether a zone holds a body, and returns whether that is new.
    pub(crate) fn update_zone(&mut self, zone: SensorId, index: Index) -> bool {
        let Some(&Sensor::Zone { radius, hits, .. }) = self.sensors.get(&zone) else { return false };
        let is_inside = hits & self.body(index).filter.is != 0
            && self.root(index) != self.root(zone.host)
            && self.sample(index, 0.0).position.minus(self.sample(zone.host, 0.0).position).length()
                <= radius;
        let Some(Sensor::Zone { inside, .. }) = self.sensors.get_mut(&zone) else { return false };
        let place = inside.binary_search(&index);
        match place {
            Ok(place) if !is_inside => drop(inside.remove(place)),
            Err(place) if is_inside => inside.insert(place, index),
            _ => {}
        }
        is_inside && place.is_err()
    }

    /// Between ticks: what the sensors of two bodies notice of each other.
    pub(crate) fn sense(&mut self, a: Index, b: Index, events: &mut Vec<Event>) {
        for (host, other) in [(a, b), (b, a)] {
            for number in 0.. {
                let Some((zone, _)) = self.sensors_on(host).nth(number) else { break };
                if self.update_zone(zone, other) {
                    events.push(Event::Entered { zone, body: self.id(other) });
                }
            }
        }
        let (sample_a, sample_b) = (self.sample(a, 0.0), self.sample(b, 0.0));
        let place = |host: Sample, offset: DVec2| host.at_mount(Mount { offset, angle: 0.0 }).position;
        for (first, first_offset, first_range) in self.beacons_on(a) {
            for (second, offset, range) in self.beacons_on(b) {
                if place(sample_a, first_offset).minus(place(sample_b, offset)).length()
                    <= first_range.max(range)
                {
                    events.push(Event::Near { a: first, b: second });
                }
            }
        }
    }
}
