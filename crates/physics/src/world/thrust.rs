use glam::DVec2;

use super::World;
use crate::{Aim, BodyId, Coast, Nozzle, Steering, Thrust};

impl World {
    /// A body's thrust; [`Thrust::NONE`] once it has burnt out.
    pub fn thrust(&self, id: BodyId) -> Thrust {
        self.state.thrust(self.index(id))
    }

    /// Sets a body's thrust from the next step on. One that is left as it is for 64 ticks takes strides.
    ///
    /// # Panics
    /// If the mass flow is negative, or there is one and the dry mass is not positive.
    pub fn set_thrust(&mut self, id: BodyId, thrust: Thrust) {
        self.set_thrust_in_air(id, thrust, &[]);
    }

    /// The same for a thrust of which air takes the `nozzles`' part.
    ///
    /// # Panics
    /// Also if a nozzle's stall pressure is not positive.
    pub fn set_thrust_in_air(&mut self, id: BodyId, thrust: Thrust, nozzles: &[Nozzle]) {
        assert!(thrust.is_valid(), "a thrust is out of range: {thrust:?}");
        assert!(nozzles.iter().all(Nozzle::is_valid), "a nozzle is out of range: {nozzles:?}");
        if self.thrust(id) != thrust || self.state.nozzles(id.index) != nozzles {
            let index = self.index_to_change(id);
            self.state.set_thrust(index, thrust, nozzles);
        }
    }

    /// What the thrust of a body, and of all that is joined to it, does to their centre of mass now, m/s².
    pub fn thrust_acceleration(&self, id: BodyId) -> DVec2 {
        self.state.thrust_acceleration(self.state.root(self.index(id)))
    }

    /// How a body steers its assembly, until that has ended.
    pub fn steering(&self, id: BodyId) -> Option<Steering> {
        self.state.steering(self.index(id))
    }

    /// Lets a body steer its assembly, or stops that. Where several parts do, the first that was joined counts.
    ///
    /// # Panics
    /// If a figure is negative, it burns down to no dry mass, or its aim names a celestial that is not in this world.
    pub fn set_steering(&mut self, id: BodyId, steering: Option<Steering>) {
        let is_valid = steering.is_none_or(|steering| steering.is_valid(self.ephemeris()));
        assert!(is_valid, "a steering law is out of range: {steering:?}");
        if self.steering(id) != steering {
            let index = self.index_to_change(id);
            self.state.set_steering(index, steering);
        }
    }

    /// How fast an aim turns now for a body's assembly, rad/s: the spin that [`Steering`] must start from. It is not
    /// finite if the aim has no direction.
    pub fn aim_rate(&self, id: BodyId, aim: Aim) -> f64 {
        self.state.aim_rate(self.state.root(self.index(id)), aim)
    }

    /// A body's future if its assembly's thrust and steering go on until they end by themselves, and no other body
    /// strikes it. With strides on it is exact.
    pub fn coast_under_thrust(&self, id: BodyId) -> Coast {
        let index = self.index(id);
        if !self.state.is_thrusting(self.state.root(index)) {
            return self.coast(id);
        }
        Coast::under_thrust(&self.state, index)
    }
}
