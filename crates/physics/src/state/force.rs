//! Forces from outside, which keep their direction in the world however a body turns.

use glam::DVec2;
use periapse_geometry::direction;

use super::State;
use crate::handle::Index;
use crate::motion::MotionDelta;
use crate::thrust::{Burn, Force};

impl State {
    pub(crate) fn force(&self, index: Index) -> (DVec2, f64) {
        let Force { linear, torque } = self.forces.get(&index).copied().unwrap_or_default();
        (linear, torque)
    }

    pub(crate) fn set_force(&mut self, index: Index, linear: DVec2, torque: f64) {
        let force = Force { linear, torque };
        if force == Force::default() {
            self.forces.remove(&index);
        } else {
            self.forces.insert(index, force);
        }
    }

    #[inline]
    pub(crate) fn has_forces(&self) -> bool {
        !self.forces.is_empty()
    }

    /// Once for each part that has a force.
    pub(crate) fn forced_roots(&self) -> impl Iterator<Item = Index> + '_ {
        self.forces.keys().map(|&index| self.root(index)).filter(|&root| !self.body(root).is_fixed())
    }

    /// After thrust, and before the bodies are moved: adds the forces to `burns`, which stay sorted by root. As with
    /// thrust, half goes to the chord and half waits for the end of the tick.
    pub(crate) fn start_forces(&mut self, burns: &mut Vec<Burn>) {
        let (forces, now) = (std::mem::take(&mut self.forces), self.now());
        for (&part, &Force { linear, torque }) in &forces {
            let root = self.root(part);
            let body = self.body(root);
            if body.is_fixed() {
                continue;
            }
            let arm = direction(body.turn.heading_at(now.plus(now.dt / 2.0))).rotate(self.mount(part).offset);
            let total = MotionDelta {
                velocity: linear * (now.dt / body.mass),
                spin: (torque + arm.perp_dot(linear)) * now.dt / self.inertia(root),
                ..MotionDelta::default()
            };
            let half = MotionDelta { velocity: total.velocity / 2.0, spin: total.spin / 2.0, ..total };
            // This counts as a push, which keeps the body from striding.
            self.apply_delta(root, half);
            match burns.binary_search_by_key(&root, |burn| burn.root) {
                Ok(place) => burns[place].add(total, half),
                Err(place) => burns.insert(place, Burn { root, total, deferred: half, has_thrust: true }),
            }
        }
        self.forces = forces;
    }
}
