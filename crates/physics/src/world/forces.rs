use glam::DVec2;

use super::World;
use crate::BodyId;

impl World {
    /// Makes every body fall with this acceleration, m/s², so that a scene needs no planet. Give it
    /// [fixed](crate::BodyDef::fixed) bodies to stand on.
    ///
    /// # Panics
    /// If the world has bodies or celestials.
    pub fn set_uniform_gravity(&mut self, gravity: DVec2) {
        assert!(self.body_count() == 0, "gravity must be set before bodies are added");
        self.state.ephemeris.set_uniform_gravity(gravity);
        self.drop_caches();
    }

    /// The force and the torque that were [set](Self::set_force) on a body.
    pub fn force(&self, id: BodyId) -> (DVec2, f64) {
        self.state.force(self.index(id))
    }

    /// Pushes a body's centre of mass with `force` newtons, in the world's axes, and turns it with `torque` N m, until
    /// both are set to zero. Meanwhile it takes single ticks and does not come to rest. A [`Coast`](crate::Coast) leaves
    /// the force out.
    pub fn set_force(&mut self, id: BodyId, force: DVec2, torque: f64) {
        assert!(force.is_finite() && torque.is_finite(), "a force and a torque must be finite");
        if self.force(id) != (force, torque) {
            let index = self.index_to_change(id);
            self.state.set_force(index, force, torque);
        }
    }
}
