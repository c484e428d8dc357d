//! Adding bodies to the body table, and removing them.

use super::State;
use crate::body::{Body, Regime};
use crate::handle::Index;

impl State {
    /// Finds `body` a place. It stays vacant until it is given a regime.
    pub(crate) fn insert(&mut self, body: Body) -> Index {
        if let Some(index) = self.vacant.pop() {
            *self.body_mut(index) = Body { generation: self.body(index).generation, ..body };
            return index;
        }
        assert!(
            self.bodies.len() < (Index::MAX / 2) as usize,
            "a world holds two thousand million bodies at most"
        );
        self.bodies.push(body);
        self.bodies.len() as Index - 1
    }

    /// Removes a body that is not joined, with everything that names it.
    pub(crate) fn remove(&mut self, index: Index) {
        self.set_regime(index, Regime::Vacant);
        self.end_thrust(index);
        self.steerings.remove(&index);
        self.airframes.remove(&index);
        self.materials.remove(&index);
        self.forces.remove(&index);
        self.ignoring.retain(|&(first, second)| first != index && second != index);
        self.forget_in_sensors(index);
        let body = self.body_mut(index);
        (body.generation, body.is_hidden_root) = (body.generation.wrapping_add(1), false);
        self.vacant.push(index);
    }
}
