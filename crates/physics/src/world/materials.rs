use super::World;
use crate::{BodyId, Material};

impl World {
    /// How a body bounces and grips.
    pub fn material(&self, id: BodyId) -> Material {
        self.state.material(self.index(id))
    }

    /// Gives a body a restitution and a friction of its own. If it is at rest, its heap is freed to slide.
    ///
    /// # Panics
    /// If the restitution is not from 0 to 1, or the friction is negative.
    pub fn set_material(&mut self, id: BodyId, material: Material) {
        assert!(material.is_valid(), "a material is out of range: {material:?}");
        if self.material(id) != material {
            self.free_heap_round(id.index);
            self.state.materials.insert(id.index, material);
        }
    }
}
