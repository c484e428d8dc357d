//! Steering on single ticks: at the end of each, the spin is brought to the aim's rate, and that is paid for.

use super::State;
use crate::handle::Index;
use crate::motion::MotionDelta;
use crate::{Aim, Event, Steering};

impl State {
    pub(crate) fn steering(&self, index: Index) -> Option<Steering> {
        self.steerings.get(&index).copied()
    }

    /// The root must not be in a powered stride.
    pub(crate) fn set_steering(&mut self, index: Index, steering: Option<Steering>) {
        match steering {
            Some(steering) => self.steerings.insert(index, steering),
            None => self.steerings.remove(&index),
        };
        self.note_push(self.root(index));
    }

    /// The first of a root's parts that steers, and how.
    #[inline]
    pub(super) fn steering_of(&self, root: Index) -> Option<(Index, Steering)> {
        self.parts(&root).iter().find_map(|&part| Some((part, self.steering(part)?)))
    }

    /// Between ticks: how fast an aim turns for a root's centre of mass, rad/s.
    pub(crate) fn aim_rate(&self, root: Index, aim: Aim) -> f64 {
        let centre = self.mass_properties(root).centred(self.sample(root, 0.0));
        aim.rate(&self.ephemeris, (centre.position, centre.velocity), self.thrust_acceleration(root))
    }

    /// Once a tick's burn is done: steers a root that still has thrust, and returns by how much that changed its spin.
    pub(super) fn steer(&mut self, root: Index, events: &mut Vec<Event>) -> f64 {
        let Some((tank, steering)) = self.steering_of(root).filter(|_| self.is_thrusting(root)) else {
            return 0.0;
        };
        let (spin, dt) = (self.aim_rate(root, steering.aim) - self.body(root).turn.spin, self.now().dt);
        let impulse = spin.abs() * self.inertia(root);
        let mass = self.body(tank).mass - impulse * steering.consumption;
        // An aim with no direction gives NaN, and fails both.
        if impulse <= steering.max_torque * dt && mass >= steering.dry_mass {
            self.body_mut(tank).mass = mass;
            // The torque acted all through the tick.
            self.apply_burn_delta(
                root,
                MotionDelta { spin, heading: spin * dt / 2.0, ..MotionDelta::default() },
            );
            return spin.abs();
        }
        self.set_steering(tank, None);
        if self.body(tank).is_reported {
            events.push(Event::SteeringEnded { body: self.id(tank) });
        }
        0.0
    }
}
