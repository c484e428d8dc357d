use glam::DVec2;
use periapse_geometry::Pose;

use super::World;
use super::bodies::check_mass;
use crate::{Assembly, BodyId};

impl World {
    /// Links two bodies as they stand. They and all that is joined to either become one rigid assembly, with their
    /// total momentum and angular momentum. Each keeps its handle, mass, outline and thrust.
    ///
    /// # Panics
    /// If they are [joined](Self::joined) already, since links form a tree; or if either is fixed.
    pub fn join(&mut self, a: BodyId, b: BodyId) {
        assert!(a != b && !self.joined(a, b), "{a:?} and {b:?} are joined already");
        assert!(
            [a, b].iter().all(|id| !self.state.body(id.index).is_fixed()),
            "a fixed body cannot be joined"
        );
        let [a_index, b_index] = [a, b].map(|id| self.index_to_change(id));
        self.state.join(a_index, b_index);
        self.broad.invalidate(&self.state, a.index);
    }

    /// Whether two different bodies are parts of one assembly, linked directly or through others.
    pub fn joined(&self, a: BodyId, b: BodyId) -> bool {
        a != b && self.state.root(self.index(a)) == self.state.root(self.index(b))
    }

    /// Whether [`join`](Self::join) linked these two themselves.
    pub fn linked(&self, a: BodyId, b: BodyId) -> bool {
        self.state.is_linked(self.index(a), self.index(b))
    }

    /// Cuts the link between two bodies. Every part keeps its motion.
    ///
    /// # Panics
    /// If [`join`](Self::join) did not link these two.
    pub fn separate(&mut self, a: BodyId, b: BodyId) {
        self.check_link(a, b);
        self.index_to_change(a);
        self.broad.invalidate(&self.state, a.index);
        let link = (a.index.min(b.index), a.index.max(b.index));
        self.state.cut_links(a.index, |first, second| (first, second) == link);
    }

    /// Moves the two sides of a link until `b` has this pose in `a`'s frame, keeping the assembly's centre of mass,
    /// momentum and angular momentum. Nothing is swept on the way, so go in small steps, one each tick.
    ///
    /// # Panics
    /// If [`join`](Self::join) did not link these two.
    pub fn set_link(&mut self, a: BodyId, b: BodyId, b_in_a: Pose) {
        self.check_link(a, b);
        self.index_to_change(a);
        assert!((b_in_a.position + b_in_a.rotation).is_finite(), "a pose must be finite");
        self.state.set_link(a.index, b.index, b_in_a);
        self.broad.invalidate(&self.state, a.index);
    }

    /// Moves `mass` kilograms between two joined bodies, keeping the assembly's centre of mass, momentum and angular
    /// momentum. As the centre of mass stays, the outlines shift a little: move a large mass in steps.
    ///
    /// # Panics
    /// If they are not joined, or either would be left with no mass.
    pub fn move_mass(&mut self, from: BodyId, to: BodyId, mass: f64) {
        assert!(self.joined(from, to), "{from:?} and {to:?} are not joined");
        let index = self.index_to_change(from);
        let root = self.state.root(index);
        let inertia = self.state.inertia(root);
        for (id, change) in [(from, -mass), (to, mass)] {
            self.state.body_mut(id.index).mass += change;
            check_mass(self.mass(id));
        }
        self.state.keep_momentum(root, inertia, 0.0);
        self.broad.invalidate(&self.state, root);
    }

    /// A body and all that is joined to it, as one.
    pub fn assembly(&self, id: BodyId) -> Assembly {
        let root = self.state.root(self.index(id));
        let whole = self.state.mass_properties(root);
        Assembly {
            mass: whole.mass,
            inertia: whole.inertia,
            motion: whole.centred(self.state.sample(root, 0.0)).into(),
        }
    }

    /// Where `part` stands in the frame of `body`, to which it is joined. Unlike a difference of their
    /// [motions](Self::motion), it loses no digits far from the origin.
    ///
    /// # Panics
    /// If they are two bodies that are not joined.
    pub fn pose_in(&self, body: BodyId, part: BodyId) -> Pose {
        assert!(body == part || self.joined(body, part), "{body:?} and {part:?} are not joined");
        let [frame, mount] = [body, part].map(|id| self.state.mount(id.index));
        Pose::new(frame.to_local(mount.offset), mount.angle - frame.angle)
    }

    /// The centre of mass of a body's [assembly](Self::assembly), in the body's own frame.
    pub fn assembly_centre(&self, id: BodyId) -> DVec2 {
        let index = self.index(id);
        self.state.mount(index).to_local(self.state.mass_properties(self.state.root(index)).centre)
    }

    #[track_caller]
    fn check_link(&self, a: BodyId, b: BodyId) {
        assert!(self.linked(a, b), "{a:?} and {b:?} are not linked");
    }
}
